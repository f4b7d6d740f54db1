"""The short stretches of speech on which voices are compared."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from sottovoce.audio.timeline import Span, to_samples

LONGEST = to_samples(1.6)
RELIABLE = to_samples(0.8)
"""A shorter window says more about its sounds than about its speaker."""


def windows(spans: Iterable[Span], longest: int = LONGEST) -> list[Span]:
    """Each span cut into the fewest equal parts."""
    edges = (np.linspace(s.start, s.end, -(-s.length // longest) + 1).astype(int).tolist() for s in spans)
    return [Span(start, end) for cuts in edges for start, end in pairwise(cuts)]


def spread(count: int, most: int) -> np.ndarray:
    """The indices of at most `most` of `count` things, evenly spaced."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)


def excerpts(spans: Sequence[Span], most: int) -> list[Span]:
    """At most `most` windows from all along the spans, leaving out short ones unless there are no others."""
    found = windows(spans)
    found = [window for window in found if window.length >= RELIABLE] or found
    return [found[index] for index in spread(len(found), most)]


def unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-12)
