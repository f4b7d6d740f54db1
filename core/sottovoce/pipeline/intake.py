"""Bringing a file into a project."""

from pathlib import Path

import numpy as np

from sottovoce.audio.decode import Decoder, check_readable
from sottovoce.audio.timeline import FRAME
from sottovoce.errors import SottovoceError
from sottovoce.files import sha256
from sottovoce.pipeline.state import mark_done, pending
from sottovoce.progress import Progress, silent
from sottovoce.project.store import Project
from sottovoce.project.values import Intake, Recording, Review
from sottovoce.speech.activity import speech_spans

NO_SPEECH = "No speech was found in it."


def admit(project: Project, path: Path, person: str | None = None) -> Recording:
    """The project's recording of this file, with its edits, even if the file has moved; or a new one."""
    check_readable(path)
    fingerprint = sha256(path)
    with project.transaction():
        known = project.recordings.with_fingerprint(fingerprint)
        same = [r for r in known if r.path == path.resolve()] or [r for r in known if not r.path.exists()]
        recording = same[0] if same else project.recordings.add(path)
        if recording.path != path.resolve():
            project.recordings.relink(recording.id, path)
        project.recordings.set_fingerprint(recording.id, fingerprint)
        if person is not None:
            person_id = project.people.add(person).id
            if recording.person_id not in (None, person_id):
                owner = project.people.get(recording.person_id or 0).pseudonym
                raise SottovoceError(f"The project has this recording as {owner}'s. Check the person that you gave.")
            project.recordings.set_person(recording.id, person_id)
        return project.recordings.get(recording.id)


def read_if_pending(project: Project, recording_id: int, progress: Progress = silent) -> None:
    """The first step by itself. It loads no torch, and waits for no other process once the recording is read."""
    if "read" not in pending(project, recording_id):
        return
    with project.working_on(recording_id, progress):
        if "read" in pending(project, recording_id):
            recording = project.recordings.get(recording_id)
            read(project, recording, progress)
            mark_done(project, recording, "read", Review())


def read(project: Project, recording: Recording, progress: Progress = silent) -> None:
    """Decodes the original into the project, and finds its speech."""
    if not recording.path.exists():
        raise SottovoceError("The original has been moved, or its drive is not connected. Relink it.")
    check_readable(recording.path)
    fingerprint = sha256(recording.path)
    if recording.fingerprint not in (None, fingerprint):
        raise SottovoceError("The original has changed since it was added. Add it again as a new recording.")
    stored, decoder, start = project.audio(recording.id), Decoder(recording.path), 0
    for block in decoder.blocks(lambda stage, done: progress(stage, done / 2)):
        stored.put(start, block)
        start += len(block)
    project.recordings.set_fingerprint(recording.id, fingerprint)
    if project.intake(recording.id):
        return
    speech = speech_spans(project.audio(recording.id), lambda stage, done: progress(stage, (1 + done) / 2))
    peaks = project.audio(recording.id).peaks()
    spoken = [peaks[span.start // FRAME : -(-span.end // FRAME)] for span in speech]
    level = 20 * np.log10(np.percentile(np.concatenate(spoken or [peaks]), 90) + 1e-9)
    notes = (*decoder.notes, *([] if speech else [NO_SPEECH]))
    with project.transaction():
        if len(decoder.channel_levels) > 1:
            project.save(
                recording.id, "channel levels", [row.astype("<f2").tobytes() for row in decoder.channel_levels]
            )
        project.save(recording.id, "intake", Intake(start, float(level), tuple(speech), tuple(decoder.lost), notes))


def channel_levels(project: Project, recording_id: int) -> np.ndarray | None:
    """As the decoder gave them; None for a single channel."""
    rows = project.load(recording_id, "channel levels", list[bytes])
    return np.stack([np.frombuffer(row, "<f2") for row in rows]) if rows else None
