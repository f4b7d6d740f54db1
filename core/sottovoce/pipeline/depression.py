"""Assessing a project's recordings, and training a model on them or on a corpus."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from sottovoce.audio.timeline import Span, subtract
from sottovoce.corpus.rows import Row
from sottovoce.depression.anchoring import Anchor
from sottovoce.depression.assessment import assess_conversation
from sottovoce.depression.model import Model, load_model
from sottovoce.depression.phrasing import Conversation
from sottovoce.depression.results import Assessment, Validation
from sottovoce.errors import SottovoceError
from sottovoce.pipeline import depression_history as history
from sottovoce.pipeline.depression_corpus import conversation_of, corpus_visits, speaker_in
from sottovoce.pipeline.depression_training import PlannedVisit, Source, train_into
from sottovoce.pipeline.steps import Pipeline
from sottovoce.progress import Progress, silent
from sottovoce.project.store import Project
from sottovoce.project.values import Recording, Review, Score
from sottovoce.speakers.turns import Sex, Turn, renumbered


class PatientUnknown(SottovoceError):
    """Several people speak, and nobody has said which is the patient."""


def assess(
    project: Project,
    recording_id: int,
    model: Path | None,
    device: str = "auto",
    progress: Progress = silent,
    sex: Sex | None = None,
) -> Assessment:
    """Of the patient's original speech, saved into the project. `sex` stands in for that of the recording's person."""
    loaded, pipeline = load_model(model) if model else None, Pipeline(project, device)
    recording = project.recordings.get(recording_id)
    sex = sex or (project.people.get(recording.person_id).sex if recording.person_id else None)
    anchor = _anchor(pipeline, recording, loaded, sex, progress) if loaded else None
    with _conversation(pipeline, recording_id, progress) as (conversation, review):
        assessment = assess_conversation(conversation, loaded, sex, anchor, device, progress)
    history.save_assessment(project, recording_id, assessment, review)
    return assessment


def train_on_project(
    project: Project, out: Path, estimator: str | None = None, device: str = "auto", progress: Progress = silent
) -> Validation:
    """On the recordings that have a questionnaire total within a week of their date."""
    pipeline = Pipeline(project, device)
    by_total: dict[Score | None, list[Source]] = {}
    for recording in project.recordings.all():
        source = Source(recording.path.name, partial(_heard, pipeline, recording.id))
        by_total.setdefault(history.total_at(project, recording), []).append(source)
    visits = [
        PlannedVisit(str(score.person_id), project.people.get(score.person_id).sex, score.scale, score.total, sources)
        for score, sources in by_total.items()
        if score
    ]
    return train_into(out, visits, len(by_total.get(None, [])), estimator, device, progress)


def train_on_corpus(
    corpus: Path, out: Path, estimator: str | None = None, device: str = "auto", progress: Progress = silent
) -> Validation:
    """On a manifest or a known layout. Nothing of it is stored but the model."""
    return train_into(out, *corpus_visits(corpus, device), estimator, device, progress)


def follow_corpus(pipeline: Pipeline, recording_id: int, row: Row, progress: Progress = silent) -> int | None:
    """Gives a recording its turns, from its corpus's transcript if it can. Returns the patient, if the corpus says."""
    interview = row.interview
    if interview and interview.others is not None:
        whole = Span(0, pipeline.project.audio(recording_id).length)
        sides = subtract(interview.patient, interview.others), subtract(interview.others, interview.patient)
        turns = [Turn(span.within(whole), side) for side, spans in enumerate(sides) for span in spans]
        pipeline.use_turns(recording_id, renumbered(turn for turn in turns if turn.span.length))
    pipeline.run(recording_id, progress, until="speakers")
    return speaker_in(interview, pipeline.project.review(recording_id).turns) if interview else row.patient_speaker


@contextmanager
def leaving_no_audio(project: Project, recording_id: int) -> Iterator[None]:
    """Audio that the project did not hold before the block is dropped after it."""
    held = project.audio(recording_id).length > 0
    try:
        yield
    finally:
        if not held:
            project.drop_audio(recording_id)


@contextmanager
def _conversation(pipeline: Pipeline, recording_id: int, progress: Progress) -> Iterator[tuple[Conversation, Review]]:
    with leaving_no_audio(pipeline.project, recording_id):
        pipeline.run(recording_id, progress, until="speakers")
        review = pipeline.project.review(recording_id)
        speakers = {turn.speaker for turn in review.turns}
        if review.patient is None and len(speakers) > 1:
            raise PatientUnknown(f"{len(speakers)} people speak in it. Say which of them is the patient.")
        patient = min(speakers, default=0) if review.patient is None else review.patient
        yield conversation_of(pipeline.project.audio(recording_id), review.turns, review.marks, patient), review


@contextmanager
def _heard(pipeline: Pipeline, recording_id: int, progress: Progress) -> Iterator[Conversation]:
    with _conversation(pipeline, recording_id, progress) as (conversation, _):
        yield conversation


def _anchor(
    pipeline: Pipeline, recording: Recording, model: Model, sex: Sex | None, progress: Progress
) -> Anchor | None:
    """The latest earlier total, with what the same model makes of the speech of that visit."""
    if not (score := history.total_before(pipeline.project, recording)):
        return None
    earlier = [r for r in pipeline.project.recordings.of(recording.person_id) if r.recorded < recording.recorded]
    for then in sorted(earlier, key=lambda r: history.days_apart(r.recorded, score.taken)):
        if history.days_apart(then.recorded, score.taken) > history.SAME_VISIT_DAYS:
            break
        # A moved original or an unnamed patient back then is no reason to refuse today's estimate.
        with suppress(SottovoceError), _heard(pipeline, then.id, progress) as conversation:
            estimate = assess_conversation(conversation, model, sex, None, pipeline.device.type, progress).estimate
            if estimate:
                return Anchor(score.taken, score.scale, score.total, estimate.bdi)
    return Anchor(score.taken, score.scale, score.total)
