from dataclasses import replace

import numpy as np
import pytest

from sottovoce.audio.timeline import RATE
from sottovoce.depression.assessment import assess_conversation
from sottovoce.depression.estimator import PIECE, Description, Piece
from sottovoce.depression.model import load_model, save_model
from sottovoce.depression.results import ESTIMATORS, Markers
from sottovoce.depression.training import train
from tests.depression.synthetic import interview, person

each_estimator = pytest.mark.parametrize("name", ESTIMATORS)


def relabelled(visits, totals):
    return [replace(visit, total=float(total)) for visit, total in zip(visits, totals, strict=True)]


@each_estimator
def test_a_planted_acoustic_effect_is_validated_and_found_in_a_new_person(planted, name, tmp_path):
    model, validation = train(name, planted[name], "cpu")
    assert validation.validated and validation.correlation > 0.7
    save_model(model, tmp_path / "model")
    people = (interview(person(100, total), answers=1, phrases=9, interviewer=None)[0] for total in (2, 38))
    well, unwell = (assess_conversation(p, load_model(tmp_path / "model"), device="cpu").estimate for p in people)
    assert unwell.bdi > well.bdi + 10


def test_shuffled_labels_are_not_validated(planted):
    totals = np.random.default_rng(1).permutation([visit.total for visit in planted["content"]])
    validation = train("content", relabelled(planted["content"], totals), "cpu")[1]
    assert (validation.people, validation.visits, validation.validated) == (32, 64, False)


@each_estimator
def test_labels_that_are_random_for_each_person_are_not_validated(planted, name):
    totals = np.repeat(np.random.default_rng(2).uniform(0, 40, 32), 2)
    assert not train(name, relabelled(planted[name], totals), "cpu")[1].validated


def test_those_labels_would_pass_if_people_were_not_held_out_whole(planted):
    visits = relabelled(planted["content"], np.repeat(np.random.default_rng(2).uniform(0, 40, 32), 2))
    strangers = [replace(visit, person=str(number)) for number, visit in enumerate(visits)]
    assert train("content", strangers, "cpu")[1].validated


@pytest.mark.parametrize(
    ("seconds", "windows"),
    [([3], [(0, 3)]), ([5] * 4, [(0, 20)]), ([5] * 6 + [2], [(0, 20), (5, 25), (10, 30), (15, 32)])],
)
def test_windows_hold_twenty_seconds_and_overlap_by_fifteen(seconds, windows):
    description = Description([Piece(s * RATE, np.zeros(0), np.zeros(0)) for s in seconds], Markers(0))
    assert PIECE == 5 * RATE
    assert [(sum(seconds[: w.start]), sum(seconds[: w.stop])) for w in description.windows()] == windows
