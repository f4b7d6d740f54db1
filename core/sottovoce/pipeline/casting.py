"""Giving each speaker a pseudo-voice: random, distinct, and the same as at the person's earlier visits."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sottovoce.project.store import Project
from sottovoce.project.values import Recording, Review, Speaker
from sottovoce.speakers.turns import Sex
from sottovoce.speakers.voices import draw_voice, sex_of

Prints = dict[int, list[float]]
"""A unit embedding for each speaker."""

_VISITS = 20  # how many earlier recordings are searched


def cast(project: Project, recording: Recording, sexes: Sequence[Sex], prints: Prints | None = None) -> list[Speaker]:
    """A speaker who sounds like one in the person's earlier visits gets the voice that they had there."""
    from sottovoce.speakers.prints import MATCH  # loads torch, which the window's edits below must not

    settings, voices = recording.settings, dict[int, int]()
    person = project.people.get(recording.person_id) if recording.person_id and not settings.fresh_voices else None
    for likeness, speaker, number in sorted(_earlier(project, recording, prints) if person and prints else [])[::-1]:
        if likeness >= MATCH and speaker not in voices and number not in voices.values():
            voices[speaker] = number
    reserved = [person.voice] if person and person.voice else []
    for speaker, sex in enumerate(sexes):
        if speaker not in voices or settings.voice_sex not in (None, sex_of(voices[speaker])):
            voices[speaker] = draw_voice(settings.voice_sex or sex, [*voices.values(), *reserved])
    return [Speaker(sex, voices[speaker]) for speaker, sex in enumerate(sexes)]


def recast(project: Project, recording: Recording, prints: Prints) -> None:
    """Gives the recording's speakers their voices, and keeps their prints for the person's later visits."""
    with project.transaction():
        review = project.review(recording.id)
        speakers = tuple(cast(project, recording, [speaker.sex for speaker in review.speakers], prints))
        project.save(recording.id, "review", replace(review, speakers=speakers))
        project.save(recording.id, "prints", prints)
        set_patient(project, recording.id, review.patient)


def _earlier(project: Project, recording: Recording, prints: Prints) -> list[tuple[float, int, int]]:
    """(likeness, speaker here, voice there) for each pair of a speaker here and one in an earlier visit."""
    visits = project.recordings.of(recording.person_id)
    pairs = []
    for other in [r for r in visits if r.id != recording.id and not r.settings.fresh_voices][-_VISITS:]:
        theirs = project.load(other.id, "prints", Prints) or {}
        for there, known in enumerate(project.review(other.id).speakers):
            if there in theirs:
                pairs += [(float(np.dot(theirs[there], row)), here, known.voice) for here, row in prints.items()]
    return pairs


def with_voice(review: Review, speaker: int, number: int) -> Review:
    """Whoever had that voice gets another, so that two speakers never share one."""
    taken = [number, *(s.voice for s in review.speakers)]
    speakers = [
        replace(s, voice=draw_voice(sex_of(number), taken)) if s.voice == number else s for s in review.speakers
    ]
    speakers[speaker] = replace(speakers[speaker], voice=number)
    return replace(review, speakers=tuple(speakers))


def set_patient(project: Project, recording_id: int, speaker: int | None) -> Review:
    """Says which speaker the recording's person is. They get that person's voice, or it becomes the person's."""
    with project.transaction():
        recording = project.recordings.get(recording_id)
        review = project.edit(recording_id, lambda r: replace(r, patient=speaker))
        if speaker is None or recording.person_id is None or recording.settings.fresh_voices:
            return review
        number = project.people.get(recording.person_id).voice
        # After a wrong first choice, the person's voice is only that of the speaker who was mistaken for them.
        mistaken = any(s.voice == number for n, s in enumerate(review.speakers) if n != speaker) and all(
            other.id == recording_id or project.review(other.id).patient is None
            for other in project.recordings.of(recording.person_id)
        )
        if number is None or mistaken or recording.settings.voice_sex not in (None, sex_of(number)):
            return set_voice(project, recording_id, speaker, review.speakers[speaker].voice)
        return project.edit(recording_id, lambda r: with_voice(r, speaker, number))


def set_voice(project: Project, recording_id: int, speaker: int, number: int) -> Review:
    """The patient keeps a chosen voice in their later recordings."""
    with project.transaction():
        recording = project.recordings.get(recording_id)
        review = project.edit(recording_id, lambda r: with_voice(r, speaker, number))
        if speaker == review.patient and recording.person_id and not recording.settings.fresh_voices:
            project.people.set_voice(recording.person_id, number)
        return review
