"""Speaker embeddings behind one interface."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import numpy as np
import torch

from sottovoce.speakers.ge2e import Ge2eEmbedder
from sottovoce.speakers.onnx_embedder import OnnxEmbedder


class Embedder(Protocol):
    def embed(self, clips: Sequence[np.ndarray]) -> np.ndarray:
        """One unit row for each of one or more 16 kHz clips. Rows of one voice point the same way."""


def load_embedder(onnx: Path | None = None, device: torch.device | str = "cpu") -> Embedder:
    """The built-in network, or the user's WeSpeaker or 3D-Speaker file, which always runs on the CPU."""
    return OnnxEmbedder(onnx) if onnx else Ge2eEmbedder(device)
