"""What the search for identifiers could not cover, and a person must therefore review."""

from collections.abc import Sequence

from sottovoce.audio.timeline import Span, merge, to_samples
from sottovoce.speech.transcript import Transcript, without_words
from sottovoce.speech.whisper_languages import LANGUAGES

ENTITY_LANGUAGE = "en"


def languages_without_model(transcript: Transcript) -> list[str]:
    """The names of the languages that were heard and that the entity model cannot read."""
    heard = dict.fromkeys((transcript.language, *transcript.other_languages))
    return [LANGUAGES.get(code, code) for code in heard if code and code != ENTITY_LANGUAGE]


def untranscribed(speech: Sequence[Span], transcript: Transcript) -> list[Span]:
    """Speech that got no words, so that an identifier in it cannot have been found."""
    return merge(without_words(speech, transcript.words), gap=to_samples(0.5))
