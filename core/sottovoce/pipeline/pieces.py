"""Cutting a recording into pieces that convert on their own, so that an edit redoes only the pieces it touches."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from sottovoce.audio.timeline import FRAME, RATE, Span
from sottovoce.speakers.turns import Turn

_SHORTEST, _LONGEST = 6 * RATE, 12 * RATE
_CONTEXT = 15 * FRAME
_OVERHANG = FRAME // 2


@dataclass(frozen=True)
class Piece:
    span: Span
    """The spans of a recording's pieces tile it, whether or not a turn was found there."""
    heard: Span
    """What the method is given: the span and some context, but hardly any of another speaker."""
    speaker: int

    def faded(self, converted: np.ndarray, length: int) -> tuple[int, np.ndarray]:
        """The start and samples of its part of a copy of `length`. Neighbours overlap by 20 ms, and cross-fade."""
        kept = self.span.widened(_OVERHANG).within(Span(0, length))
        samples = converted[kept.slice_from(self.heard.start)].copy()
        rise = np.sin((np.arange(2 * _OVERHANG) + 0.5) * np.pi / (4 * _OVERHANG))
        if self.span.start > 0:
            samples[: len(rise)] *= rise
        if self.span.end < length:
            samples[-len(rise) :] *= rise[::-1]
        return kept.start, samples


def plan_pieces(turns: Sequence[Turn], peaks: np.ndarray, length: int) -> list[Piece]:
    """Cuts midway between different speakers' turns, and within a speaker's at the quietest moment."""
    starts = [(0, turns[0].speaker if turns else 0)]
    for before, after in pairwise(turns):
        cut = round((before.span.end + after.span.start) / 2 / FRAME) * FRAME
        if after.speaker != starts[-1][1] and cut <= length - FRAME:
            if cut == starts[-1][0]:
                starts.pop()
            starts.append((cut, after.speaker))
    pieces = []
    for (start, speaker), (end, _) in pairwise([*starts, (length, 0)]):
        bounds = Span(start, end).widened(FRAME).within(Span(0, length))
        for span in _split(Span(start, end), peaks):
            pieces.append(Piece(span, span.widened(_CONTEXT).within(bounds), speaker))
    return pieces


def _split(span: Span, peaks: np.ndarray) -> list[Span]:
    cuts = [span.start]
    while span.end - cuts[-1] > _LONGEST:
        first, last = (cuts[-1] + _SHORTEST) // FRAME, min(cuts[-1] + _LONGEST, span.end - 2 * RATE) // FRAME
        loudness = np.convolve(peaks[first - 5 : last + 5], np.hanning(11), "valid")
        cuts.append((first + int(loudness.argmin())) * FRAME)
    return [Span(*pair) for pair in pairwise([*cuts, span.end])]
