"""Audio that is read on demand, so that length costs time and not memory."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from sottovoce.audio.timeline import FRAME, RATE, Span

BLOCK = 10 * RATE


class Audio(Protocol):
    @property
    def length(self) -> int:
        """In samples."""

    def read(self, span: Span) -> np.ndarray:
        """A new float32 array of exactly `span.length` samples; zeros before the start and past the end."""


@dataclass(frozen=True)
class Clip:
    """`Audio` held in memory."""

    samples: np.ndarray

    @property
    def length(self) -> int:
        return len(self.samples)

    def read(self, span: Span) -> np.ndarray:
        out = np.zeros(span.length, np.float32)
        add_into(out, span, self.samples, 0)
        return out


def add_into(out: np.ndarray, span: Span, samples: np.ndarray, start: int) -> None:
    """Adds to `out`, which holds `span`, its share of the `samples` that begin at `start`."""
    shared = Span(start, start + len(samples)).within(span)
    if shared.length:
        out[shared.slice_from(span.start)] += samples[shared.slice_from(start)]


def blocks(audio: Audio, length: int = BLOCK) -> Iterator[tuple[Span, np.ndarray]]:
    return ((span, audio.read(span)) for span in Span(0, audio.length).split(length))


def frame_levels(samples: np.ndarray) -> np.ndarray:
    """The level in dB of full scale of each 20 ms frame, a last partial one included: (..., n) -> (..., frames)."""
    padded = np.pad(samples, [(0, 0)] * (samples.ndim - 1) + [(0, -samples.shape[-1] % FRAME)])
    return 10 * np.log10(padded.reshape(*samples.shape[:-1], -1, FRAME).var(axis=-1) + 1e-12)
