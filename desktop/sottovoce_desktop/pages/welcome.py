"""The first page, and the offer of the models while they are missing."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFileDialog, QLabel, QWidget

from sottovoce.models import hub_models, missing_models
from sottovoce_desktop.look.banner import Banner
from sottovoce_desktop.look.icons import Icon
from sottovoce_desktop.look.parts import button, column, frame, label, row, scrolled
from sottovoce_desktop.state.queue import Queue
from sottovoce_desktop.text import tr
from sottovoce_desktop.worker.jobs import InstallModels


def _centred(text: str, role: str) -> QLabel:
    widget = label(text, role, wrap=True)
    widget.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return widget


class WelcomePage(QWidget):
    def __init__(self, add: QAction, sample: QAction) -> None:
        super().__init__()
        self.add, self.sample = button(tr("Choose recordings…"), add, "primary"), button(tr("Try the sample"), sample)
        drop = column(
            row(None, Icon("wave", "accent", 44), None),
            _centred(tr("Drop recordings or folders here"), "title"),
            _centred(tr("Audio or video from any recorder, phone or call. Originals are never changed."), "muted"),
            8,
            row(None, self.add, self.sample, None),
            margins=(24, 34, 24, 38),
        )
        steps = row(gap=28, margins=(6, 0, 6, 0))
        for icon, heading, text in (
            (
                "person",
                tr("New voices"),
                tr("Each speaker gets an artificial voice that keeps their pace and intonation."),
            ),
            ("mute", tr("Names silenced"), tr("Names, places, dates and numbers are found for you to review.")),
            ("lock", tr("On this computer"), tr("No recording, word or name is sent anywhere.")),
        ):
            title = row(Icon(icon, "accent"), label(heading, "strong"), None)
            steps.addLayout(column(title, label(text, "muted", wrap=True), None, gap=4), 1)
        headline = _centred(tr("Share the consultation, not the voice"), "huge")
        content = frame(column(headline, frame(drop, "drop"), steps, gap=26))
        content.setMaximumWidth(46 * self.fontMetrics().height())
        middle = row(None, content, None, margins=20)
        middle.setStretch(1, 100)
        self.setLayout(column(scrolled(column(None, middle, None))))


class ModelsBanner(Banner):
    def __init__(self, queue: Queue) -> None:
        super().__init__()
        self._queue = queue
        queue.changed.connect(self.refresh)

    def refresh(self) -> None:
        queue = self._queue
        if queue.has(InstallModels):
            self.say(tr("Getting the models. Recordings that you add meanwhile start when they are ready."))
        elif queue.models_missing:
            size = sum(hub_models()[name].bytes for name in missing_models()) / 1e9
            text = tr("Sottovoce needs its speech models ({size:.1f} GB), once. After that it never uses the network.")
            download = tr("Download"), lambda: queue.submit(InstallModels(None))
            self.say(text.format(size=max(size, 0.1)), "accent", download, (tr("Take from a folder…"), self._import))
        else:
            self.say("")

    def _import(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, tr("The folder that holds the models")):
            self._queue.submit(InstallModels(Path(folder)))
