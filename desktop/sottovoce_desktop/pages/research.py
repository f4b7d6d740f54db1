"""Training a depression model, and seeing how it does on people whom it has not heard."""

import shutil
from datetime import datetime
from pathlib import Path
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QGridLayout, QPlainTextEdit, QWidget

from sottovoce.depression.results import ESTIMATORS, MODEL_SUFFIX, Validation
from sottovoce.files import whole_file
from sottovoce.pipeline.depression_history import total_at
from sottovoce_desktop.charts.plots import Plot
from sottovoce_desktop.dialogs.fields import documents
from sottovoce_desktop.look.banner import Banner
from sottovoce_desktop.look.parts import button, card, choice, column, frame, label, row, scrolled, show_text
from sottovoce_desktop.state.workspace import Workspace
from sottovoce_desktop.text import tr, trn
from sottovoce_desktop.worker.depression_jobs import Train

_ESTIMATORS = {"content": tr("Speech features and markers"), "ivector": tr("i-vectors (the published baseline)")}
_SOURCES = {"project": tr("This project"), "file": tr("A manifest (CSV or xlsx)…"), "folder": tr("A corpus folder…")}


def _figures(held_out: Validation) -> dict[str, str]:
    return {
        tr("People"): str(held_out.people),
        tr("RMSE"): f"{held_out.rmse:.1f}",
        tr("RMSE of guessing"): f"{min(held_out.baseline_rmse, held_out.sex_baseline_rmse):.1f}",
        tr("Correlation"): f"{held_out.correlation:.2f}",
        tr("AUC"): "–" if held_out.auc is None else f"{held_out.auc:.2f}",
        tr("In the 90% interval"): f"{held_out.coverage:.0%}",
    }


