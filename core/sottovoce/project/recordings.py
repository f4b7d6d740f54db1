"""The list of recordings: whose they are, where the originals lie, and where copies went."""

import os
from datetime import date
from pathlib import Path
from typing import Any

import msgspec

from sottovoce.errors import SottovoceError
from sottovoce.files import sha256
from sottovoce.project.database import Database
from sottovoce.project.people import draw_code
from sottovoce.project.values import Recording, Settings


def _stored(path: Path) -> bytes:
    return os.fsencode(path.resolve())


class Recordings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Recording]:
        """Oldest first."""
        return self._where("1")

    def of(self, person_id: int | None) -> list[Recording]:
        return self._where("person_id IS ?", person_id)

    def with_fingerprint(self, fingerprint: str) -> list[Recording]:
        return self._where("fingerprint = ?", fingerprint)

    def get(self, recording_id: int) -> Recording:
        if found := self._where("id = ?", recording_id):
            return found[0]
        raise SottovoceError("That recording is no longer in the project.")

    def add(self, path: Path, person_id: int | None = None, settings: Settings | None = None) -> Recording:
        """Lists a file without reading it. Its date starts as the day that it was last written."""
        recorded = date.fromtimestamp(max(path.stat().st_mtime, 86_400)).isoformat()
        with self._database.transaction():
            code = draw_code(self._database, "recordings", "code", "R", 6)
            [(number,)] = self._database.query(
                "INSERT INTO recordings (person_id, path, code, recorded, settings) "
                "VALUES (?, ?, ?, ?, ?) RETURNING id",
                *(person_id, _stored(path), code, recorded, msgspec.json.encode(settings or Settings())),
            )
            return self.get(number)

    def remove(self, recording_id: int) -> None:
        """With its every trace in the project. The original stays."""
        self._database.query("DELETE FROM recordings WHERE id = ?", recording_id)
        self._database.shrink()

    def set_person(self, recording_id: int, person_id: int | None) -> None:
        self._set(recording_id, "person_id", person_id)

    def set_date(self, recording_id: int, recorded: date) -> None:
        self._set(recording_id, "recorded", recorded.isoformat())

    def set_settings(self, recording_id: int, settings: Settings) -> None:
        self._set(recording_id, "settings", msgspec.json.encode(settings))

    def set_error(self, recording_id: int, error: str | None) -> None:
        self._set(recording_id, "error", error)

    def set_fingerprint(self, recording_id: int, fingerprint: str) -> None:
        self._set(recording_id, "fingerprint", fingerprint)

    def relink(self, recording_id: int, path: Path) -> None:
        """Points at a moved original, after checking that it is the same file."""
        if self.get(recording_id).fingerprint not in (None, sha256(path)):
            raise SottovoceError("That file is not the same recording. Choose the original that was moved.")
        self._set(recording_id, "path", _stored(path))

    def note_export(self, recording_id: int, path: Path) -> None:
        self._database.query("INSERT OR REPLACE INTO exports VALUES (?, ?)", _stored(path), recording_id)

    def exports(self, recording_id: int) -> list[Path]:
        rows = self._database.query("SELECT path FROM exports WHERE recording_id = ? ORDER BY rowid", recording_id)
        return [Path(os.fsdecode(path)) for (path,) in rows]

    def _set(self, recording_id: int, column: str, value: Any) -> None:
        self._database.query(f"UPDATE recordings SET {column} = ? WHERE id = ?", value, recording_id)

    def _where(self, condition: str, *parameters: Any) -> list[Recording]:
        rows = self._database.query(f"SELECT * FROM recordings WHERE {condition} ORDER BY recorded, id", *parameters)
        return [
            Recording(
                number,
                person_id,
                Path(os.fsdecode(path)),
                code,
                date.fromisoformat(recorded),
                msgspec.json.decode(settings, type=Settings),
                *rest,
            )
            for number, person_id, path, code, recorded, settings, *rest in rows
        ]
