"""Where an identifier's silence starts and ends.

Whisper's word times are up to 0.2 s out, so a margin that is safe also takes the short words on either side. In
English, those neighbours are therefore found again letter by letter, and all that lies between them is silenced.
That needs no spelling of the identifier itself, and covers any syllable of it that Whisper left out.
"""

import re
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from sottovoce.audio.source import Audio
from sottovoce.audio.timeline import FRAME, RATE, Span, merge, to_samples
from sottovoce.redaction.letters import ending_scores, letters_of
from sottovoce.speech.transcript import Word

_BEFORE, _AFTER = to_samples(0.14), to_samples(0.2)
"""Margins on Whisper's times, where a neighbour follows closely and cannot be found."""
_REACH = to_samples(0.45)
"""The margin where there is a pause. It takes the room's echo too."""
_INTO_PREVIOUS, _SHORT_OF_NEXT = to_samples(0.015), to_samples(0.008)
"""From the end of the previous word's last letter, and from the start of the next word's first."""
_CONTEXT = to_samples(0.9)
_LONGEST_CLIP = 10 * RATE
_SEARCH = 0.12  # seconds from Whisper's time that cost as much as one unit of log-probability
_LEAST_SCORE = -1.5  # for each letter


def wide_span(words: Sequence[Word], run: range) -> Span:
    """By Whisper's times alone."""
    first, last = words[run.start], words[run.stop - 1]
    before = words[run.start - 1].span.end if run.start else -_REACH
    after = words[run.stop].span.start if run.stop < len(words) and last.text[-1].isalnum() else last.span.end + _REACH
    return Span(
        max(first.span.start - _REACH, min(before, first.span.start - _BEFORE)),
        min(last.span.end + _REACH, max(after, last.span.end + _AFTER)),
    )


def close_spans(
    words: Sequence[Word], runs: Sequence[range], audio: Audio, letter_model: Callable[[np.ndarray], np.ndarray]
) -> Iterator[Span]:
    """One for each run of words, which are in order of time."""
    heard = [Span(words[run.start].span.start, words[run.stop - 1].span.end) for run in runs]
    letters = _Letters(audio, [edge for span in heard for edge in (span.start, span.end)], letter_model)
    for run, span in zip(runs, heard, strict=True):
        wide = wide_span(words, run)
        ending = letters.neighbour(words[max(0, run.start - 2) : run.start], span.start, before=True)
        beginning = letters.neighbour(words[run.stop : run.stop + 2], span.end, before=False)
        start = wide.start if ending is None else max(ending - _INTO_PREVIOUS, span.start - _REACH)
        end = wide.end if beginning is None else min(beginning - _SHORT_OF_NEXT, span.end + _REACH)
        # Enough of each word stays inside for it to leave the transcript too.
        first, last = words[run.start].span, words[run.stop - 1].span
        yield Span(min(start, first.end - first.length * 2 // 5), max(end, last.end - min(last.length // 5, 2 * FRAME)))


class _Letters:
    """Letter scores around the given edges alone, since the network is slow. It holds one clip at a time."""

    def __init__(self, audio: Audio, edges: list[int], model: Callable[[np.ndarray], np.ndarray]) -> None:
        self._audio, self._model = audio, model
        self._stretches = merge(Span(edge, edge).widened(_CONTEXT) for edge in edges)
        self._clip, self._scores = Span(0, 0), np.zeros((0, 0))

    def neighbour(self, words: Sequence[Word], edge: int, before: bool) -> int | None:
        """Where the words before an edge end, or those after it begin. None unless they are clearly heard."""
        near = Span(edge, edge).widened(_CONTEXT)
        words = [word for word in words if word.span.overlap(near)]
        if not words or (words[-1] if before else words[0]).span.overlap(near.widened(_REACH - _CONTEXT)) == 0:
            return None
        scores, first = self._around(near)
        times = first + FRAME * (np.arange(len(scores)) + before)
        ways = 1 if before else -1
        for count in range(len(words), 0, -1):
            text = "".join(word.text for word in (words[-count:] if before else words[:count]))
            letters = letters_of(text)
            if letters and not re.search(r"\d", text):
                fit = ending_scores(scores[::ways], letters[::ways])[::ways]
                best = int((fit - np.abs(times - edge) / RATE / _SEARCH).argmax())
                if fit[best] >= _LEAST_SCORE * len(letters):
                    return int(times[best])
        return None

    def _around(self, near: Span) -> tuple[np.ndarray, int]:
        """The scores inside `near`, and the position of their first frame."""
        if near.within(self._clip) != near:
            stretch = next(s for s in self._stretches if s.end >= near.end)
            self._clip = Span(near.start, min(stretch.end, near.start + _LONGEST_CLIP))
            self._scores = self._model(self._audio.read(self._clip))
        skipped = (near.start - self._clip.start) // FRAME
        return self._scores[skipped : skipped + near.length // FRAME], self._clip.start + skipped * FRAME
