"""A user's WeSpeaker or 3D-Speaker network, as an ONNX file that takes Kaldi's 80-band filterbank."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import torch
from scipy import fft

from sottovoce.audio.timeline import RATE, Span
from sottovoce.errors import SottovoceError
from sottovoce.speakers.windows import unit, windows

_BANDS, _WINDOW, _HOP, _SIZE = 80, 400, 160, 512
_SHORTEST, _LONGEST = RATE // 2, 10 * RATE


class OnnxEmbedder:
    def __init__(self, path: Path) -> None:
        import onnxruntime

        if not path.is_file():
            raise SottovoceError(f"The speaker model {path.name} is not there. Choose an ONNX file that exists.")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = torch.get_num_threads(), 4
        try:
            self._session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
            self._input = self._session.get_inputs()[0].name
            # WeSpeaker trains with Hamming windows and names its input so; 3D-Speaker keeps Kaldi's own window.
            self._taper = np.hamming(_WINDOW) if self._input == "feats" else np.hanning(_WINDOW) ** 0.85
            noise = np.random.default_rng(0).normal(0, 0.05, 2 * RATE)
            one, other = self._run(noise[:RATE]), self._run(noise)
            if one.shape != other.shape or one.size < 2 or not np.isfinite(one).all():
                raise ValueError("the output is not one embedding")
        except Exception as error:  # onnxruntime's errors share no narrower class
            raise SottovoceError(
                f"{path.name} is not a speaker model that turns (batch, frames, 80) filterbanks into one embedding. "
                "Choose a WeSpeaker or 3D-Speaker ONNX file."
            ) from error

    def embed(self, clips: Sequence[np.ndarray]) -> np.ndarray:
        rows = []
        for clip in clips:
            filled = np.resize(clip, _SHORTEST) if len(clip) < _SHORTEST else clip  # pooling layers need frames
            parts = windows([Span(0, len(filled))], _LONGEST)
            rows.append(np.mean([unit(self._run(filled[part.slice_from(0)])) for part in parts], axis=0))
        return unit(np.array(rows, np.float32))

    def _run(self, samples: np.ndarray) -> np.ndarray:
        bands = filterbank(samples, self._taper)
        return self._session.run(None, {self._input: (bands - bands.mean(axis=0))[None]})[-1].ravel()


def filterbank(samples: np.ndarray, taper: np.ndarray) -> np.ndarray:
    """Kaldi's log mel energies, without dither: (n,) -> (frames, 80)"""
    frames = np.lib.stride_tricks.sliding_window_view(samples * 32768.0, _WINDOW)[::_HOP]
    frames = frames - frames.mean(axis=1, keepdims=True)
    emphasized = frames - 0.97 * np.c_[frames[:, 0], frames[:, :-1]]
    power = np.abs(fft.rfft(emphasized * taper, _SIZE)) ** 2
    return np.log(np.maximum(power @ _triangles(), np.finfo(np.float32).eps)).astype(np.float32)


@cache
def _triangles() -> np.ndarray:
    mels = np.log1p(fft.rfftfreq(_SIZE, 1 / RATE) / 700)
    edges = np.linspace(np.log1p(20 / 700), mels[-1], _BANDS + 2)
    return np.array([np.interp(mels, edges[band : band + 3], [0, 1, 0]) for band in range(_BANDS)]).T
