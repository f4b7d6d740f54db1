"""What the converter should say: the vocoder's controls for artificial speech, and their warp onto real speech."""

import numpy as np
import pyworld
from scipy.ndimage import binary_opening, gaussian_filter1d

from sottovoce.audio.source import Clip, frame_levels
from sottovoce.audio.timeline import FRAME, RATE
from sottovoce.methods.expressive_network import FLOOR
from sottovoce.speech.activity import speech_spans
from sottovoce.speech.pitch import HOP, track_pitch
from sottovoce.speech.vocoder import POINT_HERTZ, interpolation

SILENCE = np.r_[FLOOR, 0, 0].astype(np.float32)

_TO_POINTS = interpolation(np.fft.rfftfreq(1024, 1 / RATE), POINT_HERTZ)
_STEP_COSTS = np.array([0.06, 0, 0.06, 0.25, 0.6])  # for moving on 0 to 4 frames


def analyse(samples: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """By WORLD: (steps, 82) of envelope, breathiness and voicing, and (steps,) of pitch."""
    hertz = track_pitch(samples).hertz.astype(float)
    arguments = samples.astype(float), hertz, np.arange(len(hertz)) * HOP / RATE, RATE
    envelope = np.logaddexp(np.log(pyworld.cheaptrick(*arguments)) @ _TO_POINTS, FLOOR)
    breathiness = 2 * np.log(pyworld.d4c(*arguments, threshold=0)[:, 192])  # at 3 kHz
    return np.c_[envelope, breathiness, hertz > 0].astype(np.float32), hertz


def sounding(samples: np.ndarray) -> np.ndarray:
    """Which 20 ms frames are not in a pause. A breath between phrases counts as pause."""
    levels = frame_levels(samples)
    floor, loud = np.percentile(levels, [4, 95])
    found = np.zeros(len(levels), bool)
    for span in speech_spans(Clip(samples)):
        found[max(0, span.start // FRAME - 2) : span.end // FRAME] = True
    quiet = levels < np.clip(floor + 7, loud - 42, loud - 24)
    return ~binary_opening(np.pad(quiet | ~found, 7, constant_values=True), np.ones(7))[7:-7]


def align(real: np.ndarray, artificial: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Time warping on unit feature rows: for each real frame, its place among the artificial ones, and the cost."""
    cost = 1 - real @ artificial.T
    count, reach = len(artificial), len(_STEP_COSTS)
    total = np.full(count + reach - 1, np.inf)
    total[reach - 1 : reach + 2] = 0
    moves = np.zeros(cost.shape, int)
    for frame, row in enumerate(cost):
        options = np.lib.stride_tricks.sliding_window_view(total, reach)[:, ::-1] + _STEP_COSTS
        moves[frame] = options.argmin(axis=1)
        total[reach - 1 :] = options.min(axis=1) + row
    ends = total[reach - 1 :] + 0.15 * np.arange(count)[::-1]
    path = [int(ends.argmin())]
    for frame in range(len(real) - 1, 0, -1):
        path.append(path[-1] - moves[frame, path[-1]])
    return gaussian_filter1d(np.array(path[::-1], float), 0.7), cost[np.arange(len(real)), path[::-1]]


def at_steps(controls: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Rows at fractional places."""
    places = places.clip(0, len(controls) - 1)
    below = places.astype(int)
    share = (places - below).astype(np.float32)[:, None]
    return controls[below] * (1 - share) + controls[np.minimum(below + 1, len(controls) - 1)] * share


def warp(
    controls: np.ndarray, features: tuple[np.ndarray, np.ndarray], masks: tuple[np.ndarray, np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    """The artificial clip's controls in the real clip's time, with its pauses; and each step's alignment cost.

    `features` and `masks` are of the real clip and the artificial one.
    """
    rows = [f[m] - f[m].mean(axis=0) for f, m in zip(features, masks, strict=True)]
    path, cost = align(*(r / np.linalg.norm(r, axis=1, keepdims=True) for r in rows))
    real, artificial = (np.repeat(mask, 2) for mask in masks)
    halves = np.arange(2 * len(path)) / 2
    out, costs = np.tile(SILENCE, (len(real), 1)), np.zeros(len(real), np.float32)
    out[real] = at_steps(controls[artificial], 2 * np.interp(halves, np.arange(len(path)), path))
    costs[real] = np.repeat(cost, 2)
    return out, costs
