"""Where two people speak at once, by a small network that looks for two sets of harmonics."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import torch
from safetensors.torch import load_file
from scipy.ndimage import uniform_filter1d
from torch import Tensor, nn
from torch.nn import functional

from sottovoce.audio.source import Audio
from sottovoce.audio.timeline import FRAME, RATE, Span, merge, to_samples
from sottovoce.locations import resource
from sottovoce.progress import Progress, silent
from sottovoce.speech.activity import runs

STEP = 2 * FRAME
"""Samples to one output of the network."""

_WINDOW, _BINS = 1024, 128  # up to 2 kHz, where harmonics stand apart
_SURE, _LIKELY, _SHORTEST = 0.9, 0.6, to_samples(0.3)


def spectrum(samples: Tensor) -> Tensor:
    """(batch, n) -> (batch, 128, n // 320) of power"""
    bins = torch.stft(
        samples, _WINDOW, FRAME, window=torch.hann_window(_WINDOW), pad_mode="constant", return_complex=True
    )
    return torch.view_as_real(bins[:, 4 : 4 + _BINS, :-1]).square().sum(-1)


class OverlapNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.harmonics = nn.Sequential(
            nn.Conv2d(1, 16, (7, 3), (2, 2), (3, 1)),
            nn.ReLU(),
            nn.Conv2d(16, 16, (5, 3), (2, 1), (2, 1), bias=False),
            nn.BatchNorm2d(16),
            nn.ReLU(),
        )
        self.gather = nn.Conv1d(16 * _BINS // 4, 64, 1)
        self.context = nn.ModuleList(
            nn.Sequential(nn.BatchNorm1d(64), nn.ReLU(), nn.Conv1d(64, 64, 3, padding=reach, dilation=reach))
            for reach in (1, 2, 4, 8)
        )
        self.decide = nn.Sequential(nn.BatchNorm1d(64), nn.ReLU(), nn.Conv1d(64, 1, 1))

    def forward(self, power: Tensor) -> Tensor:
        """(batch, 128, frames) -> (batch, frames / 2) of log odds"""
        level = functional.avg_pool1d(power.mean(1, keepdim=True), 51, 1, 25, count_include_pad=False)
        x = (power / (level + 1e-12) + 1e-4).log() / 3 + 1
        x = self.gather(self.harmonics(x[:, None].contiguous(memory_format=torch.channels_last)).flatten(1, 2))
        for layer in self.context:
            x = x + layer(x)
        return self.decide(x)[:, 0]


@cache
def _network() -> OverlapNetwork:
    network = OverlapNetwork()
    network.load_state_dict(load_file(resource("weights", "speaker-overlap.safetensors")))
    return network.eval()


def overlap_probability(samples: np.ndarray) -> np.ndarray:
    """One value for each `STEP` samples."""
    with torch.inference_mode():
        return _network()(spectrum(torch.from_numpy(samples)[None]))[0].sigmoid().numpy()


def find_overlap(audio: Audio, speech: Sequence[Span], progress: Progress = silent) -> list[Span]:
    found = []
    for block in (block for stretch in merge(speech, gap=2 * RATE) for block in stretch.split(30 * RATE)):
        start = block.start - RATE
        probability = uniform_filter1d(overlap_probability(audio.read(block.widened(RATE))), 5)
        for run in runs(probability > _LIKELY, STEP):
            if probability[run.start // STEP : run.end // STEP].max() > _SURE:
                found.append(Span(start + run.start, start + run.end).within(block))
        progress("Finding overlap", block.end / speech[-1].end)
    return [span for span in merge(found, gap=_SHORTEST) if span.length >= _SHORTEST]
