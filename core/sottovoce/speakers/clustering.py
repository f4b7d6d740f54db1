"""How many voices there are among the windows: too many groups are merged until those left stand apart.

No threshold is a similarity, which would belong to one embedding model. Each compares the distance between two
groups with the scatter inside the groups of the same recording.
"""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from sottovoce.speakers.turns import MOST_SPEAKERS
from sottovoce.speakers.windows import spread

_SEEDS, _SAMPLE = 14, 2000
_FEWEST = 3  # windows that make a speaker

# The squared distance between two voices, over the scatter within one.
_SECOND_VOICE, _FURTHER_VOICE = 0.42, 0.55
_SCATTERED_VOICE = 0.95
_CHANCE = 1.5  # over the smaller group's size: a few windows lie apart by luck
_ODD_ONE_IN = 150  # a long recording has more odd windows, so there a group's size is taken per this many
_HOLDS_THE_FLOOR = 0.15


def distances(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Squared: (points, centres)"""
    return (points**2).sum(axis=1, keepdims=True) - 2 * points @ centres.T + (centres**2).sum(axis=1)


def find_voices(embeddings: np.ndarray, count: int | None) -> np.ndarray:
    """From windows in order of time, the mean embedding of each voice: (windows, width) -> (voices, width)"""
    seeds = max(count or 1, min(_SEEDS, len(embeddings) // _FEWEST))
    sample = embeddings[spread(len(embeddings), _SAMPLE)]
    if seeds == 1 or len(sample) == 1:
        return sample.mean(axis=0, keepdims=True)
    centres = _means(sample, fcluster(linkage(sample, "ward"), seeds, "maxclust"))
    while True:
        for _ in range(3):
            centres = _means(embeddings, distances(embeddings, centres).argmin(axis=1))
        if len(centres) <= (count or 1):
            return centres
        away = distances(embeddings, centres)
        labels = away.argmin(axis=1)
        sizes = np.bincount(labels, minlength=len(centres)).clip(1)
        apart = distances(centres, centres)
        others = ~np.eye(len(centres), dtype=bool)
        alike = others & ~_distinct(apart, away.min(axis=1).sum() / (len(labels) - len(centres)), labels, sizes)
        if not alike.any() and len(centres) <= (count or MOST_SPEAKERS):
            return centres
        cost = np.where(alike if alike.any() else others, apart / np.add.outer(1 / sizes, 1 / sizes), np.inf)  # Ward's
        one, other = np.unravel_index(cost.argmin(), cost.shape)
        centres[one] = np.average(centres[[one, other]], axis=0, weights=sizes[[one, other]])
        centres = np.delete(centres, other, axis=0)


def _means(embeddings: np.ndarray, labels: np.ndarray) -> np.ndarray:
    return np.array([embeddings[labels == label].mean(axis=0) for label in np.unique(labels)])


def _distinct(apart: np.ndarray, scatter: float, labels: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Which pairs of groups are two people.

    People hold the floor for several windows in a row. Groups made of like sounds, or of windows that straddle a
    change of speaker, are scattered in time, and must lie further apart to count.
    """
    share = sizes / len(labels)
    stays = np.bincount(labels[1:][labels[1:] == labels[:-1]], minlength=len(sizes)) / sizes
    holds = stays - share > _HOLDS_THE_FLOOR * (1 - share)
    needed = np.where(np.outer(holds, holds), _SECOND_VOICE if len(sizes) == 2 else _FURTHER_VOICE, _SCATTERED_VOICE)
    smaller = np.minimum.outer(sizes, sizes)
    luck = np.add.outer(1 / sizes, 1 / sizes) + _CHANCE / smaller * max(1, len(labels) / _ODD_ONE_IN)
    return (smaller >= _FEWEST) & (apart > (needed + luck) * scatter + 1e-6)
