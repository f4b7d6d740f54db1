"""The program's settings, and what it says of itself."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QGridLayout, QWidget

from sottovoce import __version__
from sottovoce.depression.results import CAUTION
from sottovoce.locations import models_folder
from sottovoce_desktop.dialogs.base import Dialog, form
from sottovoce_desktop.look.parts import choice, label, offer
from sottovoce_desktop.look.theme import theme
from sottovoce_desktop.preferences import recall, remember
from sottovoce_desktop.state.queue import Queue
from sottovoce_desktop.text import tr
from sottovoce_desktop.worker.job import Job
from sottovoce_desktop.worker.jobs import FindDevices

DEVICES = {"auto": tr("Automatic"), "cpu": tr("CPU"), "cuda": tr("NVIDIA GPU"), "mps": tr("Apple GPU")}


class SettingsDialog(Dialog):
    def __init__(self, parent: QWidget, queue: Queue) -> None:
        super().__init__(parent, tr("Settings"), tr("Save"))
        self._queue, chosen = queue, recall("device", "auto")
        themes = {"system": tr("As the system"), "light": tr("Light"), "dark": tr("Dark")}
        self.theme = choice(tr("Theme"), themes, recall("theme", "system"))
        self.device = choice(tr("Compute device"), {name: DEVICES[name] for name in ("auto", "cpu", chosen)}, chosen)
        self.found = label(tr("Looking for a GPU…"), "small")
        models = label(tr("The models are kept in {folder}").format(folder=models_folder()), "small", wrap=True)
        self.lay_out(form((tr("Theme"), self.theme), (tr("Compute device"), self.device), ("", self.found)), models)
        queue.finished.connect(self._offer_devices)
        queue.submit(FindDevices())

    def _offer_devices(self, job: Job, present: Any) -> None:
        if isinstance(job, FindDevices):
            offer(self.device, {name: DEVICES[name] for name in ("auto", *present)}, self.device.currentData())
            self.found.setText(tr("On this computer, automatic means {device}.").format(device=DEVICES[present[0]]))

    def apply(self) -> None:
        if self.device.currentData() != recall("device", "auto"):
            self._queue.device = None
        remember("theme", self.theme.currentData())
        remember("device", self.device.currentData())
        theme().apply()
        self._queue.changed.emit()


def show_keys(parent: QWidget, actions: Iterable[QAction]) -> None:
    grid, keyed = (
        QGridLayout(),
        [action for action in actions if action.isVisible() and not action.shortcut().isEmpty()],
    )
    half = (len(keyed) + 1) // 2
    grid.setHorizontalSpacing(14)
    for number, action in enumerate(keyed):
        side, line = divmod(number, half)
        grid.addWidget(
            label(action.shortcut().toString(QKeySequence.SequenceFormat.NativeText), "strong"), line, 2 * side
        )
        grid.addWidget(label(action.iconText()), line, 2 * side + 1)
    mouse = tr(
        "1 to 6 give the selection to that speaker. On the timeline, drag or use "
        "Shift and the arrows to select. The wheel zooms, and with Shift it scrolls."
    )
    _tell(Dialog(parent, tr("Keyboard shortcuts"), tr("Close")), grid, label(mouse, "muted", wrap=True), width=48)


def show_about(parent: QWidget) -> None:
    texts = (
        tr("Replaces the voices in clinical recordings, silences spoken names and estimates depression level."),
        tr("Nothing leaves this computer. The network is used only when you ask for the models to be downloaded."),
        CAUTION,
    )
    credit = label(
        tr("MIT licence. Built with Qt (LGPL), and set in Inter (SIL Open Font License)."), "small", wrap=True
    )
    _tell(
        Dialog(parent, f"Sottovoce {__version__}", tr("Close")), *(label(t, wrap=True) for t in texts), credit, width=28
    )


def _tell(dialog: Dialog, *items: Any, width: int) -> None:
    dialog.lay_out(*items, width=width)
    dialog.cancel.hide()
    dialog.open()
