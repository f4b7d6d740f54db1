"""What every job has, and the engine that it is given."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from sottovoce.progress import Progress
from sottovoce.project.store import Project

if TYPE_CHECKING:
    from sottovoce.pipeline.steps import Pipeline


@dataclass
class Engine:
    """Opens the project and loads the models when a job first needs them."""

    folder: Path
    passphrase: str | None
    device: str
    device_in_use: str | None = None

    @cached_property
    def project(self) -> Project:
        return Project(self.folder, self.passphrase)

    @cached_property
    def pipeline(self) -> "Pipeline":
        from sottovoce.pipeline.steps import Pipeline

        pipeline = Pipeline(self.project, self.device)
        self.device_in_use = pipeline.device.type
        return pipeline


@dataclass(frozen=True)
class Job:
    needs_models: ClassVar[bool] = False
    changes_list: ClassVar[bool] = False
    """It adds, moves or removes people or recordings."""
    leaves_steps: ClassVar[bool] = False
    """Its recording may need more work after it."""
    may_be_dropped: ClassVar[bool] = False
    """Closing the window under it loses nothing: it continues later, or is asked for again."""

    @property
    def long(self) -> bool:
        return False

    @property
    def recording(self) -> int | None:
        """The one that no other job may work on meanwhile."""
        return None

    def run(self, engine: Engine, progress: Progress) -> Any:
        raise NotImplementedError

    def tidy(self) -> None:
        """Removes what the job leaves behind when its process is ended under it."""


@dataclass(frozen=True)
class RecordingJob(Job):
    recording_id: int

    @property
    def recording(self) -> int:
        return self.recording_id
