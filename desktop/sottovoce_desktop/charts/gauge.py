"""An estimate as an interval on the whole BDI-II scale."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from sottovoce.depression.results import Estimate
from sottovoce.depression.scales import BANDS, BDI
from sottovoce_desktop.look.theme import Colours, colours, sized
from sottovoce_desktop.text import tr


def interval_text(estimate: Estimate) -> str:
    return tr("90% interval {low:.0f} to {high:.0f}").format(low=estimate.low, high=estimate.high)


class Gauge(QWidget):
    """The severity bands are drawn only for an estimate that has earned one."""

    def __init__(self, inks: Colours | None = None) -> None:
        super().__init__()
        self._inks = inks
        self.estimate: Estimate | None = None
        self.setFixedHeight(self.fontMetrics().height() + 28)
        self.setAccessibleName(tr("Estimate on the BDI-II scale"))

    def show_estimate(self, estimate: Estimate) -> None:
        self.estimate = estimate
        self.setAccessibleDescription(f"{estimate.bdi:.0f}, {interval_text(estimate)}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (estimate := self.estimate):
            return
        inks, bar = self._inks or colours(), QRectF(8, 8, self.width() - 16, 10)

        def x(value: float) -> float:
            return bar.left() + bar.width() * value / BDI.highest

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(inks.line))
            painter.drawRoundedRect(bar, 5, 5)
            painter.setBrush(inks.wash("accent", 0.55))
            painter.drawRoundedRect(QRectF(x(estimate.low), bar.top(), x(estimate.high) - x(estimate.low), 10), 5, 5)
            painter.setFont(sized(self.font(), 0.82))
            painter.setPen(QColor(inks.muted))
            ticks = [band.lowest for band in BANDS] if estimate.band else [0, 10, 20, 30, 40, 50]
            for tick in (*ticks, int(BDI.highest)):
                painter.fillRect(QRectF(x(tick) - 0.5, bar.bottom() + 2, 1, 4), QColor(inks.edge))
                painter.drawText(
                    QRectF(x(tick) - 20, bar.bottom() + 7, 40, 30), Qt.AlignmentFlag.AlignHCenter, str(tick)
                )
            painter.setPen(QPen(QColor(inks.surface), 2))
            painter.setBrush(QColor(inks.accent))
            painter.drawEllipse(QPointF(x(estimate.bdi), bar.center().y()), 7.5, 7.5)
