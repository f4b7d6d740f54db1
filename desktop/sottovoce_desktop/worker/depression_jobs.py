"""Estimating, and training a model."""

from dataclasses import dataclass
from pathlib import Path

from sottovoce.depression.results import Validation
from sottovoce.progress import Progress
from sottovoce_desktop.worker.job import Engine, Job, RecordingJob

ASSESSED_WITH = "assessed with"
"""The name of a recording's document that holds `Assess.inputs`."""


@dataclass(frozen=True)
class Assess(RecordingJob):
    model: Path | None
    inputs: str
    """Whatever else the estimate depends on, so that a stale one is known."""
    needs_models = may_be_dropped = True

    def run(self, engine: Engine, progress: Progress) -> None:
        progress("Loading the models", 0)
        from sottovoce.pipeline.depression import assess

        assess(engine.project, self.recording_id, self.model, engine.device, progress)
        engine.project.save(self.recording_id, ASSESSED_WITH, self.inputs)


@dataclass(frozen=True)
class Train(Job):
    corpus: Path | None
    """None for the project."""
    out: Path
    estimator: str
    needs_models = True

    @property
    def long(self) -> bool:
        return True

    def run(self, engine: Engine, progress: Progress) -> Validation:
        progress("Loading the models", 0)
        from sottovoce.pipeline.depression import train_on_corpus, train_on_project

        if self.corpus:
            return train_on_corpus(self.corpus, self.out, self.estimator, engine.device, progress)
        return train_on_project(engine.project, self.out, self.estimator, engine.device, progress)
