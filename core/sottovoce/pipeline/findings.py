"""Putting what the search for identifiers found, and what it could not search, before the user."""

from collections.abc import Sequence
from dataclasses import replace

from sottovoce.audio.timeline import FRAME, merge, subtract, to_samples
from sottovoce.project.store import Project
from sottovoce.project.values import Intake, Review
from sottovoce.redaction.coverage import untranscribed
from sottovoce.redaction.regions import Region
from sottovoce.speakers.turns import Mark
from sottovoce.speech.activity import runs

_AUDIBLE = 0.01  # 28 dB below the copy's speech
_SHORTEST_WORD = to_samples(0.25)


def with_regions(review: Review, found: Sequence[Region]) -> Review:
    """The user's decisions stand. A finding is new unless one of them already covers it whole."""
    decided = [region for region in review.regions if region.state != "found"]
    new = [r for r in found if not any(r.span.within(known.span) == r.span for known in decided)]
    return replace(review, regions=tuple(sorted([*decided, *new])))


def mark_untranscribed(project: Project, recording_id: int, intake: Intake) -> None:
    """Speech that the detector missed is never transcribed, yet the copy speaks it. So the copy is listened to too."""
    if not (transcript := project.transcript(recording_id)):
        return
    audible = merge(runs(project.audio(recording_id, "converted").peaks() > _AUDIBLE, FRAME), gap=5 * FRAME)
    outside = subtract(audible, (span.widened(_SHORTEST_WORD // 2) for span in intake.speech))
    missed = subtract((span for span in outside if span.length >= _SHORTEST_WORD), (w.span for w in transcript.words))
    spans = merge([*untranscribed(intake.speech, transcript), *(s for s in missed if s.length >= _SHORTEST_WORD)])

    def change(review: Review) -> Review:
        kept = [mark for mark in review.marks if mark.kind != "untranscribed"]
        return replace(review, marks=tuple(sorted([*kept, *(Mark(span, "untranscribed") for span in spans)])))

    project.edit(recording_id, change)
