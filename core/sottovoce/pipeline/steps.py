"""The steps from a listed recording to its converted copy. Each saves its result, and runs only when out of date."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from sottovoce.audio.timeline import RATE, Span
from sottovoce.device import choose_device
from sottovoce.errors import SottovoceError
from sottovoce.methods import load_method
from sottovoce.pipeline import casting, conversion, findings, intake
from sottovoce.pipeline.state import STEPS, Step, mark_done, pending
from sottovoce.progress import Progress, silent
from sottovoce.project.store import Project
from sottovoce.project.values import Intake, Recording, Review
from sottovoce.speakers.diarize import diarize
from sottovoce.speakers.embedding import Embedder, load_embedder
from sottovoce.speakers.prints import voice_prints
from sottovoce.speakers.turns import Diarization, Mark, Turn
from sottovoce.speech.transcript import Transcript

if TYPE_CHECKING:
    from sottovoce.redaction.find import IdentifierFinder
    from sottovoce.speech.whisper import Transcriber

_COST: dict[Step, int] = {"read": 2, "speakers": 3, "voices": 0, "transcribe": 70, "identify": 3, "convert": 7}


class Pipeline:
    """Loads each model when a step first needs it, and keeps it for later recordings."""

    def __init__(self, project: Project, device: str = "auto", jobs: int | None = None) -> None:
        self.project = project
        self.device = choose_device(device)
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self._jobs = jobs or min(cores, 8)
        self._method = cache(lambda name: load_method(name, self.device))
        self._embedder = cache(lambda path: load_embedder(Path(path) if path else None, self.device))

    def run(self, recording_id: int, progress: Progress = silent, until: Step = "convert") -> None:
        """Runs the pending steps up to `until`. Progress is a share of all of them together."""
        with self.project.working_on(recording_id, progress):
            steps = [step for step in pending(self.project, recording_id) if STEPS.index(step) <= STEPS.index(until)]
            total, before, reached = sum(_COST[step] for step in steps), 0, 0.0

            def report(stage: str, done: float) -> None:
                nonlocal reached
                reached = max(reached, (before + done * _COST[step]) / max(total, 1))
                progress(stage, reached)

            for step in steps:
                recording, review = self.project.recordings.get(recording_id), self.project.review(recording_id)
                self.project.discard(recording_id, f"done: {step}")
                if step == "read":
                    intake.read(self.project, recording, report)
                elif step == "speakers":
                    self._find_speakers(recording, report)
                elif step == "voices":
                    self._give_voices(recording, review)
                elif step == "transcribe":
                    self._transcribe(recording, report)
                elif step == "identify":
                    self._identify(recording, report)
                else:
                    method, found = self._method(recording.settings.method), self._intake(recording_id)
                    conversion.convert(self.project, recording, found, review, method, self._jobs, report)
                if step in ("identify", "convert"):
                    findings.mark_untranscribed(self.project, recording_id, self._intake(recording_id))
                mark_done(self.project, recording, step, review)
                before += _COST[step]

    def use_turns(self, recording_id: int, turns: Sequence[Turn]) -> None:
        """Takes imported turns in place of finding them."""
        self.run(recording_id, until="read")
        recording, audio = self.project.recordings.get(recording_id), self.project.audio(recording_id)
        if tuple(turns) != self.project.review(recording_id).turns:
            count = max((turn.speaker + 1 for turn in turns), default=0)
            alone = ([turn.span for turn in turns if turn.speaker == speaker] for speaker in range(count))
            sexes = tuple((diarize(audio, spans, self.embedder(), 1).sexes or ("f",))[0] for spans in alone)
            self._keep_turns(recording, Diarization(tuple(turns), sexes))
        mark_done(self.project, recording, "speakers", Review())

    def preview(self, recording_id: int, span: Span, voice: int) -> np.ndarray:
        """Up to 12 s from the start of `span` in a voice, for listening only: nothing is silenced or saved."""
        intake.read_if_pending(self.project, recording_id)
        span = Span(span.start, min(span.end, span.start + 12 * RATE))
        method = self._method(self.project.recordings.get(recording_id).settings.method)
        samples = self.project.audio(recording_id).read(span)
        return conversion.render(method, samples, voice, self._intake(recording_id), span)

    def embedder(self, onnx: str | None = None) -> Embedder:
        return self._embedder(onnx)

    def _find_speakers(self, recording: Recording, progress: Progress) -> None:
        settings, speech = recording.settings, self._intake(recording.id).speech
        audio, levels = self.project.audio(recording.id), intake.channel_levels(self.project, recording.id)
        embedder = self.embedder(settings.speaker_model)
        self._keep_turns(recording, diarize(audio, speech, embedder, settings.speakers, levels, progress))

    def _keep_turns(self, recording: Recording, found: Diarization) -> None:
        damaged = [Mark(span, "damaged") for span in self._intake(recording.id).lost]

        def change(review: Review) -> Review:
            marks = sorted([*found.marks, *damaged, *(m for m in review.marks if m.kind == "untranscribed")])
            speakers = tuple(casting.cast(self.project, recording, found.sexes))
            patient = 0 if len(speakers) == 1 else None
            return replace(review, turns=found.turns, speakers=speakers, patient=patient, marks=tuple(marks))

        self.project.discard(recording.id, "done: voices")
        self.project.edit(recording.id, change)

    def _give_voices(self, recording: Recording, review: Review) -> None:
        audio = self.project.audio(recording.id)
        prints = voice_prints(audio, review.turns, self.embedder()) if recording.person_id else {}
        casting.recast(self.project, recording, {speaker: row.tolist() for speaker, row in prints.items()})

    def _transcribe(self, recording: Recording, progress: Progress) -> None:
        self.project.discard(recording.id, "done: identify")
        settings, speech = recording.settings, self._intake(recording.id).speech
        audio = self.project.audio(recording.id)
        transcript = self._transcriber.transcribe(audio, speech, settings.language, settings.names, progress)
        self.project.save(recording.id, "transcript", transcript)

    def _identify(self, recording: Recording, progress: Progress) -> None:
        transcript = self.project.transcript(recording.id) or Transcript("", ())
        found = self._finder.find(transcript, self.project.audio(recording.id), recording.settings.names, progress)
        self.project.edit(recording.id, lambda review: findings.with_regions(review, found))

    def _intake(self, recording_id: int) -> Intake:
        if found := self.project.intake(recording_id):
            return found
        raise SottovoceError("That recording is no longer in the project.")

    @cached_property
    def _transcriber(self) -> "Transcriber":
        from sottovoce.speech.whisper import Transcriber

        return Transcriber(self.device.type, self._jobs)

    @cached_property
    def _finder(self) -> "IdentifierFinder":
        from sottovoce.redaction.find import IdentifierFinder

        return IdentifierFinder()
