import os
import struct
import subprocess
import sys

import pytest

from sottovoce_desktop.launch import missing_library

linux = pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")


def python(code, *arguments, **environment):
    kept = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "WAYLAND_DISPLAY")}
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, env=kept | environment, capture_output=True, text=True, check=False)


@linux
def test_no_screen_is_said_in_plain_words():
    result = python("from sottovoce_desktop.launch import main; main()", QT_QPA_PLATFORM="")
    assert result.returncode == 1
    assert result.stderr.startswith("sottovoce: There is no screen")


@pytest.mark.parametrize(
    ("library", "package"),
    [("libEGL.so.1", "libegl1"), ("libxcb-cursor.so.0", "libxcb-cursor0"), ("libdbus-1.so.3", "libdbus-1-3")],
)
def test_a_missing_library_is_named_with_its_package(library, package):
    message = missing_library(f"{library}: cannot open shared object file: No such file or directory")
    assert library in message and f"apt install {package}'" in message


def test_help_and_the_worker_load_no_qt():
    code = (
        "import atexit, sys, sottovoce_desktop.worker.serve, sottovoce_desktop.worker.depression_jobs;"
        "atexit.register(lambda: print('PySide6' in sys.modules));"
        "from sottovoce_desktop.launch import main; main()"
    )
    result = python(code, "--help")
    assert result.returncode == 0 and "anonymize" in result.stdout and result.stdout.endswith("False\n")


def test_the_window_runs_without_torch_and_in_the_users_language(processed, home):
    catalogue = home / "translations" / "de" / "LC_MESSAGES" / "sottovoce.mo"
    catalogue.parent.mkdir(parents=True)
    catalogue.write_bytes(struct.pack("<11I", 0x950412DE, 0, 1, 28, 36, 0, 0, 5, 44, 6, 50) + b"&File\0&Datei\0")
    code = """
import shutil, sys
from PySide6.QtCore import QLocale, QTimer
QLocale.setDefault(QLocale("de"))
from sottovoce.locations import default_project
from sottovoce_desktop import application, launch
shutil.copytree(sys.argv[1], default_project())
def look():
    app = application.QApplication.instance()
    [window] = [w for w in app.topLevelWidgets() if isinstance(w, application.Window)]
    if not window.session.script.text:
        return QTimer.singleShot(50, look)
    window.go(("person", 1)), window.go(("research", 0))
    print(window.menuBar().actions()[0].text(), "torch" in sys.modules)
    window.close()
prepare = application.prepare
application.prepare = lambda app: (prepare(app), QTimer.singleShot(200, look))
sys.exit(launch.show_project(None))
"""
    result = python(code, str(processed / "project"), QT_QPA_PLATFORM="offscreen")
    assert (result.returncode, result.stdout) == (0, "&Datei False\n"), result.stderr
