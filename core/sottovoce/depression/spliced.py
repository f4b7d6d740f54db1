"""Chosen stretches of a recording, joined end to end."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from sottovoce.audio.source import Audio
from sottovoce.audio.timeline import Span


class Spliced:
    """`Audio` that reads on demand, and never a sample outside the stretches."""

    def __init__(self, audio: Audio, stretches: Sequence[Span]) -> None:
        self._audio, self._stretches = audio, stretches
        self._starts = list(accumulate((stretch.length for stretch in stretches), initial=0))

    @property
    def length(self) -> int:
        return self._starts[-1]

    def read(self, span: Span) -> np.ndarray:
        out = np.zeros(span.length, np.float32)
        for number in range(max(0, bisect_right(self._starts, span.start) - 1), len(self._stretches)):
            if self._starts[number] >= span.end:
                break
            part = Span(self._starts[number], self._starts[number + 1]).within(span)
            shift = self._stretches[number].start - self._starts[number]
            out[part.slice_from(span.start)] = self._audio.read(Span(part.start + shift, part.end + shift))
        return out

    def original_position(self, position: int) -> int:
        """Where the sample at `position` lies in the whole recording."""
        number = bisect_right(self._starts, position) - 1
        return self._stretches[number].start + position - self._starts[number]
