"""Painting everything on the timeline that stands still while the cursor moves."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter, QPen

from sottovoce.audio.timeline import RATE, Span, clock
from sottovoce.project.stored_audio import TrackName
from sottovoce.project.values import Review
from sottovoce.redaction.regions import Region
from sottovoce_desktop.look.icons import picture
from sottovoce_desktop.look.theme import colour, colours, sized
from sottovoce_desktop.state.edits import speaker_name
from sottovoce_desktop.state.sound import Sound
from sottovoce_desktop.text import KINDS, tr
from sottovoce_desktop.timeline import spectra
from sottovoce_desktop.timeline.lanes import Lanes
from sottovoce_desktop.timeline.tiles import TONES, Tiles, hop_for

TRACK_NAMES: dict[TrackName, str] = {"original": tr("Original"), "converted": tr("Pseudonymized")}

_FLAGS = {
    "overlap": tr("Overlap"),
    "non-speech": tr("Not words"),
    "untranscribed": tr("No transcript"),
    "damaged": tr("Damaged"),
}
_TICKS = (0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14400, 28800)
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_MOST_SHAPES = 80  # beyond this, a lane is drawn by the pixel


def edges(spans: Sequence[Span]) -> np.ndarray:
    """(2, n) starts and ends."""
    return np.array([[span.start for span in spans], [span.end for span in spans]], np.int64)


class Annotations:
    """A review's spans as arrays, so that a redraw costs the same however many there are."""

    def __init__(self, review: Review, silencing: bool) -> None:
        self.review, self.regions = review, review.regions if silencing else ()
        self.turns = [edges(review.spans_of(speaker)) for speaker in range(len(review.speakers))]
        self.marks = edges([mark.span for mark in review.marks])
        self.region_edges = edges([region.span for region in self.regions])
        self.silenced = self.region_edges[:, [region.state != "dismissed" for region in self.regions]]


def _within(spans: np.ndarray, start: float, end: float) -> np.ndarray:
    return np.flatnonzero((spans[1] > start) & (spans[0] < end))


def _stencil(painter: QPainter, box: QRectF, mask: np.ndarray, ink: QColor) -> None:
    pixels = np.ascontiguousarray(mask).view(np.uint8)
    image = QImage(pixels.data, mask.shape[1], mask.shape[0], mask.shape[1], QImage.Format.Format_Indexed8)
    image.setColorTable([0, ink.rgba()])
    painter.drawImage(box, image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied))


