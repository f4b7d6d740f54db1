"""Positions in a recording, as whole samples at the engine's one rate."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

RATE = 16_000
FRAME = 320
"""Samples in a 20 ms frame, the step of levels and of content features."""


def to_samples(seconds: float) -> int:
    return round(seconds * RATE)


def clock(samples: int) -> str:
    """A position as people read it: 12:41, or 1:02:03."""
    minutes, seconds = divmod(samples // RATE, 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"


@dataclass(frozen=True, order=True, slots=True)
class Span:
    """The samples from `start` up to, but without, `end`."""

    start: int
    end: int

    @classmethod
    def from_seconds(cls, start: float, end: float) -> "Span":
        return cls(to_samples(start), to_samples(end))

    @property
    def length(self) -> int:
        return self.end - self.start

    @property
    def seconds(self) -> float:
        return self.length / RATE

    def overlap(self, other: "Span") -> int:
        """How many samples the two share."""
        return max(0, min(self.end, other.end) - max(self.start, other.start))

    def widened(self, samples: int) -> "Span":
        return Span(self.start - samples, self.end + samples)

    def within(self, bounds: "Span") -> "Span":
        """The part inside `bounds`; empty where there is none."""
        start = min(max(self.start, bounds.start), bounds.end)
        return Span(start, max(start, min(self.end, bounds.end)))

    def slice_from(self, origin: int) -> slice:
        """This span's place in an array whose first sample is at `origin`."""
        return slice(self.start - origin, self.end - origin)

    def split(self, length: int) -> Iterator["Span"]:
        return (Span(start, min(start + length, self.end)) for start in range(self.start, self.end, length))


def merge(spans: Iterable[Span], gap: int = 0) -> list[Span]:
    """Sorted, separate spans that cover the given ones, and the gaps between them of up to `gap` samples."""
    merged: list[Span] = []
    for span in sorted(s for s in spans if s.length > 0):
        if merged and span.start - merged[-1].end <= gap:
            merged[-1] = Span(merged[-1].start, max(merged[-1].end, span.end))
        else:
            merged.append(span)
    return merged


def subtract(spans: Iterable[Span], holes: Iterable[Span]) -> list[Span]:
    """What `spans` cover and `holes` do not."""
    rest, pending = [], merge(holes)[::-1]
    for span in merge(spans):
        start = span.start
        while pending and pending[-1].start < span.end:
            rest.append(Span(start, pending[-1].start))
            start = max(start, pending[-1].end)
            if start > span.end:
                break
            pending.pop()
        rest.append(Span(start, span.end))
    return [span for span in rest if span.length > 0]
