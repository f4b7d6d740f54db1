"""What is said, 50 times a second: the lower layers of Whisper-base's encoder, run on clips of any length to 30 s."""

from functools import cache

import numpy as np
import torch
from safetensors import safe_open
from torch import Tensor
from torch.nn import functional

from sottovoce.audio.timeline import FRAME, RATE
from sottovoce.models import model_folder

WIDTH = 512
HOP = FRAME // 2
WINDOW = 400
_HEADS = 8


@cache
def mel_filters(bands: int, window: int) -> Tensor:
    """Slaney's area-normalized triangles: (bands, window // 2 + 1)."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))
    hertz = np.fft.rfftfreq(window, 1 / RATE)
    triangles = [np.interp(hertz, edges[b : b + 3], [0, 2 / (edges[b + 2] - edges[b]), 0]) for b in range(bands)]
    with torch.inference_mode(False):
        return torch.tensor(np.array(triangles), dtype=torch.float32)


def power_spectrum(samples: Tensor) -> Tensor:
    """(batch, n) -> (batch, 201, n // 160)"""
    window = torch.hann_window(WINDOW, device=samples.device)
    spectrum = torch.stft(samples, WINDOW, HOP, window=window, pad_mode="constant", return_complex=True)[..., :-1]
    return spectrum.real**2 + spectrum.imag**2


def log_mel(power: Tensor) -> Tensor:
    """Whisper's input: (batch, 201, steps) -> (batch, 80, steps)"""
    bands = (mel_filters(80, WINDOW).to(power.device) @ power).clamp(min=1e-10).log10()
    return (torch.maximum(bands, bands.amax(dim=(1, 2), keepdim=True) - 8) + 4) / 4


class ContentEncoder:
    def __init__(self, layers: int, device: torch.device | str = "cpu") -> None:
        """Loads the first `layers` of the six."""
        self._layers = layers
        prefix = "model.encoder."
        wanted = tuple(prefix + part for part in ("conv", "embed", *(f"layers.{n}." for n in range(layers))))
        with safe_open(model_folder("whisper-base") / "model.safetensors", "pt") as file:
            names = [name for name in file.keys() if name.startswith(wanted)]  # noqa: SIM118
            self._weights = {name.removeprefix(prefix): file.get_tensor(name).to(device) for name in names}

    def __call__(self, samples: Tensor) -> Tensor:
        """(batch, n) -> (batch, n // 320, 512), for n a multiple of 320. Frame t is centred on sample 320 t."""
        return self.layer_outputs(log_mel(power_spectrum(samples)))[-1]

    def layer_outputs(self, mel: Tensor) -> list[Tensor]:
        """(batch, 80, 2 frames) -> (batch, frames, 512) for each layer"""
        x = functional.gelu(functional.conv1d(mel, *self._pair("conv1"), padding=1))
        x = functional.gelu(functional.conv1d(x, *self._pair("conv2"), stride=2, padding=1)).transpose(1, 2)
        outputs = [x.contiguous() + self._weights["embed_positions.weight"][: x.shape[1]]]
        for number in range(self._layers):
            outputs.append(self._layer(outputs[-1], f"layers.{number}."))
        return outputs[1:]

    def _layer(self, x: Tensor, at: str) -> Tensor:
        y = functional.layer_norm(x, [WIDTH], *self._pair(at + "self_attn_layer_norm"))
        q, k, v = (self._linear(y, f"{at}self_attn.{p}_proj").unflatten(2, (_HEADS, -1)).transpose(1, 2) for p in "qkv")
        y = functional.scaled_dot_product_attention(q, k, v).transpose(1, 2).flatten(2)
        x = x + self._linear(y, at + "self_attn.out_proj")
        y = functional.layer_norm(x, [WIDTH], *self._pair(at + "final_layer_norm"))
        return x + self._linear(functional.gelu(self._linear(y, at + "fc1")), at + "fc2")

    def _linear(self, x: Tensor, name: str) -> Tensor:
        return functional.linear(x, *self._pair(name))

    def _pair(self, name: str) -> tuple[Tensor, Tensor | None]:
        return self._weights[f"{name}.weight"], self._weights.get(f"{name}.bias")
