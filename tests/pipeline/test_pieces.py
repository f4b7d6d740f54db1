from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sottovoce.audio.timeline import FRAME, RATE, Span
from sottovoce.pipeline.pieces import plan_pieces
from sottovoce.speakers.turns import Turn


@st.composite
def recordings(draw):
    length = draw(st.one_of(st.integers(1, 2000), st.integers(1, 60 * RATE)))
    edges = sorted(draw(st.sets(st.integers(0, length), max_size=12)))
    turns = [Turn(Span(*pair), draw(st.integers(0, 2))) for pair in pairwise(edges) if draw(st.booleans())]
    return turns, np.random.default_rng(length).random(-(-length // FRAME)), length


@given(recordings())
def test_pieces_tile_the_recording_whatever_the_turns(recording):
    pieces = plan_pieces(*recording)
    assert [0, *(p.span.end for p in pieces)] == [*(p.span.start for p in pieces), recording[2]]
    assert all(0 < p.span.length <= 12 * RATE and p.span.within(p.heard) == p.span for p in pieces)


@given(recordings())
def test_joins_keep_the_power_level(recording):
    power = np.zeros(recording[2])
    for piece in plan_pieces(*recording):
        start, samples = piece.faded(np.ones(piece.heard.length), len(power))
        power[start : start + len(samples)] += samples**2
    assert np.abs(power - 1).max() == pytest.approx(0, abs=1e-9)


def test_cuts_fall_in_pauses_and_between_speakers():
    peaks = np.ones(1500)
    peaks[440:461] = np.abs(np.linspace(-1, 1, 21))
    turns = [Turn(Span(0, 19 * RATE), 0), Turn(Span(21 * RATE, 30 * RATE), 1)]
    found = [(p.span.start / RATE, p.speaker) for p in plan_pieces(turns, peaks, 30 * RATE)]
    assert found == [(0, 0), (9, 0), (20, 1)]
