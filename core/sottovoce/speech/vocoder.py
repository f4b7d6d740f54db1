"""A source-filter vocoder in torch: pulses and noise through a minimum-phase filter that changes every 10 ms."""

from functools import cache

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from sottovoce.audio.timeline import RATE
from sottovoce.speech.pitch import HOP

POINTS = 80
POINT_HERTZ = 700 * np.expm1(np.linspace(0, np.log1p(RATE / 2 / 700), POINTS))
"""An envelope is the natural log of power at these mel-spaced frequencies. White noise of variance 1 is all zeros."""

_HOPS = 6  # a frame's two hops of excitation, half a hop of lead, and the filter's ring
_SIZE = _HOPS * HOP
_LEAD = HOP // 2


def interpolation(known: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """The (known, wanted) matrix that interpolates linearly between two sets of frequencies."""
    return np.array([np.interp(wanted, known, row) for row in np.eye(len(known))], np.float32)


@cache
def _tables(device: torch.device) -> tuple[Tensor, Tensor, Tensor]:
    """From an envelope to log amplitude and to minimum phase, and from (1, breathiness) to the noise's log share."""
    hertz = np.fft.rfftfreq(_SIZE, 1 / RATE)
    amplitude = interpolation(POINT_HERTZ, hertz) / 2
    causal = np.r_[1, np.full(_SIZE // 2 - 1, 2), 1, np.zeros(_SIZE // 2 - 1)]
    phase = np.fft.rfft(np.fft.irfft(amplitude) * causal).imag
    bands = interpolation(np.array([0, 3000, RATE / 2]), hertz)
    noise = np.stack([bands[0] * np.log(1e-6) + bands[2] * np.log(0.5), bands[1]])
    with torch.inference_mode(False):
        a, b, c = (torch.tensor(table, dtype=torch.float32, device=device) for table in (amplitude, phase, noise))
    return a, b, c


def _pulses(hertz: np.ndarray) -> np.ndarray:
    """Every harmonic below the Nyquist frequency at equal strength, with power 1."""
    frequency = np.interp(np.arange(len(hertz) * HOP) / HOP, np.arange(len(hertz)), hertz)
    half = (np.pi * ((np.cumsum(frequency) / RATE + 0.5) % 1 - 0.5)).astype(np.float32)
    half[half == 0] = 1e-7
    count = np.floor(0.49 * RATE / frequency).astype(np.float32)
    return (np.sin((2 * count + 1) * half) / np.sin(half) - 1) * np.sqrt(frequency.astype(np.float32) / RATE)


def synthesize(envelope: Tensor, breathiness: Tensor, voicing: Tensor, hertz: np.ndarray, seed: int = 0) -> Tensor:
    """160 samples a step, with step t centred on sample 160 t. Differentiable, except in the pitch.

    envelope: (steps, 80). breathiness: (steps,), the log of the noise's share of the power at 3 kHz.
    voicing: (steps,), 0 to 1. hertz: (steps,), positive throughout.
    """
    to_amplitude, to_phase, to_noise = _tables(envelope.device)
    steps = len(hertz)
    sources = np.stack([_pulses(hertz), np.random.default_rng(seed).standard_normal(steps * HOP, np.float32)])
    frames = functional.pad(torch.from_numpy(sources).to(envelope.device), (HOP, 0)).unfold(1, 2 * HOP, HOP)
    frames = frames * torch.hann_window(2 * HOP, device=envelope.device)
    pulses, noise = torch.fft.rfft(functional.pad(frames, (_LEAD, 0)), _SIZE)
    periodic = voicing[:, None] * (1 - torch.exp(to_noise[0] + breathiness.clamp(max=0)[:, None] * to_noise[1]))
    excitation = pulses * (periodic + 1e-9).sqrt() + noise * (1 + 1e-6 - periodic).sqrt()
    amplitude, phase = torch.exp(envelope @ to_amplitude), envelope @ to_phase
    filtered = torch.fft.irfft(excitation * torch.complex(amplitude * phase.cos(), amplitude * phase.sin()), _SIZE)
    parts = filtered.unflatten(1, (_HOPS, HOP))
    added = torch.stack([functional.pad(parts[:, n], (0, 0, n, _HOPS - 1 - n)) for n in range(_HOPS)]).sum(dim=0)
    return added.flatten()[HOP + _LEAD :][: steps * HOP]
