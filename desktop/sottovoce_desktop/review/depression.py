"""The depression panel: the estimate with its interval and its model's record, the markers, and the trend."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QWidget

from sottovoce.depression.results import CAUTION, MARKERS, MODEL_SUFFIX, Estimate, starter_path
from sottovoce_desktop.charts.gauge import Gauge, interval_text
from sottovoce_desktop.charts.plots import Plot, trend_key
from sottovoce_desktop.charts.summary import save_summary
from sottovoce_desktop.charts.tables import scale_text
from sottovoce_desktop.look.banner import Banner
from sottovoce_desktop.look.parts import Item, Line, button, column, frame, label, row, rule, scrolled, show_text
from sottovoce_desktop.review.voices import PatientChoice
from sottovoce_desktop.state.corrections import Corrections
from sottovoce_desktop.state.estimates import Visit
from sottovoce_desktop.state.listening import Listening
from sottovoce_desktop.state.session import Session
from sottovoce_desktop.text import tr
from sottovoce_desktop.worker.depression_jobs import Assess


def _section(heading: str, *items: Item) -> QWidget:
    return frame(column(rule(), 2, label(heading, "strong"), *items, gap=5))


class DepressionPanel(QWidget):
    training_wanted = Signal()

    def __init__(self, session: Session, listening: Listening, corrections: Corrections) -> None:
        super().__init__()
        self._session, self._estimates = session, session.workspace.estimates
        self._visit, self._possible = Visit(session.recording, None, None), False
        self._asked: object = None
        self._shown: object = None
        self.state, self.patient = label(role="muted", wrap=True), PatientChoice(session, corrections)
        self.again = button(tr("Measure the speech"), self._ask)
        self.starter = button(tr("Use the starter"), partial(self._estimates.choose, starter_path()))
        self.offer = frame(
            column(
                label(tr("An estimate needs a model"), "heading"),
                self.starter,
                label(tr("A research demonstration, not for care."), "small", wrap=True),
                button(tr("Train on this project…"), self.training_wanted.emit),
                label(tr("From your recordings and their totals."), "small", wrap=True),
                button(tr("Open a model file…"), self._open_model),
                gap=6,
            )
        )
        self.value, self._scale, self._interval = label(role="huge"), Line("strong"), label(role="muted")
        self.gauge, self.record, self._notes = Gauge(), label(wrap=True), label(role="small", wrap=True)
        self._unfamiliar, self._model = Banner(), Line("small")
        figure = row(self.value, column(None, self._scale, self._interval, None, gap=0), gap=10)
        figure.setStretch(1, 1)
        caution = label(CAUTION, "small", wrap=True)
        self.result = frame(column(figure, self.gauge, self._unfamiliar, self.record, caution, gap=6))
        self._chosen = frame(
            line := row(self._model, button(tr("Change"), partial(self._estimates.choose, None), "link"))
        )
        line.setStretch(0, 1)
        self.curve, self.trend = Plot(tr("Estimate over the recording"), 7), Plot(tr("Trend over visits"), 8)
        self.curve.clicked.connect(lambda position: listening.seek(round(position)))
        self.markers = {key: label(role="strong") for key in MARKERS}
        lines = [frame(row(label(tr(m.name), "muted"), None, self.markers[key], gap=2)) for key, m in MARKERS.items()]
        for widget, marker in zip(lines, MARKERS.values(), strict=True):
            widget.setToolTip(tr(marker.meaning))
        self._key = label(role="small", wrap=True)
        self._over_recording = _section(tr("Over this recording"), self.curve)
        self._about = _section(tr("About this estimate"), self._notes)
        self._spoke = _section(tr("How the patient spoke"), *lines)
        self._over_visits = _section(tr("Over the visits"), self.trend, self._key)
        self.summary = button(tr("Summary for the patient's file…"), self._save_summary, icon="page")
        parts = (self.patient, self.offer, self.state, self.again, self.result, self._chosen)
        sections = (self._over_recording, self._spoke, self._over_visits, self._about, self.summary)
        self.setLayout(column(scrolled(column(*parts, *sections, None, margins=(14, 0, 12, 12))), margins=(0, 0, 2, 4)))
        for signal in (session.changed, self._estimates.model_changed):
            signal.connect(self._refresh)
        session.queue.changed.connect(self._show_state)

    def showEvent(self, event: QShowEvent) -> None:
        self._shown = None  # totals and other visits may have changed meanwhile
        self._refresh()

    def _open_model(self) -> None:
        kinds = f"{tr('Depression models')} (*{MODEL_SUFFIX})"
        if name := QFileDialog.getOpenFileName(self, tr("Open a model file"), "", kinds)[0]:
            self._estimates.choose(Path(name))

    def _visits(self) -> list[Visit]:
        recording = self._session.recording
        return (
            self._estimates.visits(recording.person_id) if recording.person_id else [self._estimates.visit(recording)]
        )

    def _save_summary(self) -> None:
        visits = self._visits()
        upto = [visit.recording.id for visit in visits].index(self._session.id) + 1
        save_summary(self, self._session.workspace, self._session.recording.person_id, visits[:upto])

    def _ask(self) -> None:
        if self._visit.needs:
            self._session.queue.submit(self._visit.needs)

    def _refresh(self) -> None:
        session = self._session
        if not (session.id and self.isVisible()):
            return
        self._visit = visit = self._estimates.visit(session.recording)
        self._possible = session.has_speakers and session.review.patient is not None
        asking = visit.needs, session.review.patient, session.review.turns
        if visit.needs and self._possible and asking != self._asked:  # once, so that a failure or a cancel stands
            self._asked = asking
            self._ask()
        self._show_state()
        self.offer.setVisible(not self._estimates.card)
        self._chosen.setVisible(bool(self._estimates.card))
        self._model.setText(tr("Model: {name}").format(name=self._estimates.model_name))
        if visit != self._shown:
            self._shown = visit
            self._show_visit(visit)

    def _show_state(self) -> None:
        session = self._session
        if not (session.id and self.isVisible()):
            return
        visit, busy = self._visit, session.queue.has(Assess)
        if not session.has_speakers:
            state = tr("The patient's speech is measured once the speakers are told apart.")
        elif not self._possible:
            state = tr("Say which speaker is the patient. Only their own, original speech is measured.")
        elif visit.needs:
            state = tr("Measuring the patient's speech…") if busy else ""
        else:
            state = (visit.assessment and visit.assessment.declined) or ""
        show_text(self.state, " ".join(filter(None, (self._estimates.problem, state))))
        self.again.setVisible(bool(visit.needs) and self._possible and not busy)

    def _show_visit(self, visit: Visit) -> None:
        assessment, person = visit.assessment, visit.recording.person_id
        estimate = assessment.estimate if assessment else None
        visits, scores = self._visits(), self._session.project.people.scores(person) if person else []
        for widget, wanted in (
            (self.result, estimate),
            (self._over_recording, estimate),
            (self._spoke, assessment),
            (self._about, estimate and estimate.notes),
            (self.summary, assessment),
            (self._over_visits, scores or sum(bool(v.assessment and v.assessment.estimate) for v in visits) > 1),
        ):
            widget.setVisible(bool(wanted))
        for key, value in self.markers.items() if assessment else ():
            value.setText(MARKERS[key].text(getattr(assessment and assessment.markers, key)))
        if estimate:
            self._show_estimate(estimate)
        self.trend.show_trend(visits, scores)
        self._key.setText(trend_key(scores).replace("   ", "\n"))

    def _show_estimate(self, estimate: Estimate) -> None:
        self.value.setText(f"{estimate.bdi:.0f}")
        self._scale.setText(scale_text(estimate))
        self._interval.setText(interval_text(estimate))
        self.gauge.show_estimate(estimate)
        self._unfamiliar.say(
            "" if estimate.familiar else tr("Unlike the speech that the model learned from."), "original"
        )
        self.record.setText(estimate.record)
        self._notes.setText("\n\n".join(estimate.notes))
        self.curve.show_curve(estimate, self._session.length)
