"""Where each part of the timeline lies, and the way between pixels and samples."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from sottovoce.audio.timeline import Span
from sottovoce.project.stored_audio import TrackName
from sottovoce_desktop.timeline.viewport import Viewport


@dataclass
class Lanes:
    view: Viewport
    overview: QRectF
    ruler: QRectF
    tracks: dict[TrackName, QRectF]
    speakers: list[QRectF]
    silenced: QRectF
    marks: QRectF
    """Of no height where there are none."""

    @classmethod
    def arrange(cls, view: Viewport, size: QRectF, gutter: int, line: int, speakers: int, marks: bool) -> "Lanes":
        """`line` is the height of a line of text."""
        top = 2.0

        def lane(height: float, gap: float) -> QRectF:
            nonlocal top
            box, top = QRectF(gutter, top, size.width() - gutter - 12, height), top + height + gap
            return box

        overview, ruler = lane(line + 4, 4), lane(line + 2, 0)
        thin = line if speakers < 4 else line - 3
        between = speakers * (thin + 2) + (line + 4) + (line if marks else 0) + 12
        height = max(2 * line, (size.height() - top - between - 8) // 2)
        original = lane(height, 6)
        turns = [lane(thin, 2) for _ in range(speakers)]
        notes, silenced = lane(line - 2 if marks else 0, 2 if marks else 0), lane(line + 4, 6)
        return cls(view, overview, ruler, {"original": original, "converted": lane(height, 0)}, turns, silenced, notes)

    @property
    def body(self) -> QRectF:
        return self.tracks["original"].united(self.tracks["converted"])

    @property
    def samples_per_pixel(self) -> float:
        return self.view.length / max(1, self.ruler.width())

    def x(self, position: float) -> float:
        return self.ruler.left() + (position - self.view.start) / self.samples_per_pixel

    def position(self, point: QPointF) -> int:
        at = self.view.start + (point.x() - self.ruler.left()) * self.samples_per_pixel
        return round(min(max(0, at), self.view.total))

    def box(self, span: Span, lane: QRectF) -> QRectF:
        """At least wide enough to see, and cut off just outside the lane."""
        left, right = max(self.x(span.start), lane.left() - 8), min(self.x(span.end), lane.right() + 8)
        return QRectF(left, lane.top(), max(2, right - left), lane.height())

    def overview_x(self, position: float) -> float:
        return self.overview.left() + position / max(1, self.view.total) * self.overview.width()
