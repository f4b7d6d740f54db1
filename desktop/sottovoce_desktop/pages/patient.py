"""One patient over their visits: estimates beside questionnaire totals, and how their speech has changed."""

from datetime import date

from PySide6.QtCore import QLocale
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QToolButton, QWidget

from sottovoce.depression.results import CAUTION
from sottovoce.depression.scales import SCALES
from sottovoce.errors import SottovoceError
from sottovoce_desktop.charts.plots import Plot, trend_key
from sottovoce_desktop.charts.summary import save_summary
from sottovoce_desktop.charts.tables import marker_table, score_table
from sottovoce_desktop.dialogs.fields import DayField
from sottovoce_desktop.dialogs.people import ask_to_erase, ask_to_rename
from sottovoce_desktop.look.actions import action, menu
from sottovoce_desktop.look.banner import Banner
from sottovoce_desktop.look.parts import (
    Line,
    button,
    card,
    choice,
    column,
    label,
    offer,
    row,
    scrolled,
    show_text,
    tool,
)
from sottovoce_desktop.look.table import TableView
from sottovoce_desktop.state.estimates import Visit
from sottovoce_desktop.state.workspace import Workspace
from sottovoce_desktop.text import tr, trn
from sottovoce_desktop.worker.depression_jobs import Assess
from sottovoce_desktop.worker.job import Job

_SEXES = {None: tr("Sex not recorded"), "f": tr("Female"), "m": tr("Male")}


