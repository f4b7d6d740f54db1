"""Cross-validation by person, with the tuning nested inside, and the verdict on it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import special
from sklearn.metrics import roc_auc_score

from sottovoce.depression.conformal import half_width
from sottovoce.depression.estimator import Description, Estimator
from sottovoce.depression.familiarity import distance, learn_usual
from sottovoce.depression.fitting import fit, window_scores
from sottovoce.depression.folds import Labels, folds
from sottovoce.depression.results import Validation
from sottovoce.depression.scales import BANDS
from sottovoce.progress import Progress, silent

FOLDS = 10
LEAST_PEOPLE = 30
LEAST_GAIN = 0.1
SIGNIFICANCE = 0.05


@dataclass(frozen=True)
class HeldOut:
    """For each visit, what came of the fold that left its person out."""

    fold: np.ndarray
    predicted: np.ndarray
    predicted_without_sex: np.ndarray
    mean: np.ndarray
    sex_mean: np.ndarray
    distance: np.ndarray


def hold_out(
    estimator: Estimator,
    descriptions: Sequence[Description],
    labels: Labels,
    seed: int = 0,
    progress: Progress = silent,
) -> HeldOut:
    """Everything is learned afresh in each fold, even the parts that need no labels."""
    profiles = np.array([description.profile for description in descriptions])
    result = HeldOut(*np.zeros((6, len(descriptions))))
    splits = folds(labels, FOLDS, seed)
    for number, (kept, held) in enumerate(splits):
        progress("Validating", number / len(splits))
        training = labels[kept]
        space, lines = fit(estimator, [descriptions[i] for i in kept], training)
        usual = learn_usual(profiles[kept])
        result.fold[held], result.mean[held] = number, training.mean(training.scores)
        for i in held:
            vectors, sex = estimator.vectors(space, descriptions[i]), labels.sexes[i]
            result.predicted[i] = window_scores(vectors, lines, sex).mean()
            result.predicted_without_sex[i] = window_scores(vectors, lines, None).mean()
            alike = training[training.sexes == sex] if sex in training.sexes else training
            result.sex_mean[i] = alike.mean(alike.scores)
            result.distance[i] = distance(usual, profiles[i])
    return result


def judge(estimator: str, labels: Labels, held: HeldOut, predicted: np.ndarray) -> Validation:
    errors = predicted - labels.scores
    squares = [(guess - labels.scores) ** 2 for guess in (predicted, held.mean, held.sex_mean)]
    rmse, baseline, sex_baseline = (labels.mean(values) ** 0.5 for values in squares)
    # A small group's mean is noisy enough to be the worse guess, and that must not lower the bar.
    guessing = min(squares[1:], key=labels.mean)
    gain = 1 - rmse / min(baseline, sex_baseline) if min(baseline, sex_baseline) > 1e-6 else 0
    p_value = _chance_of_gain(labels.by_person(guessing - squares[0]))
    shortfall = _shortfall(labels.headcount, gain, p_value)
    # Each fold is measured against an interval from the other folds, so no error helps to set its own bound.
    bounds = {f: half_width(errors[held.fold != f], labels[held.fold != f]) for f in np.unique(held.fold)}
    return Validation(
        estimator=estimator,
        people=labels.headcount,
        visits=len(errors),
        rmse=rmse,
        mae=labels.mean(np.abs(errors)),
        baseline_rmse=baseline,
        sex_baseline_rmse=sex_baseline,
        correlation=correlation(labels, predicted),
        auc=auc(labels, predicted),
        p_value=p_value,
        coverage=labels.mean(np.abs(errors) <= np.array([bounds[f] for f in held.fold])),
        half_width=half_width(errors, labels),
        validated=shortfall is None,
        verdict=f"Not validated: {shortfall}."
        if shortfall
        else f"Validated: its error is {gain:.0%} below that of guessing the average, by more than chance.",
        true=tuple(labels.scores.tolist()),
        predicted=tuple(predicted.tolist()),
    )


def correlation(labels: Labels, predicted: np.ndarray) -> float:
    moments = np.cov(predicted, labels.scores, aweights=labels.weights)
    return float(moments[0, 1] / np.sqrt(moments[0, 0] * moments[1, 1] + 1e-18))


def auc(labels: Labels, predicted: np.ndarray) -> float | None:
    raised = labels.scores >= BANDS[1].lowest
    return float(roc_auc_score(raised, predicted, sample_weight=labels.weights)) if 0 < raised.mean() < 1 else None


def _chance_of_gain(gains: np.ndarray) -> float:
    """A one-sided paired t-test, on one value a person."""
    t = gains.mean() / (gains.std(ddof=1) / np.sqrt(len(gains)) + 1e-9)
    return float(special.stdtr(len(gains) - 1, -t))


def _shortfall(people: int, gain: float, p_value: float) -> str | None:
    if people < LEAST_PEOPLE:
        return f"it was tested on {people} people, and at least {LEAST_PEOPLE} are needed"
    if gain <= 0:
        return "it does no better than guessing the average"
    if gain < LEAST_GAIN:
        return f"its error is {gain:.1%} below that of guessing the average, and {LEAST_GAIN:.0%} is needed"
    if p_value >= SIGNIFICANCE:
        return f"its gain of {gain:.0%} over guessing the average could be chance (p = {p_value:.2f})"
    return None
