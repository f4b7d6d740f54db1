"""The built-in speaker embedding: Resemblyzer's three-layer LSTM, trained with the GE2E loss (Wan et al. 2018)."""

from collections.abc import Sequence

import numpy as np
import torch
from safetensors.torch import load_file
from torch import nn

from sottovoce.audio.timeline import Span
from sottovoce.locations import resource
from sottovoce.speakers.windows import unit, windows
from sottovoce.speech.content import HOP, WINDOW, mel_filters, power_spectrum

_BANDS, _WIDTH = 40, 256
_LEVEL = 0.05  # the network reads linear power, so level would pass for a trait of the voice
_BATCH = 32


class Ge2eEmbedder(nn.Module):
    def __init__(self, device: torch.device | str = "cpu") -> None:
        super().__init__()
        self.lstm = nn.LSTM(_BANDS, _WIDTH, 3, batch_first=True)
        self.linear = nn.Linear(_WIDTH, _WIDTH)
        self.load_state_dict(load_file(resource("weights", "speaker-ge2e.safetensors")))
        self.to(device).eval()

    def embed(self, clips: Sequence[np.ndarray]) -> np.ndarray:
        """The network learned on 1.6 s, so a longer clip gives the mean over its windows."""
        filled = (np.pad(clip, (0, WINDOW)) if len(clip) < WINDOW else clip for clip in clips)
        parts = [(n, clip[w.slice_from(0)]) for n, clip in enumerate(filled) for w in windows([Span(0, len(clip))])]
        parts.sort(key=lambda part: len(part[1]))  # batches of like lengths need little padding
        sums = np.zeros((len(clips), _WIDTH), np.float32)
        for start in range(0, len(parts), _BATCH):
            owners, batch = zip(*parts[start : start + _BATCH], strict=True)
            weights = np.array([part.std() + 1e-9 for part in batch]) ** 0.5  # a pause inside a clip counts little
            np.add.at(sums, list(owners), self._batch(batch) * weights[:, None])
        return unit(sums)

    @torch.inference_mode()
    def _batch(self, parts: Sequence[np.ndarray]) -> np.ndarray:
        device = self.linear.weight.device
        level = [torch.tensor((x - x.mean()) * (_LEVEL / (x.std() + 1e-9)), dtype=torch.float32) for x in parts]
        power = power_spectrum(nn.utils.rnn.pad_sequence(level, batch_first=True).to(device))
        states, _ = self.lstm((mel_filters(_BANDS, WINDOW).to(device) @ power).transpose(1, 2))
        last = states[range(len(parts)), [len(part) // HOP - 1 for part in parts]]
        return unit(self.linear(last).relu().cpu().numpy())
