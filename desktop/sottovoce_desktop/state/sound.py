"""A track as it is heard and drawn: its samples, and a pyramid of its peaks."""

from collections.abc import Sequence

import numpy as np

from sottovoce.audio.source import Audio, Clip
from sottovoce.audio.timeline import FRAME, RATE, Span
from sottovoce.project.stored_audio import StoredAudio
from sottovoce.redaction.regions import Region
from sottovoce.redaction.silence import Silenced

_FACTOR = 8
_LOUD, _MOST_GAIN = 0.6, 30.0


class Sound:
    """Never changed once made, so that any thread may read it."""

    def __init__(self, audio: Audio | None = None, peaks: np.ndarray | None = None, complete: bool = False) -> None:
        self.audio: Audio = audio or Clip(np.zeros(0, np.float32))
        self.complete = complete
        self._levels = [np.zeros(0, np.float32) if peaks is None else peaks]
        while len(self._levels[-1]) > 4000:
            finer = self._levels[-1]
            self._levels.append(np.maximum.reduceat(finer, np.arange(0, len(finer), _FACTOR)))
        sounding = self._levels[0][:: 1 + len(self._levels[0]) // 50_000]
        sounding = sounding[sounding > 0]
        self.empty = not len(sounding) and not complete
        self.gain = min(_MOST_GAIN, _LOUD / float(np.percentile(sounding, 99.5))) if len(sounding) else 1.0
        """Brings both tracks to one level, so that neither sounds better for being louder."""

    @classmethod
    def of(cls, stored: StoredAudio, complete: bool, regions: Sequence[Region] = (), beep: bool = False) -> "Sound":
        hour = Span(0, stored.length).split(3600 * RATE)  # in parts, so that the window never waits long for the file
        peaks, audio = (
            np.concatenate([np.zeros(0, np.float32), *map(stored.peaks, hour)]),
            Silenced(stored, regions, beep),
        )
        spans = [region.span for region in regions if region.state != "dismissed"]
        level = np.abs(audio.read(Span(spans[0].start, spans[0].start + FRAME))).max() if spans and complete else 0
        for span in spans:
            peaks[max(0, -(-span.start // FRAME)) : span.end // FRAME] = level
        return cls(audio, peaks, complete)

    def outline(self, start: float, step: float, columns: int) -> tuple[np.ndarray, np.ndarray]:
        """The highest and lowest value, from -1 to 1, in each column of `step` samples from `start`."""
        edges, scale = start + step * np.arange(columns + 1), self.gain / _LOUD * 0.85
        if step < FRAME / 2:
            samples = self.audio.read(Span(int(start), int(edges[-1]) + 2))
            cuts = edges.astype(np.int64) - int(start)
            high, low = (
                join(join.reduceat(samples, cuts)[:-1], samples[cuts[1:]]) for join in (np.maximum, np.minimum)
            )
            return (high * scale).clip(-1, 1), (low * scale).clip(-1, 1)
        level = min(int(np.log(max(1, step / FRAME / 2)) / np.log(_FACTOR)), len(self._levels) - 1)
        cuts = (edges / (FRAME * _FACTOR**level)).astype(np.int64)
        peaks = self._levels[level][cuts[0] : cuts[-1] + 1]
        peaks = np.pad(peaks, (0, cuts[-1] + 1 - cuts[0] - len(peaks)))
        high = (np.maximum.reduceat(peaks, cuts - cuts[0])[:-1] * scale).clip(0, 1)
        return high, -high
