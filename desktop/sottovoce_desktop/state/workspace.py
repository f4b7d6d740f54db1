"""An open project with its queue, and how far each of its recordings has come."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from sottovoce.errors import SottovoceError
from sottovoce.pipeline.state import held_for, pending
from sottovoce.project.store import Project
from sottovoce_desktop.state.estimates import Estimates
from sottovoce_desktop.state.queue import Queue
from sottovoce_desktop.text import tr
from sottovoce_desktop.worker.job import Job
from sottovoce_desktop.worker.jobs import EDITED, Admitted, Erase, Process, Read

LONG_STEPS = frozenset({"speakers", "transcribe"})
FINDING_STEPS = frozenset({"speakers", "transcribe", "identify"})
"""Until these are done there is nothing to review. The others only bring the copy up to date."""


@dataclass(frozen=True)
class Standing:
    text: str
    tone: str
    unfinished: bool = False


class Workspace(QObject):
    listed = Signal()
    """People, recordings or questionnaire totals were added, changed or removed."""
    done = Signal(str)
    """Something that the user asked for is done, in a sentence."""
    touched = Signal(int)
    """Something about this recording changed."""

    def __init__(self, folder: Path, passphrase: str | None = None) -> None:
        super().__init__()
        self.project, self.encrypted = Project(folder, passphrase), bool(passphrase)
        self.queue = Queue(self.project.folder, passphrase, self)
        self.estimates = Estimates(self.project, self)
        self._standings: dict[int, Standing] = {}
        self.erasing: set[tuple[str, int]] = set()
        """The people and recordings that a worker is erasing, and that the window no longer shows."""
        self.queue.ended.connect(self._ended)
        self.queue.finished.connect(self._finished)
        self.queue.failed.connect(self._failed)

    def close(self) -> None:
        self.queue.close()
        self.project.close()

    def touch(self, recording_id: int) -> None:
        self._standings.pop(recording_id, None)
        self.touched.emit(recording_id)

    def process(self, *recording_ids: int) -> None:
        """Queues whatever these recordings still need."""
        needs = {number: steps for number in recording_ids if (steps := pending(self.project, number))}
        self.queue.submit(*(Process(number, bool(LONG_STEPS & set(steps))) for number, steps in needs.items()))
        for number in needs:
            self.touch(number)

    def resume(self) -> None:
        self.process(*(r.id for r in self.project.recordings.all() if self.standing(r.id).unfinished))

    def retry(self, job: Job) -> None:
        if isinstance(job, Process | Read):
            self.process(job.recording_id)
        else:
            self.queue.submit(job)

    def erase(self, job: Erase) -> None:
        self.erasing |= job.entries
        self.listed.emit()
        self.queue.submit(job)

    def standing(self, recording_id: int) -> Standing:
        if worker := self.queue.worker_on(recording_id):
            return Standing(f"{worker.report.done:.0%}", "accent")
        if self.queue.waits(recording_id):
            return Standing(tr("Queued"), "muted")
        if recording_id not in self._standings:
            self._standings[recording_id] = self._stored_standing(recording_id)
        return self._standings[recording_id]

    def _stored_standing(self, number: int) -> Standing:
        project = self.project
        if project.recordings.get(number).error:
            return Standing(tr("Failed"), "bad", unfinished=True)
        if FINDING_STEPS.intersection(pending(project, number)):
            return Standing(tr("Paused"), "muted", unfinished=True)
        if project.recordings.exports(number) and not project.load(number, EDITED, bool):
            return Standing(tr("Exported"), "good")
        if project.review(number).reviewed:
            return Standing(tr("Reviewed"), "accent")
        return Standing(tr("Held") if held_for(project, number) else tr("To review"), "original")

    def _ended(self, job: Job) -> None:
        if isinstance(job, Erase):
            self.erasing -= job.entries
        if job.changes_list:
            self._standings.clear()
            self.listed.emit()
        elif job.recording:
            self.touch(job.recording)

    def _finished(self, job: Job, result: Any) -> None:
        if isinstance(result, Admitted):
            self.queue.submit(*(Process(number, from_scratch=True) for number in result.recording_ids))
        elif job.recording and job.leaves_steps:  # or the user edited while it ran
            self.process(job.recording)

    def _failed(self, job: Job, reason: str) -> None:
        if isinstance(job, Process | Read):
            with suppress(SottovoceError):  # the project's own disk may be the reason, which the window still gives
                self.project.recordings.set_error(job.recording_id, reason)
            self.touch(job.recording_id)
