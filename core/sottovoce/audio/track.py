"""One audio track at the engine's rate, with silence in place of what is lost, so that later times stay right."""

from collections.abc import Iterator
from fractions import Fraction

import av
import numpy as np
from av.container import InputContainer

from sottovoce.audio.source import BLOCK
from sottovoce.audio.timeline import RATE, Span

_SMALLEST_GAP = 0.1  # seconds; phones' timestamps jitter by less
_LARGEST_FRAME = 2000  # bytes; in a bare stream, a packet far above the usual size and this one holds junk
_BARE_STREAMS = ("mp3", "aac")  # their timestamps are counted, not stored, so only byte counts show a loss


class Track:
    def __init__(self, container: InputContainer, number: int, origin: float) -> None:
        """`origin` is the time, in seconds on the container's clock, at which the recording starts."""
        self._container, self._stream, self._origin = container, container.streams.audio[number], origin
        self._seconds = Fraction(0)
        self.lost: list[Span] = []

    def blocks(self) -> Iterator[np.ndarray]:
        """Arrays of (channels, BLOCK), and a last shorter one."""
        channels = max(1, self._stream.codec_context.layout.nb_channels)
        held, given = np.zeros((channels, 0), np.float32), 0
        for part in self._resampled():
            if len(part) != channels:
                part = np.broadcast_to(part.mean(axis=0), (channels, part.shape[1]))
            held = np.concatenate([held, part], axis=1)
            while held.shape[1] > BLOCK + RATE:
                yield held[:, :BLOCK]
                held, given = held[:, BLOCK:], given + BLOCK
        rest = round(self._seconds * RATE) - given  # the resampler's tail can be a few samples off
        held = np.pad(held, [(0, 0), (0, max(0, rest - held.shape[1]))])
        yield from (held[:, span.slice_from(0)] for span in Span(0, rest).split(BLOCK))

    def _resampled(self) -> Iterator[np.ndarray]:
        resampler, kind = None, None
        for gap, frame in self._frames():
            now = (frame.format.name, frame.layout.name, frame.rate)
            if resampler is None or gap or now != kind:
                if resampler:
                    yield from map(_planes, resampler.resample(None))
                resampler, kind = av.AudioResampler("flt", rate=RATE, frame_size=2 * RATE), now
            if gap:
                start = round(self._seconds * RATE)
                yield from (np.zeros((1, s.length), np.float32) for s in Span(0, gap).split(BLOCK))
                self.lost += [Span(start, start + gap)] if start else []
                self._seconds += Fraction(gap, RATE)
            self._seconds += Fraction(frame.samples, frame.rate)
            frame.pts = None
            yield from map(_planes, resampler.resample(frame))
        if resampler:
            yield from map(_planes, resampler.resample(None))

    def _frames(self) -> Iterator[tuple[int, av.AudioFrame]]:
        """Each frame that decodes, after the number of samples that are missing before it."""
        form = self._container.format.name
        declared = (self._container.duration or np.inf) / av.time_base
        good_bytes = good_packets = bad_bytes = 0
        good_seconds = 0.0
        for packet in self._packets():
            try:
                frames = self._stream.decode(packet)
            except av.FFmpegError:
                bad_bytes += packet.size
                continue
            usual = good_bytes // good_packets if good_packets else packet.size
            junk = packet.size - usual if packet.size > max(_LARGEST_FRAME, 3 * usual) else 0
            bad_bytes += junk
            for frame in frames:
                gap = 0.0
                if form in _BARE_STREAMS:
                    gap = bad_bytes * good_seconds / good_bytes if good_bytes else 0
                elif form != "wav" and frame.time is not None and frame.time - self._origin < declared:
                    gap = frame.time - self._origin - float(self._seconds)
                    gap = gap if gap > (0.01 if bad_bytes and good_bytes else _SMALLEST_GAP) else 0
                bad_bytes = 0
                good_seconds += frame.samples / frame.rate
                yield round(gap * RATE), frame
            good_bytes, good_packets = good_bytes + packet.size - junk, good_packets + 1

    def _packets(self) -> Iterator[av.Packet]:
        try:
            yield from self._container.demux(self._stream)
        except (av.InvalidDataError, av.EOFError):
            return  # the decoder notes a file that ends early


def _planes(frame: av.AudioFrame) -> np.ndarray:
    return np.nan_to_num(frame.to_ndarray().reshape(frame.samples, -1).T, posinf=0, neginf=0)
