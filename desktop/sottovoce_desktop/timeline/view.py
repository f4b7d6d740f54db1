"""The timeline widget: a kept picture of the lanes, with the cursor and the selection over it."""

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from sottovoce.audio.timeline import RATE, Span
from sottovoce.errors import SottovoceError
from sottovoce.redaction.regions import Region
from sottovoce.speakers.turns import Mark
from sottovoce_desktop.look.theme import colour, sized, theme
from sottovoce_desktop.state.corrections import Corrections
from sottovoce_desktop.state.listening import Listening
from sottovoce_desktop.state.session import Session
from sottovoce_desktop.text import KINDS, MARKS, plain_tip, tr
from sottovoce_desktop.timeline.drawing import TRACK_NAMES, Annotations, Drawing
from sottovoce_desktop.timeline.gestures import Grip, grip_at
from sottovoce_desktop.timeline.lanes import Lanes
from sottovoce_desktop.timeline.tiles import TONES, Tiles
from sottovoce_desktop.timeline.viewport import Viewport

_SHAPES = {
    "start": Qt.CursorShape.SizeHorCursor,
    "end": Qt.CursorShape.SizeHorCursor,
    "region": Qt.CursorShape.OpenHandCursor,
    "sound": Qt.CursorShape.IBeamCursor,
}


