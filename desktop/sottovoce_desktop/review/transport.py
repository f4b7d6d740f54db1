"""The controls above the timeline."""

from functools import partial

from PySide6.QtGui import QFont, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from sottovoce.audio.timeline import clock
from sottovoce_desktop.look.icons import set_icon
from sottovoce_desktop.look.parts import button, choice, frame, label, restyle, row, tool
from sottovoce_desktop.review.commands import SPEEDS, Commands
from sottovoce_desktop.state.listening import Listening
from sottovoce_desktop.state.session import Session
from sottovoce_desktop.text import tr
from sottovoce_desktop.timeline.drawing import TRACK_NAMES


class Transport(QWidget):
    def __init__(self, session: Session, listening: Listening, commands: Commands) -> None:
        super().__init__()
        self._session, self._listening, self._commands = session, listening, commands
        self.play = tool("play", commands.play)
        self.play.setProperty("role", "play")
        self.play.setFixedSize(34, 34)
        self.now, self._total = label(role="heading"), label(role="muted")
        even = self.now.font()
        even.setFeature(QFont.Tag("tnum"), 1)
        self.now.setFont(even)
        self.tracks = {
            track: button(name, partial(listening.hear, track), "segment") for track, name in TRACK_NAMES.items()
        }
        for track, each in self.tracks.items():
            each.setCheckable(True)
            each.setProperty("track", track)
            each.setToolTip(tr("Switch at the same moment with T"))
        self._speed = choice(tr("Speed"), {speed: f"{speed:g}×" for speed in SPEEDS}, 1.0)
        self._speed.activated.connect(lambda index: listening.set_speed(SPEEDS[index]))
        switch = frame(row(*self.tracks.values(), gap=2, margins=2), "segments")
        zooming = row(
            tool("zoom-out", commands.zoom_out), tool("zoom-in", commands.zoom_in), tool("fit", commands.fit), gap=0
        )
        self._zooming = frame(zooming)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        time = row(self.now, self._total, gap=4)
        self.setLayout(
            row(self.play, time, None, switch, None, tool("loop", commands.loop), self._speed, self._zooming, gap=6)
        )
        listening.moved.connect(self._show_time)
        for signal in (listening.changed, session.changed):
            signal.connect(self._refresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._zooming.setVisible(self.width() > 37 * self.fontMetrics().height())  # the menu and the wheel still zoom

    def _show_time(self) -> None:
        self.now.setText(clock(self._listening.position))

    def _refresh(self) -> None:
        listening = self._listening
        set_icon(self.play, "pause" if listening.playing else "play", "on_accent")
        restyle(self.play, "track", listening.track)
        for track, each in self.tracks.items():
            each.setChecked(track == listening.track)
            each.setEnabled(track == listening.track or self._commands.switch.isEnabled())
        self._speed.setCurrentIndex(SPEEDS.index(listening.speed))
        self._total.setText(f"/ {clock(self._session.length)}")
        self._show_time()
