"""From labelled visits to a model and its record."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sottovoce.depression.anchoring import learn_anchoring
from sottovoce.depression.conformal import upper_bound
from sottovoce.depression.estimator import Description, Estimator, Piece
from sottovoce.depression.familiarity import learn_usual
from sottovoce.depression.fitting import fit, make_estimator
from sottovoce.depression.folds import Labels
from sottovoce.depression.markers import LEAST_SECONDS, Tally, count, markers_of
from sottovoce.depression.model import Model, Weights
from sottovoce.depression.phrasing import Conversation, find_phrasing
from sottovoce.depression.results import FORMAT_VERSION, ModelCard, Validation
from sottovoce.depression.scales import SCALES
from sottovoce.depression.spliced import Spliced
from sottovoce.depression.validation import hold_out, judge
from sottovoce.errors import SottovoceError
from sottovoce.progress import Progress, silent
from sottovoce.speakers.turns import Sex
from sottovoce.speakers.windows import spread

FEWEST_PEOPLE = 5

_MOST_SECONDS = 600  # of one recording; more costs time and memory, and no longer moves its averages
_FAMILIAR_SHARE = 0.95


@dataclass(frozen=True)
class Visit:
    person: str
    sex: Sex | None
    scale: str
    total: float
    description: Description


def hear(estimator: Estimator, conversation: Conversation, progress: Progress = silent) -> tuple[Tally, list[Piece]]:
    tally = count(conversation.audio, find_phrasing(conversation, progress), progress)
    if not (phrases := tally.phrasing.phrases):
        return tally, []
    chosen = spread(len(phrases), int(np.ceil(len(phrases) * _MOST_SECONDS / tally.seconds)))
    return tally, estimator.pieces(Spliced(conversation.audio, [phrases[i] for i in chosen]), progress)


def pooled(recordings: Sequence[tuple[Tally, list[Piece]]]) -> Description | None:
    """The recordings of one visit together. None where they hold under a second of the patient's speech."""
    markers = markers_of([tally for tally, _ in recordings])
    return (
        Description([p for _, pieces in recordings for p in pieces], markers) if markers.speech_seconds >= 1 else None
    )


def labels_of(visits: Sequence[Visit]) -> Labels:
    numbers = {person: number for number, person in enumerate(dict.fromkeys(visit.person for visit in visits))}
    return Labels(
        np.array([numbers[visit.person] for visit in visits], int),
        np.array([visit.sex or "" for visit in visits]),
        np.array([SCALES[visit.scale].to_bdi(visit.total) for visit in visits]),
    )


def check_enough(people: int, failures: Sequence[str] = ()) -> None:
    if people < FEWEST_PEOPLE:
        raise SottovoceError(
            f"Training needs speech and a questionnaire total from at least {FEWEST_PEOPLE} people (30 for a "
            f"validated model), and found {people}. " + (f"Left out {failures[0]}" if failures else "Add more people.")
        )


def train(
    name: str, visits: Sequence[Visit], device: str = "auto", progress: Progress = silent
) -> tuple[Model, Validation]:
    """The model is fitted to everyone. Its record and intervals come from the folds."""
    estimator, labels = make_estimator(name, device), labels_of(visits)
    check_enough(labels.headcount)
    descriptions = [visit.description for visit in visits]
    held = hold_out(estimator, descriptions, labels, progress=progress)
    validation = judge(name, labels, held, held.predicted)
    space, lines = fit(estimator, descriptions, labels)

    seconds = np.array([description.markers.speech_seconds for description in descriptions])
    # A few seconds of speech lie far from any average, and would stretch the limit for speech that is long enough.
    long = seconds >= min(LEAST_SECONDS, np.median(seconds))
    limit = min(upper_bound(held.distance[long], labels[long], _FAMILIAR_SHARE), held.distance[long].max())
    usual = learn_usual(np.array([description.profile for description in descriptions]))
    weights = Weights(space, lines, usual | {"limit": np.array([limit])})

    without_sex = judge(name, labels, held, held.predicted_without_sex)
    card = ModelCard(
        format_version=FORMAT_VERSION,
        id=weights.digest,
        estimator=name,
        scales=tuple(sorted({visit.scale for visit in visits})),
        speech_minutes=float(seconds.sum() / 60),
        validation=replace(validation, true=(), predicted=()),
        without_sex=replace(without_sex, true=(), predicted=()) if len(lines) > 1 else None,
        anchoring=learn_anchoring(labels, held.predicted),
    )
    notes = [card.link_note, "Separate models for women and men did better than one." if card.without_sex else None]
    return Model(card, weights), replace(validation, notes=tuple(filter(None, notes)))
