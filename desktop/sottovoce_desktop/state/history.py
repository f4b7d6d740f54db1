"""Undo and redo. A change holds only what it touched, so that undoing it keeps what the worker has found since."""

from dataclasses import dataclass, field, fields, replace
from typing import TypeVar

from sottovoce.project.store import Project
from sottovoce.project.values import Review, Settings

T = TypeVar("T", Review, Settings)
_DEPTH = 500


@dataclass(frozen=True)
class Snapshot:
    review: Review
    settings: Settings
    person_voice: int | None

    @classmethod
    def of(cls, project: Project, recording_id: int) -> "Snapshot":
        recording = project.recordings.get(recording_id)
        voice = project.people.get(recording.person_id).voice if recording.person_id else None
        return cls(project.review(recording_id), recording.settings, voice)


def _difference(before: T, after: T) -> dict[str, tuple]:
    pairs = {f.name: (getattr(before, f.name), getattr(after, f.name)) for f in fields(before)}
    return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}


@dataclass(frozen=True)
class Change:
    name: str
    review: dict[str, tuple]
    """Each changed field's value before and after. For turns and regions, only those that went and came."""
    settings: dict[str, tuple]
    person_voice: tuple[int | None, int | None]

    @classmethod
    def between(cls, name: str, before: Snapshot, after: Snapshot) -> "Change":
        review = _difference(before.review, after.review)
        for key in review.keys() & {"turns", "regions"}:
            old, new = map(frozenset, review[key])
            review[key] = old - new, new - old
        voices = before.person_voice, after.person_voice
        return cls(name, review, _difference(before.settings, after.settings), voices)

    def restore(self, project: Project, recording_id: int, undone: bool) -> None:
        side, recording = int(not undone), project.recordings.get(recording_id)
        review, values = project.review(recording_id), {key: pair[side] for key, pair in self.review.items()}
        for key in values.keys() & {"turns", "regions"}:
            kept = [item for item in getattr(review, key) if item not in self.review[key][1 - side]]
            values[key] = tuple(sorted(dict.fromkeys([*kept, *values[key]])))
        project.save(recording_id, "review", replace(review, **values))
        settings = replace(recording.settings, **{key: pair[side] for key, pair in self.settings.items()})
        project.recordings.set_settings(recording_id, settings)
        if recording.person_id and len(set(self.person_voice)) > 1 and (voice := self.person_voice[side]):
            project.people.set_voice(recording.person_id, voice)


@dataclass
class History:
    done: list[Change] = field(default_factory=list)
    undone: list[Change] = field(default_factory=list)

    def add(self, change: Change) -> None:
        self.done, self.undone = [*self.done[-_DEPTH:], change], []

    def forget_speakers(self) -> None:
        """For when the speakers are found anew, and the earlier numbers mean nothing."""
        for changes in (self.done, self.undone):
            changes[:] = [c for c in changes if not c.review.keys() & {"turns", "speakers", "patient"}]
