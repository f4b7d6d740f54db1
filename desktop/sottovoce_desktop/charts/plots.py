"""The curve over a recording, the trend over visits, and a model's validation."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QShowEvent
from PySide6.QtWidgets import QWidget

from sottovoce.audio.timeline import RATE, clock
from sottovoce.depression.results import Estimate, Validation
from sottovoce.depression.scales import BDI, SCALES
from sottovoce.project.values import Score
from sottovoce_desktop.look.parts import column
from sottovoce_desktop.look.theme import Colours, colours, sized, theme
from sottovoce_desktop.state.estimates import Visit
from sottovoce_desktop.text import day_text, tr

_SCORE_TICKS = [(value, str(value)) for value in (0, 20, 40, 63)]


class Plot(QWidget):
    """It cannot be dragged or zoomed. pyqtgraph is slow to load, so nothing is drawn until the plot is seen."""

    clicked = Signal(float)

    def __init__(self, name: str, lines: int, inks: Colours | None = None, density: float = 0) -> None:
        """`inks` and `density` are for paper. On the screen they are the theme's and the screen's."""
        super().__init__()
        self._fixed_inks, self._density = inks, density or self.devicePixelRatioF()
        self._draw: Callable[[], None] | None = None
        self.canvas: Any = None
        self.setAccessibleName(name)
        self.setMinimumHeight(lines * self.fontMetrics().height())
        theme().changed.connect(self._redraw)

    def show_curve(self, estimate: Estimate, length: int) -> None:
        self._show(partial(self._curve, estimate, length))

    def show_trend(self, visits: Sequence[Visit], scores: Sequence[Score]) -> None:
        self._show(partial(self._trend, visits, scores))

    def show_validation(self, validation: Validation) -> None:
        self._show(partial(self._validation, validation))

    def _show(self, draw: Callable[[], None]) -> None:
        self._draw = draw
        self._redraw()

    def showEvent(self, event: QShowEvent) -> None:
        self._redraw()

    def _redraw(self) -> None:
        if not (self._draw and self.isVisible()):
            return
        import pyqtgraph

        self._pg, self._inks = pyqtgraph, self._fixed_inks or colours()
        if self.canvas is None:
            self.canvas = pyqtgraph.PlotWidget(enableMenu=False, background=None)
            self.canvas.setMouseEnabled(False, False)
            self.canvas.hideButtons()
            self.canvas.setAntialiasing(True)
            self.canvas.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.canvas.wheelEvent = lambda event: event.ignore()  # the page scrolls instead
            self.canvas.setSizePolicy(*[self.sizePolicy().Policy.Ignored] * 2)
            self.canvas.scene().sigMouseClicked.connect(self._click)
            self.setLayout(layout := column(self.canvas))
            self.canvas.show()
            layout.activate()
        self.canvas.clear()
        self.canvas.setBackground(self._inks.surface)
        for side in ("left", "bottom"):
            axis = self.canvas.getAxis(side)
            axis.setPen(self._inks.edge if side == "bottom" else self._inks.surface)
            axis.setTextPen(self._inks.muted)
            axis.setStyle(tickFont=sized(self.font(), 0.82), tickLength=0, tickTextOffset=5)
        self.canvas.getAxis("left").setTicks([_SCORE_TICKS])
        self.canvas.setYRange(-2, BDI.highest + 5, padding=0)
        grid = pyqtgraph.mkPen(self._inks.line, width=self._density)
        for value, _ in _SCORE_TICKS:
            self.canvas.addItem(pyqtgraph.InfiniteLine(value, 0, grid), ignoreBounds=True)
        self._draw()

    def _click(self, event: Any) -> None:
        self.clicked.emit(self.canvas.getViewBox().mapSceneToView(event.scenePos()).x())

    def _across(self, ticks: list[tuple[float, str]], low: float, high: float, padding: float) -> None:
        self.canvas.getAxis("bottom").setTicks([ticks])
        self.canvas.setXRange(low, high, padding=padding)

    def _series(self, x: Sequence[float], y: Sequence[float], ink: str | QColor, symbol: str | None, line: Any) -> None:
        pen = line and self._pg.mkPen(ink, width=2 * self._density, style=line)
        dots = {"symbol": symbol, "symbolSize": 9, "symbolBrush": ink, "symbolPen": self._inks.surface}
        self.canvas.plot(list(x), list(y), pen=pen, antialias=True, **dots)

    def _curve(self, estimate: Estimate, length: int) -> None:
        step = (
            next(s for s in (10, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 28800) if length < 5 * s * RATE) * RATE
        )
        self._across([(at, clock(at)) for at in range(0, length, step)], 0, length, 0.07)
        symbol = "o" if len(estimate.curve_values) < 8 else None
        self._series(estimate.curve_positions, estimate.curve_values, self._inks.accent, symbol, Qt.PenStyle.SolidLine)

    def _trend(self, visits: Sequence[Visit], scores: Sequence[Score]) -> None:
        found = [(v.recording.recorded.toordinal(), e) for v in visits if v.assessment and (e := v.assessment.estimate)]
        totals = [(score.taken.toordinal(), SCALES[score.scale].to_bdi(score.total)) for score in scores]
        if not (days := sorted({day for day, _ in (*found, *totals)})):
            return
        reach, labelled = max(days[-1] - days[0], 1), days[:1]
        for day in days[1:]:
            if (day - labelled[-1]) / reach * self.width() > 8 * self.fontMetrics().height():
                labelled.append(day)
        middle, padding = (days[0] + days[-1]) / 2, 4 * self.fontMetrics().height() / max(200, self.width())
        ticks = [(float(day), day_text(date.fromordinal(day))) for day in labelled]
        self._across(ticks, middle - reach / 2, middle + reach / 2, padding)
        for day, estimate in found:
            pen = self._pg.mkPen(self._inks.wash("accent", 0.25), width=8 * self._density, cosmetic=True)
            pen.setCapStyle(Qt.PenCapStyle.FlatCap)
            self.canvas.plot([day, day], [estimate.low, estimate.high], pen=pen)
        self._series([d for d, _ in found], [e.bdi for _, e in found], self._inks.accent, "o", Qt.PenStyle.SolidLine)
        self._series([d for d, _ in totals], [t for _, t in totals], self._inks.original, "s", Qt.PenStyle.DotLine)

    def _validation(self, validation: Validation) -> None:
        ends, half = np.array([0, BDI.highest]), validation.half_width
        self._across([(float(value), str(value)) for value in (0, 10, 20, 30, 40, 50, 63)], 0, BDI.highest, 0.03)
        edges = (self._pg.PlotCurveItem(ends, ends + shift) for shift in (-half, half))
        band = QColor(self._inks.accent)
        band.setAlphaF(0.1)
        self.canvas.addItem(self._pg.FillBetweenItem(*edges, brush=band))
        self.canvas.plot(ends, ends, pen=self._pg.mkPen(self._inks.muted, style=Qt.PenStyle.DashLine), antialias=True)
        self._series(validation.true, validation.predicted, self._inks.wash("accent", 0.85), "o", None)
        for side, text in (("bottom", tr("Questionnaire total (BDI-II scale)")), ("left", tr("Estimate from speech"))):
            self.canvas.setLabel(side, text, color=self._inks.muted)


def trend_key(scores: Sequence[Score]) -> str:
    key = tr("● Estimate from speech, with its 90% interval   ■ Questionnaire total")
    linked = any(score.scale != "bdi" for score in scores)
    return key + (tr(", linked approximately to the BDI-II scale") if linked else "")
