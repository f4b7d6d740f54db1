"""Splitting and weighing by person. A model that meets one person on both sides learns the person, not the illness."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Labels:
    """One entry a visit, with each person's visits in order of time."""

    people: np.ndarray
    """Whole numbers."""
    sexes: np.ndarray
    """"f", "m", or "" where it is not recorded."""
    scores: np.ndarray

    def __getitem__(self, chosen: np.ndarray) -> "Labels":
        return Labels(self.people[chosen], self.sexes[chosen], self.scores[chosen])

    @property
    def headcount(self) -> int:
        return len(np.unique(self.people))

    @property
    def weights(self) -> np.ndarray:
        """A person's visits add up to one."""
        return 1 / np.bincount(self.people)[self.people]

    def mean(self, values: np.ndarray) -> float:
        return float(np.average(values, weights=self.weights))

    def by_person(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.people, values * self.weights)[np.unique(self.people)]


def folds(labels: Labels, count: int, seed: int = 0) -> list[tuple[np.ndarray, np.ndarray]]:
    """The indices of the training visits and of the held-out visits, for up to `count` folds of whole people.

    People of like score are dealt across the folds. Otherwise a fold of high scores would leave a low training mean,
    which makes guessing the mean look worse than it is.
    """
    random = np.random.default_rng(seed)
    people = np.unique(labels.people)
    count = min(count, len(people))
    ranked = people[np.lexsort([random.random(len(people)), labels.by_person(labels.scores)])]
    dealt = np.concatenate([random.permutation(count) for _ in range(0, len(people), count)])[: len(people)]
    held = [np.isin(labels.people, ranked[dealt == fold]) for fold in range(count)]
    return [(np.flatnonzero(~mask), np.flatnonzero(mask)) for mask in held]
