"""Pseudo-voices by number. Odd numbers are female and even ones male."""

import random
import secrets
from collections.abc import Collection
from dataclasses import dataclass

from sottovoce.speakers.turns import Sex

BUILT_IN = 12
"""Voices 1 to 12 are the trained ones. Every higher number is a further voice, blended from two of them."""

_HERTZ = (205, 118, 180, 138, 232, 104, 194, 88, 255, 150, 166, 127)
_FORMANTS = (1.0, 1.0, 0.97, 1.02, 1.04, 0.96, 1.0, 0.95, 1.06, 1.04, 0.95, 1.0)


@dataclass(frozen=True)
class Voice:
    weights: tuple[float, ...]
    """The share of each trained voice."""
    hertz: float
    formants: float
    """Above 1 is a shorter vocal tract."""


def sex_of(number: int) -> Sex:
    return "f" if number % 2 else "m"


def voice(number: int) -> Voice:
    if number <= BUILT_IN:
        return Voice(tuple(float(n == number - 1) for n in range(BUILT_IN)), _HERTZ[number - 1], _FORMANTS[number - 1])
    draw = random.Random(number).random  # the one method whose sequence Python promises never to change
    first = 2 * int(6 * draw()) + (number - 1) % 2
    second = (first + 2 + 2 * int(5 * draw())) % BUILT_IN
    share = 0.25 + 0.5 * draw()
    weights = tuple({first: share, second: 1 - share}.get(n, 0.0) for n in range(BUILT_IN))
    hertz = (share * _HERTZ[first] + (1 - share) * _HERTZ[second]) * (0.9 + 0.2 * draw())
    return Voice(weights, hertz, 0.94 + 0.12 * draw())


def draw_voice(sex: Sex, taken: Collection[int] = ()) -> int:
    """A random voice that is not taken; a trained one while any is left."""
    numbers = [n for n in range(1, BUILT_IN + 2 * len(taken) + 1) if sex_of(n) == sex and n not in taken]
    return secrets.choice([n for n in numbers if n <= BUILT_IN] or numbers)
