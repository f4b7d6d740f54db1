"""Visits with made-up encoder statistics, for checking the statistics on many people without any audio."""

import numpy as np

from sottovoce.depression.estimator import PIECE, Description, Piece
from sottovoce.depression.results import Markers
from sottovoce.depression.training import Visit

WIDTH = 24


def visits(people, seed=0, each=1, effect=0.0, personal=0.0, change=0.0, sex_gap=0.0, opposed=False):
    """Every person has a voice of their own, and a score of their own that moves by about `change` between visits.

    The score shows in the voice by `effect`, mixed with `personal` points that are the person's and not the illness's.
    """
    random, made = np.random.default_rng(seed), []
    for person in range(people):
        voice, usual, trait = random.standard_normal(WIDTH), random.gamma(3, 5), personal * random.standard_normal()
        side = 1 if person % 2 else -1
        voice[-8:] += 2 * side
        for _ in range(each):
            total = float(np.clip(usual + sex_gap * (side > 0) + change * random.standard_normal(), 0, 63))
            mean = voice + 0.2 * random.standard_normal(WIDTH)
            mean[:8] += effect * (total + trait - 15) / 8 * (side if opposed else 1)
            piece = Piece(PIECE, np.stack([mean, np.ones(WIDTH)]).astype(np.float32), mean)
            description = Description([piece], Markers(30, speech_rate=random.normal(4, 0.5)))
            made.append(Visit(f"Person {person}", "f" if side > 0 else "m", "bdi", total, description))
    return made
