"""A trained model and its file: arrays and a card in JSON, with no pickle, audio, name or single person's score."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np
from safetensors.numpy import load_file, save

from sottovoce.depression.estimator import Tensors
from sottovoce.depression.results import ModelCard, read_card
from sottovoce.errors import SottovoceError
from sottovoce.files import whole_file


@dataclass(frozen=True)
class Weights:
    space: Tensors
    lines: Tensors
    usual: Tensors
    """What `familiarity.learn_usual` gives, and the largest familiar distance under "limit"."""

    def flat(self) -> Tensors:
        named = ((f"{part}.{name}", values) for part, group in vars(self).items() for name, values in group.items())
        return {name: np.ascontiguousarray(values, np.float32) for name, values in named}

    @property
    def digest(self) -> str:
        return hashlib.sha256(b"".join(n.encode() + v.tobytes() for n, v in sorted(self.flat().items()))).hexdigest()


@dataclass(frozen=True)
class Model:
    card: ModelCard
    weights: Weights


def save_model(model: Model, path: Path) -> None:
    with whole_file(path) as partial:
        partial.write_bytes(save(model.weights.flat(), {"card": msgspec.json.encode(model.card).decode()}))


def load_model(path: Path) -> Model:
    card, flat = read_card(path), load_file(path)
    parts = ("space.", "lines.", "usual.")
    weights = Weights(*({n.removeprefix(part): v for n, v in flat.items() if n.startswith(part)} for part in parts))
    if weights.digest != card.id:
        raise SottovoceError(f"{path.name} is damaged: its weights do not match its card. Copy or train it again.")
    return Model(card, weights)
