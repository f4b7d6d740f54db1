"""Bounds that hold for a new person as they held for the held-out ones, whatever the shape of the errors."""

import numpy as np

from sottovoce.depression.folds import Labels
from sottovoce.depression.scales import BDI

COVERAGE = 0.9


def upper_bound(values: np.ndarray, labels: Labels, share: float) -> float:
    """What a new person's value stays within, `share` of the time. Infinite where the people are too few to say."""
    order = values.argsort()
    rank = np.searchsorted(labels.weights[order].cumsum(), share * (labels.headcount + 1) - 1e-9)
    return float(np.append(values[order], np.inf)[rank])


def half_width(errors: np.ndarray, labels: Labels) -> float:
    return min(upper_bound(np.abs(errors), labels, COVERAGE), float(BDI.highest))
