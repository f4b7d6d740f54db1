"""Speech by person, and simulated rooms, for training the overlap detector."""

import csv
from pathlib import Path

import numpy as np
import soundfile
from scipy.signal import fftconvolve, lfilter

from sottovoce.audio.source import frame_levels
from sottovoce.audio.timeline import FRAME, RATE

CLIPS_EACH = 7


def read_people(folders: list[Path]) -> list[np.ndarray]:
    """Each person's first clips, end to end. A folder's manifest.csv lists 16 kHz files by path and speaker."""
    paths: dict[tuple[Path, str], list[Path]] = {}
    for folder in folders:
        with (folder / "manifest.csv").open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                paths.setdefault((folder, row["speaker"]), []).append(folder / row["path"])
    clips = ((soundfile.read(path, dtype="float32")[0] for path in own[:CLIPS_EACH]) for own in paths.values())
    return [np.concatenate([without_pauses(clip) for clip in own]) for own in clips]


def sounding(samples: np.ndarray, reach: int) -> np.ndarray:
    """Which frames are within `reach` frames of a loud one."""
    levels = frame_levels(samples)
    return np.convolve(levels > np.percentile(levels, 95) - 22, np.ones(2 * reach + 1), "same") > 0


def without_pauses(clip: np.ndarray) -> np.ndarray:
    speech = clip[np.repeat(sounding(clip, 4), FRAME)[: len(clip)]]
    return speech * np.float32(0.05 / speech.std())


def in_a_room(samples: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """With 0.15 to 0.7 s of reverberation, and coloured noise 10 to 40 dB down."""
    length = int(rng.uniform(0.15, 0.7) * RATE)
    response = rng.standard_normal(length) * 10 ** (-3 * np.arange(length) / length)
    response *= 10 ** (rng.uniform(-20, 3) / 20) / np.linalg.norm(response)
    response[0] = 1
    heard = fftconvolve(samples, response.astype(np.float32))[: len(samples)]
    noise = lfilter([1], [1, -rng.uniform(0, 0.98)], rng.standard_normal(len(samples)))
    return (heard + noise / noise.std() * heard.std() * 10 ** (-rng.uniform(10, 40) / 20)).astype(np.float32)
