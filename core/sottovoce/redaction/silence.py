"""Taking regions out of the sound, and out of the words."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

import numpy as np

from sottovoce.audio.source import Audio
from sottovoce.audio.timeline import RATE, Span, merge, to_samples
from sottovoce.redaction.regions import Region
from sottovoce.speech.transcript import Word

FADE = to_samples(0.005)
_BEEP_HERTZ = 1000
_BEEP_LEVEL = 0.05


class Silenced:
    """`Audio` with nothing left of the source inside the regions. The fades that prevent clicks lie outside them."""

    def __init__(self, audio: Audio, regions: Sequence[Region], beep: bool = False) -> None:
        self._audio, self._beep = audio, beep
        self._spans = merge(r.span.within(Span(0, audio.length)) for r in regions if r.state != "dismissed")

    @property
    def length(self) -> int:
        return self._audio.length

    def read(self, span: Span) -> np.ndarray:
        samples = self._audio.read(span)
        first = bisect_right(self._spans, span.start - FADE, key=lambda s: s.end)
        near = self._spans[first : bisect_left(self._spans, span.end + FADE, key=lambda s: s.start)]
        for region in near:
            faded = region.widened(FADE).within(span)
            at = np.arange(faded.start, faded.end)
            outside = np.maximum(region.start - at, at + 1 - region.end)
            samples[faded.slice_from(span.start)] *= (outside / FADE).clip(0, 1)
        for region in near:
            inside = region.within(span)
            samples[inside.slice_from(span.start)] = _tone(region, inside) if self._beep else 0
        return samples


def _tone(region: Span, part: Span) -> np.ndarray:
    at = np.arange(part.start, part.end)
    envelope = (np.minimum(at - region.start, region.end - 1 - at) / FADE).clip(0, 1)
    return _BEEP_LEVEL * envelope * np.sin(2 * np.pi * _BEEP_HERTZ / RATE * (at % RATE))


def redacted_words(words: Sequence[Word], regions: Sequence[Region]) -> list[Word]:
    """The words, with one such as "[name]" in place of all that a region silences."""
    active = sorted(region for region in regions if region.state != "dismissed")
    starts, ends = (np.array([getattr(r.span, edge) for r in active], np.int64) for edge in ("start", "end"))
    result: list[Word] = []
    labels: dict[Region, int] = {}
    for word in words:
        touching = [active[n] for n in np.flatnonzero((starts <= word.span.end) & (ends >= word.span.start))]
        region = _silencer(word.span, touching)
        if region is None:
            result.append(word)
            continue
        if region not in labels:
            labels[region] = len(result)
            result.append(word)
        lead = " " if result[labels[region]].text.startswith(" ") else ""
        punctuation = word.text[len(word.text.rstrip(",.;:?!，。、？！")) :]
        result[labels[region]] = Word(region.span, f"{lead}[{region.kind}]{punctuation}", 1.0)
    return result


def _silencer(word: Span, regions: list[Region]) -> Region | None:
    """A word is gone with half its length, with its later part, or when most of a region lies in it.

    Whisper starts a word in the pause before it, so a margin that takes only its start leaves it.
    """
    late = word.end - word.length * 3 // 10
    covered = sum(span.overlap(word) for span in merge(region.span for region in regions))
    hit = any(r.span.start <= late < r.span.end or 2 * r.span.overlap(word) > r.span.length for r in regions)
    if hit or (regions and 2 * covered > word.length):
        return max(regions, key=lambda region: region.span.overlap(word))
    return None
