"""What a project holds on a patient's depression: saved assessments, trends and totals. It loads no model."""

import hashlib
from datetime import date

import msgspec

from sottovoce.depression.results import Assessment
from sottovoce.depression.scales import SCALES
from sottovoce.depression.trend import Trend, marker_trends
from sottovoce.project.store import Project
from sottovoce.project.values import Recording, Review, Score

SAME_VISIT_DAYS = 7
"""A total and a recording this close describe the same state: the questionnaires ask about the last week or two."""

_OLDEST_ANCHOR_DAYS = 180


def save_assessment(project: Project, recording_id: int, assessment: Assessment, review: Review) -> None:
    with project.transaction():
        project.save(recording_id, "assessment", assessment)
        project.save(recording_id, "done: assessment", _stamp(review))


def saved_assessment(project: Project, recording_id: int) -> Assessment | None:
    """None also where the turns or the choice of patient have changed since, so that it may be of another's speech."""
    if project.load(recording_id, "done: assessment", str) != _stamp(project.review(recording_id)):
        return None
    return project.load(recording_id, "assessment", Assessment)


def person_trends(project: Project, person_id: int) -> dict[str, Trend]:
    saved = ((r.recorded, saved_assessment(project, r.id)) for r in project.recordings.of(person_id))
    return marker_trends((day, assessment.markers) for day, assessment in saved if assessment)


def total_at(project: Project, recording: Recording) -> Score | None:
    """The total that labels a recording."""
    scores = _nearest_first(project, recording)
    return next((score for score in scores if days_apart(score.taken, recording.recorded) <= SAME_VISIT_DAYS), None)


def total_before(project: Project, recording: Recording) -> Score | None:
    """The latest total that can anchor a recording's estimate."""
    scores = _nearest_first(project, recording)
    return next((score for score in scores if 0 < (recording.recorded - score.taken).days <= _OLDEST_ANCHOR_DAYS), None)


def days_apart(one: date, other: date) -> int:
    return abs((one - other).days)


def _nearest_first(project: Project, recording: Recording) -> list[Score]:
    scores = project.people.scores(recording.person_id) if recording.person_id else []
    return sorted(scores, key=lambda s: (days_apart(s.taken, recording.recorded), list(SCALES).index(s.scale)))


def _stamp(review: Review) -> str:
    return hashlib.sha256(msgspec.json.encode([review.patient, review.turns])).hexdigest()
