from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from sottovoce.audio.timeline import Span
from sottovoce.speakers.turns import Turn, merge_with_next, reassign, renumbered, split

places = st.integers(0, 60)


@st.composite
def some_turns(draw):
    edges = sorted(draw(st.sets(places, max_size=10)))
    return tuple(Turn(Span(*pair), draw(st.integers(0, 2))) for pair in pairwise(edges) if draw(st.booleans()))


def owners(turns):
    """Each sample's speaker, after checking that the turns are valid."""
    assert isinstance(turns, tuple)
    assert all(turn.span.length > 0 for turn in turns)
    assert all(one.span.end <= other.span.start for one, other in pairwise(turns))
    return {at: turn.speaker for turn in turns for at in range(turn.span.start, turn.span.end)}


@given(some_turns(), places, places, st.integers(0, 3))
def test_reassigning_changes_the_span_and_nothing_else(turns, start, end, speaker):
    edited = reassign(turns, Span(start, end), speaker)
    assert owners(edited) == owners(turns) | dict.fromkeys(range(start, end), speaker)


@given(some_turns(), places)
def test_merging_undoes_a_split(turns, at):
    cut = split(turns, at)
    assert owners(cut) == owners(turns)
    inside = [n for n, turn in enumerate(turns) if turn.span.start < at < turn.span.end]
    assert len(cut) == len(turns) + len(inside)
    assert (merge_with_next(cut, inside[0]) if inside else cut) == turns


def test_a_merged_turn_keeps_the_first_speaker_and_the_last_turn_has_no_next():
    turns = (Turn(Span(0, 5), 1), Turn(Span(8, 9), 0))
    assert merge_with_next(turns, 0) == (Turn(Span(0, 9), 1),)
    assert merge_with_next(turns, 1) == merge_with_next(turns, -1) == turns


def test_speakers_are_numbered_by_first_appearance():
    assert renumbered([Turn(Span(8, 9), 0), Turn(Span(0, 5), 4)]) == (Turn(Span(0, 5), 0), Turn(Span(8, 9), 1))
