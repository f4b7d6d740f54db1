"""Who spoke when, as plain values, and the edits that a user makes to them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from sottovoce.audio.timeline import Span, subtract

Sex = Literal["f", "m"]
MOST_SPEAKERS = 6


@dataclass(frozen=True, order=True, slots=True)
class Turn:
    """A recording's turns are sorted and never overlap.

    Speakers count from 0, in order of first appearance. Edits keep the numbers, since voices are tied to them.
    """

    span: Span
    speaker: int


@dataclass(frozen=True, order=True, slots=True)
class Mark:
    """A stretch that a listener to the copy should know about."""

    span: Span
    kind: Literal["overlap", "non-speech", "untranscribed", "damaged"]
    """`non-speech` is a loud sound that is not words: laughter, crying, coughing."""


@dataclass(frozen=True)
class Diarization:
    turns: tuple[Turn, ...]
    sexes: tuple[Sex, ...]
    """As each speaker sounds."""
    marks: tuple[Mark, ...] = ()


def renumbered(turns: Iterable[Turn]) -> tuple[Turn, ...]:
    """Sorted, with the speakers numbered in order of first appearance."""
    numbers: dict[int, int] = {}
    return tuple(Turn(turn.span, numbers.setdefault(turn.speaker, len(numbers))) for turn in sorted(turns))


def spans_by_speaker(turns: Iterable[Turn]) -> dict[int, list[Span]]:
    spans: dict[int, list[Span]] = {}
    for turn in turns:
        spans.setdefault(turn.speaker, []).append(turn.span)
    return dict(sorted(spans.items()))


def reassign(turns: Sequence[Turn], span: Span, speaker: int) -> tuple[Turn, ...]:
    """Makes all of `span` one turn of `speaker`, whether or not speech was found there."""
    if span.length <= 0:
        return tuple(turns)
    kept = [turn for turn in turns if not turn.span.overlap(span)]
    cut = [Turn(rest, t.speaker) for t in turns if t.span.overlap(span) for rest in subtract([t.span], [span])]
    return tuple(sorted([*kept, *cut, Turn(span, speaker)]))


def split(turns: Sequence[Turn], at: int) -> tuple[Turn, ...]:
    """Cuts in two the turn that holds sample `at`, if there is one."""
    for turn in turns:
        if turn.span.start < at < turn.span.end:
            return reassign(turns, Span(at, turn.span.end), turn.speaker)
    return tuple(turns)


def merge_with_next(turns: Sequence[Turn], index: int) -> tuple[Turn, ...]:
    """Extends a turn over the next one, if there is one, and over the pause between them."""
    if not 0 <= index < len(turns) - 1:
        return tuple(turns)
    return reassign(turns, Span(turns[index].span.start, turns[index + 1].span.end), turns[index].speaker)
