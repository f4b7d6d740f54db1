"""Speaks the identifier script, and notes when each word is said.

    python -m resources.recipes.identifier_speech STYLES WORK

Each line becomes WORK/NNN.flac, dry, with NNN.json beside it. It resumes. `tests.benchmarks.identifiers` reads them.
"""

import argparse
import json
import re
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import soundfile
import soxr
from huggingface_hub import hf_hub_download

from sottovoce.audio.timeline import RATE, Span

from .identifier_script import LINES
from .kokoro import REPOSITORY, TIED, onnxruntime, phonemes

# Even places speak the tuning half, and odd ones the reported half. The last eight have foreign accents.
STYLES = (
    "af_heart", "af_bella", "am_michael", "am_fenrir", "bf_emma", "bf_isabella", "bm_george", "bm_fable",
    "af_sarah", "af_kore", "am_puck", "am_onyx", "af_nova", "af_river", "am_echo", "am_eric",
    "bf_alice", "bf_lily", "bm_lewis", "bm_daniel", "af_aoede", "af_jessica", "am_adam", "am_liam",
    "hf_alpha", "hf_beta", "hm_omega", "hm_psi", "ef_dora", "if_sara", "im_nicola", "em_alex",
)  # fmt: skip
PIPER_VOICES = ("john", "ljspeech")
FIRST_PIPER_LINE = 29
"""The reported half goes on from here with a synthesizer that the tuning half never uses."""

_KOKORO_LEAD = 0.035  # seconds by which its sound runs ahead of its durations, measured at words' edges that are "s"
_HOP = 160
_WORD = re.compile(r"\[(\w+) ([^\]]+)\](\S*)|(\S+)")


def marked_words(line: str) -> list[dict]:
    """Each word's text and, in an identifier, its kind and the identifier's number."""
    words: list[dict] = []
    for number, (kind, inside, after, plain) in enumerate(_WORD.findall(line)):
        mark = {"kind": kind, "identifier": number} if kind else {}
        words += [{"text": text, **mark} for text in (plain or inside + after).split()]
    return words


def spoken_words(words: list[dict], accent: str) -> list[str]:
    """Each word's phonemes. A bar keeps espeak from joining two words, and "eigh" is how it says the letter."""
    texts = ("eigh" if word["text"] == "A" and "kind" in word else word["text"] for word in words)
    text = re.sub(r"(?<=\w) ", "| ", " ".join(texts).replace("btinternet", "beetee-internet"))
    return phonemes(text.replace("FedEx", "Fedex"), accent).split()


@cache
def _with_durations(repository: str, file: str, durations: str) -> Any:
    graph = onnx.load(hf_hub_download(repository, file))
    graph.graph.output.add(name=durations)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    onnxruntime.set_seed(0)
    return onnxruntime.InferenceSession(graph.SerializeToString(), options)


@cache
def _settings(repository: str, file: str) -> Any:
    return json.loads(Path(hf_hub_download(repository, file)).read_bytes())


def by_kokoro(words: list[dict], style: Path, speed: float) -> tuple[np.ndarray, np.ndarray]:
    """The speech, and the time in seconds at which each word ends."""
    symbols = _settings(REPOSITORY, "tokenizer.json")["model"]["vocab"]
    spoken = ["".join(c for c in word if c in symbols) for word in spoken_words(words, "en")]
    ids = [symbols[c] for c in " ".join(spoken)]
    inputs = {
        "input_ids": np.array([[0, *ids, 0]]),
        "style": np.fromfile(style, np.float32).reshape(-1, 1, 256)[len(ids)],
        "speed": np.array([speed], np.float32),
    }
    samples, durations = _with_durations(REPOSITORY, "onnx/model.onnx", "/encoder/Clip_output_0").run(None, inputs)
    last = np.cumsum([len(sounds) + 1 for sounds in spoken]) - 1 - [sounds[-1] in ",.?" for sounds in spoken]
    return soxr.resample(samples[0], 24_000, RATE), np.cumsum(durations)[last] * 600 / 24_000 - _KOKORO_LEAD


def by_piper(words: list[dict], voice: str, speed: float, pitch: float) -> tuple[np.ndarray, np.ndarray]:
    """As `by_kokoro`. Playing it faster or slower by `pitch` makes a smaller or larger speaker."""
    repository, file = "rhasspy/piper-voices", f"en/en_US/{voice}/medium/en_US-{voice}-medium.onnx"
    symbols = _settings(repository, f"{file}.json")["phoneme_id_map"]
    plain = str.maketrans({single: tied.replace("^", "") for tied, single in TIED.items() if single})
    spoken = [word.translate(plain) for word in spoken_words(words, "en-gb")]
    ids = [symbols[c][0] for c in "_".join(f"^{' '.join(spoken)}$")]
    scales = np.array([0.667, pitch / speed, 0.6], np.float32)
    inputs = {"input": np.array([ids]), "input_lengths": np.array([len(ids)]), "scales": scales}
    samples, durations = _with_durations(repository, file, "/Ceil_output_0").run(None, inputs)
    spaces = 2 * np.cumsum([len(sounds) + 1 for sounds in spoken])
    middles = np.cumsum(durations)[spaces] - durations.ravel()[spaces] / 2
    return soxr.resample(samples.ravel(), 22_050 * pitch, RATE), middles * 256 / (22_050 * pitch)


def word_spans(speech: np.ndarray, ends: np.ndarray) -> list[Span]:
    """Where each word is audible, which is within 40 dB of the loudest sound. An edge near a pause moves into it."""
    power = (speech[: len(speech) // _HOP * _HOP].reshape(-1, _HOP) ** 2).mean(axis=1)
    audible = power > power.max() / 1e4
    edges = [0]
    for edge in np.round(ends[:-1] * RATE / _HOP).astype(int).tolist():
        quietest = edge - 4 + int(power[edge - 4 : edge + 5].argmin())
        edges.append(max(edge if audible[quietest] else quietest, edges[-1] + 1))
    spans = []
    for start, end in pairwise([*edges, len(power)]):
        heard = (start + np.flatnonzero(audible[start:end])).tolist() or [start, end - 1]
        spans.append(Span(heard[0] * _HOP, (heard[-1] + 1) * _HOP))
    return spans


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("styles", type=Path)
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    for number, line in enumerate(LINES):
        notes = arguments.work / f"{number:03}.json"
        if notes.exists():
            continue
        words, random = marked_words(line), np.random.default_rng(number)
        speed = random.uniform(0.95, 1.25)
        if number % 2 and number >= FIRST_PIPER_LINE:
            voice = str(random.choice(PIPER_VOICES))
            speech, ends = by_piper(words, voice, speed, random.uniform(0.88, 1.14))
        else:
            voice = STYLES[number % len(STYLES)]
            speech, ends = by_kokoro(words, arguments.styles / f"{voice}.bin", speed)
        spans = word_spans(speech, ends)
        words = [word | {"start": span.start, "end": span.end} for word, span in zip(words, spans, strict=True)]
        soundfile.write(notes.with_suffix(".flac"), speech.clip(-1, 1), RATE)
        notes.write_text(json.dumps({"voice": voice, "words": words}), encoding="utf-8")


if __name__ == "__main__":
    main()