class PatientPage(QWidget):
    def __init__(self, workspace: Workspace, add: QAction) -> None:
        super().__init__()
        self._workspace, self._people, self.person_id = workspace, workspace.project.people, 0
        self._visits: list[Visit] = []
        self._name, self._detail, self.banner = Line("title"), Line("small"), Banner()
        self.sex = choice(tr("The patient's sex"), _SEXES)
        self.sex.setToolTip(tr("Some depression models have a part for each sex"))
        self.sex.activated.connect(self._set_sex)
        self.rename = action(
            self, tr("Rename…"), lambda: ask_to_rename(self, workspace, self._people.get(self.person_id))
        )
        self.erase = action(self, tr("Erase…"), lambda: ask_to_erase(self, workspace, self._people.get(self.person_id)))
        self.menu, more = menu(self, "", [add, self.rename, None, self.erase]), tool("more", None, tr("More"))
        more.setMenu(self.menu)
        more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.summary = button(
            tr("Summary…"), lambda: save_summary(self, workspace, self.person_id, self._visits), icon="page"
        )
        adding = button(tr("Add a visit"), add, "primary", "add")
        header = row(
            column(self._name, self._detail, gap=0), self.sex, self.summary, adding, more, margins=(0, 0, 10, 0)
        )
        header.setStretch(0, 1)
        self.trend, self._key, self._record = (
            Plot(tr("Trend over visits"), 11),
            label(role="small"),
            label(role="small", wrap=True),
        )
        self._no_trend = label(
            tr("Estimates and questionnaire totals are drawn here as they are added."), "muted", True
        )
        self.markers = TableView(tr("Markers over the visits"))
        self._no_markers = label(tr("Pauses, pace and pitch are listed here for each measured visit."), "muted", True)
        lower = row(card(label(tr("How the patient spoke"), "heading"), self.markers, self._no_markers, None), gap=10)
        lower.setStretch(0, 1)
        lower.addWidget(self._totals())
        trend = card(
            label(tr("Depression level"), "heading"), self._no_trend, self.trend, self._key, self._record, gap=4
        )
        content = scrolled(column(self.banner, trend, lower, None, gap=10, margins=(0, 0, 10, 10)))
        self.setLayout(column(header, content, margins=(14, 8, 2, 0)))
        workspace.listed.connect(self._refresh)
        workspace.queue.ended.connect(self._ended)

    def _totals(self) -> QWidget:
        self.scores, self.day, self.total = TableView(tr("Questionnaire totals")), DayField(date.today()), QLineEdit()
        self.scale = choice(tr("Questionnaire"), {key: scale.name for key, scale in SCALES.items()})
        self.total.setAccessibleName(tr("Total"))
        self.total.setPlaceholderText(tr("Total"))
        self.total.returnPressed.connect(self._add_score)
        self.problem, self.remove = label(role="error", wrap=True), button(tr("Remove"), self._remove_score, "link")
        self.scores.itemSelectionChanged.connect(lambda: self.remove.setVisible(bool(self.scores.selectedItems())))
        self.remove.hide()
        heading = row(label(tr("Questionnaire totals"), "heading"), None, self.remove)
        entry = column(
            row(self.day, self.scale, gap=6), row(self.total, button(tr("Add"), self._add_score), gap=6), gap=6
        )
        totals = card(heading, entry, self.problem, self.scores, None)
        totals.setFixedWidth(21 * self.fontMetrics().height())
        return totals

    def open(self, person_id: int) -> None:
        self.person_id = person_id
        self.total.clear()
        self.problem.hide()
        self._fill()
        last = self._visits[-1].recording.recorded if self._visits else date.today()
        self.day.set_day(last)

    def _ended(self, job: Job) -> None:
        if job.recording:
            self._refresh()

    def _refresh(self) -> None:
        if self.isVisible() and any(person.id == self.person_id for person in self._people.all()):
            self._fill()

    def _fill(self) -> None:
        person, estimates = self._people.get(self.person_id), self._workspace.estimates
        self._visits, self._scores = visits, scores = estimates.visits(person.id), self._people.scores(person.id)
        self._name.setText(person.name)
        self._detail.setText(f"{person.pseudonym} · {trn('{n} recording', '{n} recordings', len(visits))}")
        offer(self.sex, _SEXES, person.sex)
        found = [estimate for visit in visits if visit.assessment and (estimate := visit.assessment.estimate)]
        self.trend.show_trend(visits, scores)
        self.trend.setVisible(bool(found or scores))
        self._no_trend.setVisible(not (found or scores))
        show_text(self._key, trend_key(scores) if found or scores else "")
        odd = sum(not estimate.familiar for estimate in found)
        unlike = trn("{n} visit is unlike its training speech.", "{n} visits are unlike its training speech.", odd)
        notes = (unlike if odd else None, estimates.card.link_note if estimates.card else None, CAUTION)
        show_text(self._record, " ".join([found[-1].record, *filter(None, notes)]) if found else "")
        self._show_markers()
        self._no_markers.setVisible(not any(visit.assessment for visit in visits))
        self.scores.show_rows(score_table(scores[::-1]))
        self.summary.setEnabled(bool(visits))
        self._advise()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_markers()

    def _show_markers(self) -> None:
        """As many of the latest visits as there is room for, beside the names, the trend and the totals."""
        spare = self.width() / self.fontMetrics().height() - 44
        self.markers.show_rows(marker_table(self._visits, max(1, int(spare / 6.2))))

    def _advise(self) -> None:
        project, queue = self._workspace.project, self._workspace.queue
        jobs = [visit.needs for visit in self._visits if visit.needs]
        ready = [job for job in jobs if project.review(job.recording_id).patient is not None]

        def measure() -> None:
            queue.submit(*ready)
            self._advise()

        if queue.has(Assess):
            self.banner.say(tr("Measuring the patient's speech…"))
        elif ready:
            text = trn("{n} visit is not measured yet.", "{n} visits are not measured yet.", len(ready))
            self.banner.say(text, "accent", (tr("Measure"), measure))
        else:
            one = "{n} recording is left out until you open it and say which speaker is the patient."
            many = "{n} recordings are left out until you open them and say which speaker is the patient."
            self.banner.say(trn(one, many, len(jobs)) if jobs else "")

    def _set_sex(self) -> None:
        self._people.set_sex(self.person_id, self.sex.currentData())
        self._workspace.listed.emit()

    def _add_score(self) -> None:
        total, is_number = QLocale.c().toDouble(self.total.text().strip().replace(",", "."))
        try:
            if not is_number:
                raise SottovoceError(tr("Type the total as a number."))
            SCALES[self.scale.currentData()].to_bdi(total)
            self._people.add_score(self.person_id, self.day.day, self.scale.currentData(), total)
        except SottovoceError as error:
            show_text(self.problem, str(error))
            return
        self.problem.hide()
        self.total.clear()
        self._workspace.listed.emit()

    def _remove_score(self) -> None:
        """The total goes back into the fields, so that a slip is undone by Add."""
        score = self._scores[::-1][self.scores.currentRow()]
        self._people.remove_score(score.id)
        self.day.set_day(score.taken)
        self.scale.setCurrentIndex(self.scale.findData(score.scale))
        self.total.setText(f"{score.total:g}")
        self._workspace.listed.emit()
