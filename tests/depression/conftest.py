from dataclasses import replace

import numpy as np
import pytest

from sottovoce.depression.fitting import make_estimator
from sottovoce.depression.model import save_model
from sottovoce.depression.training import Visit, hear, pooled, train
from tests.depression.synthetic import interview, person


@pytest.fixture(scope="session")
def planted():
    """For each estimator, two visits of each of 32 people, whose voices flatten and slow as their totals rise.

    A person sounds exactly the same both times, so a validation that split their visits would be badly fooled.
    """
    totals = np.random.default_rng(0).uniform(0, 40, 32).round()
    found = {name: [] for name in ("content", "ivector")}
    estimators = {name: make_estimator(name, "cpu") for name in found}
    for number, total in enumerate(totals):
        conversation, _ = interview(person(number, total), 1, 3, seed=number, interviewer=None)
        for name, estimator in estimators.items():
            description = pooled([hear(estimator, conversation)])
            found[name] += 2 * [Visit(f"Person {number}", None, "bdi", float(total), description)]
    return found


@pytest.fixture(scope="session")
def validated(planted, tmp_path_factory):
    """The file of a validated model, which learned from PHQ-9 totals."""
    visits = [replace(visit, scale="phq9", total=visit.total / 2) for visit in planted["content"]]
    path = tmp_path_factory.mktemp("model") / "clinic.safetensors"
    save_model(train("content", visits, "cpu")[0], path)
    return path
