"""The `sottovoce` command: the window when there are no arguments, and the command line otherwise."""

import ctypes
import multiprocessing
import os
import re
import sys
from pathlib import Path

from sottovoce.errors import SottovoceError

_NO_SCREEN = (
    "There is no screen to open the window on. Start Sottovoce from a desktop, "
    "or use the command line: 'sottovoce --help'."
)


def main() -> None:
    multiprocessing.freeze_support()
    if len(sys.argv) > 1:
        from sottovoce.cli.main import main as command_line

        sys.exit(command_line(sys.argv[1:], show_project=show_project if has_screen() else None))
    sys.exit(show_project(None))


def has_screen() -> bool:
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def show_project(folder: Path | None) -> int:
    """Opens the window on a project, or on the one used last. Returns the exit status."""
    try:
        _check_window_can_open()
    except SottovoceError as error:
        print(f"sottovoce: {error}", file=sys.stderr)
        return 1
    from sottovoce_desktop.application import run

    return run(folder)


def _check_window_can_open() -> None:
    """Qt aborts the process when its platform plug-in fails, so the plug-in's needs are tried first."""
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if not platform and not has_screen():
        raise SottovoceError(_NO_SCREEN)
    try:
        from PySide6 import QtCore, QtWidgets  # noqa: F401

        if sys.platform == "linux" and (platform == "xcb" or not (platform or os.environ.get("WAYLAND_DISPLAY"))):
            plugins = QtCore.QLibraryInfo.path(QtCore.QLibraryInfo.LibraryPath.PluginsPath)
            ctypes.CDLL(str(Path(plugins, "platforms", "libqxcb.so")))
            _check_x_server()
    except (ImportError, OSError) as error:
        raise SottovoceError(missing_library(str(error))) from error


def _check_x_server() -> None:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    failed = xcb.xcb_connection_has_error(connection)
    xcb.xcb_disconnect(connection)
    if failed:
        raise SottovoceError(_NO_SCREEN)


def missing_library(loader_message: str) -> str:
    """What to install, from the system loader's complaint."""
    if not (found := re.match(r"(lib[\w+-]+)\.so\.(\d+): cannot open", loader_message)):
        return f"The window's libraries do not load ({loader_message}). Install Sottovoce again."
    name, version = found.groups()
    library = f"{name}.so.{version}"
    package = f"{name.lower()}{'-' if name[-1].isdigit() else ''}{version}"
    return (
        f"The window needs the system library {library}, which is not installed. "
        f"On Debian or Ubuntu, run 'sudo apt install {package}'. The command line works without it."
    )
