"""Where the user is in the open recording, what they have selected, and which of the two tracks they hear."""

from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from sottovoce.audio.source import Clip
from sottovoce.audio.timeline import RATE, Span
from sottovoce.project.stored_audio import TrackName
from sottovoce_desktop.sound.player import Player
from sottovoce_desktop.sound.tape import Tape
from sottovoce_desktop.state.edits import Finding, findings
from sottovoce_desktop.state.session import Session
from sottovoce_desktop.worker.job import Job
from sottovoce_desktop.worker.jobs import Preview, WarmUp

_PREVIEW = 5 * RATE
SETTLE_MS = 1000  # the preview models load only after the recording is on the screen


class Listening(QObject):
    moved = Signal()
    changed = Signal()
    """Anything but the position."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session, self.player, self.audition = session, Player(self), Player(self)
        self.looping, self.speed = False, 1.0
        self._reset()
        self.player.moved.connect(self._move)
        for player in (self.player, self.audition):
            player.stopped.connect(self.changed)
        session.opened.connect(self._reset)
        session.sound_changed.connect(self._retune)
        session.changed.connect(self._follow_edit)
        self._settled = QTimer(self, singleShot=True, interval=SETTLE_MS)
        self._settled.timeout.connect(self._warm_up)
        session.changed.connect(self._settled.start)
        session.queue.finished.connect(self._previewed)
        session.queue.failed.connect(self._previewed)

    def _reset(self) -> None:
        self.position = 0
        self.selection: Span | None = None
        self.finding: Finding | None = None
        self.awaited: Preview | None = None
        self._auditioned: Preview | None = None
        self._wanted: TrackName | None = None if "convert" in self._session.pending else "converted"
        self.stop()
        self.moved.emit()

    def close(self) -> None:
        self._settled.stop()
        self.player.close()
        self.audition.close()

    @property
    def track(self) -> TrackName:
        """It changes by itself only once, to the finished copy, and only if nothing has been played."""
        return self._wanted or "original"

    @property
    def playing(self) -> bool:
        return self.player.tape is not None

    @property
    def previewing(self) -> Preview | None:
        return self.awaited or (self._auditioned if self.audition.tape else None)

    def hear(self, track: TrackName) -> None:
        self._wanted = track
        self._retune()

    def switch(self) -> None:
        self.hear("original" if self.track == "converted" else "converted")

    def set_looping(self, looping: bool) -> None:
        self.looping = looping
        self._retune()

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self._retune()

    def select(self, span: Span | None, finding: Finding | None = None) -> None:
        span = span and span.within(Span(0, self._session.length))
        self.selection, self.finding = span if span and span.length else None, finding
        self._retune()

    def seek(self, position: int) -> None:
        self._move(position)
        if self.playing:
            self.play()

    def toggle(self) -> None:
        """Plays the selection from inside it, and otherwise to the end."""
        if self.playing or self.previewing:
            self.stop()
            return
        chosen = None if self.finding else self.selection
        if chosen and chosen.start <= self.position <= chosen.end + RATE // 20:
            self.play(Span(self.position if self.position < chosen.end else chosen.start, chosen.end))
        else:
            self.play(Span(self.position if self.position < self._session.length else 0, 0))

    def play(self, span: Span | None = None) -> None:
        """From the cursor, or the span. An end of 0 is the recording's."""
        self.awaited = None
        self.audition.stop()
        self.hear(self.track)  # so that the sound does not change by itself when the copy arrives
        tape = Tape(self._session.sounds[self.track].audio, max(0, span.start) if span else self.position)
        tape.until = span.end if span else None
        self._tune(tape)
        self.player.play(tape)
        self.changed.emit()

    def stop(self) -> None:
        self.awaited = None
        self.player.stop()
        self.audition.stop()
        self.changed.emit()

    def preview(self, speaker: int, voice: int) -> None:
        """Some of the speaker's own words in a voice: the turn at the cursor if it is theirs, or else a long one."""
        spans = self._session.review.spans_of(speaker) or [Span(0, self._session.length)]
        here = [s for s in spans if s.start <= self.position < s.end and s.length > _PREVIEW // 2]
        span = here[0] if here else max(spans, key=lambda s: min(s.length, _PREVIEW))
        self.stop()
        self.awaited = Preview(self._session.id, Span(span.start, min(span.end, span.start + _PREVIEW)), voice)
        self._session.queue.submit(self.awaited)
        self.changed.emit()

    def _previewed(self, job: Job, result: Any) -> None:
        if job == self.awaited:
            self._auditioned, self.awaited = self.awaited, None
            if not isinstance(result, str):
                self.audition.play(Tape(Clip(result)))
            self.changed.emit()

    def _move(self, position: int) -> None:
        self.position = min(max(0, position), self._session.length)
        self.moved.emit()

    def _warm_up(self) -> None:
        session = self._session
        if session.has_speakers and "read" not in session.pending and not session.queue.listener.process:
            session.queue.submit(WarmUp(session.id, Span(0, min(RATE, session.length)), 1))

    def _follow_edit(self) -> None:
        if self.finding and self.finding not in (now := findings(self._session.review)):
            same = next((other for other in now if other.span == self.finding.span), None)
            self.select(same.span if same else None, same)

    def _tune(self, tape: Tape) -> None:
        sound = self._session.sounds[self.track]
        tape.source, tape.speed = (sound.audio, sound.gain), self.speed
        tape.loop = (self.selection or Span(0, self._session.length)) if self.looping else None

    def _retune(self) -> None:
        if not self._wanted and self._session.sounds["converted"].complete:
            self._wanted = "converted"
        if self.player.tape:
            self._tune(self.player.tape)
        self.changed.emit()