class ResearchPage(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._model = workspace, Path()
        self._corpus: Path | None = None
        self.source = choice(tr("Learn from"), _SOURCES)
        self.source.activated.connect(self._choose_source)
        self.estimator = choice(tr("Estimator"), {name: _ESTIMATORS.get(name, name) for name in ESTIMATORS})
        self.supply, self.train = (
            label(role="small", wrap=True),
            button(tr("Train and validate"), self._train, "primary"),
        )
        rule = tr(
            "Whole people are held out for validation. A model counts as validated only if, on at least 30 of them, "
            "its error is 10% below that of guessing the average, and by more than chance."
        )
        setup = card(
            label(tr("Train a depression model"), "heading"),
            label(rule, "muted", wrap=True),
            6,
            *(label(tr("Learn from"), "strong"), self.source, self.supply),
            6,
            *(label(tr("Estimator"), "strong"), self.estimator),
            10,
            self.train,
            None,
            gap=6,
        )
        setup.setFixedWidth(22 * self.fontMetrics().height())
        body = row(setup, self._outcome(), gap=10, margins=(0, 0, 10, 10))
        body.setStretch(1, 1)
        header = column(label(tr("Research"), "title"), label(tr("Models from your own data"), "small"), gap=0)
        self.setLayout(column(header, scrolled(body), margins=(14, 8, 2, 0)))
        workspace.queue.finished.connect(self._finished)
        workspace.queue.changed.connect(self._show_state)
        self._show_state()

    def _outcome(self) -> QWidget:
        self.verdict, self.plot, self._grid = Banner(), Plot(tr("Validation plot"), 15), QGridLayout()
        self._notes, self._left_out = (
            label(role="small", wrap=True),
            QPlainTextEdit(readOnly=True, tabChangesFocus=True),
        )
        self._left_out.setAccessibleName(tr("Recordings that could not be used"))
        self._left_out.setFixedHeight(5 * self.fontMetrics().height())
        self._grid.setVerticalSpacing(0)
        self._values = [(label(role="title"), label(role="small")) for _ in range(6)]
        for place, (value, name) in enumerate(self._values):
            self._grid.addWidget(value, 0, place)
            self._grid.addWidget(name, 1, place)
        self.use = button(tr("Use in this project"), self._use)
        key = label(
            tr("Each dot is a visit of a held-out person. A perfect model lies on the dashed line."), "small", True
        )
        actions = row(self.use, button(tr("Save a copy…"), self._save_copy), None)
        outcome = column(self.verdict, self._grid, self.plot, key, self._notes, self._left_out, actions, gap=10)
        outcome.setStretch(2, 1)
        self.result, self._waiting = frame(outcome), label(role="muted", wrap=True)
        self._waiting.setAlignment(self._waiting.alignment().AlignCenter)
        self.result.hide()
        whole = card(label(tr("Validation"), "heading"), self._waiting, self.result)
        for place in (1, 2):
            whole.layout().setStretch(place, 1)  # type: ignore[union-attr]
        return whole

    def showEvent(self, event: QShowEvent) -> None:
        self._show_supply()

    def _choose_source(self) -> None:
        kind, name = self.source.currentData(), ""
        if kind == "file":
            kinds = f"{tr('Manifests')} (*.csv *.tsv *.txt *.xlsx)"
            name = QFileDialog.getOpenFileName(self, tr("Choose a manifest"), "", kinds)[0]
        elif kind == "folder":
            name = QFileDialog.getExistingDirectory(self, tr("An AVEC, DAIC-WOZ, E-DAIC or EATD corpus"))
        self._corpus = Path(name) if name else None
        if not name:
            self.source.setCurrentIndex(0)
        self._show_supply()

    def _show_supply(self) -> None:
        project = self._workspace.project
        if self._corpus:
            self.supply.setText(self._corpus.name)
            return
        count = len({r.person_id for r in project.recordings.all() if r.person_id and total_at(project, r)})
        text = trn("{n} patient has", "{n} patients have", count)
        rest = tr("a recording within a week of a questionnaire total. Enter totals on each patient's page.")
        self.supply.setText(f"{text} {rest}")

    def _show_state(self) -> None:
        busy = self._workspace.queue.has(Train)
        self.train.setEnabled(not busy)
        idle = tr("After training, each held-out person's estimate is drawn here against their questionnaire total.")
        self._waiting.setText(tr("Training. You can go on reviewing meanwhile.") if busy else idle)
        self._waiting.setVisible(self.result.isHidden())

    def _train(self) -> None:
        out = self._workspace.project.folder / "models" / f"{datetime.now():%Y-%m-%d %H.%M.%S}{MODEL_SUFFIX}"
        self.result.hide()
        self._workspace.queue.submit(Train(self._corpus, out, self.estimator.currentData()))

    def _finished(self, job: object, result: Any) -> None:
        if isinstance(job, Train):
            self.show_validation(job.out, result)
            if not self.isVisible():
                self._workspace.done.emit(tr("The model is trained. Its validation is on the Research page."))

    def show_validation(self, model: Path, validation: Validation) -> None:
        self._model = model
        self.verdict.say(validation.verdict, "good" if validation.validated else "original")
        for (value, name), figure in zip(self._values, _figures(validation).items(), strict=True):
            name.setText(figure[0])
            value.setText(figure[1])
        self.plot.show_validation(validation)
        show_text(self._notes, " ".join(validation.notes))
        self._left_out.setPlainText("\n".join([tr("Left out:"), *validation.failures]))
        self._left_out.setVisible(bool(validation.failures))
        self.result.show()
        self._show_state()

    def _use(self) -> None:
        self._workspace.estimates.choose(self._model)
        self._workspace.done.emit(tr("This project's estimates now come from the new model."))

    def _save_copy(self) -> None:
        suggested, kinds = documents() / f"model{MODEL_SUFFIX}", f"{tr('Depression models')} (*{MODEL_SUFFIX})"
        if name := QFileDialog.getSaveFileName(self, tr("Save the model"), str(suggested), kinds)[0]:
            with whole_file(Path(name)) as partial:
                shutil.copyfile(self._model, partial)
            self._workspace.done.emit(tr("Saved {path}. It holds no sound and no names.").format(path=name))
