"""How far a recording has come. Each finished step leaves a stamp of what it was made from."""

import hashlib
from functools import cache
from typing import Literal

import msgspec

from sottovoce.files import sha256
from sottovoce.locations import resource
from sottovoce.project.store import Project
from sottovoce.project.values import Review, Settings
from sottovoce.redaction.coverage import languages_without_model

Step = Literal["read", "speakers", "transcribe", "identify", "convert"]
STEPS: tuple[Step, ...] = ("read", "speakers", "transcribe", "identify", "convert")


@cache
def weights_hash(method: str) -> str:
    return sha256(resource("weights", f"{method}.safetensors"))


def stamp(step: Step, settings: Settings, review: Review) -> str:
    """A digest of everything that the step's result depends on, besides the audio."""
    inputs: object = None
    if step == "speakers":
        inputs = settings.speakers, settings.speaker_model
    elif step in ("transcribe", "identify"):
        inputs = settings.language, sorted(settings.names) if step == "identify" else None
    elif step == "convert":
        inputs = weights_hash(settings.method), review.turns, settings.voice or [s.voice for s in review.speakers]
    return hashlib.sha256(msgspec.json.encode(inputs)).hexdigest()


def mark_done(project: Project, recording_id: int, step: Step, settings: Settings, review: Review) -> None:
    project.save(recording_id, f"done: {step}", stamp(step, settings, review))


def pending(project: Project, recording_id: int) -> list[Step]:
    """The steps that must run before the copy is up to date, in order."""
    settings, review = project.recordings.get(recording_id).settings, project.review(recording_id)
    needed = (step for step in STEPS if not (settings.keep_words and step in ("transcribe", "identify")))
    steps = [s for s in needed if project.load(recording_id, f"done: {s}", str) != stamp(s, settings, review)]
    return [*steps, "convert"] if "speakers" in steps and "convert" not in steps else steps


def hold_reason(project: Project, recording_id: int) -> str | None:
    """Why the recording may not be exported until a person has reviewed it."""
    if project.recordings.get(recording_id).settings.keep_words or project.review(recording_id).reviewed:
        return None
    transcript = project.transcript(recording_id)
    if not (languages := languages_without_model(transcript) if transcript else []):
        return None
    return (
        f"Held: names cannot be found reliably in {' and '.join(languages)}. "
        "Review the recording in the window and mark it as reviewed, or choose to keep the words (--keep-words)."
    )
