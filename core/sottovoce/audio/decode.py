"""Any recording as blocks of 16 kHz mono, with notes on what was wrong with it."""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import zip_longest
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer

from sottovoce.audio.container import open_container, playable_tracks
from sottovoce.audio.source import Clip, frame_levels
from sottovoce.audio.timeline import RATE, Span, clock, merge
from sottovoce.audio.track import Track
from sottovoce.errors import SottovoceError
from sottovoce.progress import Progress, silent

LONGEST = 24 * 3600 * RATE
_CLIPPED_SHARE = 0.002


class Decoder:
    """Iterate `blocks` once. After that, the attributes describe the whole recording."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.length = 0
        self.notes: list[str] = []
        self.lost: list[Span] = []
        self.channel_levels = np.zeros((1, 0), np.float16)
        """(channels of all tracks, frames), in dB."""

    def blocks(self, progress: Progress = silent) -> Iterator[np.ndarray]:
        with ExitStack() as stack:
            container = stack.enter_context(open_container(self._path))
            declared = _declared_length(container)
            numbers = playable_tracks(container)
            streams = [container.streams.audio[n] for n in numbers]
            origin = min(float((s.start_time or 0) * (s.time_base or 0)) for s in streams)
            # Each track reads the file for itself, so that none is held in memory while another catches up.
            containers = [container, *(stack.enter_context(open_container(self._path)) for _ in numbers[1:])]
            tracks = [Track(c, n, origin) for c, n in zip(containers, numbers, strict=True)]
            if len(numbers) < len(container.streams.audio):
                self.notes.append("One of its audio tracks is in an unsupported format, and is left out.")
            levels, clipped, covariance = [], 0, np.zeros((1, 1))
            for channels in _side_by_side(tracks):
                self.length += channels.shape[1]
                _check_length(self.length)
                progress("Reading", min(self.length / declared, 1) if declared else 0)
                levels.append(frame_levels(channels).astype(np.float16))
                clipped += int(np.count_nonzero(np.abs(channels).max(axis=0) > 0.98))
                covariance = covariance + np.atleast_2d(np.cov(channels, bias=True))
                yield _mix(channels, covariance)
            # A stream without an index declares a guess, from its bit rate.
            indexed = container.format.name not in ("mp3", "aac", "amr") and not container.streams.video
        if not self.length:
            raise SottovoceError("No audio in it can be decoded. Copy it from the recorder again.")
        self.channel_levels = np.concatenate(levels, axis=1)
        self.lost = merge(span for track in tracks for span in track.lost)
        if self.lost:
            seconds, first = sum(s.seconds for s in self.lost), clock(self.lost[0].start)
            self.notes.append(f"{seconds:.2f} s are damaged or missing, first at {first}. Silence stands in for them.")
        if indexed and declared - self.length > RATE:
            self.notes.append(f"The file is incomplete: it ends at {clock(self.length)} of {clock(declared)}.")
        if clipped > _CLIPPED_SHARE * self.length:
            self.notes.append("The recording is clipped (recorded too loud), so some words may be less clear.")


def read_clip(path: Path) -> Clip:
    """A whole file in memory. For short files; long ones go through a project."""
    return Clip(np.concatenate(list(Decoder(path).blocks())))


def check_readable(path: Path) -> None:
    """Refuses at once what the file's header already rules out."""
    with open_container(path) as container:
        _declared_length(container)
        playable_tracks(container)


def _declared_length(container: InputContainer) -> int:
    """0 where the header does not say."""
    samples = round((container.duration or 0) / av.time_base * RATE)
    _check_length(samples)
    return samples


def _check_length(samples: int) -> None:
    if samples > LONGEST:
        raise SottovoceError("The recording is longer than 24 hours, which is the limit. Split it into parts.")


def _side_by_side(tracks: list[Track]) -> Iterator[np.ndarray]:
    """(channels of all tracks, samples). A track that ends early goes on as silence."""
    counts = [1] * len(tracks)
    for parts in zip_longest(*(track.blocks() for track in tracks)):
        counts = [count if part is None else len(part) for count, part in zip(counts, parts, strict=True)]
        length = max(part.shape[1] for part in parts if part is not None)
        filled = (np.zeros((n, 0), np.float32) if p is None else p for n, p in zip(counts, parts, strict=True))
        yield np.concatenate([np.pad(part, [(0, 0), (0, length - part.shape[1])]) for part in filled])


def _mix(channels: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """The mean of the channels, turning over any that is wired against the loudest and would cancel it."""
    power = np.diag(covariance)
    loudest = (power >= power.max() / 2).argmax()  # the first of near equals, so that the choice holds steady
    opposed = covariance[loudest] < -0.3 * np.sqrt(power * power[loudest])
    return (np.where(opposed, -1, 1).astype(np.float32)[:, None] * channels).mean(axis=0)
