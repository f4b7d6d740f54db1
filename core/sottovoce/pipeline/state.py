"""How far a recording has come. Each finished step leaves a stamp of what it was made from."""

import hashlib
from functools import cache
from typing import Literal

import msgspec

from sottovoce.files import sha256
from sottovoce.locations import resource
from sottovoce.project.store import Project
from sottovoce.project.values import Recording, Review
from sottovoce.redaction.coverage import languages_without_model
from sottovoce.speech.transcript import Transcript

Step = Literal["read", "speakers", "voices", "transcribe", "identify", "convert"]
STEPS: tuple[Step, ...] = ("read", "speakers", "voices", "transcribe", "identify", "convert")
_FOLLOWS: dict[Step, Step] = {"voices": "speakers", "convert": "voices", "identify": "transcribe"}


@cache
def weights_hash(method: str) -> str:
    return sha256(resource("weights", f"{method}.safetensors"))


def stamp(step: Step, recording: Recording, review: Review) -> str:
    """A digest of everything that the step's result depends on, besides the audio."""
    settings = recording.settings
    inputs: object = None
    if step == "speakers":
        inputs = settings.speakers, settings.speaker_model
    elif step == "voices":
        inputs = recording.person_id, settings.voice_sex, settings.fresh_voices
    elif step in ("transcribe", "identify"):
        inputs = settings.language, sorted(settings.names) if step == "identify" else None
    elif step == "convert":
        inputs = weights_hash(settings.method), review.turns, settings.voice or [s.voice for s in review.speakers]
    return hashlib.sha256(msgspec.json.encode(inputs)).hexdigest()


def mark_done(project: Project, recording: Recording, step: Step, review: Review) -> None:
    project.save(recording.id, f"done: {step}", stamp(step, recording, review))


def pending(project: Project, recording_id: int) -> list[Step]:
    """The steps that must run before the copy is up to date, in order."""
    recording, review = project.recordings.get(recording_id), project.review(recording_id)
    stale: set[Step] = set()
    for step in STEPS:
        if _FOLLOWS.get(step) in stale or project.load(recording_id, f"done: {step}", str) != stamp(
            step, recording, review
        ):
            stale.add(step)
    unwanted = ("transcribe", "identify") if recording.settings.keep_words else ()
    return [step for step in STEPS if step in stale and step not in unwanted]


class _Languages(msgspec.Struct):
    """A transcript without its words, which are slow to read."""

    language: str
    other_languages: tuple[str, ...] = ()


def held_for(project: Project, recording_id: int) -> list[str]:
    """The languages that keep the recording from being exported until a person has reviewed it."""
    if project.recordings.get(recording_id).settings.keep_words or project.review(recording_id).reviewed:
        return []
    heard = project.load(recording_id, "transcript", _Languages)
    return languages_without_model(Transcript(heard.language, (), heard.other_languages)) if heard else []


def hold_reason(project: Project, recording_id: int) -> str | None:
    """Why the recording may not be exported yet."""
    if not (languages := held_for(project, recording_id)):
        return None
    return (
        f"Held: names cannot be found reliably in {' and '.join(languages)}. "
        "Review the recording in the window and mark it as reviewed, or choose to keep the words (--keep-words)."
    )
