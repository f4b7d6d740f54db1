"""Turns audio into short steps of sound, at any speed and at its own pitch (waveform-similarity overlap-add)."""

import numpy as np

from sottovoce.audio.source import Audio
from sottovoce.audio.timeline import FRAME, RATE, Span

_SEARCH = FRAME // 2
_RISE = (np.sin((np.arange(FRAME) + 0.5) * np.pi / (2 * FRAME)) ** 2).astype(np.float32)


class Tape:
    """The attributes may be set while another thread plays. Each step fades in, so that no jump clicks."""

    def __init__(self, audio: Audio, position: int = 0, gain: float = 1) -> None:
        self.source = audio, gain
        self.position = position
        self.speed = 1.0
        self.loop: Span | None = None
        self.until: int | None = None
        self._tail = np.zeros(FRAME, np.float32)
        self._held: tuple[Audio | None, Span, np.ndarray] = None, Span(0, 0), self._tail

    def step(self) -> np.ndarray | None:
        """The next 20 ms, or None at the end."""
        (audio, gain), loop, speed = self.source, self.loop, self.speed
        if loop and not loop.start <= self.position < loop.end:
            self.position = loop.start
        if self.position >= min(self.until or audio.length, audio.length) and not loop:
            return None
        around = self._read(audio, Span(self.position, self.position + 2 * FRAME).widened(_SEARCH)) * np.float32(gain)
        start = _SEARCH
        if speed != 1 and self._tail.any():
            start = int(np.correlate(around[: FRAME + 2 * _SEARCH], self._tail).argmax())
        out = self._tail + (around[start : start + FRAME] - self._tail) * _RISE
        self._tail = around[start + FRAME : start + 2 * FRAME]
        self.position += round(FRAME * speed)
        return out.clip(-1, 1)

    def _read(self, audio: Audio, span: Span) -> np.ndarray:
        source, held, samples = self._held
        if source is not audio or span.within(held) != span:
            held = Span(span.start, span.start + RATE)
            self._held = audio, held, (samples := audio.read(held))
        return samples[span.slice_from(held.start)]