class Drawing:
    def __init__(self, painter: QPainter, lanes: Lanes, notes: Annotations, font: QFont) -> None:
        self._painter, self._lanes, self._notes, self._view, self._font = painter, lanes, notes, lanes.view, font
        self._density = painter.device().devicePixelRatioF()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def overview(self, sound: Sound) -> None:
        lanes, box, total = self._lanes, self._lanes.overview, max(1, self._view.total)
        self._text(self._gutter(box), tr("Overview"), colour("muted"))
        self._shape(box, colour("sunken"))
        self._wave(box.adjusted(0, 2, 0, -2), sound, 0, total, colour("muted", 0.5))
        self._pixels(box.adjusted(0, box.height() - 3, 0, 0), self._notes.silenced, 0, total, colour("silenced"))
        left, right = lanes.overview_x(self._view.start), lanes.overview_x(min(total, self._view.end))
        shown = QRectF(left, box.top(), max(4, right - left), box.height())
        self._shape(shown, colour("text", 0.06), QPen(colour("muted"), 1))

    def ruler(self) -> None:
        box, view = self._lanes.ruler, self._view
        step = next((s for s in _TICKS if s * RATE / self._lanes.samples_per_pixel > 76), _TICKS[-1]) * RATE
        for tick in range(int(-(-view.start // step)), int(view.end // step) + 1):
            at = round(tick * step)
            text, x = clock(at) + (f".{at % RATE * 100 // RATE:02}" if step < RATE else ""), round(self._lanes.x(at))
            self._painter.fillRect(QRectF(x, box.bottom() - 9, 1, 9), colour("edge"))
            if x + 44 < box.right():
                self._text(QRectF(x + 4, box.top(), 80, box.height()), text, colour("muted"), 0.82)

    def track(self, track: TrackName, sound: Sound, tiles: Tiles, heard: bool, unfinished: str) -> None:
        """`unfinished` says why the track is not whole."""
        painter, box, tone, view = self._painter, self._lanes.tracks[track], TONES[track], self._view
        self._track_name(track, heard, sound.empty)
        painter.fillRect(box, colour("sunken"))
        if not sound.empty:
            wave = QRectF(box.left(), box.top(), box.width(), round(box.height() * 0.4))
            spectrum = box.adjusted(0, wave.height(), 0, 0)
            self._wave(wave.adjusted(0, 3, 0, -3), sound, view.start, view.length, colour(tone))
            tiles.paint(painter, spectrum, view, track, sound)
            if spectra.has_pitch(hop_for(self._lanes.samples_per_pixel)):
                self._pitch_scale(spectrum)
            self._pixels(box, self._notes.silenced, view.start, view.length, colour("silenced", 0.17))
            if not heard:
                painter.fillRect(box, colour("surface", 0.45))
        if unfinished:
            pill = QRectF(
                0, 0, QFontMetrics(self._font).horizontalAdvance(unfinished) + 28, self._lanes.ruler.height() + 10
            )
            pill.moveCenter(box.center())
            self._shape(pill, colour("surface"), QPen(colour("line"), 1), pill.height() / 2)
            self._text(pill, unfinished, colour("muted"), 1, Qt.AlignmentFlag.AlignCenter)
        pen = QPen(colour(tone), 1.5) if heard and not sound.empty else QPen(colour("line"), 1)
        self._shape(box.adjusted(-0.5, -0.5, 0.5, 0.5), Qt.BrushStyle.NoBrush, pen, 2)

    def annotations(self) -> None:
        lanes, notes = self._lanes, self._notes
        for speaker, box in enumerate(lanes.speakers):
            ink = colours().speaker(speaker)
            self._text(self._gutter(box), speaker_name(notes.review, speaker), ink, strong=True)
            self._bars(box.adjusted(0, 2, 0, -2), notes.turns[speaker], ink)
        if lanes.marks.height():
            self._text(self._gutter(lanes.marks).adjusted(0, -3, 0, 3), tr("Flagged"), colour("muted"))
            self._bars(lanes.marks, notes.marks, colours().wash("muted", 0.3))
            for number in _within(notes.marks, self._view.start, self._view.end)[:_MOST_SHAPES]:
                mark = notes.review.marks[number]
                self._caption(lanes.box(mark.span, lanes.marks), _FLAGS[mark.kind], colour("text"))
        self._text(self._gutter(lanes.silenced), tr("Silenced"), colour("silenced"), strong=True)
        shown = _within(notes.region_edges, self._view.start, self._view.end)
        if len(shown) > _MOST_SHAPES:
            self._bars(lanes.silenced, notes.silenced, colour("silenced"))
            return
        self._painter.setClipRect(lanes.silenced.adjusted(0, -1, 0, 1))
        for number in shown:
            self._region(notes.regions[number])
        self._painter.setClipping(False)

    def _region(self, region: Region) -> None:
        """Filled when confirmed, outlined while undecided, and dotted when dismissed."""
        box, pen = self._lanes.box(region.span, self._lanes.silenced), QPen(colour("silenced"), 1)
        fill, ink = colours().wash("silenced", 0.16), colour("silenced")
        if region.state == "confirmed":
            fill, ink = ink, colour("on_accent")
        elif region.state == "dismissed":
            fill, ink, pen = colour("surface"), colour("muted"), QPen(colour("muted"), 1, Qt.PenStyle.DotLine)
        self._shape(box, fill, pen, min(4, box.width() / 3))
        self._caption(box, KINDS[region.kind], ink)

    def _caption(self, box: QRectF, text: str, ink: QColor) -> None:
        """Only where it fits."""
        if box.width() > 24 and QFontMetrics(sized(self._font, 0.8, True)).horizontalAdvance(text) + 6 < box.width():
            self._text(box, text, ink, 0.8, Qt.AlignmentFlag.AlignCenter, strong=True)

    def _track_name(self, track: TrackName, heard: bool, empty: bool) -> None:
        gutter, line, tone = self._gutter(self._lanes.tracks[track]), self._lanes.ruler.height(), TONES[track]
        name = QRectF(gutter.left(), gutter.top() + 2, gutter.width() + 8, line)
        self._text(name, TRACK_NAMES[track], colour(tone if heard else "muted"), 0.95, strong=True)
        if heard and not empty:
            self._painter.drawPixmap(name.translated(0, line + 2).topLeft(), picture("sound", tone, 14))
            self._text(name.translated(18, line), tr("You hear this"), colour(tone), 0.82)

    def _pitch_scale(self, box: QRectF) -> None:
        if box.height() < 56:
            return
        octaves, right = np.log2(spectra.HIGHEST_PITCH / spectra.LOWEST_PITCH), Qt.AlignmentFlag.AlignRight
        for hertz, text in ((100, "100"), (300, tr("Pitch 300 Hz"))):
            y = box.bottom() - box.height() * np.log2(hertz / spectra.LOWEST_PITCH) / octaves
            self._painter.fillRect(QRectF(box.left() - 5, round(y), 4, 1), colour("edge"))
            place = QRectF(0, y - 10, box.left() - 8, 20)
            self._text(place, text, colour("muted"), 0.76, right | Qt.AlignmentFlag.AlignVCenter)

    def _wave(self, box: QRectF, sound: Sound, start: float, length: float, ink: QColor) -> None:
        columns, rows = (max(1, round(side * self._density)) for side in (box.width(), box.height()))
        high, low = sound.outline(start, length / columns, columns)
        top, bottom = (((1 - side) * (rows - 1) / 2).round().astype(np.int16) for side in (high, low))
        row = np.arange(rows, dtype=np.int16)[:, None]
        _stencil(self._painter, box, (row >= top) & (row <= bottom), ink)

    def _bars(self, box: QRectF, spans: np.ndarray, ink: QColor) -> None:
        painter, middle = self._painter, round(box.center().y()) + 0.5
        painter.setPen(colour("line"))
        painter.drawLine(QLineF(box.left(), middle, box.right(), middle))
        shown = spans[:, _within(spans, self._view.start, self._view.end)]
        if shown.shape[1] > _MOST_SHAPES:
            self._pixels(box, shown, self._view.start, self._view.length, ink)
            return
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ink)
        for start, end in shown.T.tolist():
            bar = self._lanes.box(Span(start, end), box).intersected(box)
            painter.drawRoundedRect(bar.adjusted(0.5, 0, -0.5, 0), 3, 3)  # the gap shows where a turn was split

    def _pixels(self, box: QRectF, spans: np.ndarray, start: float, length: float, ink: QColor) -> None:
        columns = max(1, round(box.width()))
        left, right = (spans[:, _within(spans, start, start + length)] - start) / length * columns
        begun, ended = (
            np.bincount(x.clip(0, columns).astype(int), minlength=columns + 1) for x in (left, np.ceil(right))
        )
        _stencil(self._painter, box, (np.cumsum(begun - ended) > 0)[None, :columns], ink)

    def _gutter(self, lane: QRectF) -> QRectF:
        return QRectF(12, lane.top(), lane.left() - 20, lane.height())

    def _shape(self, box: QRectF, fill: QColor | Qt.BrushStyle, pen: QPen | None = None, radius: float = 4) -> None:
        self._painter.setPen(pen or Qt.PenStyle.NoPen)
        self._painter.setBrush(fill)
        self._painter.drawRoundedRect(box, radius, radius)

    def _text(
        self, box: QRectF, text: str, ink: QColor, scale: float = 0.88, align: int = _LEFT, strong: bool = False
    ) -> None:
        self._painter.setFont(sized(self._font, scale, strong))
        self._painter.setPen(ink)
        self._painter.drawText(box, align, text)
