"""The shipped sample: a scripted consultation in two artificial voices, with invented names."""

import msgspec

from sottovoce.locations import resource
from sottovoce.pipeline.intake import admit
from sottovoce.project.store import Project
from sottovoce.project.values import Recording, Settings


class _Script(msgspec.Struct):
    names: tuple[str, ...]


def add_sample(project: Project) -> Recording:
    """Lists the sample in a project, with the names that a user would be asked for."""
    recording = admit(project, resource("sample", "consultation.opus"), "Sample patient")
    if not recording.settings.names:
        script = msgspec.json.decode(resource("sample", "consultation.json").read_bytes(), type=_Script)
        project.recordings.set_settings(recording.id, Settings(names=script.names))
    return project.recordings.get(recording.id)
