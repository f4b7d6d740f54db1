"""The one callback through which long work reports, and is cancelled."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Takes the stage's name and the share of it that is done, 0 to 1. It may raise `Cancelled`."""


def silent(stage: str, done: float) -> None:
    """A `Progress` that shows nothing."""
