"""Who spoke when, as plain values."""

from dataclasses import dataclass
from typing import Literal

from sottovoce.audio.timeline import Span

Sex = Literal["f", "m"]


@dataclass(frozen=True, order=True, slots=True)
class Turn:
    """A recording's turns are sorted and never overlap. Speakers count from 0, in order of first appearance."""

    span: Span
    speaker: int


@dataclass(frozen=True, order=True, slots=True)
class Mark:
    """A stretch that a listener to the copy should know about."""

    span: Span
    kind: Literal["overlap", "non-speech", "untranscribed", "damaged"]
    """`non-speech` is a loud sound that is not words: laughter, crying, coughing."""


@dataclass(frozen=True)
class Diarization:
    turns: tuple[Turn, ...]
    sexes: tuple[Sex, ...]
    """As each speaker sounds."""
    marks: tuple[Mark, ...] = ()
