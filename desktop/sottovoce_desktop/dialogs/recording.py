"""What the user is asked before a run, and can change after it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QFileDialog, QPlainTextEdit, QWidget

from sottovoce.audio.search import SUFFIXES
from sottovoce.project.store import Project
from sottovoce.project.values import Settings
from sottovoce.redaction.names import parse_names
from sottovoce.speakers.turns import MOST_SPEAKERS
from sottovoce.speech.whisper_languages import LANGUAGES
from sottovoce_desktop.dialogs.base import Dialog, form
from sottovoce_desktop.dialogs.fields import DayField
from sottovoce_desktop.look.parts import button, check, choice, column, frame, label, row
from sottovoce_desktop.state.session import Session
from sottovoce_desktop.state.workspace import Workspace
from sottovoce_desktop.text import tr, trn
from sottovoce_desktop.worker.jobs import Admit, set_settings


def _kinds() -> str:
    return f"{tr('Recordings')} ({' '.join('*' + suffix for suffix in sorted(SUFFIXES))});;{tr('All files')} (*)"


def choose_recordings(parent: QWidget) -> list[Path]:
    return [Path(name) for name in QFileDialog.getOpenFileNames(parent, tr("Add recordings"), "", _kinds())[0]]


def choose_original(parent: QWidget) -> Path | None:
    name = QFileDialog.getOpenFileName(parent, tr("Locate the original"), "", _kinds())[0]
    return Path(name) if name else None


class _RecordingDialog(Dialog):
    def ask(self, project: Project, person_id: int | None, settings: Settings) -> None:
        self._settings = settings
        self.person = choice(tr("Patient"), {person.id: person.name for person in project.people.all()})
        self.person.setEditable(True)
        self.person.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.person.setCompleter(None)  # type: ignore[arg-type]  # it would turn a new "Ann" into the known "Anna"
        self.person.setCurrentIndex(self.person.findData(person_id))
        if line := self.person.lineEdit():
            line.setPlaceholderText(tr("Name or record number; it is never exported"))
        self.names = QPlainTextEdit("\n".join(settings.names), tabChangesFocus=True)
        self.names.setAccessibleName(tr("Names to silence"))
        self.names.setPlaceholderText(tr("Clinician, relatives, places: one a line, or with commas"))
        self.names.setFixedHeight(5 * self.fontMetrics().height() + 12)
        detect, by_name = {None: tr("Detect")}, sorted(LANGUAGES.items(), key=lambda pair: pair[1])
        self.language = choice(tr("Language"), detect | dict(by_name), settings.language)
        counts = {count: str(count) for count in range(1, MOST_SPEAKERS + 1)}
        self.speakers = choice(tr("Speakers"), detect | counts, settings.speakers)
        ways = {
            "silence": tr("Silence them"),
            "beep": tr("Beep over them"),
            "keep": tr("Keep them: change only the voices"),
        }
        way = "keep" if settings.keep_words else "beep" if settings.beep else "silence"
        self.treatment = choice(tr("Spoken names"), ways, way)
        sexes = {None: tr("Of the same sex as each speaker"), "f": tr("All female"), "m": tr("All male")}
        self.voice_sex = choice(tr("Voices"), sexes, settings.voice_sex)
        self.fresh = check(tr("Fresh voices, and no pseudonym on the export"))
        self.fresh.setToolTip(tr("So that the copy cannot be linked to the patient's other recordings by either"))
        self.fresh.setChecked(settings.fresh_voices)
        fields = (self.language, self.speakers, self.treatment, self.voice_sex)
        self.more = frame(form(*((field.accessibleName(), field) for field in fields), ("", self.fresh)))
        self.naming = column(label(tr("Names to silence"), "strong"), self.names, gap=4)
        self.whose = column(label(tr("Patient"), "strong"), self.person, gap=4)

    @property
    def settings(self) -> Settings:
        return replace(
            self._settings,
            names=tuple(parse_names(self.names.toPlainText())),
            language=self.language.currentData(),
            speakers=self.speakers.currentData(),
            keep_words=self.treatment.currentData() == "keep",
            beep=self.treatment.currentData() == "beep",
            voice_sex=self.voice_sex.currentData(),
            fresh_voices=self.fresh.isChecked(),
        )


class AddDialog(_RecordingDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, paths: Sequence[Path], person_id: int | None) -> None:
        super().__init__(parent, tr("Before the voices are replaced"), tr("Start"))
        self._workspace, self._paths, self._suggested = workspace, tuple(paths), ""
        self.ask(workspace.project, person_id, Settings())
        self.own_name = check(tr("Silence the patient's name too"))
        self.own_name.setChecked(True)
        self._reveal = button(tr("More options"), self._show_more, "link")
        self.more.hide()
        others = trn(" and {n} other", " and {n} others", len(paths) - 1) if len(paths) > 1 else ""
        why = label(tr("Names are also found unaided, but those you list are found more surely."), "small", wrap=True)
        files = label(paths[0].name + others, "muted", wrap=True)
        self.naming.addWidget(why)
        self.lay_out(files, self.whose, self.naming, row(self.own_name, None, self._reveal), self.more)
        self.person.currentTextChanged.connect(self._suggest_names)
        self._suggest_names()
        self.person.setFocus()

    def _show_more(self) -> None:
        self._reveal.hide()
        self.more.show()
        self.fit()

    def _suggest_names(self) -> None:
        """Those of the patient's last visit, unless the user has typed their own."""
        project = self._workspace.project
        person = project.people.find(self.person.currentText())
        visits = project.recordings.of(person.id) if person else []
        if self.names.toPlainText() == self._suggested:
            self._suggested = "\n".join(visits[-1].settings.names) if visits else ""
            self.names.setPlainText(self._suggested)

    def apply(self) -> None:
        typed, settings = self.person.currentText().strip(), self.settings
        known = self._workspace.project.people.find(typed)
        own = parse_names(known.name if known else typed) if self.own_name.isChecked() else []
        settings = replace(settings, names=tuple(dict.fromkeys([*own, *settings.names])))
        self._workspace.queue.submit(Admit(self._paths, typed or None, settings))


class OptionsDialog(_RecordingDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, tr("Recording options"), tr("Apply"))
        self._session, recording = session, session.recording
        self.ask(session.project, recording.person_id, recording.settings)
        self.day = DayField(recording.recorded)
        first = row(self.whose, column(label(tr("Date"), "strong"), self.day, gap=4))
        first.setStretch(0, 1)
        note = label(
            tr("Another number of speakers finds the turns anew, in place of your changes to them."), "small", True
        )
        self.lay_out(first, self.naming, self.more, note)

    def apply(self) -> None:
        session, workspace, typed = self._session, self._session.workspace, self.person.currentText()
        with session.project.transaction():
            person_id = session.project.people.add(typed).id if typed.strip() else None
            session.project.recordings.set_person(session.id, person_id)
            session.project.recordings.set_date(session.id, self.day.day)
        if moved := person_id != session.recording.person_id:
            session.history.forget_speakers()
        session.change(tr("Options"), lambda: set_settings(session.project, session.id, self.settings))
        workspace.listed.emit()
        if moved:
            workspace.process(session.id)
