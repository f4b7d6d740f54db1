from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sottovoce.audio.source import Clip
from sottovoce.audio.timeline import RATE, Span, merge, subtract
from sottovoce.depression.assessment import assess_conversation
from sottovoce.depression.markers import count, reason_to_decline
from sottovoce.depression.phrasing import Conversation, find_phrasing
from sottovoce.depression.results import MARKERS, Markers
from sottovoce.depression.spliced import Spliced
from sottovoce.depression.trend import marker_trends
from tests.depression.synthetic import Style, interview

TOLERANCES = {
    "pause_percent": 3,
    "pause_spread_seconds": 0.08,
    "answer_delay_seconds": 0.05,
    "speech_rate": 0.15,
    "articulation_rate": 0.2,
    "loudness_db": 1.5,
    "loudness_range_db": 0.6,
    "pitch_range_semitones": 0.4,
}


def markers(conversation):
    return assess_conversation(conversation).markers


def with_samples(conversation, samples):
    return replace(conversation, audio=Clip(samples.astype(np.float32)))


@pytest.mark.parametrize(
    ("style", "noise"),
    [
        (Style(), -48),
        (Style(hertz=170, rate=3.5, pause=1.2, delay=2.5, semitones=2, decibels=3, level=-45), -80),
        (Style(hertz=100, rate=6, pause=0.4, delay=0.4, semitones=10, decibels=12), -70),
    ],
    ids=["in noise", "slow, flat and quiet", "quick and lively"],
)
def test_markers_match_known_values(style, noise):
    conversation, truth = interview(style, noise=noise)
    found = markers(conversation)
    for key in MARKERS:
        assert getattr(found, key) == pytest.approx(getattr(truth, key), abs=TOLERANCES[key]), key


def test_gain_moves_loudness_alone():
    conversation, _ = interview(Style(), answers=2)
    loud, quiet = markers(conversation), markers(with_samples(conversation, conversation.audio.samples / 10))
    for key in MARKERS:
        shift = 20 if key == "loudness_db" else 0
        assert getattr(quiet, key) + shift == pytest.approx(getattr(loud, key), abs=0.1), key


def test_a_monologue_has_no_delay_and_silence_has_no_markers():
    conversation, _ = interview(Style(), answers=1, interviewer=None)
    assert markers(conversation).answer_delay_seconds is None
    assert markers(with_samples(conversation, np.zeros(conversation.audio.length))) == Markers(0)
    assert markers(Conversation(Clip(np.zeros(7, np.float32)), [Span(0, 7)])) == Markers(0)


def test_an_interviewer_whom_the_microphone_misses_still_ends_the_pause():
    conversation, truth = interview(Style(delay=2), interviewer=Style(level=-120))
    found = markers(conversation)
    assert found.answer_delay_seconds == pytest.approx(truth.answer_delay_seconds, abs=0.15)
    assert found.pause_percent == pytest.approx(truth.pause_percent, abs=3)


def test_damage_is_neither_speech_nor_pause():
    conversation, _ = interview(Style(), answers=1)
    lost = Span(conversation.patient[0].start + RATE, conversation.patient[0].start + 6 * RATE)
    samples = conversation.audio.samples.copy()
    samples[lost.slice_from(0)] = 0
    phrasing = find_phrasing(replace(with_samples(conversation, samples), unusable=[lost]))
    assert 0 < max(phrasing.pauses) < 1.2
    assert subtract(phrasing.phrases, conversation.patient) == []


@pytest.mark.parametrize(
    ("choices", "gain", "reason"),
    [
        ({}, 1, None),
        ({"answers": 1}, 1, "at least 10 s"),
        ({"noise": -36}, 1, "noise"),
        ({}, 40, "clipped"),
    ],
)
def test_too_little_or_too_poor_speech_is_declined(choices, gain, reason):
    conversation, _ = interview(Style(), **{"answers": 2, **choices})
    conversation = with_samples(conversation, (conversation.audio.samples * gain).clip(-1, 1))
    found = reason_to_decline(count(conversation.audio, find_phrasing(conversation)))
    assert reason in found if reason else found is None


spans = st.builds(lambda start, length: Span(start, start + length), st.integers(0, 150), st.integers(1, 40))


@given(st.lists(spans, min_size=1), st.integers(-20, 200), st.integers(0, 100))
def test_spliced_audio_is_its_stretches_end_to_end(stretches, start, length):
    samples, stretches = np.arange(1, 200, dtype=np.float32), merge(stretches)
    joined = np.concatenate([samples[stretch.slice_from(0)] for stretch in stretches])
    spliced, span = Spliced(Clip(samples), stretches), Span(start, start + length)
    assert np.array_equal(spliced.read(span), Clip(joined).read(span))
    assert [samples[spliced.original_position(n)] for n in range(spliced.length)] == joined.tolist()


def weekly(rates):
    return [(date(2025, 1, 1) + timedelta(weeks=n), Markers(60, speech_rate=rate)) for n, rate in enumerate(rates)]


def test_a_trend_withstands_one_odd_visit_and_any_order():
    trends = marker_trends(weekly([3, 3.07, 3.14, 3.21, 3.28, 9, 3.42, 3.49])[::-1])
    assert list(trends) == ["speech_rate"]
    assert trends["speech_rate"].change_per_month == pytest.approx(0.3)
    assert trends["speech_rate"].direction == "rising"


@pytest.mark.parametrize(
    ("rates", "direction"),
    [([3], "unclear"), ([5, 4, 3, 2], "unclear"), ([5, 4, 3, 2, 1], "falling"), ([3, 4, 3, 4, 3, 4], "unclear")],
)
def test_a_direction_needs_evidence(rates, direction):
    assert marker_trends(weekly(rates))["speech_rate"].direction == direction
