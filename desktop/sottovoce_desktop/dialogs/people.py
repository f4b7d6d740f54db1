"""Renaming a person, and taking a person or a recording out of the project."""

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from sottovoce.project.values import Person, Recording
from sottovoce_desktop.charts.summary import summaries
from sottovoce_desktop.dialogs.base import Question
from sottovoce_desktop.look.parts import Item, label
from sottovoce_desktop.state.workspace import Workspace
from sottovoce_desktop.text import tr, trn
from sottovoce_desktop.worker.jobs import Erase


def ask_to_rename(parent: QWidget, workspace: Workspace, person: Person) -> None:
    name = QLineEdit(person.name)
    name.setAccessibleName(tr("Name or record number"))

    def rename() -> None:
        workspace.project.people.rename(person.id, name.text())
        workspace.listed.emit()

    stays = label(tr("The pseudonym stays {pseudonym}.").format(pseudonym=person.pseudonym), "muted")
    Question(parent, tr("Rename the patient"), tr("Rename"), rename, name, stays).open()
    name.setFocus()


def ask_to_erase(parent: QWidget, workspace: Workspace, person: Person) -> None:
    recordings = workspace.project.recordings.of(person.id)
    text = trn(
        "This erases {{name}} from the project, with {n} recording, its transcript and edits, and every questionnaire "
        "total. It cannot be undone.",
        "This erases {{name}} from the project, with {n} recordings, their transcripts and edits, and every "
        "questionnaire total. It cannot be undone.",
        len(recordings),
    )
    _ask(parent, workspace, tr("Erase this patient?"), text.format(name=person.name), recordings, person.id)


def ask_to_remove(parent: QWidget, workspace: Workspace, recording: Recording) -> None:
    text = tr("This erases the recording's transcript, edits and sound from the project. It cannot be undone.")
    _ask(parent, workspace, tr("Remove this recording?"), text, [recording], None)


def _ask(
    parent: QWidget, workspace: Workspace, title: str, text: str, recordings: list[Recording], person_id: int | None
) -> None:
    def erase() -> None:
        for recording in recordings:
            workspace.queue.cancel(recording.id)
        workspace.erase(Erase(tuple(recording.id for recording in recordings), person_id))

    items: list[Item] = [label(text, wrap=True)]
    project = workspace.project
    written = [path for r in recordings for path in (*project.recordings.exports(r.id), *summaries(project, r.id))]
    if outside := [str(path) for path in (*(r.path for r in recordings), *written)]:
        files = QPlainTextEdit("\n".join(dict.fromkeys(outside)), readOnly=True, tabChangesFocus=True)
        files.setAccessibleName(tr("Files that stay"))
        files.setFixedHeight(7 * files.fontMetrics().height())
        items += [label(tr("These files lie outside the project, and stay:"), "muted", wrap=True), files]
    Question(parent, title, tr("Erase"), erase, *items, role="danger").open()
