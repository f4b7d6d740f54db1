"""The project's chosen depression model, and the estimates that are up to date with it."""

from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from sottovoce.depression.results import Assessment, ModelCard, read_card, starter_path
from sottovoce.errors import SottovoceError
from sottovoce.pipeline.depression_history import saved_assessment, total_before
from sottovoce.project.store import Project
from sottovoce.project.values import Recording
from sottovoce_desktop.text import tr
from sottovoce_desktop.worker.depression_jobs import ASSESSED_WITH, Assess

_PREFERENCE, _STARTER = "depression model", "starter"


@dataclass(frozen=True)
class Visit:
    recording: Recording
    assessment: Assessment | None
    """Its markers are always of the present turns. A stale estimate is left out."""
    needs: Assess | None


class Estimates(QObject):
    model_changed = Signal()

    def __init__(self, project: Project, parent: QObject) -> None:
        super().__init__(parent)
        self._project = project
        self._read()

    @property
    def model_name(self) -> str:
        return tr("the starter") if self.path == starter_path() else self.path.stem if self.path else ""

    def choose(self, path: Path | None) -> None:
        if path:
            read_card(path)
        folder = self._project.folder  # a model inside it moves with it
        name = path.relative_to(folder) if path and path.is_relative_to(folder) else path
        self._project.set_preference(_PREFERENCE, _STARTER if path == starter_path() else str(name or ""))
        self._read()
        self.model_changed.emit()

    def _read(self) -> None:
        chosen = self._project.preference(_PREFERENCE)
        self.path = starter_path() if chosen == _STARTER else self._project.folder / chosen if chosen else None
        self.card: ModelCard | None = None
        self.problem = ""
        try:
            self.card = read_card(self.path) if self.path else None
        except SottovoceError:
            self.path, self.problem = None, tr("The model {path} is missing or damaged.").format(path=self.path)

    def visit(self, recording: Recording) -> Visit:
        project, model = self._project, self.card.id if self.card else ""
        sex = project.people.get(recording.person_id).sex if recording.person_id else None
        inputs = repr((model, sex, total_before(project, recording))) if model else ""
        saved = saved_assessment(project, recording.id)
        same = project.load(recording.id, ASSESSED_WITH, str) == inputs
        if saved and model and same and (saved.declined or (saved.estimate and saved.estimate.model_id == model)):
            return Visit(recording, saved, None)
        needs = Assess(recording.id, self.path, inputs) if model or not saved else None
        return Visit(recording, saved and Assessment(saved.markers), needs)

    def visits(self, person_id: int) -> list[Visit]:
        return [self.visit(recording) for recording in self._project.recordings.of(person_id)]
