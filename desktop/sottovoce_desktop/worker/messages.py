"""What passes between the window and a worker, besides the jobs."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Cancel:
    """To the worker: stop the present job."""


@dataclass(frozen=True)
class Report:
    stage: str
    done: float
    device: str | None
    """What the models run on, once they are loaded."""


@dataclass(frozen=True)
class Finished:
    result: Any


@dataclass(frozen=True)
class Failed:
    reason: str


@dataclass(frozen=True)
class Stopped:
    pass


Outcome = Finished | Failed | Stopped
