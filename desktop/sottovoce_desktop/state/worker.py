"""The window's side of one worker process. A crash or a cancel costs only the process."""

import multiprocessing
import time
from contextlib import suppress
from multiprocessing.process import BaseProcess
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from sottovoce_desktop.preferences import recall
from sottovoce_desktop.text import tr
from sottovoce_desktop.worker.job import Job
from sottovoce_desktop.worker.messages import Cancel, Failed, Outcome, Report, Stopped
from sottovoce_desktop.worker.serve import serve

_GRACE_SECONDS = 0.5  # how long a cancelled job may take to stop by itself
_STEADY_SECONDS = 4  # of progress, before the time left is guessed


class Worker(QObject):
    reported = Signal()
    ended = Signal(object, object)
    """The job and its `Outcome`."""

    def __init__(self, folder: Path, passphrase: str | None, parent: QObject) -> None:
        super().__init__(parent)
        self._project = folder, passphrase
        self.process: BaseProcess | None = None
        self.job: Job | None = None
        self.report = Report("", 0, None)
        self._device, self._first = "", (0.0, 0.0)
        self._deadline: float | None = None
        self._timer = QTimer(self, interval=25)
        self._timer.timeout.connect(self._poll)

    def wake(self) -> None:
        """Starts the process, unless it is alive and on the chosen device."""
        if self.process and self.process.is_alive() and self._device == recall("device", "auto"):
            return
        self.close()
        context, self._device = multiprocessing.get_context("spawn"), recall("device", "auto")
        (inbox, self._to), (self._from, outbox) = context.Pipe(duplex=False), context.Pipe(duplex=False)
        self.process = context.Process(target=serve, args=(inbox, outbox, *self._project, self._device), daemon=True)
        self.process.start()
        inbox.close()
        outbox.close()

    def start(self, job: Job) -> None:
        self.wake()
        self.job, self.report, self._deadline = job, Report("", 0, None), None
        self._send(job)
        self._timer.start()

    def cancel(self) -> None:
        if self.job and self._deadline is None:
            self._deadline = time.monotonic() + _GRACE_SECONDS
            self._send(Cancel())

    def close(self) -> None:
        """Ends the process at once. The project is made to survive that."""
        self._timer.stop()
        if self.process:
            self.process.kill()
            self.process.join(0 if self.job is None else 0.3)  # a busy one may hold files that are tidied next
            self._to.close()
            self._from.close()
        if self.job:
            self.job.tidy()
        self.process = self.job = None

    @property
    def seconds_left(self) -> float | None:
        elapsed, gained = time.monotonic() - self._first[0], self.report.done - self._first[1]
        return elapsed * (1 - self.report.done) / gained if elapsed > _STEADY_SECONDS and gained > 0.02 else None

    def _send(self, message: Job | Cancel) -> None:
        with suppress(OSError):  # a dead process is noticed at the next poll
            self._to.send(message)

    def _poll(self) -> None:
        job, before = self.job, self.report
        outcome: Outcome | None = None
        try:
            while outcome is None and self._from.poll():
                message = self._from.recv()
                if not isinstance(message, Report):
                    outcome = message
                    continue
                loaded = message.device != self.report.device  # loading the models says nothing of the pace
                if not self.report.stage or loaded or message.done < self.report.done:
                    self._first = time.monotonic(), message.done
                self.report = message
        except (EOFError, OSError):
            self.close()
            outcome = Failed(tr("The work stopped unexpectedly, perhaps for lack of memory. Your edits are saved."))
        if outcome is None and self._deadline and time.monotonic() > self._deadline:
            self.close()
            outcome = Stopped()
        if self.report is not before:
            self.reported.emit()
        if outcome:
            self._timer.stop()
            self.job = None
            self.ended.emit(job, outcome)
