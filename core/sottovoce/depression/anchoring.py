"""Correcting an estimate by how far the model was off for the same patient before."""

from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from sottovoce.depression.conformal import half_width
from sottovoce.depression.folds import Labels
from sottovoce.depression.results import Anchoring
from sottovoce.depression.scales import SCALES

_LEAST_PEOPLE = 20
_UNMEASURED_WEIGHT = 0.5


@dataclass(frozen=True)
class Anchor:
    """A questionnaire total from an earlier visit."""

    day: date
    scale: str
    total: float
    from_speech: float | None = None
    """The same model's unanchored estimate for that visit, where it was recorded."""


@dataclass(frozen=True)
class Interval:
    value: float
    low: float
    high: float

    @classmethod
    def around(cls, value: float, half_width: float) -> "Interval":
        return cls(value, value - half_width, value + half_width)


def learn_anchoring(labels: Labels, predicted: np.ndarray) -> Anchoring | None:
    """From held-out errors at successive visits. None where too few people came back."""
    order = labels.people.argsort(kind="stable")
    before, after = order[:-1], order[1:]
    # Equal totals may be one questionnaire copied to two rows, which would make an anchor look perfect.
    paired = (labels.people[before] == labels.people[after]) & (labels.scores[before] != labels.scores[after])
    returns = labels[after[paired]]
    if returns.headcount < _LEAST_PEOPLE:
        return None
    earlier, later = ((labels.scores - predicted)[visits[paired]] for visits in (before, after))
    weight = float(np.clip(returns.mean(earlier * later) / (returns.mean(earlier**2) + 1e-9), 0, 1))
    return Anchoring(weight, half_width(later - weight * earlier, returns))


def anchored(plain: Interval, anchor: Anchor, measured: Anchoring | None) -> tuple[Interval, str]:
    """The corrected interval, and a note that says what was done."""
    scale = SCALES[anchor.scale]
    miss = scale.to_bdi(anchor.total) - (plain.value if anchor.from_speech is None else anchor.from_speech)
    note = f"Anchored on the {scale.name} total of {anchor.total:g} from {anchor.day.isoformat()}"
    note += "." if anchor.scale == "bdi" else ", approximately linked to the BDI-II scale."
    if measured and anchor.from_speech is not None:
        return Interval.around(plain.value + measured.weight * miss, measured.half_width), note
    # Nothing says how much this anchor helps, so the interval keeps all that it covered without one.
    shift = _UNMEASURED_WEIGHT * miss
    moved = replace(plain, value=plain.value + shift, low=plain.low + min(shift, 0), high=plain.high + max(shift, 0))
    return moved, f"{note} The worth of such an anchor is unmeasured for this model, so the interval is widened."
