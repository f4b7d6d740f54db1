"""The worker's side: take a job, report on it, and send its outcome."""

import os
import signal
import threading
import time
from multiprocessing.connection import Connection
from pathlib import Path
from queue import SimpleQueue

from sottovoce.errors import Cancelled, explain
from sottovoce_desktop.worker.job import Engine, Job
from sottovoce_desktop.worker.messages import Cancel, Failed, Finished, Outcome, Report, Stopped

_REPORT_SECONDS = 0.15


def serve(inbox: Connection, outbox: Connection, folder: Path, passphrase: str | None, device: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C in a terminal is the window's to handle
    jobs: SimpleQueue[tuple[Job, threading.Event]] = SimpleQueue()
    threading.Thread(target=_listen, args=(inbox, jobs), daemon=True).start()
    engine = Engine(folder, passphrase, device)
    import sottovoce.pipeline.intake  # noqa: F401  # ready before the first file is dropped

    while True:
        outbox.send(_run(*jobs.get(), engine, outbox))


def _listen(inbox: Connection, jobs: SimpleQueue[tuple[Job, threading.Event]]) -> None:
    cancelled = threading.Event()
    while True:
        try:
            message = inbox.recv()
        except (EOFError, OSError):
            os._exit(0)  # the window has gone, and every finished step is already saved
        if isinstance(message, Cancel):
            cancelled.set()
        else:
            jobs.put((message, cancelled := threading.Event()))


def _run(job: Job, cancelled: threading.Event, engine: Engine, outbox: Connection) -> Outcome:
    last, sending = ("", 0.0), threading.Lock()

    def progress(stage: str, done: float) -> None:
        nonlocal last
        if cancelled.is_set():
            raise Cancelled
        with sending:
            if stage != last[0] or time.monotonic() - last[1] > _REPORT_SECONDS:
                last = stage, time.monotonic()
                outbox.send(Report(stage, float(done), engine.device_in_use))

    try:
        return Finished(job.run(engine, progress))
    except Cancelled:
        return Stopped()
    except Exception as error:
        return Failed(explain(error))
