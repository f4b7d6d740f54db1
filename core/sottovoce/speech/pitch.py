"""Fundamental frequency every 10 ms, by autocorrelation with a best path through the candidates (Boersma 1993)."""

from dataclasses import dataclass

import numpy as np
from scipy import fft

from sottovoce.audio.timeline import RATE

HOP = 160
LOWEST, HIGHEST = 60, 600

_WINDOW, _SIZE = 800, 1080
_CANDIDATES = 5
_VOICING, _SILENCE = 0.45, 0.03
_OCTAVE_COST, _JUMP_COST, _SWITCH_COST = 0.01, 0.35, 0.14


@dataclass(frozen=True)
class Pitch:
    """Step t is centred on sample 160 t."""

    hertz: np.ndarray
    """0 where unvoiced."""
    periodicity: np.ndarray
    """The height of the best autocorrelation peak, 0 to 1."""


def track_pitch(samples: np.ndarray) -> Pitch:
    """For a clip of up to a minute or so: ceil(n / 160) steps."""
    steps = -(-len(samples) // HOP)
    padded = np.pad(samples.astype(np.float32), (_WINDOW // 2, _WINDOW))
    frames = np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[::HOP][:steps]
    frames = frames - frames.mean(axis=1, keepdims=True)
    hertz, height = _candidates(frames)
    peak = np.abs(frames[:, _WINDOW // 2 - HOP : _WINDOW // 2 + HOP]).max(axis=1)
    quiet = np.maximum(0, 2 - peak / (peak.max(initial=0) + 1e-12) * (1 + _VOICING) / _SILENCE)
    strength = np.c_[_VOICING + quiet, height - _OCTAVE_COST * np.log2(HIGHEST / hertz)]
    path = _best_path(np.log2(hertz), strength)
    return Pitch(np.c_[np.zeros(steps, np.float32), hertz][np.arange(steps), path], height.max(axis=1).clip(0, 1))


def _candidates(frames: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The frequency and height of each frame's highest autocorrelation peaks: two arrays of (steps, candidates)."""
    shortest, longest = RATE // HIGHEST, RATE // LOWEST + 1

    def autocorrelation(x: np.ndarray) -> np.ndarray:
        spectrum = fft.rfft(x, _SIZE)
        lags = fft.irfft(spectrum.real**2 + spectrum.imag**2, _SIZE)[..., : longest + 2]
        return lags / (lags[..., :1] + 1e-20)

    window = np.hanning(_WINDOW).astype(np.float32)
    r = autocorrelation(frames * window) / autocorrelation(window)
    before, at, after = (r[:, shortest + shift : longest + shift] for shift in (-1, 0, 1))
    lags = np.arange(shortest, longest, dtype=np.float32)
    peaks = np.where((at > before) & (at >= after), at - _OCTAVE_COST * np.log2(lags), -1)
    best = np.argpartition(-peaks, _CANDIDATES, axis=1)[:, :_CANDIDATES]
    before, at, after, peaks = (np.take_along_axis(x, best, axis=1) for x in (before, at, after, peaks))
    offset = (0.5 * (after - before) / np.maximum(2 * at - before - after, 1e-9)).clip(-0.5, 0.5)
    height = at + 0.25 * (after - before) * offset
    height = np.where(height > 1, 1 / np.maximum(height, 1), height)
    return RATE / (lags[best] + offset), np.where(peaks > -1, height, -1)


def _best_path(octaves: np.ndarray, strength: np.ndarray) -> np.ndarray:
    """Viterbi's choice at each step, where 0 is unvoiced and k is candidate k - 1."""
    path = np.zeros(len(strength), int)
    if not len(path):
        return path
    gain = np.full((len(path) - 1, _CANDIDATES + 1, _CANDIDATES + 1), -_SWITCH_COST)  # (step, to, from)
    gain[:, 0, 0] = 0
    gain[:, 1:, 1:] = -_JUMP_COST * np.abs(octaves[1:, :, None] - octaves[:-1, None, :])
    gain += strength[1:, :, None]
    score = strength[0]
    for step in gain:
        step += score
        score = step.max(axis=1)
    choice = path[-1] = int(score.argmax())
    for step, came_from in reversed(list(enumerate(gain.argmax(axis=2).tolist()))):
        choice = path[step] = came_from[choice]
    return path
