"""Jobs waiting for a worker. Long ones go one at a time, and short ones pass them on a second worker."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from sottovoce.models import missing_models
from sottovoce_desktop.state.worker import Worker
from sottovoce_desktop.worker.job import Job
from sottovoce_desktop.worker.jobs import InstallModels, Preview
from sottovoce_desktop.worker.messages import Failed, Finished, Outcome


class Queue(QObject):
    changed = Signal()
    """A job was added, moved on or ended."""
    ended = Signal(object)
    """A job, however it ended. `finished` or `failed` follows."""
    finished = Signal(object, object)
    failed = Signal(object, str)

    def __init__(self, folder: Path, passphrase: str | None, parent: QObject) -> None:
        super().__init__(parent)
        self.waiting: list[Job] = []
        self.device: str | None = None
        self._closed = False
        self.models_missing = bool(missing_models())
        # A voice is previewed by a worker of its own, so that it never waits behind a conversion.
        self.main, self._side, self.listener = self.workers = [Worker(folder, passphrase, self) for _ in range(3)]
        for worker in self.workers:
            worker.reported.connect(partial(self._reported, worker))
            worker.ended.connect(self._ended)

    def prepare(self) -> None:
        """Starts a worker before it is needed."""
        if not (self._closed or self.main.process):
            self.main.wake()

    def submit(self, *jobs: Job) -> None:
        known = set(self.waiting)
        for job in jobs:
            if isinstance(job, Preview):  # only the newest is wanted
                self.waiting = [other for other in self.waiting if not isinstance(other, Preview)]
            if isinstance(job, Preview) or job not in known:
                self.waiting.append(job)
        self._advance()

    @property
    def running(self) -> list[Worker]:
        return [worker for worker in (self.main, self._side) if worker.job]

    def worker_on(self, recording_id: int) -> Worker | None:
        return next((w for w in self.running if w.job and w.job.recording == recording_id), None)

    def waits(self, recording_id: int) -> bool:
        return any(job.recording == recording_id for job in self.waiting)

    @property
    def jobs(self) -> list[Job]:
        return [*(worker.job for worker in self.workers if worker.job), *self.waiting]

    def has(self, kind: type[Job]) -> bool:
        return any(isinstance(job, kind) for job in self.jobs)

    def cancel(self, recording_id: int | None = None) -> None:
        """Everything, or the jobs of one recording."""
        dropped = [job for job in self.waiting if recording_id in (None, job.recording)]
        self.waiting = [job for job in self.waiting if recording_id not in (None, job.recording)]
        for worker in self.running:
            if worker.job and recording_id in (None, worker.job.recording):
                worker.cancel()
        for job in dropped:
            self.ended.emit(job)
        self.changed.emit()

    def close(self) -> None:
        self.waiting, self._closed = [], True
        processes = [worker.process for worker in self.workers if worker.process]
        for worker in self.workers:
            worker.close()
        for process in processes:
            process.join()

    def _advance(self) -> None:
        for job in list(self.waiting):
            if worker := self._free_for(job):
                self.waiting.remove(job)
                worker.start(job)
        self.changed.emit()

    def _free_for(self, job: Job) -> Worker | None:
        able = [self.listener] if isinstance(job, Preview) else [self.main] if job.long else [self.main, self._side]
        free = next((worker for worker in able if not worker.job), None)
        if not free or self._closed or (job.needs_models and self.models_missing):
            return None
        return None if job.recording and self.worker_on(job.recording) else free

    def _reported(self, worker: Worker) -> None:
        self.device = worker.report.device or self.device
        self.changed.emit()

    def _ended(self, job: Job, outcome: Outcome) -> None:
        if isinstance(job, InstallModels):
            self.models_missing = bool(missing_models())
        try:
            self.ended.emit(job)
            if isinstance(outcome, Finished):
                self.finished.emit(job, outcome.result)
            elif isinstance(outcome, Failed):
                self.failed.emit(job, outcome.reason)
        finally:
            self._advance()
