"""Stretches to silence, as plain values."""

from dataclasses import dataclass
from typing import Literal

from sottovoce.audio.timeline import Span

Kind = Literal["name", "place", "organisation", "date", "age", "number", "address", "email", "other"]


@dataclass(frozen=True, order=True, slots=True)
class Region:
    span: Span
    """With its margin."""
    kind: Kind
    state: Literal["found", "confirmed", "dismissed"] = "found"
    """A region is silenced unless it is dismissed. One that the user adds or moves is confirmed."""
