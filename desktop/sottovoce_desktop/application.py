"""Starting the window, and moving from one project to another."""

import gc
import signal
import sys
import threading
import traceback
from functools import partial
from importlib import import_module
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QLibraryInfo, QLocale, QTimer, QTranslator
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from sottovoce.errors import SottovoceError, explain
from sottovoce.locations import default_project, resource
from sottovoce.project.database import PassphraseNeeded
from sottovoce.project.store import is_project
from sottovoce_desktop.dialogs.base import Dialog
from sottovoce_desktop.dialogs.project import UnlockDialog
from sottovoce_desktop.look.icons import recolour_icons
from sottovoce_desktop.look.parts import label
from sottovoce_desktop.look.theme import theme
from sottovoce_desktop.preferences import recall, remember
from sottovoce_desktop.state.workspace import Workspace
from sottovoce_desktop.text import tr
from sottovoce_desktop.window import Window

_SLOW_IMPORTS = ("sottovoce.speech.pitch", "pyqtgraph")


class Desktop:
    """Holds the one window."""

    def __init__(self) -> None:
        self.window: Window | None = None

    def start(self, folder: Path | None = None) -> None:
        """Opens the project, or the last one, or else the user's own with the reason why."""
        wanted, problem = folder or Path(recall("project") or default_project()), ""
        for candidate in dict.fromkeys((wanted, default_project())):
            try:
                if candidate != default_project() and not is_project(candidate):
                    text = tr(
                        "The project in {folder} was not found. Connect its drive, and open it from the File menu."
                    )
                    raise SottovoceError(text.format(folder=candidate))
                if dialog := self.open(candidate, note=False):
                    dialog.exec()
            except (SottovoceError, OSError) as error:
                problem = problem or explain(error)
            if self.window:
                self.window.complain(problem)
                return
        if problem:
            failure = Dialog(None, tr("Sottovoce cannot start"), tr("Close"))
            failure.lay_out(label(problem, wrap=True))
            failure.cancel.hide()
            failure.exec()

    def open(self, folder: Path, passphrase: str | None = None, note: bool = True) -> UnlockDialog | None:
        """Returns the dialog that asks for the passphrase, if one is needed. With `note`, it opens next time too."""
        try:
            workspace = Workspace(folder, passphrase)
        except PassphraseNeeded:
            if passphrase is not None:
                raise
            dialog = UnlockDialog(self.window, folder, partial(self.open, note=note))
            dialog.open()
            return dialog
        earlier, self.window = self.window, Window(workspace, self.open)
        if note:
            remember("project", str(workspace.project.folder))
        if earlier:
            self.window.restoreGeometry(earlier.saveGeometry())
        self.window.show()
        if earlier:
            earlier.leave()
        QTimer.singleShot(0, self.window, self.window.resume)
        QTimer.singleShot(100, self.window, workspace.queue.prepare)
        return None

    def report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """Whatever fails in the window is said in it. Only the place is printed: a message may quote a recording."""
        if sys.stderr and not isinstance(error, SottovoceError | OSError):
            print(*traceback.format_tb(trace), kind.__name__, sep="", file=sys.stderr)
        if self.window and isinstance(error, Exception):
            self.window.complain(explain(error))


def prepare(app: QApplication) -> None:
    app.setApplicationName("Sottovoce")
    app.setWindowIcon(QIcon(str(resource("icons", "sottovoce.svg"))))
    translator = QTranslator(app)
    if translator.load(QLocale(), "qtbase", "_", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        app.installTranslator(translator)
    theme().apply()
    theme().changed.connect(recolour_icons)
    sys.setswitchinterval(0.001)  # painting gives up the interpreter often, and must get it back from other threads


def warm_up() -> threading.Thread:
    """Loads, off the window's thread, the libraries that would stall it at their first use."""

    def load() -> None:
        for name in _SLOW_IMPORTS:
            import_module(name)
            gc.freeze()  # a full collection would otherwise walk every module's objects

    thread = threading.Thread(target=load, name="imports")
    thread.start()
    return thread


def run(folder: Path | None) -> int:
    app = QApplication(["sottovoce"])
    prepare(app)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # nothing is unsaved, and the workers end with their pipes
    desktop = Desktop()
    sys.excepthook = desktop.report
    desktop.start(folder)
    if not desktop.window:
        return 1
    QTimer.singleShot(100, warm_up)
    return app.exec()
