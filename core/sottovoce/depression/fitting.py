"""Fitting an estimator to labelled visits, with every choice tuned on those visits alone."""

from collections.abc import Sequence

import numpy as np

from sottovoce.depression.content_estimator import ContentEstimator
from sottovoce.depression.estimator import Description, Estimator, Tensors
from sottovoce.depression.folds import Labels, folds
from sottovoce.depression.ivector_estimator import IvectorEstimator
from sottovoce.depression.results import ESTIMATORS
from sottovoce.depression.scales import BDI
from sottovoce.device import choose_device
from sottovoce.errors import SottovoceError

Lines = dict[str, np.ndarray]
"""The line for either sex under "all", and where they do better, one under each of "f" and "m"."""

_TUNING_FOLDS = 5
_LEAST_OF_A_SEX = 10


def make_estimator(name: str, device: str = "auto") -> Estimator:
    if name not in ESTIMATORS:
        raise SottovoceError(f"There is no estimator '{name}'. Choose {' or '.join(ESTIMATORS)}.")
    chosen = choose_device(device)
    return IvectorEstimator(chosen) if name == "ivector" else ContentEstimator(chosen)


def fit(estimator: Estimator, descriptions: Sequence[Description], labels: Labels) -> tuple[Tensors, Lines]:
    space = estimator.learn_space(descriptions)
    vectors = [estimator.vectors(space, description) for description in descriptions]
    line, losses = _tuned(estimator, vectors, labels)
    groups = {sex: np.flatnonzero(labels.sexes == sex) for sex in "fm"}
    if all(labels[group].headcount >= _LEAST_OF_A_SEX for group in groups.values()):
        own = {sex: _tuned(estimator, [vectors[i] for i in group], labels[group]) for sex, group in groups.items()}
        if sum(own[sex][1].sum() - losses[group].sum() for sex, group in groups.items()) < 0:
            return space, {"all": line, "f": own["f"][0], "m": own["m"][0]}
    return space, {"all": line}


def window_scores(vectors: np.ndarray, lines: Lines, sex: str | None) -> np.ndarray:
    line = lines.get(sex or "all", lines["all"])
    return on_scale(vectors @ line[:-1] + line[-1])


def on_scale(scores: np.ndarray) -> np.ndarray:
    return np.clip(scores, BDI.lowest, BDI.highest)


def _tuned(estimator: Estimator, vectors: Sequence[np.ndarray], labels: Labels) -> tuple[np.ndarray, np.ndarray]:
    """The line at the setting that does best on held-out people, and each visit's weighted loss at that setting."""
    means = np.array([np.r_[windows.mean(axis=0), 1] for windows in vectors])
    splits, predictions = folds(labels, _TUNING_FOLDS), []
    for kept, held in splits:
        lines = estimator.lines([vectors[i] for i in kept], labels.scores[kept], labels[kept].weights)
        predictions.append(on_scale(lines @ means[held].T))
    predicted = np.hstack(predictions)[:, np.concatenate([held for _, held in splits]).argsort()]
    losses = labels.weights * (predicted - labels.scores) ** 2
    best = losses.sum(axis=1).argmin()
    return estimator.lines(vectors, labels.scores, labels.weights)[best], losses[best]
