"""Training from a list of labelled visits, one recording open at a time."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path

from sottovoce.depression.fitting import make_estimator
from sottovoce.depression.model import save_model
from sottovoce.depression.phrasing import Conversation
from sottovoce.depression.results import ESTIMATORS, Validation, is_model, starter_path
from sottovoce.depression.training import Visit, check_enough, hear, pooled, train
from sottovoce.errors import SottovoceError
from sottovoce.models import model_folder
from sottovoce.progress import Progress, silent
from sottovoce.speakers.turns import Sex

_HEARING_SHARE = 0.85


@dataclass(frozen=True)
class Source:
    name: str
    open: Callable[[Progress], AbstractContextManager[Conversation]]


@dataclass(frozen=True)
class PlannedVisit:
    person: str
    sex: Sex | None
    scale: str
    total: float
    sources: Sequence[Source]


def train_into(
    out: Path, planned: Sequence[PlannedVisit], unlabelled: int, estimator: str | None, device: str, progress: Progress
) -> Validation:
    """Whatever can be refused is refused before the long work starts."""
    name = estimator or ESTIMATORS[0]
    if out.resolve() == starter_path().resolve() or (out.exists() and not is_model(out)):
        raise SottovoceError(f"{out} exists, and is not a model that you trained. Choose another name for the model.")
    check_enough(len({visit.person for visit in planned}))
    out.parent.mkdir(parents=True, exist_ok=True)
    visits, failures = hear_visits(planned, name, device, lambda stage, done: progress(stage, done * _HEARING_SHARE))
    check_enough(len({visit.person for visit in visits}), failures)
    model, validation = train(
        name, visits, device, lambda stage, done: progress(stage, _HEARING_SHARE + done * (1 - _HEARING_SHARE))
    )
    save_model(model, out)
    omitted = {"Recordings without a total": unlabelled, "Visits without usable speech": len(planned) - len(visits)}
    notes = (f"{what}, left out: {number}." for what, number in omitted.items() if number)
    return replace(validation, notes=(*validation.notes, *notes), failures=tuple(failures))


def hear_visits(
    planned: Sequence[PlannedVisit], name: str, device: str = "auto", progress: Progress = silent
) -> tuple[list[Visit], list[str]]:
    """The visits that hold speech, and a line for each recording that could not be used."""
    estimator = make_estimator(name, device)
    model_folder("whisper-base")  # one message, not one for each recording
    visits, failures = [], []
    done, total = 0, sum(len(visit.sources) for visit in planned)

    def report(_stage: str, _done: float) -> None:
        progress("Listening to the recordings", done / total)

    for visit in planned:
        heard = []
        for source in visit.sources:
            try:
                with source.open(report) as conversation:
                    heard.append(hear(estimator, conversation, report))
            except SottovoceError as error:
                failures.append(f"{source.name}: {error}")
            done += 1
        if description := pooled(heard):
            visits.append(Visit(visit.person, visit.sex, visit.scale, visit.total, description))
    return visits, failures
