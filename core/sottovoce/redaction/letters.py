"""English letters, 50 times a second, by wav2vec 2.0. It places a word far more exactly than Whisper does."""

import numpy as np
import torch
from anyascii import anyascii
from torch.nn import functional

from sottovoce.redaction.transformer import LayerNames, Transformer

_ALPHABET = "#### ETAONIHSRDLUMWCFGYPBVK'XJQZ"  # the first is the blank
_NAMES = LayerNames(
    "wav2vec2.encoder.layers",
    ("attention.q_proj", "attention.k_proj", "attention.v_proj"),
    "attention.out_proj",
    "layer_norm",
    "feed_forward.intermediate_dense",
    "feed_forward.output_dense",
    "final_layer_norm",
)
_IN_FULL = {"MR": "MISTER", "MRS": "MISSUS", "MS": "MISS", "DR": "DOCTOR", "MG": "MILLIGRAMS"}
_STRIDES = (5, 2, 2, 2, 2, 2, 2)
_WORST = -8.0  # the network is too sure of its mistakes


class LetterModel:
    def __init__(self) -> None:
        self._network = Transformer("wav2vec2-base", _NAMES, 1e-5)
        gain, direction, self._position_bias = (
            self._network.weights[f"wav2vec2.encoder.pos_conv_embed.conv.{n}"] for n in ("weight_g", "weight_v", "bias")
        )
        self._position = gain * direction / direction.norm(dim=(0, 1), keepdim=True)

    @torch.inference_mode()
    def __call__(self, samples: np.ndarray) -> np.ndarray:
        """How much less likely each letter is than the likeliest, as a logarithm: (n,) -> (about n / 320, 32)"""
        network, at = self._network, "wav2vec2.feature_extractor.conv_layers"
        x = torch.from_numpy((samples - samples.mean()) / (samples.std() + 1e-7))[None, None]
        for number, stride in enumerate(_STRIDES):
            x = functional.conv1d(x, network.weights[f"{at}.{number}.conv.weight"], stride=stride)
            if number == 0:
                x = functional.group_norm(x, x.shape[1], *network.pair(f"{at}.0.layer_norm"))
            x = functional.gelu(x)
        x = network.norm(x.transpose(1, 2), "wav2vec2.feature_projection.layer_norm")
        x = network.linear(x, "wav2vec2.feature_projection.projection")
        position = functional.conv1d(x.transpose(1, 2), self._position, self._position_bias, padding=64, groups=16)
        x = network.norm(x + functional.gelu(position[..., :-1]).transpose(1, 2), "wav2vec2.encoder.layer_norm")
        scores = network.linear(network(x), "lm_head")[0]
        return (scores - scores.amax(dim=1, keepdim=True)).clamp(min=_WORST).numpy()


def letters_of(text: str) -> list[int]:
    """The network's numbers for a text's letters, with one space between words."""
    kept = "".join(c if c.isalpha() or c == "'" else " " for c in anyascii(text).upper())
    return [_ALPHABET.index(c) for c in " ".join(_IN_FULL.get(word, word) for word in kept.split())]


def ending_scores(scores: np.ndarray, letters: list[int]) -> np.ndarray:
    """For each frame, the best score of any CTC path through the letters that starts anywhere and ends there."""
    states = np.zeros(2 * len(letters) - 1, int)
    states[::2] = letters
    may_skip = np.r_[False, False, states[2:] != states[:-2]][: len(states)]
    best, endings = np.full(len(states) + 2, -np.inf), np.empty(len(scores))
    best[1] = 0
    for frame, row in enumerate(scores[:, states]):
        best[2:] = row + np.maximum(np.maximum(best[2:], best[1:-1]), np.where(may_skip, best[:-2], -np.inf))
        endings[frame] = best[-1]
    return endings
