"""Decoded and converted audio, kept in the database so that it shares the project's encryption and erasure."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from sottovoce.audio.source import add_into
from sottovoce.audio.timeline import FRAME, RATE, Span, subtract
from sottovoce.errors import SottovoceError
from sottovoce.project.database import Database

TrackName = Literal["original", "converted"]

_LONGEST_PART = 30 * RATE
_OURS = "FROM audio WHERE recording_id = ? AND track = ?"


@dataclass(frozen=True)
class StoredAudio:
    """An `Audio` that is the sum of its stored parts. Half floats keep 11 bits at any level, and never clip."""

    database: Database
    recording_id: int
    track: TrackName
    length: int
    partial: bool = False
    """Parts that are not there yet read as silence. Otherwise they are an error."""

    def read(self, span: Span) -> np.ndarray:
        out = np.zeros(span.length, np.float32)
        rows = self._rows("samples", span)
        for start, _, samples in rows:
            add_into(out, span, np.frombuffer(samples, "<f2"), start)
        if not self.partial and subtract([span.within(Span(0, self.length))], (Span(*row[:2]) for row in rows)):
            raise SottovoceError("The recording was changed or removed by another program meanwhile. Try again.")
        return out

    def peaks(self, span: Span | None = None) -> np.ndarray:
        """The largest magnitude in each 20 ms frame, without reading the samples. `span` starts on a frame."""
        span = span or Span(0, self.length)
        frames = Span(span.start // FRAME, -(-span.end // FRAME))
        out = np.zeros(frames.length, np.float32)
        for start, _, peaks in self._rows("peaks", span):
            add_into(out, frames, np.frombuffer(peaks, "<f2"), start // FRAME)
        return out

    def keys(self) -> dict[int, str]:
        """What each stored part was made from, by its start."""
        return dict(self.database.query(f"SELECT start, key {_OURS}", self.recording_id, self.track))

    def put(self, start: int, samples: np.ndarray, key: str = "") -> None:
        stored = samples.clip(-60_000, 60_000)
        framed = np.pad(stored, (start % FRAME, -(start + len(stored)) % FRAME)).reshape(-1, FRAME)
        peaks, data = (part.astype("<f2").tobytes() for part in (np.abs(framed).max(axis=1), stored))
        row = (self.recording_id, self.track, start, start + len(stored), key, peaks, data)
        self.database.query("INSERT OR REPLACE INTO audio VALUES (?, ?, ?, ?, ?, ?, ?)", *row)

    def remove(self, starts: list[int]) -> None:
        for first in range(0, len(starts), 32):  # short transactions, so that the window's edits never wait long
            with self.database.transaction():
                for start in starts[first : first + 32]:
                    self.database.query(f"DELETE {_OURS} AND start = ?", self.recording_id, self.track, start)

    def _rows(self, column: str, span: Span) -> list[tuple[int, int, bytes]]:
        statement = f"SELECT start, stop, {column} {_OURS} AND start > ? AND start < ? AND stop > ?"
        bounds = (span.start - _LONGEST_PART, span.end, span.start)
        return self.database.query(statement, self.recording_id, self.track, *bounds)
