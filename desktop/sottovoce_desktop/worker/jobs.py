"""What the window can ask of the engine. Each job imports what it needs when it runs, so the window never does."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sottovoce.audio.search import recordings_in
from sottovoce.audio.timeline import Span
from sottovoce.errors import SottovoceError, explain
from sottovoce.pipeline.export import Contents, export
from sottovoce.pipeline.state import pending
from sottovoce.progress import Progress
from sottovoce.project.store import Project
from sottovoce.project.values import Settings
from sottovoce_desktop.worker.job import Engine, Job, RecordingJob

EDITED = "edited since export"
"""The name of a recording's document that says so."""

_READING_SHARE = 0.05


@dataclass(frozen=True)
class Admitted:
    recording_ids: tuple[int, ...]
    problems: tuple[str, ...] = ()


@dataclass(frozen=True)
class Admit(Job):
    paths: tuple[Path, ...]
    person: str | None
    settings: Settings
    changes_list = True

    def run(self, engine: Engine, progress: Progress) -> Admitted:
        found = {path: recordings_in(path) if path.is_dir() else [path] for path in self.paths}
        problems = [f"{path.name} holds no recordings." for path, files in found.items() if not files]
        files, numbers = [file for files in found.values() for file in files], []
        for done, file in enumerate(files):
            progress("Adding recordings", done / len(files))
            try:
                numbers.append(self._admit(engine.project, file))
            except (SottovoceError, OSError) as error:
                problems.append(f"{file.name}: {explain(error)}")
        return Admitted(tuple(dict.fromkeys(numbers)), tuple(problems))

    def _admit(self, project: Project, file: Path) -> int:
        """A recording that is known already keeps its names, and every choice that the user has not made anew."""
        from sottovoce.pipeline.intake import admit

        recording = admit(project, file, self.person)
        chosen = {name: value for name, value in vars(self.settings).items() if value != getattr(Settings(), name)}
        chosen |= {"names": tuple(dict.fromkeys([*recording.settings.names, *self.settings.names]))}
        chosen |= {"keep_words": self.settings.keep_words}
        set_settings(project, recording.id, replace(recording.settings, **chosen))
        return recording.id


def set_settings(project: Project, recording_id: int, settings: Settings) -> None:
    """A review no longer stands once the search that it checked is to be run again."""
    with project.transaction():
        project.recordings.set_settings(recording_id, settings)
        if "identify" in pending(project, recording_id):
            project.edit(recording_id, lambda review: replace(review, reviewed=False))


@dataclass(frozen=True)
class AddSample(Job):
    changes_list = True

    def run(self, engine: Engine, progress: Progress) -> Admitted:
        from sottovoce.pipeline.sample import add_sample

        return Admitted((add_sample(engine.project).id,))


@dataclass(frozen=True)
class Read(RecordingJob):
    may_be_dropped = True

    def run(self, engine: Engine, progress: Progress) -> None:
        from sottovoce.pipeline.intake import read_if_pending

        read_if_pending(engine.project, self.recording_id, progress)


@dataclass(frozen=True)
class Process(RecordingJob):
    from_scratch: bool = False
    needs_models = leaves_steps = may_be_dropped = True

    @property
    def long(self) -> bool:
        return self.from_scratch

    def run(self, engine: Engine, progress: Progress) -> None:
        """The original is read before the models load, so that its waveform shows at once."""
        first = _READING_SHARE if "read" in pending(engine.project, self.recording_id) else 0
        engine.project.recordings.set_error(self.recording_id, None)
        Read(self.recording_id).run(engine, lambda stage, done: progress(stage, first * done))
        if pending(engine.project, self.recording_id):
            progress("Loading the models", first)
            engine.pipeline.run(self.recording_id, lambda stage, done: progress(stage, first + (1 - first) * done))


@dataclass(frozen=True)
class Preview(Job):
    recording_id: int
    span: Span
    voice: int
    needs_models = may_be_dropped = True

    def run(self, engine: Engine, progress: Progress) -> Any:
        return engine.pipeline.preview(self.recording_id, self.span, self.voice)


@dataclass(frozen=True)
class WarmUp(Preview):
    """A preview that nobody hears. It loads the models, so that the first real one is quick."""


@dataclass(frozen=True)
class UseTurns(RecordingJob):
    path: Path
    needs_models = leaves_steps = True

    def run(self, engine: Engine, progress: Progress) -> None:
        from sottovoce.speakers.annotations import read_turns

        progress("Importing turns", 0)
        Read(self.recording_id).run(engine, progress)
        turns = read_turns(self.path, engine.project.audio(self.recording_id).length)
        engine.pipeline.use_turns(self.recording_id, turns)
        engine.project.save(self.recording_id, EDITED, True)


@dataclass(frozen=True)
class Relink(RecordingJob):
    path: Path
    changes_list = leaves_steps = True

    def run(self, engine: Engine, progress: Progress) -> None:
        engine.project.recordings.relink(self.recording_id, self.path)


@dataclass(frozen=True)
class Export(RecordingJob):
    folder: Path
    contents: Contents
    needs_models = True

    def run(self, engine: Engine, progress: Progress) -> list[Path]:
        progress("Exporting", 0)
        project, number = engine.project, self.recording_id
        project.discard(number, EDITED)  # first, so that an edit made meanwhile still counts
        try:
            return export(engine.pipeline, number, self.folder, self.contents, progress=progress)
        except BaseException:
            project.save(number, EDITED, True)
            raise

    def tidy(self) -> None:
        for partial in self.folder.glob(".????????????.partial"):
            partial.unlink(missing_ok=True)


@dataclass(frozen=True)
class Erase(Job):
    recording_ids: tuple[int, ...]
    person_id: int | None = None
    changes_list = True

    @property
    def entries(self) -> set[tuple[str, int]]:
        return {("person", self.person_id or 0), *(("recording", number) for number in self.recording_ids)}

    def run(self, engine: Engine, progress: Progress) -> None:
        for done, number in enumerate(self.recording_ids):
            progress("Erasing", done / len(self.recording_ids))
            with engine.project.working_on(number, progress):  # its cancelled work must have ended
                engine.project.recordings.remove(number)
        if self.person_id:
            engine.project.people.erase(self.person_id)


@dataclass(frozen=True)
class InstallModels(Job):
    folder: Path | None

    @property
    def long(self) -> bool:
        return True

    def run(self, engine: Engine, progress: Progress) -> None:
        from sottovoce.pipeline.install import install_models

        install_models(self.folder, progress)


@dataclass(frozen=True)
class FindDevices(Job):
    may_be_dropped = True

    def run(self, engine: Engine, progress: Progress) -> list[str]:
        """The best first."""
        from sottovoce.device import choose_device

        progress("Looking for a GPU", 0)
        return list(dict.fromkeys([choose_device().type, "cpu"]))
