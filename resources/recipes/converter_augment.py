"""Other voices, rooms and microphones for the converter's input. None of them changes its timing."""

import numpy as np
import torch
from scipy import fft, signal
from scipy.ndimage import gaussian_filter1d

from sottovoce.audio.timeline import RATE
from sottovoce.speech.vocoder import POINT_HERTZ, POINTS, interpolation, synthesize

Random = np.random.Generator


def _coloured(samples: np.ndarray, decibels: np.ndarray) -> np.ndarray:
    """Filtered to a gain at each of the vocoder's points."""
    size = fft.next_fast_len(len(samples) + 800, real=True)
    gain = 10 ** (np.interp(fft.rfftfreq(size, 1 / RATE), POINT_HERTZ, decibels) / 20)
    return fft.irfft(fft.rfft(samples, size) * gain.astype(np.float32), size)[: len(samples)]


def _curve(random: Random, knots: int, spread: float, length: int = POINTS) -> np.ndarray:
    return np.interp(np.linspace(0, knots - 1, length), np.arange(knots), random.normal(0, spread, knots))


def other_voice(controls: np.ndarray, hertz: np.ndarray, random: Random) -> np.ndarray:
    """Spoken again with another vocal tract and pitch: sometimes whispered, sometimes shaking as in tears."""
    stretch = np.exp(random.uniform(-0.15, 0.2) + _curve(random, 5, 0.04))
    envelope = controls[:, :POINTS] @ interpolation(POINT_HERTZ, POINT_HERTZ / stretch)
    mean = envelope.mean(axis=1, keepdims=True)
    envelope = mean + (envelope - mean) * random.uniform(0.75, 1.1) + _curve(random, 16, 0.7)
    voiced = np.flatnonzero(hertz)
    contour = np.interp(np.arange(len(hertz)), voiced, np.log(hertz[voiced] / np.median(hertz[voiced])))
    contour = contour * random.uniform(0.3, 1.4) + random.uniform(np.log(85), np.log(300))
    contour += gaussian_filter1d(random.normal(0, random.uniform(0, 0.04), len(hertz)), 1)
    voicing, manner = controls[:, -1].copy(), random.random()
    if manner < 0.25:
        envelope = envelope + voicing[:, None] * np.interp(POINT_HERTZ, [0, 400, 1200], [-7, -4, -1.5])
        voicing[:] = 0
    elif manner < 0.4:
        contour += 0.25 + 0.1 * np.sin(np.arange(len(hertz)) * random.uniform(0.3, 0.55))
    breathiness = controls[:, POINTS] * random.uniform(0.3, 1.3)
    a, b, c = (torch.from_numpy(x.astype(np.float32)) for x in (envelope, breathiness, voicing))
    return synthesize(a, b, c, np.exp(contour).clip(55, 700), seed=int(random.integers(2**31))).numpy()


def room_noise(length: int, random: Random) -> np.ndarray:
    """Air, mains hum, knocks and clicks, with power 1."""
    slope = np.linspace(0, -random.uniform(0, 40), POINTS)
    noise = _coloured(random.standard_normal(length, np.float32), slope + _curve(random, 10, 5))
    noise *= 10 ** (_curve(random, 2 + length // 8000, random.choice([0, 1, 4]), length) / 20) / noise.std()
    if random.random() < 0.25:
        turns = 2 * np.pi * random.choice([50, 60, random.uniform(90, 400)]) * np.arange(length) / RATE
        noise += sum(random.exponential(1 / n) * np.sin(n * turns) for n in range(1, 7))
    if random.random() < 0.3:
        for start in random.integers(length, size=random.integers(1, 2 + length // 6000)):
            decay = np.exp(-np.arange(min(3000, length - start)) / random.uniform(20, 400))
            knock = _coloured(random.normal(size=len(decay)), _curve(random, 8, 9) + slope / 2) * decay
            noise[start : start + len(knock)] += knock / (np.abs(knock).max() + 1e-9) * random.uniform(5, 40)
    return noise / noise.std()


def other_room(samples: np.ndarray, random: Random) -> np.ndarray:
    if random.random() < 0.5:
        seconds = random.uniform(0.15, 0.7)
        tail = random.normal(size=int(seconds * RATE)) * 1000 ** -np.linspace(0, 1, int(seconds * RATE))
        tail = _coloured(tail, np.linspace(0, -random.uniform(0, 12), POINTS))
        response = np.r_[1, np.zeros(40), tail / np.linalg.norm(tail) * 10 ** (-random.uniform(0, 16) / 20)]
        samples = signal.fftconvolve(samples, response)[: len(samples)]
    samples = samples + room_noise(len(samples), random) * samples.std() * 10 ** (-random.uniform(8, 45) / 20)
    colour = _curve(random, 8, 4)
    if random.random() < 0.12:
        colour += np.interp(POINT_HERTZ, [100, 300, 3400, 4000], [-30, 0, 0, -60])  # a telephone
    samples = _coloured(samples, colour)
    if random.random() < 0.05:
        samples = samples.clip(-samples.std(), samples.std())
    return samples.astype(np.float32)
