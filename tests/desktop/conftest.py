import multiprocessing
import shutil
import threading
import time

import numpy as np
import pytest
import soundfile
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from sottovoce.audio.timeline import RATE, Span
from sottovoce.locations import default_project
from sottovoce.pipeline.intake import admit
from sottovoce.project.store import Project
from sottovoce.project.values import Settings
from sottovoce_desktop import application
from sottovoce_desktop.state import listening

PATIENT = "<b>Helen</b> & Marlowe"
WORKER_MS = 600_000


@pytest.fixture(scope="session")
def processed(tmp_path_factory, consultation):
    """A project with the sample's first four turns, through the whole job."""
    from sottovoce.pipeline.steps import Pipeline

    folder = tmp_path_factory.mktemp("processed")
    soundfile.write(folder / "visit.wav", consultation.read(Span.from_seconds(0, 24.6)), RATE)
    with Project(folder / "project") as project:
        recording = admit(project, folder / "visit.wav", PATIENT)
        project.recordings.set_settings(recording.id, Settings(speakers=2, language="en", names=("Helen", "Okafor")))
        Pipeline(project).run(recording.id)
    return folder


@pytest.fixture(scope="session")
def prepared(qapp):
    application.prepare(qapp)


class User:
    """Works the window as a person does."""

    def __init__(self, qtbot, monkeypatch):
        self.bot, self._monkeypatch, self.desktop = qtbot, monkeypatch, application.Desktop()

    @property
    def window(self):
        return self.desktop.window

    @property
    def dialog(self):
        return QApplication.activeModalWidget()

    def start(self):
        self.desktop.start()
        self.settle()
        return self.window

    def settle(self):
        self.bot.wait(1)
        self.until(lambda: not self.window.session.background.busy)

    def until(self, condition):
        self.bot.waitUntil(lambda: bool(condition()), timeout=WORKER_MS)

    def finish(self):
        self.until(lambda: not self.window.queue.jobs)
        self.settle()

    def click(self, widget):
        assert widget.isVisible() and widget.isEnabled()
        self.bot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=widget.rect().center())

    def press(self, *keys):
        self.window.activateWindow()
        self.until(self.window.isActiveWindow)
        for key in keys:
            QTest.keySequence(self.window.windowHandle(), QKeySequence(key))

    def will_choose(self, path):
        for name in ("getOpenFileName", "getSaveFileName"):
            self._monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path), ""))
        self._monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(path))

    def quit(self):
        if self.window:
            self.window.leave()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.desktop = application.Desktop()


@pytest.fixture
def user(prepared, qtbot, monkeypatch, home):
    """Fails a test after which a thread, a process or a window is left."""
    monkeypatch.setattr(listening, "SETTLE_MS", WORKER_MS)
    threads, processes = set(threading.enumerate()), set(multiprocessing.active_children())
    yield (person := User(qtbot, monkeypatch))
    while person.dialog:
        person.dialog.reject()
    person.quit()
    assert set(threading.enumerate()) <= threads
    assert set(multiprocessing.active_children()) <= processes
    assert not [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]


@pytest.fixture
def window(user, processed):
    """Open on the processed recording."""
    shutil.copytree(processed / "project", default_project())
    window = user.start()
    window.showNormal()
    window.resize(1366, 700)
    user.settle()
    return window


@pytest.fixture
def loudspeaker(monkeypatch):
    """Stands in for the sound device: it keeps what it is sent, and takes it at about four times real time."""
    import sounddevice

    heard = []

    class Stream:
        latency = 0.04

        def __init__(self, *_, **__):
            pass

        def __enter__(self):
            return self

        def __exit__(self, *_):
            pass

        def write(self, samples):
            heard.append(np.array(samples))
            time.sleep(0.005)

        def abort(self):
            pass

    monkeypatch.setattr(sounddevice, "OutputStream", Stream)
    return heard
