"""What a project holds, as plain values. Stored as JSON, so a new field needs a default."""

from bisect import bisect
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from sottovoce.audio.timeline import Span
from sottovoce.methods import DEFAULT_METHOD
from sottovoce.redaction.regions import Region
from sottovoce.speakers.turns import Mark, Sex, Turn


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    """The name or record number that the user knows them by. It never leaves the project."""
    pseudonym: str
    sex: Sex | None
    """Their actual sex, where the user gave it."""
    voice: int | None
    """None until they are known to be one of a recording's speakers."""


@dataclass(frozen=True)
class Score:
    """A questionnaire's total. Its items are never stored."""

    id: int
    person_id: int
    taken: date
    scale: str
    """`bdi`, `phq8`, `phq9` or `sds_index`."""
    total: float


@dataclass(frozen=True)
class Settings:
    method: str = DEFAULT_METHOD
    speakers: int | None = None
    language: str | None = None
    names: tuple[str, ...] = ()
    """To silence, besides those found."""
    keep_words: bool = False
    beep: bool = False
    voice: int | None = None
    """One voice for everything, in place of the speakers' own."""
    voice_sex: Sex | None = None
    """The sex of newly drawn voices. None keeps each speaker's."""
    fresh_voices: bool = False
    """Draw voices for this recording alone, so that it cannot be linked to the person's others by them."""
    speaker_model: str | None = None
    """The path of a WeSpeaker or 3D-Speaker ONNX file."""


@dataclass(frozen=True)
class Recording:
    id: int
    person_id: int | None
    path: Path
    code: str
    """Random; it names the exports."""
    recorded: date
    settings: Settings
    fingerprint: str | None
    """The original's SHA-256, once it has been read."""
    error: str | None
    """Why the last run failed."""


@dataclass(frozen=True)
class Intake:
    """What reading the original showed."""

    length: int
    level: float
    """The peak level that a tenth of its speech frames exceed, in dB of full scale."""
    speech: tuple[Span, ...]
    lost: tuple[Span, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Speaker:
    sex: Sex
    """As they sound."""
    voice: int


@dataclass(frozen=True)
class Review:
    """Everything about a recording that the user can change. An edit replaces the whole value."""

    turns: tuple[Turn, ...] = ()
    speakers: tuple[Speaker, ...] = ()
    patient: int | None = None
    regions: tuple[Region, ...] = ()
    marks: tuple[Mark, ...] = ()
    reviewed: bool = False
    """A person says that they have checked the recording for identifiers."""

    def spans_of(self, speaker: int) -> list[Span]:
        return [turn.span for turn in self.turns if turn.speaker == speaker]

    def speaker_at(self, position: int) -> int:
        """Whose turn is nearest."""
        after = bisect(self.turns, position, key=lambda turn: turn.span.start)
        near = self.turns[max(0, after - 1) : after + 1]
        return min(near, key=lambda t: max(t.span.start - position, position - t.span.end + 1)).speaker if near else 0

    def label(self, speaker: int) -> str:
        return "Patient" if speaker == self.patient else f"Speaker {speaker + 1}"
