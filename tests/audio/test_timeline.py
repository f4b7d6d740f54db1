from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sottovoce.audio.source import Clip
from sottovoce.audio.timeline import RATE, Span, clock, merge, subtract

spans = st.builds(lambda start, length: Span(start, start + length), st.integers(-20, 100), st.integers(0, 40))


def covered(many):
    return {n for span in many for n in range(span.start, span.end)}


@given(st.lists(spans))
def test_merging_covers_the_same_samples_with_separate_spans(many):
    merged = merge(many)
    assert covered(merged) == covered(many)
    assert all(a.end < b.start for a, b in pairwise(merged))


@given(st.lists(spans), st.lists(spans))
def test_subtracting_is_the_difference_of_sets(many, holes):
    assert covered(subtract(many, holes)) == covered(many) - covered(holes)


@given(spans, spans)
def test_overlap_is_the_intersection(a, b):
    assert covered([a.within(b)]) == covered([a]) & covered([b])
    assert a.overlap(b) == a.within(b).length


@given(spans)
def test_a_clip_reads_zeros_outside_itself(span):
    clip = Clip(np.arange(1, 51, dtype=np.float32))
    assert clip.read(span).tolist() == [n + 1 if 0 <= n < 50 else 0 for n in range(span.start, span.end)]


def test_clock():
    assert [clock(s * RATE) for s in (0, 761, 3723)] == ["0:00", "12:41", "1:02:03"]
