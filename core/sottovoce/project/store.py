"""A project: one folder, one database. Every change is on the disk when its call returns."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec
from filelock import FileLock, Timeout

from sottovoce.progress import Progress, silent
from sottovoce.project.database import FILE_NAME, Database
from sottovoce.project.people import People
from sottovoce.project.recordings import Recordings
from sottovoce.project.stored_audio import StoredAudio, TrackName
from sottovoce.project.values import Intake, Review
from sottovoce.speech.transcript import Transcript

T = TypeVar("T")


def is_project(folder: Path) -> bool:
    return (folder / FILE_NAME).is_file()


@lru_cache(4)
def _review_from(text: bytes) -> Review:
    """One edit asks for the review several times, and a long recording's is slow to decode."""
    return msgspec.json.decode(text, type=Review)


class Project:
    def __init__(self, folder: Path, passphrase: str | None = None) -> None:
        """Opens the project in `folder`, or creates it there: encrypted if there is a passphrase."""
        self.folder = folder.resolve()
        self._database = Database(self.folder, passphrase)
        self.people = People(self._database)
        self.recordings = Recordings(self._database)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    def transaction(self) -> AbstractContextManager[None]:
        return self._database.transaction()

    @contextmanager
    def working_on(self, recording_id: int, progress: Progress = silent) -> Iterator[None]:
        """Lets one process at a time rewrite a recording's audio. Edits need no such lock."""
        lock = FileLock(self.folder / "locks" / str(recording_id % 64), mode=0o600, is_singleton=True)
        while True:
            try:
                held = lock.acquire(timeout=0.2)
                break
            except Timeout:
                progress("Waiting for another Sottovoce", 0)
        with held:
            yield

    # A recording's documents: any value that msgspec can write as JSON, under a name.

    def load(self, recording_id: int, kind: str, form: type[T]) -> T | None:
        return msgspec.json.decode(text, type=form) if (text := self._text(recording_id, kind)) else None

    def _text(self, recording_id: int, kind: str) -> bytes | None:
        statement = "SELECT value FROM documents WHERE recording_id = ? AND kind = ?"
        rows = self._database.query(statement, recording_id, kind)
        return rows[0][0] if rows else None

    def save(self, recording_id: int, kind: str, value: Any) -> None:
        statement = "INSERT OR REPLACE INTO documents VALUES (?, ?, ?)"
        self._database.query(statement, recording_id, kind, msgspec.json.encode(value))

    def discard(self, recording_id: int, kind: str) -> None:
        self._database.query("DELETE FROM documents WHERE recording_id = ? AND kind = ?", recording_id, kind)

    def intake(self, recording_id: int) -> Intake | None:
        return self.load(recording_id, "intake", Intake)

    def transcript(self, recording_id: int) -> Transcript | None:
        return self.load(recording_id, "transcript", Transcript)

    def review(self, recording_id: int) -> Review:
        return _review_from(text) if (text := self._text(recording_id, "review")) else Review()

    def edit(self, recording_id: int, change: Callable[[Review], Review]) -> Review:
        """Applies a change to the review as it stands now, so that no other process's edit is lost."""
        with self.transaction():
            review = change(self.review(recording_id))
            self.save(recording_id, "review", review)
            return review

    # Its audio

    def audio(self, recording_id: int, track: TrackName = "original", partial: bool = False) -> StoredAudio:
        """The converted track is not yet silenced. While the original is being read, its length grows."""
        statement = "SELECT stop FROM audio WHERE recording_id = ? AND track = 'original' ORDER BY start DESC LIMIT 1"
        rows = self._database.query(statement, recording_id)
        return StoredAudio(self._database, recording_id, track, rows[0][0] if rows else 0, partial)

    def drop_audio(self, recording_id: int) -> None:
        """Frees the cached audio. Edits and findings stay, and the audio can be made again from the original."""
        with self.working_on(recording_id), self.transaction():
            self._database.query("DELETE FROM audio WHERE recording_id = ?", recording_id)
            self.discard(recording_id, "done: read")
            self.discard(recording_id, "done: convert")

    def shrink(self) -> None:
        self._database.shrink()

    def preference(self, name: str) -> str | None:
        rows = self._database.query("SELECT value FROM preferences WHERE name = ?", name)
        return rows[0][0] if rows else None

    def set_preference(self, name: str, value: str) -> None:
        self._database.query("INSERT OR REPLACE INTO preferences VALUES (?, ?)", name, value)
