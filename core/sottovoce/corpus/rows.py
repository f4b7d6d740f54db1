"""What a corpus says about each of its recordings."""

from dataclasses import dataclass
from pathlib import Path

from sottovoce.audio.timeline import Span
from sottovoce.speakers.turns import Sex


@dataclass(frozen=True)
class Label:
    scale: str
    """`bdi`, `phq9`, `phq8` or `sds_index`."""
    total: float
    source: str
    """The file and line that gave it, for messages."""


@dataclass(frozen=True)
class Interview:
    """When a transcript says that each side speaks."""

    patient: tuple[Span, ...]
    others: tuple[Span, ...] | None
    """None where the transcript names no speakers. Then `patient` may hold some of the interviewer's words too."""


@dataclass(frozen=True)
class Row:
    path: Path
    speaker: str | None = None
    """The person whose recording it is."""
    sex: Sex | None = None
    visit: str | None = None
    label: Label | None = None
    split: str | None = None
    """In lower case, as the corpus names it."""
    role: str | None = None
    """`enrol` or `trial`, in a speaker-verification corpus."""
    language: str | None = None
    text: str | None = None
    alone: bool = False
    """Nobody else is known to speak in it."""
    patient_speaker: int | None = None
    """Which of several voices is the person's, from 0 in order of first appearance."""
    interview: Interview | None = None
