"""One recording: its timeline and transcript, with the panels beside them."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QPoint, Qt
from PySide6.QtWidgets import QApplication, QButtonGroup, QFileDialog, QSplitter, QStackedWidget, QWidget

from sottovoce.speakers.annotations import FORMATS
from sottovoce_desktop.dialogs.export import ExportDialog
from sottovoce_desktop.dialogs.recording import OptionsDialog, choose_original
from sottovoce_desktop.look.actions import menu
from sottovoce_desktop.look.banner import Banner
from sottovoce_desktop.look.parts import Line, button, column, frame, label, row, rule, tool
from sottovoce_desktop.preferences import recall, remember
from sottovoce_desktop.review.commands import Commands
from sottovoce_desktop.review.depression import DepressionPanel
from sottovoce_desktop.review.findings import Findings
from sottovoce_desktop.review.transcript import TranscriptView
from sottovoce_desktop.review.transport import Transport
from sottovoce_desktop.review.voices import Voices
from sottovoce_desktop.state.corrections import Corrections
from sottovoce_desktop.state.listening import Listening
from sottovoce_desktop.state.session import Session
from sottovoce_desktop.text import day_text, tr
from sottovoce_desktop.timeline.view import Timeline
from sottovoce_desktop.worker.jobs import Relink, UseTurns


class ReviewPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.listening = session, (listening := Listening(session))
        self.corrections = fix = Corrections(session, listening)
        self.timeline = Timeline(session, listening, fix)
        self.commands = commands = Commands(self, session, listening, fix, self.timeline.view)
        self._add_commands()
        self.transport, self.transcript = (
            Transport(session, listening, commands),
            TranscriptView(session, listening, fix),
        )
        self.voices, self.findings = Voices(session, listening, fix), Findings(session, listening, fix, commands)
        self.depression = DepressionPanel(session, listening, fix)
        self._title, self._detail, self.banner = Line("title"), Line("small"), Banner()
        self.export_button = button(tr("Export…"), self.export, "primary", "export")
        tools = row(tool("undo", commands.undo), tool("redo", commands.redo), gap=0)
        options = button(tr("Options"), self.options, icon="options")
        header = row(column(self._title, self._detail, gap=0), tools, options, self.export_button)
        header.setStretch(0, 1)
        body = row(self._centre(), self._inspector(), gap=10)
        self.setLayout(column(header, self.banner, body, margins=(14, 8, 12, 10)))
        self.layout().setStretch(2, 1)  # type: ignore[union-attr]
        entries = [commands.play, commands.loop, None, commands.silence, *commands.deciding, None, *commands.turns]
        self._menu = menu(self, "", entries)
        for widget in (self.timeline, self.transcript, self.findings.rows):
            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            widget.customContextMenuRequested.connect(partial(self._show_menu, widget))
        session.changed.connect(self._refresh)
        session.queue.changed.connect(self._advise)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)
        commands.refresh()

    def _add_commands(self) -> None:
        session, add = self.session, self.commands.add

        def options() -> None:
            OptionsDialog(self, session).open()

        self.export = add(
            tr("&Export…"), lambda: ExportDialog(self, session).open(), lambda: session.reviewable, "Ctrl+E"
        )
        self.options = add(tr("Recording &options…"), options, lambda: True, "Ctrl+I")
        self.import_turns = add(tr("&Import turns…"), self._import_turns, lambda: session.intake)
        self.relink = add(tr("&Locate the original…"), self._relink, lambda: True)

    def _centre(self) -> QSplitter:
        silence = button(tr("Silence selection"), self.commands.silence, "link")
        hint = label(tr("Select words to silence them"), "small")
        heading = row(label(tr("Transcript"), "strong"), hint, None, silence, gap=10, margins=(0, 0, 8, 0))
        self.transport.setContentsMargins(12, 8, 10, 4)
        sound = column(self.transport, self.timeline, gap=2, margins=(0, 0, 0, 4))
        sound.setStretch(1, 1)
        self._splitter = splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=10)
        splitter.addWidget(frame(sound, "card"))
        splitter.addWidget(frame(column(heading, self.transcript, gap=4, margins=(12, 6, 3, 6)), "card"))
        splitter.setSizes([6600, 3400])
        splitter.restoreState(recall("review-layout", QByteArray()))
        splitter.splitterMoved.connect(lambda: remember("review-layout", splitter.saveState()))
        return splitter

    def _inspector(self) -> QWidget:
        panels, group = QStackedWidget(), QButtonGroup(self)
        panels.addWidget(frame(column(self.voices, rule(), self.findings, gap=10, margins=(6, 0, 6, 12))))
        panels.addWidget(self.depression)
        self.tabs = [button(name, role="segment") for name in (tr("Protection"), tr("Depression"))]
        for number, tab in enumerate(self.tabs):
            tab.setCheckable(True)
            group.addButton(tab, number)
        self.tabs[0].setChecked(True)
        self.show_tabs = [
            self.commands.add(tab.text(), tab.click, lambda: True, f"Ctrl+{n}") for n, tab in enumerate(self.tabs, 1)
        ]
        group.idClicked.connect(panels.setCurrentIndex)
        switch = row(frame(row(*self.tabs, gap=2, margins=2), "segments"), margins=(12, 10, 12, 0))
        inspector = frame(column(switch, panels, gap=10), "card")
        inspector.setFixedWidth(19 * self.fontMetrics().height())
        return inspector

    def shut(self) -> None:
        self.listening.close()
        self.timeline.tiles.background.close()
        self.session.background.close()

    def _follow_focus(self) -> None:
        self.commands.follow_focus()

    def _show_menu(self, widget: QWidget, point: QPoint) -> None:
        self._menu.popup(widget.mapToGlobal(point))

    def _refresh(self) -> None:
        recording = self.session.recording
        person = self.session.project.people.get(recording.person_id) if recording.person_id else None
        self._title.setText(person.name if person else recording.path.name)
        parts = [day_text(recording.recorded), *([person.pseudonym, recording.path.name] if person else [])]
        self._detail.setText(" · ".join(parts))
        self._advise()

    def _advise(self) -> None:
        """The one thing that the user most needs to know about this recording."""
        session, say = self.session, self.banner.say
        busy = session.queue.worker_on(session.id) or session.queue.waits(session.id)
        resume = partial(session.workspace.process, session.id)
        if (error := session.recording.error) and not busy:
            moved = "read" in session.pending and not session.recording.path.exists()
            say(error, "bad", *([(tr("Locate…"), self._relink)] if moved else []), (tr("Try again"), resume))
        elif session.pending and not busy:
            say(tr("The copy is not finished. What was done so far is kept."), "original", (tr("Continue"), resume))
        elif session.held and session.reviewable:
            text = tr(
                "Held: names cannot be found reliably in {languages}. Listen through, silence what identifies anyone, "
                "and mark the recording as reviewed."
            )
            languages = ", ".join(session.held)
            say(text.format(languages=languages), "original", (tr("Mark as reviewed"), self.commands.reviewed.trigger))
        else:
            say(" ".join(session.intake.notes) if session.intake else "")

    def _relink(self) -> None:
        if path := choose_original(self):
            self.session.queue.submit(Relink(self.session.id, path))

    def _import_turns(self) -> None:
        kinds = f"{', '.join(FORMATS.values())} ({' '.join('*' + suffix for suffix in FORMATS)})"
        if name := QFileDialog.getOpenFileName(self, tr("Import turns"), "", kinds)[0]:
            self.session.queue.submit(UseTurns(self.session.id, Path(name)))
