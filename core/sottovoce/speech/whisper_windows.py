"""Speech packed into Whisper's 30 s windows. Pauses are left out: they cost time, and Whisper invents text in them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np

from sottovoce.audio.source import Audio, frame_levels
from sottovoce.audio.timeline import FRAME, RATE, Span, merge, to_samples
from sottovoce.speech.transcript import Word

WINDOW = 30 * RATE
_LONGEST_PASSAGE = 14 * RATE
_PADDING = to_samples(0.2)


def passages(audio: Audio, speech: Sequence[Span]) -> Iterator[Span]:
    """The speech with a little of each pause, in stretches short enough to pack well."""
    for span in merge(s.widened(_PADDING).within(Span(0, audio.length)) for s in speech):
        start = span.start
        while span.end - start > _LONGEST_PASSAGE:
            search = Span(start + _LONGEST_PASSAGE // 3, min(start + _LONGEST_PASSAGE, span.end - 2 * RATE))
            levels = np.convolve(frame_levels(audio.read(search)), np.ones(10), "valid")
            cut = search.start + (int(levels.argmin()) + 5) * FRAME
            yield Span(start, cut)
            start = cut
        yield Span(start, span.end)


@dataclass(frozen=True)
class Window:
    passages: tuple[Span, ...]

    @property
    def length(self) -> int:
        return sum(passage.length for passage in self.passages)

    @property
    def places(self) -> list[Span]:
        """Where each passage lies in the window."""
        ends = accumulate(passage.length for passage in self.passages)
        return [Span(end - passage.length, end) for passage, end in zip(self.passages, ends, strict=True)]

    def samples(self, audio: Audio) -> np.ndarray:
        """Each passage at a usual level, so that a patient far from the microphone is heard like the clinician."""
        parts = [audio.read(passage) for passage in self.passages]
        gains = (np.clip(-18 - np.percentile(frame_levels(part), 95), -20, 50) for part in parts)
        return np.concatenate([part * np.float32(10 ** (gain / 20)) for part, gain in zip(parts, gains, strict=True)])

    def in_recording(self, word: Word) -> Word:
        """A word that was timed in the window, moved to the passage that holds most of it."""
        pairs = zip(self.places, self.passages, strict=True)
        place, passage = max(pairs, key=lambda pair: pair[0].overlap(word.span))
        inside, shift = word.span.within(place), passage.start - place.start
        return replace(word, span=Span(inside.start + shift, inside.end + shift))


def windows(spans: Sequence[Span], length: int = WINDOW) -> Iterator[Window]:
    held: list[Span] = []
    for span in spans:
        if held and sum(s.length for s in held) + span.length > length:
            yield Window(tuple(held))
            held = []
        held.append(span)
    if held:
        yield Window(tuple(held))
