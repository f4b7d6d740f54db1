"""OpenAI's published Whisper weights, rewritten once in the 8-bit form that CTranslate2 runs."""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from sottovoce.locations import models_folder
from sottovoce.models import hub_models, model_folder


def converted_folder(name: str) -> Path:
    """Converts on the first call. The folder takes its name only when it is whole."""
    source = model_folder(name)
    target = models_folder() / f"{name}-{hub_models()[name].revision[:8]}-int8"
    if not target.is_dir():
        with TemporaryDirectory(dir=models_folder(), prefix=".converting-") as scratch:
            staged = Path(scratch, "model")
            convert(source, staged)
            try:
                staged.rename(target)
            except OSError:
                if not target.is_dir():  # otherwise another process finished first
                    raise
    return target


def convert(source: Path, target: Path) -> None:
    from ctranslate2.specs import WhisperSpec
    from tokenizers import Tokenizer

    sizes, generation = (json.loads((source / f"{name}.json").read_bytes()) for name in ("config", "generation_config"))
    spec = WhisperSpec(*(sizes[f"{s}_{n}"] for s in ("encoder", "decoder") for n in ("layers", "attention_heads")))
    _fill(spec, _Weights(source / "model.safetensors"))
    tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    spec.register_vocabulary([tokenizer.id_to_token(number) for number in range(sizes["vocab_size"])])
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.validate()
    spec.optimize("int8")
    target.mkdir()
    spec.save(str(target))
    for path in target.iterdir():
        with path.open("rb+") as file:
            os.fsync(file.fileno())


class _Weights:
    def __init__(self, path: Path) -> None:
        self._path = path

    def __getitem__(self, name: str) -> np.ndarray:
        from safetensors import safe_open

        # A file left open keeps every page that was read in memory, beside the copies.
        with safe_open(self._path, "np") as file:
            return file.get_tensor(f"model.{name}")

    def set_linear(self, spec: Any, *names: str) -> None:
        """Several layers on one input become one. Whisper's keys have no bias."""
        weights = [self[f"{name}.weight"] for name in names]
        biases = [self[f"{n}.bias"] if "k_proj" not in n else np.zeros(len(weights[0]), np.float32) for n in names]
        spec.weight, spec.bias = np.concatenate(weights), np.concatenate(biases)

    def set_norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self[f"{name}.weight"], self[f"{name}.bias"]

    def set_attention(self, spec: Any, name: str, *groups: str) -> None:
        self.set_norm(spec.layer_norm, f"{name}_layer_norm")
        for linear, parts in zip(spec.linear, [*groups, ["out"]], strict=True):
            self.set_linear(linear, *(f"{name}.{part}_proj" for part in parts))


def _fill(spec: Any, weights: _Weights) -> None:
    weights.set_linear(spec.encoder.conv1, "encoder.conv1")
    weights.set_linear(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = weights["decoder.embed_tokens.weight"]
    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.position_encodings.encodings = weights[f"{side}.embed_positions.weight"]
        weights.set_norm(stack.layer_norm, f"{side}.layer_norm")
        for number, layer in enumerate(stack.layer):
            at = f"{side}.layers.{number}"
            weights.set_attention(layer.self_attention, f"{at}.self_attn", "qkv")
            if side == "decoder":
                weights.set_attention(layer.attention, f"{at}.encoder_attn", "q", "kv")
            weights.set_norm(layer.ffn.layer_norm, f"{at}.final_layer_norm")
            weights.set_linear(layer.ffn.linear_0, f"{at}.fc1")
            weights.set_linear(layer.ffn.linear_1, f"{at}.fc2")
