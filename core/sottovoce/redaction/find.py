"""From a transcript to the regions to silence."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby, pairwise

from sottovoce.audio.source import Audio
from sottovoce.audio.timeline import Span
from sottovoce.progress import Progress, silent
from sottovoce.redaction.coverage import ENTITY_LANGUAGE
from sottovoce.redaction.edges import close_spans, wide_span
from sottovoce.redaction.entities import STAGE, EntityModel
from sottovoce.redaction.letters import LetterModel
from sottovoce.redaction.listed import listed_mentions
from sottovoce.redaction.mentions import Mention, Text
from sottovoce.redaction.ordinary import GRAMMAR, is_ordinary
from sottovoce.redaction.patterns import shaped_mentions
from sottovoce.redaction.proper import proper_mentions
from sottovoce.redaction.regions import Kind, Region
from sottovoce.speech.transcript import Transcript, Word

_NOUNS_CAPITALIZED = {"de", "lb"}


class IdentifierFinder:
    def __init__(self) -> None:
        self._entities = EntityModel()

    def find(
        self, transcript: Transcript, audio: Audio, names: Sequence[str] = (), progress: Progress = silent
    ) -> list[Region]:
        """In order of time, with their margins."""
        words = transcript.words
        kinds = self.kinds(transcript, names, lambda stage, done: progress(stage, done / 2))
        groups = (list(run) for marked, run in groupby(range(len(words)), lambda n: bool(kinds[n])) if marked)
        runs = [range(group[0], group[-1] + 1) for group in groups]
        if runs and transcript.language == ENTITY_LANGUAGE:
            spans = close_spans(words, runs, audio, self._letters)
        else:
            spans = (wide_span(words, run) for run in runs)
        regions: list[Region] = []
        for number, (run, span) in enumerate(zip(runs, spans, strict=True), 1):
            regions += _regions(words, kinds, run, span.within(Span(0, audio.length)))
            progress(STAGE, (1 + number / len(runs)) / 2)
        return sorted(region for region in regions if region.span.length)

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
            yield from _without_ordinary(list(self._entities.mentions(text.string, progress)), text.string)
        if ENTITY_LANGUAGE in languages or not languages & _NOUNS_CAPITALIZED:
            yield from proper_mentions(text, self._entities.is_common)

    @cached_property
    def _letters(self) -> LetterModel:
        return LetterModel()


def _without_ordinary(entities: list[Mention], text: str) -> Iterator[Mention]:
    """An ordinary word counts only inside a longer name, as in "Bank of Ireland"."""
    starts, ends = {entity.start for entity in entities}, {entity.end for entity in entities}
    for entity in entities:
        word = text[entity.start : entity.end]
        ordinary = is_ordinary(word) or word in GRAMMAR or word in ("I", "s") or not word[0].isalnum()
        if not ordinary or (entity.start - 1 in ends and entity.end + 1 in starts):
            yield entity


def _regions(words: Sequence[Word], kinds: list[Kind | None], run: range, span: Span) -> Iterator[Region]:
    """Identifiers of different kinds with only punctuation between them share the span, and leave no gap."""
    cuts = [n for n in run[1:] if kinds[n] != kinds[n - 1] and not words[n - 1].text[-1].isalnum()]
    times = [span.start, *(words[n].span.start for n in cuts), span.end]
    for (first, stop), (start, end) in zip(pairwise([run.start, *cuts, run.stop]), pairwise(times), strict=True):
        commonest = Counter(filter(None, kinds[first:stop])).most_common(1)[0][0]
        yield Region(Span(start, end).within(span), commonest)
