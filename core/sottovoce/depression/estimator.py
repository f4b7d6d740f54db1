"""What the estimators have in common: speech in 5 s pieces, windows over them, and a linear read-out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from sottovoce.audio.source import Audio
from sottovoce.audio.timeline import RATE
from sottovoce.depression.results import Markers
from sottovoce.progress import Progress

PIECE = 5 * RATE
WINDOW = 20 * RATE

Tensors = dict[str, np.ndarray]


@dataclass(frozen=True)
class Piece:
    length: int
    """In samples: `PIECE`, or less at the end of a recording."""
    values: np.ndarray
    """Whatever the estimator keeps of it."""
    profile: np.ndarray
    """Its average sound, by which unfamiliar speech is known."""


def mean_profile(pieces: Sequence[Piece]) -> np.ndarray:
    return np.average([piece.profile for piece in pieces], axis=0, weights=[piece.length for piece in pieces])


@dataclass(frozen=True)
class Description:
    """One visit's speech. It depends on no label and on no other person."""

    pieces: Sequence[Piece]
    markers: Markers

    @property
    def profile(self) -> np.ndarray:
        return mean_profile(self.pieces)

    def windows(self) -> Iterator[slice]:
        """Runs of pieces that hold 20 s and start 5 s apart, so overlap by 15 s. Less speech makes one window."""
        edges = np.cumsum([0, *(piece.length for piece in self.pieces)])
        for first in range(len(self.pieces)):
            last = int(np.searchsorted(edges, edges[first] + WINDOW))
            yield slice(first, last)
            if last >= len(self.pieces):
                return


class Estimator(Protocol):
    """A window's estimate is `vector @ line[:-1] + line[-1]`, and a visit's is the mean over its windows."""

    def pieces(self, speech: Audio, progress: Progress) -> list[Piece]:
        """Of one recording's speech, with its pauses cut out."""

    def learn_space(self, descriptions: Sequence[Description]) -> Tensors:
        """All that `vectors` needs, learned without labels."""

    def vectors(self, space: Tensors, description: Description) -> np.ndarray:
        """(windows, width)"""

    def lines(self, vectors: Sequence[np.ndarray], scores: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """One line for each setting that tuning may choose, from each visit's vectors: (settings, width + 1)."""
