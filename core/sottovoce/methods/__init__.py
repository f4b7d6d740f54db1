"""Ways to replace a voice. To add one, write its file and give it a line in `METHODS`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol

import msgspec

from sottovoce.locations import resource

if TYPE_CHECKING:
    import numpy as np
    import torch

    from sottovoce.speakers.voices import Voice

METHODS = {"expressive": "Keep expression: words, pauses, pace, stress and the shape of the intonation"}
DEFAULT_METHOD = "expressive"


class Method(Protocol):
    def convert(self, samples: "np.ndarray", voice: "Voice") -> "np.ndarray":
        """Up to 30 s of one speaker, spoken by `voice`: as many samples, at the same level. Safe across threads."""


def load_method(name: str, device: "torch.device") -> Method:
    method: Method = import_module(f"{__name__}.{name}").load(device)
    return method


def measured(name: str) -> dict[str, Any]:
    """The method's published record: how it was measured, and figures by name."""
    return msgspec.toml.decode(resource("weights", f"{name}.toml").read_bytes(), type=dict[str, Any])
