"""Sends a tape to the sound device, and says from the count of samples where it is."""

import threading
from collections import deque
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from sottovoce.audio.timeline import FRAME, RATE
from sottovoce.errors import SottovoceError, explain
from sottovoce_desktop.sound.tape import Tape
from sottovoce_desktop.text import tr


class Player(QObject):
    moved = Signal(int)
    stopped = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.tape: Tape | None = None
        self._thread: threading.Thread | None = None
        self._heard = 0
        self._problem = ""
        self._timer = QTimer(self, interval=25)
        self._timer.timeout.connect(self._tick)

    def play(self, tape: Tape) -> None:
        self.tape, self._heard = tape, tape.position
        self._thread = threading.Thread(target=self._run, args=(tape, self._thread), name="player")
        self._thread.start()
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        if self.tape:
            self.tape = None
            self.stopped.emit()

    def close(self) -> None:
        self.stop()
        if self._thread:
            self._thread.join()

    def _tick(self) -> None:
        ended = not (self._thread and self._thread.is_alive())
        self.moved.emit(self._heard)
        if ended:
            self.stop()
            if self._problem:
                self.failed.emit(self._problem)

    def _run(self, tape: Tape, earlier: threading.Thread | None) -> None:
        if earlier:
            earlier.join()
        self._problem = ""
        try:
            import sounddevice
        except OSError:
            self._problem = tr(
                "Playing needs the system library PortAudio. On Debian or Ubuntu, run 'sudo apt install libportaudio2'."
            )
            return
        try:
            with sounddevice.OutputStream(RATE, channels=1, dtype="float32", latency=0.1) as stream:
                self._feed(tape, stream)
        except sounddevice.PortAudioError:
            self._problem = tr("No sound device can be used. Connect headphones or speakers, and play again.")
            # PortAudio lists the devices only when it starts, and has no public way to look again.
            sounddevice._terminate()
            sounddevice._initialize()
        except SottovoceError as error:
            self._problem = explain(error)

    def _feed(self, tape: Tape, stream: Any) -> None:
        buffered = deque([tape.position], maxlen=1 + round(stream.latency * RATE / FRAME))
        while self.tape is tape and (samples := tape.step()) is not None:
            stream.write(samples)
            buffered.append(tape.position)
            if self.tape is tape:
                self._heard = buffered[0]
        if self.tape is tape:
            self._heard = tape.position
        else:
            stream.abort()
