import numpy as np
import pytest

from sottovoce.speakers.clustering import distances, find_voices
from sottovoce.speakers.windows import unit


def conversation(people, windows, shared=0.0, width=192):
    """Turns of four windows. `shared` is a part common to all voices, which raises every similarity."""
    rng = np.random.default_rng(people)
    who = np.arange(windows) // 4 % people
    voices = rng.normal(size=(people, width)) + shared * rng.normal(size=width)
    return unit(voices[who] + rng.normal(size=(windows, width))), who


@pytest.mark.parametrize("shared", [0, 4])
@pytest.mark.parametrize("people", range(1, 7))
def test_the_count_is_found_whatever_the_models_range_of_similarity(people, shared):
    embeddings, who = conversation(people, 240, shared)
    centres = find_voices(embeddings, None)
    assert len(centres) == len(set(zip(who, distances(embeddings, centres).argmin(axis=1), strict=True))) == people


@pytest.mark.parametrize("windows", [1, 2, 3, 6, 9, 15])
def test_a_few_windows_of_one_voice_are_one_speaker(windows):
    assert len(find_voices(conversation(1, windows)[0], None)) == 1


@pytest.mark.parametrize("count", [2, 5])
def test_a_given_count_is_kept(count):
    assert len(find_voices(conversation(3, 120)[0], count)) == count


def test_identical_windows_are_one_speaker():
    assert len(find_voices(unit(np.ones((40, 8))), None)) == 1


def test_a_day_of_windows_needs_no_matrix_of_all_pairs():
    assert len(find_voices(conversation(2, 54_000, width=32)[0].astype(np.float32), None)) == 2
