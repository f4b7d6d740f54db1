"""Perceptual linear prediction (Hermansky 1990) with pitch: the i-vector front end, 25 ms every 10 ms."""

from functools import cache

import numpy as np
from scipy import fft, ndimage

from sottovoce.audio.source import Audio, blocks
from sottovoce.audio.timeline import RATE
from sottovoce.progress import Progress, silent
from sottovoce.speech.pitch import HOP, track_pitch

CEPSTRA = 13
FEATURES = 3 * (CEPSTRA + 2)

_WINDOW, _SIZE = 400, 512
_BANDS = 21
_BLOCK = 30 * RATE


def plp_frames(speech: Audio, progress: Progress = silent) -> np.ndarray:
    """Cepstra, log F0 and voicing probability, with their deltas and accelerations: (ceil(n / 160), 45).

    Pass speech with its silences cut out, and subtract the recording's mean from the result.
    """
    parts = []
    for span, samples in blocks(speech, _BLOCK):
        pitch = track_pitch(samples)
        parts.append(np.c_[cepstra(samples), pitch.hertz, pitch.periodicity].astype(np.float32))
        progress("Describing the speech", span.end / speech.length)
    static = np.concatenate(parts)
    hertz = static[:, CEPSTRA]
    voiced = np.flatnonzero(hertz)
    # Zeros where there is no voice would give the mixture a spike to collapse onto.
    static[:, CEPSTRA] = np.interp(np.arange(len(hertz)), voiced, np.log(hertz[voiced])) if len(voiced) else 0
    delta = _slope(static)
    return np.c_[static, delta, _slope(delta)]


def cepstra(samples: np.ndarray) -> np.ndarray:
    """(ceil(n / 160), 13). Coefficient 0 is the log gain, and the only one that depends on the level."""
    padded = np.pad(samples, (_WINDOW // 2, _WINDOW))
    frames = np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[::HOP][: -(-len(samples) // HOP)]
    power = np.abs(fft.rfft(frames * np.hamming(_WINDOW).astype(np.float32), _SIZE)) ** 2
    loudness = np.cbrt(power @ _critical_bands().T + 1e-12)
    loudness[:, [0, -1]] = loudness[:, [1, -2]]  # the outer bands reach past the spectrum's ends
    predictor, error = _levinson(fft.irfft(loudness)[:, :CEPSTRA])
    result = np.zeros_like(predictor)
    result[:, 0] = np.log(error)
    for n in range(1, CEPSTRA):
        result[:, n] = -predictor[:, n] - (result[:, 1:n] * predictor[:, n - 1 : 0 : -1]) @ np.arange(1, n) / n
    return result


@cache
def _critical_bands() -> np.ndarray:
    """Masking curves one Bark apart, weighted for equal loudness: (bands, bins)."""
    barks = 6 * np.arcsinh(np.fft.rfftfreq(_SIZE, 1 / RATE) / 600)
    centres = np.linspace(0, barks[-1], _BANDS)[:, None]
    masking = 10 ** np.minimum(0, np.minimum(barks - centres + 0.5, -2.5 * (barks - centres - 0.5)))
    squared = (2 * np.pi * 600 * np.sinh(centres / 6)) ** 2
    return masking * (squared + 56.8e6) * squared**2 / ((squared + 6.3e6) ** 2 * (squared + 0.38e9))


def _levinson(autocorrelation: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row's all-pole polynomial, which starts with 1, and its prediction error."""
    predictor = np.zeros_like(autocorrelation)
    predictor[:, 0], error = 1, autocorrelation[:, 0]
    for n in range(1, autocorrelation.shape[1]):
        reflection = -(predictor[:, :n] * autocorrelation[:, n:0:-1]).sum(axis=1) / error
        predictor[:, : n + 1] += reflection[:, None] * predictor[:, n::-1]
        error = error * (1 - reflection**2)
    return predictor, error


def _slope(frames: np.ndarray) -> np.ndarray:
    return ndimage.correlate1d(frames, np.arange(-2, 3) / 10, axis=0, mode="nearest")
