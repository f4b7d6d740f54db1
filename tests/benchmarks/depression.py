"""Measures the depression estimators.

python -m tests.benchmarks.depression corpus CORPUS [--repeats 10]   repeated cross-validation, and the corpus's split
python -m tests.benchmarks.depression chance [--runs 200]            how often a model of pure noise is validated
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from sottovoce.corpus.read import read_corpus
from sottovoce.depression.fitting import make_estimator, window_scores
from sottovoce.depression.scales import BANDS
from sottovoce.depression.training import labels_of, train
from sottovoce.depression.validation import auc, correlation, hold_out, judge
from sottovoce.pipeline.depression_corpus import corpus_visits
from sottovoce.pipeline.depression_training import hear_visits
from tests.depression import invented

DESIGNS = {
    "content": ("content", lambda values: values),
    "ivector": ("ivector", lambda values: values),
    "markers only": ("content", lambda values: 0 * values[:, :1]),
}


def narrowed(visit, keep):
    pieces = [replace(piece, values=keep(piece.values)) for piece in visit.description.pieces]
    return replace(visit, description=replace(visit.description, pieces=pieces))


def repeated(name, visits, repeats):
    labels, descriptions = labels_of(visits), [visit.description for visit in visits]
    helds = [hold_out(make_estimator(name), descriptions, labels, seed) for seed in range(repeats)]
    results = [judge(name, labels, held, held.predicted) for held in helds]
    for figure in ("auc", "correlation", "rmse", "baseline_rmse", "mae", "half_width", "coverage", "validated"):
        values = [float(getattr(result, figure)) for result in results]
        print(f"  {figure:14}{np.mean(values):7.3f}  ({min(values):.3f} to {max(values):.3f} over the repeats)")
    raised = labels.scores >= BANDS[1].lowest
    inside = [abs(h.predicted - labels.scores)[raised] <= r.half_width for h, r in zip(helds, results, strict=True)]
    print(f"  coverage of the {raised.sum()} visits at 14 or more: {np.mean(inside):.2f}")
    # Repeats reuse the same people, so only resampling the people shows how far the figures could be off.
    random, draws = np.random.default_rng(0), []
    for draw in range(1000):
        people = random.choice(np.unique(labels.people), labels.headcount)
        own = [np.flatnonzero(labels.people == person) for person in people]
        chosen = np.concatenate(own)
        drawn = replace(labels[chosen], people=np.repeat(np.arange(len(own)), list(map(len, own))))
        predicted = helds[draw % repeats].predicted[chosen]
        draws.append([auc(drawn, predicted) or 0.5, correlation(drawn, predicted)])
    print("  95% over people, AUC and correlation:", np.percentile(draws, [2.5, 97.5], axis=0).T.round(2).tolist())


def own_split(name, visits, training_people):
    model, _ = train(name, [visit for visit in visits if visit.person in training_people])
    rest, estimator = [visit for visit in visits if visit.person not in training_people], make_estimator(name)
    vectors = (estimator.vectors(model.weights.space, visit.description) for visit in rest)
    predicted = np.array(
        [window_scores(x, model.weights.lines, v.sex).mean() for x, v in zip(vectors, rest, strict=True)]
    )
    labels, known = labels_of(rest), labels_of([visit for visit in visits if visit.person in training_people])
    rmse, baseline = (
        labels.mean((guess - labels.scores) ** 2) ** 0.5 for guess in (predicted, known.mean(known.scores))
    )
    coverage = labels.mean(abs(predicted - labels.scores) <= model.card.validation.half_width)
    print(
        f"  own split, {known.headcount} to {labels.headcount} people: AUC {auc(labels, predicted):.3f}, correlation "
        f"{correlation(labels, predicted):.3f}, RMSE {rmse:.2f} against {baseline:.2f}, coverage {coverage:.2f}"
    )


def compare(heard, training_people, repeats):
    for design, (name, keep) in DESIGNS.items():
        print(design, flush=True)
        visits = [narrowed(visit, keep) for visit in heard[name]]
        repeated(name, visits, repeats)
        if training_people:
            own_split(name, visits, training_people)


def chance(runs):
    for people, each in ((30, 1), (30, 3), (60, 1)):
        passed = sum(train("content", invented.visits(people, seed, each))[1].validated for seed in range(runs))
        print(f"{people} people, {each} visits each: {passed} of {runs} validated", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("task", choices=["corpus", "chance"])
    parser.add_argument("corpus", nargs="?", type=Path)
    parser.add_argument("--repeats", type=int, default=10)
    parser.add_argument("--runs", type=int, default=200)
    arguments = parser.parse_args()
    if arguments.task == "chance":
        chance(arguments.runs)
    else:
        planned, _ = corpus_visits(arguments.corpus)
        heard = {name: hear_visits(planned, name)[0] for name in ("content", "ivector")}
        training = {row.speaker for row in read_corpus(arguments.corpus) if (row.split or "").startswith("train")}
        compare(heard, training, arguments.repeats)
