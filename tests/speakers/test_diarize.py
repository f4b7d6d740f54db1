from itertools import pairwise

import numpy as np
import pytest

from sottovoce.audio.source import Clip, frame_levels
from sottovoce.audio.timeline import RATE, Span, subtract
from sottovoce.errors import Cancelled, SottovoceError
from sottovoce.speakers.channels import separate_channels
from sottovoce.speakers.diarize import diarize
from sottovoce.speakers.embedding import load_embedder
from sottovoce.speakers.turns import Diarization, Turn
from sottovoce.speech.activity import speech_spans
from tests.benchmarks.splice import REPLY, joined, splice


@pytest.fixture(scope="module")
def embedder():
    return load_embedder()


@pytest.fixture(scope="module")
def truth(script):
    return [Turn(Span.from_seconds(turn["start"], turn["end"]), turn["speaker"]) for turn in script["turns"][:10]]


@pytest.fixture(scope="module")
def audio(consultation, truth):
    return Clip(consultation.read(Span(0, truth[-1].span.end + RATE // 4)))


@pytest.fixture(scope="module")
def speech(audio):
    return speech_spans(audio)


def agreement(found, truth):
    right = sum(one.span.overlap(other.span) for one in found for other in truth if one.speaker == other.speaker)
    return right / sum(turn.span.length for turn in truth)


def levels(audio, truth, gains):
    """Of channels that hear each speaker with the given gain, over some hiss."""
    channels = np.random.default_rng(0).normal(0, 1e-4, (len(gains), audio.length))
    for turn in truth:
        channels[:, turn.span.slice_from(0)] += np.array(gains)[:, [turn.speaker]] * audio.read(turn.span)
    return frame_levels(channels).astype(np.float16)


def test_two_people_are_found_with_their_turns_and_sexes(audio, speech, truth, embedder):
    result = diarize(audio, speech, embedder)
    assert result.sexes == ("m", "f")
    assert agreement(result.turns, truth) > 0.98
    assert all(one.span.end <= other.span.start for one, other in pairwise(result.turns))
    assert not subtract(speech, (turn.span for turn in result.turns))
    assert not result.marks


def test_half_second_replies_and_changes_without_a_pause_are_followed(line, embedder):
    voices = [joined(map(line, range(speaker, 18, 2))) for speaker in (0, 1)]
    audio, truth = splice(voices, 70, seed=0)
    result = diarize(audio, speech_spans(audio), embedder)
    assert agreement(result.turns, truth) > 0.95
    assert agreement(result.turns, [turn for turn in truth if turn.span.length <= REPLY]) > 0.7


def test_an_overlap_and_a_cough_are_found(audio, truth, line, embedder):
    overlap = Span(truth[7].span.start + RATE, truth[7].span.start + 3 * RATE)
    cough = Span(audio.length + RATE, audio.length + RATE * 3 // 2)
    samples = audio.read(Span(0, cough.end + RATE))
    samples[overlap.slice_from(0)] += line(16)[: overlap.length]
    samples[cough.slice_from(0)] = np.random.default_rng(0).normal(0, audio.samples.std(), cough.length)
    result = diarize(Clip(samples), speech_spans(Clip(samples)), embedder)
    for kind, span in (("overlap", overlap), ("non-speech", cough)):
        assert sum(mark.span.overlap(span) for mark in result.marks if mark.kind == kind) > span.length / 2


@pytest.mark.parametrize(("numbers", "sex"), [([13], "f"), ([0], "m"), ([3, 7], "f"), ([0, 2, 4, 12, 16], "m")])
def test_one_person_is_one_speaker(line, embedder, numbers, sex):
    clip = Clip(np.concatenate([line(number) for number in numbers]))
    assert diarize(clip, speech_spans(clip), embedder).sexes == (sex,)


def test_one_speaker_as_told_needs_no_embedder(audio, speech):
    assert {turn.speaker for turn in diarize(audio, speech, None, count=1).turns} == {0}


@pytest.mark.parametrize("length", [0, 100, 3 * RATE])
def test_no_speech_gives_nothing(embedder, length):
    assert diarize(Clip(np.zeros(length, np.float32)), [], embedder) == Diarization((), ())


@pytest.mark.parametrize("count", [None, 2, 6])
@pytest.mark.parametrize("spans", [[Span(0, 10)], [Span(0, 100), Span(200, 900)], [Span(0, 4 * RATE)]])
@pytest.mark.parametrize("gain", [0, 1])
def test_scraps_of_speech_are_covered_by_valid_turns(line, embedder, spans, count, gain):
    result = diarize(Clip(line(0) * gain), spans, embedder, count)
    assert not subtract(spans, (turn.span for turn in result.turns))
    assert {turn.speaker for turn in result.turns} == set(range(len(result.sexes)))


def test_an_impossible_count_is_refused(audio, speech, embedder):
    with pytest.raises(SottovoceError, match="1 to 6"):
        diarize(audio, speech, embedder, count=7)


def test_it_can_be_cancelled(line, embedder):
    def cancel(stage, done):
        raise Cancelled

    with pytest.raises(Cancelled):
        diarize(Clip(line(0)), [Span(0, 4 * RATE)], embedder, progress=cancel)


@pytest.mark.parametrize(
    "gains",
    [
        [(1, 0), (0, 1)],
        [(0.02, 0.1), (1, 0.2)],  # lapel microphones that hear both people, one turned down
        [(1, 0), (1, 0), (0, 0), (0, 1)],  # a track in dual mono, and an unused channel
    ],
)
def test_a_channel_each_settles_the_turns_without_an_embedder(audio, speech, truth, gains):
    result = diarize(audio, speech, None, 2, levels(audio, truth, gains))
    assert agreement(result.turns, truth) > 0.98
    assert not result.marks


@pytest.mark.parametrize(
    "gains", [[(1, 1)], [(1, 1), (1, 1)], [(1, 1), (0.1, 0.1)], [(0, 0), (1, 1)], [(1, 0.6), (0.6, 1)]]
)
def test_ordinary_stereo_is_not_a_channel_each(audio, speech, truth, gains):
    assert separate_channels(levels(audio, truth, gains), speech) is None


def test_two_people_on_one_channel_are_still_told_apart(audio, speech, truth, embedder):
    three = [*truth[:-1], Turn(truth[-1].span, 2)]
    result = diarize(audio, speech, embedder, channel_levels=levels(audio, three, [(1, 1, 0), (0, 0, 1)]))
    assert agreement(result.turns, three) > 0.98
