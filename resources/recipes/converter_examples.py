"""Step 2 of the converter's recipe: pair content features of many voices with one artificial voice's controls.

python -m resources.recipes.converter_examples DATA WORK
"""

import argparse
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import soxr
import torch

from sottovoce.audio.decode import read_clip
from sottovoce.audio.timeline import FRAME, RATE
from sottovoce.methods.expressive_network import LAYERS
from sottovoce.speech.content import ContentEncoder
from sottovoce.speech.loudness import standard_gain

from .converter_augment import Random, other_room, other_voice, room_noise
from .converter_targets import SILENCE, analyse, at_steps, sounding, warp

Example = dict[str, Any]


def _standard(samples: np.ndarray) -> np.ndarray:
    samples = samples[: len(samples) // FRAME * FRAME].astype(np.float32)
    return samples * standard_gain(samples)


class Examples:
    def __init__(self, data: Path) -> None:
        self._data, self._encoder = data, ContentEncoder(LAYERS)

    def of(self, row: dict[str, Any], speech: Path, random: Random) -> Iterator[Example]:
        artificial = _standard(read_clip(speech).samples)
        controls, hertz = analyse(artificial)
        features, exact = self._encode(artificial), np.zeros(len(controls), np.float32)
        yield self._example(features, controls, exact, "clean")
        for _ in range(1 if "real" in row else 2):
            yield self._varied(artificial, controls, exact, "artificial", random)
            yield self._varied(other_voice(controls, hertz, random), controls, exact, "artificial", random)
        mask = sounding(artificial)
        for path in row.get("real", []):
            real = _standard(read_clip(self._data / path).samples[: row.get("end")])
            heard, real_mask = self._encode(real), sounding(real)
            if min(real_mask.sum(), mask.sum()) < 15:
                continue
            scale = np.r_[heard, features].std(axis=0)
            warped, costs = warp(controls, (heard / scale, features / scale), (real_mask, mask))
            yield self._example(heard, warped, costs, "real") | {"path": path}
            for _ in range(3 if len(row["real"]) == 1 else random.random() < 0.3):
                yield self._varied(real, warped, costs, "real", random) | {"path": path}
        if random.random() < 0.12:
            steps = 2 * int(random.integers(50, 300))
            noise = self._encode(_standard(room_noise(steps * FRAME // 2, random)))
            yield self._example(noise, np.tile(SILENCE, (steps, 1)), np.zeros(steps, np.float32), "noise")

    def _varied(
        self, samples: np.ndarray, controls: np.ndarray, costs: np.ndarray, kind: str, random: Random
    ) -> Example:
        """Played faster or slower, which also changes the voice; among pauses, or cut short; in another room."""
        speed = random.integers(84, 119) / 100
        samples = soxr.resample(samples, RATE * speed, RATE)
        frames = len(samples) // FRAME
        steps = at_steps(np.c_[controls, costs], np.arange(2 * frames) * speed)
        first, last = 0, frames
        if random.random() < 0.15:
            first = int(random.integers(frames // 2))
            last = min(frames, first + int(random.integers(25, 100)))
        before, after = (int(random.exponential(50)) if random.random() < 0.3 else 0 for _ in range(2))
        before, after = before * (first == 0), after * (last == frames)
        samples = np.pad(samples[first * FRAME : last * FRAME], (before * FRAME, after * FRAME))
        pause = np.r_[SILENCE, 0][None]
        steps = np.r_[pause.repeat(2 * before, 0), steps[2 * first : 2 * last], pause.repeat(2 * after, 0)]
        return self._example(self._encode(_standard(other_room(samples, random))), steps[:, :-1], steps[:, -1], kind)

    def _encode(self, samples: np.ndarray) -> np.ndarray:
        return self._encoder(torch.from_numpy(samples)[None])[0].numpy()

    @staticmethod
    def _example(features: np.ndarray, controls: np.ndarray, costs: np.ndarray, kind: str) -> Example:
        arrays = {"features": features, "controls": controls, "costs": costs}
        return {"kind": kind} | {name: torch.from_numpy(array.astype(np.float16)) for name, array in arrays.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    examples, folder = Examples(arguments.data), arguments.work / "examples"
    folder.mkdir(exist_ok=True)
    for described in sorted((arguments.work / "speech").glob("*.json")):
        if not (target := folder / f"{described.stem}.pt").exists():
            row = json.loads(described.read_text(encoding="utf-8"))
            random = np.random.default_rng(zlib.crc32(described.stem.encode()))
            found = examples.of(row, described.with_suffix(".flac"), random)
            torch.save([example | {"name": row["name"], "voice": row["voice"]} for example in found], target)


if __name__ == "__main__":
    main()
