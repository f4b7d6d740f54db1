"""The trained part of `expressive`: from content features to the vocoder's controls, in a chosen voice."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sottovoce.speakers.voices import BUILT_IN
from sottovoce.speech.content import WIDTH
from sottovoce.speech.vocoder import POINT_HERTZ, POINTS

LAYERS = 4
"""Of the content encoder."""
FLOOR = np.interp(POINT_HERTZ, [0, 1000, 8000], [-15.0, -16.5, -18.0]).astype(np.float32)
"""The envelope that stands for silence."""

_HIDDEN, _NARROW = 256, 48
_PRIOR_FRAMES = 50


class _Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(_HIDDEN)
        self.across_time = nn.Linear(3 * _HIDDEN, _HIDDEN)
        self.mix = nn.Linear(_HIDDEN, _HIDDEN)

    def forward(self, x: Tensor, scale: Tensor | float = 0, shift: Tensor | float = 0) -> Tensor:
        y = functional.pad(self.norm(x) * (1 + scale) + shift, (0, 0, 1, 1))
        return x + self.mix(functional.gelu(self.across_time(torch.cat([y[:, :-2], y[:, 1:-1], y[:, 2:]], dim=2))))


class VoiceNetwork(nn.Module):
    """Listening blocks, which know no voice; a narrow code; then speaking blocks, which know only the new voice."""

    mean: Tensor
    spread: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(WIDTH))
        self.register_buffer("spread", torch.ones(WIDTH))
        self.widen = nn.Linear(WIDTH, _HIDDEN)
        self.listening = nn.ModuleList(_Block() for _ in range(3))
        self.narrow = nn.Sequential(nn.LayerNorm(_HIDDEN), nn.Linear(_HIDDEN, _NARROW))
        self.expand = nn.Linear(_NARROW, _HIDDEN)
        self.speaking = nn.ModuleList(_Block() for _ in range(3))
        self.styles = nn.Parameter(torch.zeros(BUILT_IN, 2 * len(self.speaking) * _HIDDEN))
        self.timbres = nn.Parameter(torch.zeros(BUILT_IN, POINTS + 2))
        self.controls = nn.Linear(_HIDDEN, 2 * (POINTS + 2))

    def centre(self, features: Tensor) -> Tensor:
        """Removes a clip's mean, which is mostly its speaker and room. A short clip's is mostly its words, and stays.

        (frames, 512) -> (frames, 512)
        """
        x = ((features - self.mean) / self.spread).clamp(-6, 6)
        return x - x.sum(dim=0) / (len(x) + _PRIOR_FRAMES)

    def listen(self, centred: Tensor) -> Tensor:
        """(batch, frames, 512) -> (batch, frames, 48)"""
        x = self.widen(centred)
        for block in self.listening:
            x = block(x)
        return functional.layer_norm(self.narrow(x), [_NARROW])

    def speak(self, code: Tensor, weights: Tensor) -> Tensor:
        """(batch, frames, 48) and (batch, 12) -> (batch, 2 frames, 82): envelope, breathiness, voicing logit."""
        x = self.expand(code)
        styles = (weights @ self.styles).view(len(code), len(self.speaking), 2, 1, _HIDDEN)
        for number, block in enumerate(self.speaking):
            x = block(x, styles[:, number, 0], styles[:, number, 1])
        return 3 * self.controls(x).view(len(code), -1, POINTS + 2) + (weights @ self.timbres)[:, None]
