"""How each marker moves over a patient's visits."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from itertools import combinations
from math import sqrt
from statistics import median
from typing import Literal

from sottovoce.depression.results import MARKERS, Markers

Direction = Literal["rising", "falling", "unclear"]


@dataclass(frozen=True)
class Trend:
    days: tuple[date, ...]
    values: tuple[float, ...]
    """One a day, in order: the median of that day's recordings."""
    change_per_month: float | None
    """Theil and Sen's slope over 30 days, which one odd visit does not move. None for a single visit."""
    direction: Direction
    """`unclear` unless the Mann-Kendall test passes at 5%, which takes five visits or more."""


def marker_trends(visits: Iterable[tuple[date, Markers]]) -> dict[str, Trend]:
    """By key of `MARKERS`, for each marker that was measured at least once."""
    measured: dict[str, dict[date, list[float]]] = {}
    for day, markers in visits:
        for key in MARKERS:
            if (value := getattr(markers, key)) is not None:
                measured.setdefault(key, {}).setdefault(day, []).append(value)
    return {key: _trend(measured[key]) for key in MARKERS if key in measured}


def _trend(by_day: dict[date, list[float]]) -> Trend:
    points = {day: median(by_day[day]) for day in sorted(by_day)}
    slopes = [(points[later] - points[earlier]) / (later - earlier).days for earlier, later in combinations(points, 2)]
    agreement, n = sum((slope > 0) - (slope < 0) for slope in slopes), len(points)
    direction: Direction = "unclear"
    if abs(agreement) - 1 > 1.96 * sqrt(n * (n - 1) * (2 * n + 5) / 18):
        direction = "rising" if agreement > 0 else "falling"
    return Trend(tuple(points), tuple(points.values()), 30 * median(slopes) if slopes else None, direction)
