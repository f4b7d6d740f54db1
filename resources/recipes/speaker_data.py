"""Speech by person, and simulated rooms, for the overlap and sex recipes."""

import csv
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile
from scipy.signal import fftconvolve, lfilter

from sottovoce.audio.source import frame_levels
from sottovoce.audio.timeline import FRAME, RATE

CLIPS_EACH = 7


class Person(NamedTuple):
    speech: np.ndarray
    sex: str
    adult: bool


def read_people(folders: list[Path]) -> list[Person]:
    """A folder's manifest.csv lists 16 kHz files by path, speaker and sex, and by age where there are children."""
    people = []
    for folder in folders:
        rows: dict[str, list[dict[str, str]]] = {}
        with (folder / "manifest.csv").open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                rows.setdefault(row["speaker"], []).append(row)
        for own in rows.values():
            clips = (soundfile.read(folder / row["path"], dtype="float32")[0] for row in own[:CLIPS_EACH])
            speech = np.concatenate([without_pauses(clip) for clip in clips])
            people.append(Person(speech, own[0]["sex"], int(own[0].get("age", 18)) >= 18))
    return people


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
