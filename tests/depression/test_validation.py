from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sottovoce.depression.anchoring import Anchor, Interval, anchored
from sottovoce.depression.conformal import half_width
from sottovoce.depression.fitting import make_estimator, window_scores
from sottovoce.depression.folds import Labels, folds
from sottovoce.depression.results import Anchoring
from sottovoce.depression.training import labels_of, train
from sottovoce.depression.validation import hold_out
from sottovoce.errors import SottovoceError
from tests.depression.invented import visits

CONTENT = make_estimator("content", "cpu")


def predicted(model, visit):
    vectors = CONTENT.vectors(model.weights.space, visit.description)
    return float(window_scores(vectors, model.weights.lines, visit.sex).mean())


@given(st.lists(st.integers(0, 30), min_size=2).filter(lambda people: len(set(people)) > 1), st.integers(2, 10))
def test_folds_hold_out_every_person_once_and_whole(people, count):
    labels = Labels(np.array(people), np.full(len(people), ""), np.arange(len(people)) % 7.0)
    splits = folds(labels, count)
    assert sorted(np.concatenate([held for _, held in splits])) == list(range(len(people)))
    for kept, held in splits:
        assert len(kept) and len(held)
        assert not set(labels.people[kept]) & set(labels.people[held])


def test_nothing_of_a_persons_own_label_reaches_their_prediction():
    made = visits(20, effect=1)
    labels, descriptions = labels_of(made), [visit.description for visit in made]
    highest = labels.scores.argmax()
    changed = replace(labels, scores=labels.scores + 9 * (np.arange(20) == highest))  # keeps the order, so the folds
    before, after = (hold_out(CONTENT, descriptions, each).predicted for each in (labels, changed))
    assert before[highest] == after[highest]
    assert not np.allclose(before, after)


def test_a_real_effect_needs_thirty_people():
    assert train("content", visits(30, effect=1))[1].validated
    validation = train("content", visits(29, each=3, effect=1))[1]
    assert validation.rmse < 0.6 * validation.baseline_rmse
    assert not validation.validated and "29 people" in validation.verdict


def test_knowing_only_the_sex_is_not_validated():
    validation = train("content", visits(60, sex_gap=25))[1]
    assert validation.rmse < 0.8 * validation.baseline_rmse
    assert not validation.validated


def test_each_sex_gets_its_own_model_where_the_effect_differs():
    model, validation = train("content", visits(60, effect=1, opposed=True))
    assert set(model.weights.lines) == {"all", "f", "m"}
    assert validation.validated and not model.card.without_sex.validated


def test_equal_totals_and_tiny_corpora_train_without_a_claim():
    model, validation = train("content", [replace(visit, total=7) for visit in visits(5)])
    assert not validation.validated and validation.half_width == 63
    assert predicted(model, visits(1, seed=1)[0]) == pytest.approx(7)
    with pytest.raises(SottovoceError, match="at least 5 people"):
        train("content", visits(4, each=5))


def test_the_conformal_bound_covers_nine_in_ten_of_skewed_errors():
    random, labels = np.random.default_rng(0), Labels(np.arange(19), np.full(19, ""), np.zeros(19))
    covered = [errors[0] <= half_width(errors[1:], labels) for errors in random.exponential(4, (4000, 20))]
    assert np.mean(covered) == pytest.approx(0.9, abs=0.015)


def test_intervals_hold_for_new_people_with_and_without_an_anchor():
    choices = {"each": 2, "effect": 1, "personal": 8, "change": 5}
    model, validation = train("content", visits(120, **choices))
    assert model.card.anchoring.half_width < 0.8 * validation.half_width
    new, hits = visits(400, seed=1, **choices), []
    for before, now in zip(new[::2], new[1::2], strict=True):
        plain = Interval.around(predicted(model, now), validation.half_width)
        anchor = Anchor(date(2025, 1, 1), "bdi", before.total, predicted(model, before))
        hits.append([i.low <= now.total <= i.high for i in (plain, anchored(plain, anchor, model.card.anchoring)[0])])
    assert np.mean(hits, axis=0) == pytest.approx([0.9, 0.9], abs=0.06)


def test_one_total_copied_to_several_visits_measures_no_anchor():
    assert train("content", visits(30, each=2, effect=1))[0].card.anchoring is None


@given(st.floats(0, 63), st.floats(0, 63), st.sampled_from([None, Anchoring(1, 1)]))
def test_an_unmeasured_anchor_never_narrows_the_interval(value, total, measured):
    plain = Interval.around(value, 8)
    moved, note = anchored(plain, Anchor(date(2025, 1, 1), "bdi", total, None if measured else value), measured)
    assert moved.low <= plain.low and moved.high >= plain.high and "widened" in note
    assert moved.value == pytest.approx((value + total) / 2)
