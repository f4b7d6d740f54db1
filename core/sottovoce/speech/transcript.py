"""What was said, as plain values."""

from collections.abc import Iterable
from dataclasses import dataclass

from sottovoce.audio.timeline import Span, subtract, to_samples


@dataclass(frozen=True, slots=True)
class Word:
    span: Span
    text: str
    """With its punctuation, and its leading space in scripts that use one: joining the words gives the text."""
    probability: float


@dataclass(frozen=True)
class Transcript:
    language: str
    """Whisper's code for the language of most of the speech; empty where there is none."""
    words: tuple[Word, ...]
    other_languages: tuple[str, ...] = ()
    """Further languages in which whole passages were heard."""


def without_words(speech: Iterable[Span], words: Iterable[Word]) -> list[Span]:
    """The speech that no word accounts for, in stretches long enough to hold one. Word times are only approximate."""
    rest = subtract(speech, (word.span.widened(to_samples(0.3)) for word in words))
    return [span for span in rest if span.seconds >= 0.35]
