"""The stretch of the recording that is on the screen."""

from PySide6.QtCore import QObject, Signal

from sottovoce.audio.timeline import RATE, Span

SHORTEST = RATE // 4


class Viewport(QObject):
    changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.total = 0
        self.start, self.length = 0.0, float(SHORTEST)

    @property
    def end(self) -> float:
        return self.start + self.length

    def set_total(self, total: int) -> None:
        """A view of everything stays one while the recording grows."""
        whole, self.total = self.length >= self.total, total
        self.show(self.start, total if whole else self.length)

    def show(self, start: float, length: float) -> None:
        length = max(SHORTEST, min(length, self.total))
        start = max(0, min(start, self.total - length))
        if (start, length) != (self.start, self.length):
            self.start, self.length = start, length
            self.changed.emit()

    def fit(self, span: Span | None = None) -> None:
        span = span.widened(span.length // 8) if span else Span(0, self.total)
        self.show(span.start, span.length)

    def zoom(self, factor: float, about: float) -> None:
        """`about` stays where it is on the screen, or comes to the middle if it is off it."""
        length = max(SHORTEST, min(self.length / factor, self.total))
        share = (about - self.start) / self.length if self.start <= about <= self.end else 0.5
        self.show(about - share * length, length)

    def follow(self, position: int) -> None:
        """Turns the page when the position leaves it."""
        if not self.start <= position <= self.end:
            self.show(position - self.length / 20, self.length)

    def centre(self, span: Span, context: int) -> None:
        """Shows the span with no more than `context` samples around it."""
        length = max(1.2 * span.length, min(self.length, span.length + context))
        self.show((span.start + span.end - length) / 2, length)
