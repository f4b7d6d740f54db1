"""The sidebar: patients and their recordings, with how far each has come."""

from collections import defaultdict
from pathlib import Path

from PySide6.QtWidgets import QFrame, QLineEdit

from sottovoce.errors import SottovoceError
from sottovoce.locations import default_project
from sottovoce.project.values import Person, Recording
from sottovoce_desktop.look.icons import Icon
from sottovoce_desktop.look.parts import Item, Line, column, row
from sottovoce_desktop.look.rows import Row, Rows
from sottovoce_desktop.state.workspace import Workspace
from sottovoce_desktop.text import day_text, tr, trn

Entry = tuple[str, int]
""""person" or "recording", and its number."""


def project_name(folder: Path) -> str:
    return tr("My recordings") if folder == default_project().resolve() else folder.name


class Library(QFrame):
    def __init__(self, workspace: Workspace, project_button: Item, add: Item, research: Item) -> None:
        super().__init__()
        self._workspace = workspace
        self._current: Entry | None = None
        self.rows, self.search = Rows(tr("Patients and recordings"), self._describe), QLineEdit(clearButtonEnabled=True)
        self.search.setPlaceholderText(tr("Search"))
        self.search.setAccessibleName(tr("Search patients and recordings"))
        self.search.textChanged.connect(self._list)
        self.search.returnPressed.connect(self._open_first)
        name = Line("heading")
        name.setText(project_name(workspace.project.folder))
        heading = row(Icon("sottovoce", size=24), name, project_button, margins=(4, 0, 0, 2))
        heading.setStretch(1, 1)
        self.setObjectName("sidebar")
        self.setLayout(column(heading, add, self.search, self.rows, research, margins=(10, 14, 10, 8)))
        self.setFixedWidth(15 * self.fontMetrics().height())
        workspace.listed.connect(self._load)
        for signal in (workspace.touched, workspace.queue.changed):
            signal.connect(self._repaint)
        self._load()

    def select(self, entry: Entry | None) -> None:
        self._current = entry
        self.rows.show_items(self.rows.items, entry)

    def holds(self, entry: Entry) -> bool:
        return entry[1] in (self.people if entry[0] == "person" else self.recordings)

    def _repaint(self) -> None:
        self.rows.viewport().update()

    def _load(self) -> None:
        project, erased = self._workspace.project, self._workspace.erasing
        self.people: dict[int, Person] = {p.id: p for p in project.people.all() if ("person", p.id) not in erased}
        self.recordings = {r.id: r for r in project.recordings.all() if ("recording", r.id) not in erased}
        self._visits: dict[int | None, list[Recording]] = defaultdict(list)
        for recording in self.recordings.values():
            self._visits[recording.person_id].append(recording)
        self._list()

    def _list(self) -> None:
        words, entries = self.search.text().casefold().split(), list[Entry]()

        def matches(*texts: str) -> bool:
            return all(word in " ".join(texts).casefold() for word in words)

        for person in (None, *self.people.values()):
            who, visits = (person.name, person.pseudonym) if person else (), self._visits[person.id if person else None]
            if words:  # an export's name finds its recording
                stem = f"{person.pseudonym}_" if person else ""
                visits = [r for r in visits if matches(*who, r.path.name, stem + r.code, day_text(r.recorded))]
            if person and (visits or matches(*who)):
                entries.append(("person", person.id))
            entries += [("recording", recording.id) for recording in visits]
        self.rows.when_empty = tr("Nothing matches.") if words else tr("Patients and their recordings are listed here.")
        self.rows.show_items(entries, self._current)

    def _open_first(self) -> None:
        if self.rows.items:
            self.rows.chosen.emit(self.rows.items[0])

    def _describe(self, entry: Entry) -> Row:
        kind, number = entry
        if kind == "person":
            person = self.people[number]
            count = trn("{n} recording", "{n} recordings", len(self._visits[number]))
            return Row(person.name, f"{person.pseudonym} · {count}", icon="person", strong=True)
        recording = self.recordings[number]
        try:
            standing = self._workspace.standing(number)
            badge = standing.text, standing.tone
        except SottovoceError:  # a row is being painted; whatever the user does next will say why
            badge = tr("Unavailable"), "bad"
        if recording.person_id is None:
            return Row(recording.path.name, day_text(recording.recorded), *badge)
        return Row(day_text(recording.recorded), recording.path.name, *badge, indented=True)
