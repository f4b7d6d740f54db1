"""What was said, as plain values."""

from dataclasses import dataclass

from sottovoce.audio.timeline import Span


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
