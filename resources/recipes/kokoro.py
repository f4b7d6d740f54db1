"""Artificial speech from Kokoro-82M, for training data and the sample.

Needs the `espeak-ng` program and the `voices` folder of the npm package `kokoro-js`.
"""

import json
import os
import subprocess
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime
import soxr
from huggingface_hub import hf_hub_download

REPOSITORY = "onnx-community/Kokoro-82M-v1.0-ONNX"

# Each is an even mix of three styles, so that none is any one person's voice. Odd numbers are female.
BLENDS = (
    ("af_heart", "af_bella", "ef_dora"),
    ("am_michael", "am_fenrir", "em_alex"),
    ("bf_emma", "bf_isabella", "ff_siwis"),
    ("bm_george", "bm_fable", "im_nicola"),
    ("af_sarah", "af_kore", "zf_xiaoxiao"),
    ("am_puck", "am_liam", "zm_yunxi"),
    ("af_aoede", "hf_beta", "if_sara"),
    ("am_onyx", "am_echo", "bm_lewis"),
    ("jf_alpha", "zf_xiaoyi", "af_jessica"),
    ("hm_omega", "hm_psi", "am_eric"),
    ("af_nova", "af_alloy", "af_sky"),
    ("zm_yunyang", "zm_yunjian", "bm_daniel"),
)

TIED = {
    "a^ɪ": "I", "a^ʊ": "W", "d^z": "ʣ", "d^ʒ": "ʤ", "e^ɪ": "A",
    "o^ʊ": "O", "ə^ʊ": "Q", "t^s": "ʦ", "t^ʃ": "ʧ", "ɔ^ɪ": "Y", "^": "",
}  # fmt: skip


@cache
def _mandarin() -> Any:
    from misaki.zh import ZHG2P

    return ZHG2P()


def phonemes(text: str, language: str) -> str:
    """Kokoro's phonemes for a text, with its commas and full stops kept."""
    if language == "zh":
        return str(_mandarin()(text)[0])
    command = ["espeak-ng", "-q", "--ipa", "--tie=^", "-v", {"en": "en-us", "fr": "fr-fr"}.get(language, language)]
    clauses = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=True).stdout.splitlines()
    marks = [c for c, after in zip(text, text[1:] + " ", strict=True) if c in ",.?!;:" and after == " "]
    marks += ["."] * len(clauses)
    spoken = " ".join(clause.strip() + mark for clause, mark in zip(filter(str.strip, clauses), marks, strict=False))
    for tied, single in TIED.items():
        spoken = spoken.replace(tied, single)
    return spoken


class Kokoro:
    def __init__(self, styles: Path, threads: int = 0) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        self._session = onnxruntime.InferenceSession(hf_hub_download(REPOSITORY, "onnx/model.onnx"), options)
        tokenizer = json.loads(Path(hf_hub_download(REPOSITORY, "tokenizer.json")).read_text(encoding="utf-8"))
        self._vocabulary: Mapping[str, int] = tokenizer["model"]["vocab"]
        self._styles = styles

    def say(self, spoken: str, blend: tuple[str, ...], speed: float = 1.0) -> np.ndarray:
        """16 kHz speech for a string of phonemes, in an even mix of the named styles."""
        ids = [self._vocabulary[c] for c in spoken if c in self._vocabulary][:500]
        rows = [np.fromfile(self._styles / f"{name}.bin", np.float32).reshape(-1, 256)[len(ids)] for name in blend]
        inputs = {
            "input_ids": np.array([[0, *ids, 0]]),
            "style": np.mean(rows, axis=0)[None],
            "speed": np.array([speed], np.float32),
        }
        return np.asarray(soxr.resample(self._session.run(None, inputs)[0][0], 24_000, 16_000))