class Timeline(QWidget):
    def __init__(self, session: Session, listening: Listening, corrections: Corrections) -> None:
        super().__init__()
        self._session, self._listening, self._corrections = session, listening, corrections
        self.view, self.tiles = Viewport(self), Tiles(self)
        self._notes = Annotations(session.review, False)
        self._still: QPixmap | None = None
        self._held: tuple[Grip, QPointF] | None = None
        self._dragged: Span | None = None
        self._shown: tuple[str, object] = listening.track, None
        self._cursor_at, self._unfinished = 0, {"original": "", "converted": ""}
        self.setAccessibleName(tr("Timeline"))
        self.setAccessibleDescription(tr("The arrow keys move the cursor, and select with Shift."))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        for signal in (self.view.changed, self.tiles.arrived, session.sound_changed, theme().changed):
            signal.connect(self._redraw)
        theme().changed.connect(self.tiles.clear)
        session.opened.connect(self._opened)
        session.changed.connect(self._edited)
        session.queue.changed.connect(self._follow_work)
        listening.changed.connect(self._selected)
        listening.moved.connect(self._moved)

    def minimumSizeHint(self) -> QSize:
        return QSize(
            30 * self.fontMetrics().height(), (self.fontMetrics().height() + 2) * (10 + len(self._notes.turns))
        )

    @property
    def lanes(self) -> Lanes:
        gutter = QFontMetrics(sized(self.font(), 0.95, strong=True)).horizontalAdvance(TRACK_NAMES["converted"]) + 24
        counts = len(self._notes.turns), bool(self._notes.review.marks)
        return Lanes.arrange(self.view, QRectF(self.rect()), gutter, self.fontMetrics().height(), *counts)

    def _opened(self) -> None:
        self.tiles.clear()
        self.view.set_total(self._session.length)
        self.view.fit()

    def _edited(self) -> None:
        self._notes = Annotations(self._session.review, self._session.silencing)
        self.view.set_total(self._session.length)
        self.updateGeometry()
        self._follow_work()
        self._redraw()

    def _follow_work(self) -> None:
        pending, worker = self._session.pending, self._session.queue.worker_on(self._session.id)
        doing = f"{tr(worker.report.stage)} · {worker.report.done:.0%}" if worker and worker.report.stage else ""
        reading = "read" in pending
        unfinished = {
            "original": tr("Not read yet") if reading and not self._session.length else "",
            "converted": (doing or tr("The copy is not finished")) if reading or "convert" in pending else "",
        }
        if unfinished != self._unfinished:
            self._unfinished = unfinished
            self._redraw()

    def _selected(self) -> None:
        (track, span), finding = self._shown, self._listening.finding
        self._shown = self._listening.track, finding and finding.span
        if finding and finding.span != span and not self._held and not self._listening.looping:
            self.view.centre(finding.span, 12 * RATE)
        if track != self._listening.track:
            self._still = None
        self.update()

    def _moved(self) -> None:
        before, self._cursor_at = self._cursor_at, self._listening.position
        # While it plays, a user who has moved the view away from the cursor is left to look there.
        if not self._held and (not self._listening.playing or self.view.start <= before <= self.view.end):
            self.view.follow(self._cursor_at)
        lanes = self.lanes
        for at in (before, self._cursor_at):
            for x in (lanes.x(min(max(at, self.view.start), self.view.end)), lanes.overview_x(at)):
                self.update(QRect(round(x) - 7, 0, 14, self.height()))

    def _redraw(self) -> None:
        self._still = None
        self.update()

    def _draw_still(self, lanes: Lanes) -> QPixmap:
        still, session = QPixmap(self.size() * self.devicePixelRatioF()), self._session
        still.setDevicePixelRatio(self.devicePixelRatioF())
        still.fill(colour("surface"))
        with QPainter(still) as painter:
            drawing = Drawing(painter, lanes, self._notes, self.font())
            drawing.annotations()
            try:
                if session.length:
                    drawing.ruler()
                    drawing.overview(session.sounds["original"])
                for track, sound in session.sounds.items():
                    drawing.track(track, sound, self.tiles, track == self._listening.track, self._unfinished[track])
            except SottovoceError as error:
                painter.drawText(lanes.body, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, str(error))
        return still

    def paintEvent(self, event: QPaintEvent) -> None:
        lanes, listening = self.lanes, self._listening
        if self._still is None or self._still.size() != self.size() * self.devicePixelRatioF():
            self._still = self._draw_still(lanes)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._still)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self._session.length:
                return
            ink, body = colour(TONES[listening.track]), lanes.body
            painter.fillRect(QRectF(lanes.overview_x(listening.position), 2, 1.5, lanes.overview.height()), ink)
            span = self._dragged or listening.selection
            if span and span.end > self.view.start and span.start < self.view.end:
                tone, box = "silenced" if self._corrections.region else "text", lanes.box(span, body)
                painter.setClipRect(body.adjusted(-1, -1, 1, 1))
                painter.setPen(QPen(colour(tone, 0.9 if tone == "silenced" else 0.5), 1.2))
                painter.setBrush(colour(tone, 0.1))
                painter.drawRect(box)
                if self._corrections.region and box.width() > 10:
                    painter.setBrush(colour(tone))
                    for x in (box.left(), box.right()):
                        painter.drawRoundedRect(
                            QRectF(x - 2, lanes.silenced.top() - 3, 4, lanes.silenced.height() + 6), 2, 2
                        )
                painter.setClipping(False)
            if self.view.start <= listening.position <= self.view.end:
                x, top = lanes.x(listening.position), body.top() - 7
                painter.fillRect(QRectF(x - 0.75, top, 1.5, body.bottom() - top), colour("text"))
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(ink)
                painter.drawPolygon([QPointF(x - 5.5, top - 1), QPointF(x + 5.5, top - 1), QPointF(x, top + 7)])

    def _grip(self, event: QMouseEvent) -> Grip | None:
        return grip_at(event.position(), self.lanes, self._notes, self._listening.finding)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        grip, listening, chosen = self._grip(event), self._listening, self._listening.selection
        if grip is None:
            for track, lane in self.lanes.tracks.items():
                if lane.top() <= event.position().y() <= lane.bottom():
                    listening.hear(track)
            return
        inside = chosen and chosen.start <= grip.position < chosen.end and not isinstance(grip.item, Region)
        if event.button() != Qt.MouseButton.LeftButton and inside:
            return  # the menu is for the selection
        self._held = grip, event.position()
        if grip.part in ("overview", "ruler"):
            self._drag(grip, event.position())
        elif isinstance(grip.item, Region):
            listening.select(grip.item.span, grip.item)
            if grip.part == "region":
                listening.seek(grip.item.span.start)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            listening.select(Span(*sorted((listening.position, grip.position))))
        else:
            listening.select(grip.item.span if grip.item else None)
            listening.seek(grip.position)
        if event.button() != Qt.MouseButton.LeftButton:
            self._held = None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held:
            grip, origin = self._held
            if self._dragged or abs(event.position().x() - origin.x()) >= QApplication.startDragDistance() / 3:
                self._drag(grip, event.position())
            return
        over = self._grip(event)
        self.setCursor(_SHAPES.get(over.part if over else "", Qt.CursorShape.ArrowCursor))
        item, tip = over and over.item, ""
        if isinstance(item, Region):
            tip = f"{KINDS[item.kind]}  {self._session.script.quote(item.span)}"
        self.setToolTip(MARKS[item.kind] if isinstance(item, Mark) else tip and plain_tip(tip))

    def _drag(self, grip: Grip, point: QPointF) -> None:
        lanes = self.lanes
        if grip.part == "overview":
            middle = (point.x() - lanes.overview.left()) / lanes.overview.width() * self.view.total
            self.view.show(middle - self.view.length / 2, self.view.length)
        elif grip.part == "ruler":
            self._listening.seek(lanes.position(point))
        else:
            self._dragged = grip.dragged_to(lanes.position(point), self.view.total)
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        try:
            if self._held and (span := self._dragged):
                if isinstance(region := self._held[0].item, Region):
                    self._corrections.move(region, span)
                else:
                    self._listening.select(span)
                    self._listening.seek(span.start)
        finally:
            self._held = self._dragged = None
            self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        across, up = event.angleDelta().x(), event.angleDelta().y()
        if abs(across) > abs(up) or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.view.show(self.view.start - (across or up) / 1200 * self.view.length, self.view.length)
        else:
            self.view.zoom(1.3 ** (up / 120), self.lanes.position(event.position()))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.view.zoom(max(0.1, 1 + event.value()), self.lanes.position(event.position()))
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        listening, key, page = self._listening, Qt.Key, self.view.length
        moves = {key.Key_Left: -page / 100, key.Key_Right: page / 100, key.Key_PageUp: -page, key.Key_PageDown: page}
        moves |= {key.Key_Home: -self.view.total, key.Key_End: self.view.total}
        if (move := moves.get(key(event.key()))) is None:
            super().keyPressEvent(event)
            return
        here, chosen = listening.position, listening.selection
        listening.seek(here + round(move))
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            ends = (chosen.start, chosen.end) if chosen else ()
            anchor = sum(ends) - here if here in ends else here
            listening.select(Span(*sorted((anchor, listening.position))))
