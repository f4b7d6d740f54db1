"""The open recording: what the project holds of it, and the one path by which the user changes that."""

import time
from collections import defaultdict
from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from sottovoce.pipeline.state import Step, held_for, pending
from sottovoce.project.stored_audio import TrackName
from sottovoce.project.values import Intake, Recording, Review, Settings
from sottovoce_desktop.state.background import Background
from sottovoce_desktop.state.history import Change, History, Snapshot
from sottovoce_desktop.state.script import Script
from sottovoce_desktop.state.sound import Sound
from sottovoce_desktop.state.workspace import FINDING_STEPS, Workspace
from sottovoce_desktop.worker.job import Job
from sottovoce_desktop.worker.jobs import EDITED, Process, Read, UseTurns

_NOTHING = Recording(0, None, Path(), "", date.min, Settings(), None, None)
_READING_SECONDS, _WORKING_SECONDS = 0.2, 1.5  # between looks at what the worker has saved


class Session(QObject):
    opened = Signal()
    changed = Signal()
    sound_changed = Signal()
    script_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.workspace, self.project, self.queue = workspace, workspace.project, workspace.queue
        self.background = Background(self)
        self._histories: dict[int, History] = defaultdict(History)
        self._clear()
        workspace.touched.connect(self._touched)
        workspace.listed.connect(self._listed)
        watch = QTimer(self, interval=100)
        watch.timeout.connect(self._follow_worker)
        watch.start()
        self.queue.ended.connect(self._ended)

    def _clear(self) -> None:
        self.background.forget()
        self.recording, self.review, self.script, self.length = _NOTHING, Review(), Script(), 0
        self.intake: Intake | None = None
        self.pending: list[Step] = []
        self.held: list[str] = []
        self.sounds: dict[TrackName, Sound] = {"original": Sound(), "converted": Sound()}
        self._made_from: dict[str, object] = {}
        self._looked = 0.0

    @property
    def id(self) -> int:
        """0 while no recording is open."""
        return self.recording.id

    @property
    def history(self) -> History:
        return self._histories[self.id]

    @property
    def reviewable(self) -> bool:
        return bool(self.id) and not FINDING_STEPS.intersection(self.pending)

    @property
    def has_speakers(self) -> bool:
        return bool(self.review.speakers) and "speakers" not in self.pending

    @property
    def silencing(self) -> bool:
        return bool(self.id) and not self.recording.settings.keep_words

    def open(self, recording_id: int) -> None:
        if recording_id == self.id:
            return
        self._clear()
        if recording_id:
            self._load(recording_id)
        for signal in (self.opened, self.script_changed, self.sound_changed, self.changed):
            signal.emit()
        if self.id and not self.recording.error and not self.queue.worker_on(self.id):
            if self.reviewable and not self.queue.waits(self.id):
                self.workspace.process(self.id)
            elif "read" in self.pending:
                self.queue.submit(Read(self.id))

    def change(self, name: str, act: Callable[[], object]) -> None:
        """Saves what `act` does to the recording, as one step that can be undone."""
        with self.project.transaction():
            before = Snapshot.of(self.project, self.id)
            act()
            change = Change.between(name, before, Snapshot.of(self.project, self.id))
            if not (change.review or change.settings):
                return
            self.project.save(self.id, EDITED, True)
        self.history.add(change)
        self._saved(change)

    def edit(self, name: str, change: Callable[[Review], Review]) -> None:
        self.change(name, lambda: self.project.edit(self.id, change))

    def undo(self) -> None:
        self._restore(self.history.done, self.history.undone, undone=True)

    def redo(self) -> None:
        self._restore(self.history.undone, self.history.done, undone=False)

    def _restore(self, source: list[Change], target: list[Change], undone: bool) -> None:
        with self.project.transaction():
            source[-1].restore(self.project, self.id, undone)
            self.project.save(self.id, EDITED, True)
        target.append(source.pop())
        self._saved(target[-1])

    def _saved(self, change: Change) -> None:
        self.workspace.touch(self.id)
        worker = self.queue.worker_on(self.id)
        if worker and worker.job == Process(self.id) and "speakers" in change.review:
            worker.cancel()  # it is converting to a voice that is no longer wanted
            self.workspace.process(self.id)
        elif self.pending and not (worker or self.queue.waits(self.id)) and (self.reviewable or change.settings):
            self.workspace.process(self.id)

    def _touched(self, recording_id: int) -> None:
        if recording_id and recording_id == self.id:
            self._load(recording_id)
            self.changed.emit()

    def _listed(self) -> None:
        if self.id and not any(recording.id == self.id for recording in self.project.recordings.all()):
            self.open(0)
        self._touched(self.id)

    def _follow_worker(self) -> None:
        wait = _READING_SECONDS if "read" in self.pending else _WORKING_SECONDS
        if self.queue.worker_on(self.id) and time.monotonic() - self._looked > wait and not self.background.busy:
            self._touched(self.id)

    def _ended(self, job: Job) -> None:
        if isinstance(job, UseTurns):
            self._histories[job.recording_id].forget_speakers()
            self._touched(job.recording_id)

    def _load(self, number: int) -> None:
        project, self._looked = self.project, time.monotonic()
        self.recording, self.review = project.recordings.get(number), project.review(number)
        self.pending, self.held = pending(project, number), held_for(project, number)
        self.intake = self.intake or project.intake(number)
        self.length = self.intake.length if self.intake else project.audio(number).length
        if "speakers" in self.pending:
            self.history.forget_speakers()
        review, beep = self.review, self.recording.settings.beep
        regions = review.regions if self.silencing else ()
        read, converted = "read" not in self.pending, "convert" not in self.pending

        def original() -> Sound:
            return Sound.of(project.audio(number, partial=True), read)

        def copy() -> Sound:
            return Sound.of(project.audio(number, "converted", partial=True), converted, regions, beep)

        def script() -> Script:
            return Script(transcript.words, review) if (transcript := project.transcript(number)) else Script()

        if self._is_stale("original", read or self._looked):
            self.background.run("original", original, partial(self._take_sound, "original"))
        silenced = [region.span for region in regions if region.state != "dismissed"]
        if read and self._is_stale("converted", (converted or self._looked, silenced, beep)):
            self.background.run("converted", copy, partial(self._take_sound, "converted"))
        if self._is_stale("script", ("transcribe" in self.pending, review.turns)):
            self.background.run("script", script, self._take_script)

    def _is_stale(self, part: str, inputs: object) -> bool:
        stale, self._made_from[part] = self._made_from.get(part) != inputs, inputs
        return stale

    def _take_sound(self, track: TrackName, sound: Sound) -> None:
        self.sounds[track] = sound
        self.sound_changed.emit()

    def _take_script(self, script: Script) -> None:
        self.script = script
        self.script_changed.emit()
