"""The stack that BERT and wav2vec 2.0 share: twelve layers, each normalized after its sum."""

from dataclasses import dataclass

from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from sottovoce.models import model_folder

_LAYERS = 12
_HEADS = 12


@dataclass(frozen=True)
class LayerNames:
    """What a checkpoint calls the parts of a layer."""

    prefix: str
    query_key_value: tuple[str, str, str]
    attended: str
    attention_norm: str
    widen: str
    narrow: str
    output_norm: str


class Transformer:
    def __init__(self, model: str, names: LayerNames, epsilon: float) -> None:
        self.weights = load_file(model_folder(model) / "model.safetensors")
        self._names, self._epsilon = names, epsilon

    def __call__(self, x: Tensor) -> Tensor:
        """(1, steps, 768) -> the same"""
        names = self._names
        for number in range(_LAYERS):
            at = f"{names.prefix}.{number}."
            heads = (self.linear(x, at + n).unflatten(2, (_HEADS, -1)).transpose(1, 2) for n in names.query_key_value)
            query, key, value = heads
            attended = functional.scaled_dot_product_attention(query, key, value).transpose(1, 2).flatten(2)
            x = self.norm(x + self.linear(attended, at + names.attended), at + names.attention_norm)
            wide = functional.gelu(self.linear(x, at + names.widen))
            x = self.norm(x + self.linear(wide, at + names.narrow), at + names.output_norm)
        return x

    def linear(self, x: Tensor, name: str) -> Tensor:
        return functional.linear(x, *self.pair(name))

    def norm(self, x: Tensor, name: str) -> Tensor:
        return functional.layer_norm(x, x.shape[-1:], *self.pair(name), eps=self._epsilon)

    def pair(self, name: str) -> tuple[Tensor, Tensor]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
