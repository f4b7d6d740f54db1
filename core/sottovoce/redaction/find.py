"""From a transcript to the regions to silence."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from sottovoce.audio.source import Audio
from sottovoce.audio.timeline import Span, to_samples
from sottovoce.progress import Progress, silent
from sottovoce.redaction.coverage import ENTITY_LANGUAGE
from sottovoce.redaction.entities import EntityModel
from sottovoce.redaction.listed import listed_mentions
from sottovoce.redaction.mentions import Mention, Text
from sottovoce.redaction.ordinary import is_ordinary
from sottovoce.redaction.patterns import shaped_mentions
from sottovoce.redaction.proper import proper_mentions
from sottovoce.redaction.regions import Kind, Region
from sottovoce.speech.transcript import Transcript

_NOUNS_CAPITALIZED = {"de", "lb"}


class IdentifierFinder:
    def __init__(self) -> None:
        self._entities = EntityModel()

    def find(
        self, transcript: Transcript, audio: Audio, names: Sequence[str] = (), progress: Progress = silent
    ) -> list[Region]:
        """In order of time, with their margins."""
        words, regions = transcript.words, []
        kinds = self.kinds(transcript, names, progress)
        for kind, run in groupby(range(len(words)), key=kinds.__getitem__):
            if kind:
                numbers = list(run)
                span = Span(words[numbers[0]].span.start, words[numbers[-1]].span.end).widened(to_samples(0.15))
                regions.append(Region(span.within(Span(0, audio.length)), kind))
        return regions

    def kinds(
        self, transcript: Transcript, names: Sequence[str] = (), progress: Progress = silent
    ) -> list[Kind | None]:
        """For each word, the kind of identifier that it is part of."""
        text = Text(transcript.words)
        kinds: list[Kind | None] = [None] * len(transcript.words)
        for mention in self._mentions(text, {transcript.language, *transcript.other_languages}, names, progress):
            for number in text.word_numbers(mention.start, mention.end):
                kinds[number] = kinds[number] or mention.kind
        return kinds

    def _mentions(self, text: Text, languages: set[str], names: Sequence[str], progress: Progress) -> Iterator[Mention]:
        """Where two name the same word, the first decides its kind."""
        yield from shaped_mentions(text.string)
        yield from listed_mentions(text, names, self._entities.is_common)
        if ENTITY_LANGUAGE in languages:
            entities = self._entities.mentions(text.string, progress)
            yield from (m for m in entities if not is_ordinary(text.string[m.start : m.end]))
        if ENTITY_LANGUAGE in languages or not languages & _NOUNS_CAPITALIZED:
            yield from proper_mentions(text, self._entities.is_common)
