"""Writing the shareable files of one recording."""

from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from sottovoce.audio.source import Audio
from sottovoce.audio.timeline import clock
from sottovoce.audio.write import write_audio
from sottovoce.errors import SottovoceError
from sottovoce.files import whole_file
from sottovoce.pipeline.report import report_page
from sottovoce.pipeline.state import hold_reason, pending
from sottovoce.progress import Progress, silent
from sottovoce.project.store import Project
from sottovoce.project.values import Recording, Review
from sottovoce.redaction.silence import Silenced, redacted_words
from sottovoce.speech.transcript import Transcript, Word

if TYPE_CHECKING:
    from sottovoce.pipeline.steps import Pipeline


@dataclass(frozen=True)
class Contents:
    """What goes beside the audio."""

    format: str = "wav"
    transcript: bool = False
    report: bool = False
    turns: str | None = None
    """The suffix of an annotation format."""


def neutral_name(project: Project, recording: Recording) -> str:
    if recording.person_id is None or recording.settings.fresh_voices:
        return recording.code
    return f"{project.people.get(recording.person_id).pseudonym}_{recording.code}"


def check_destination(project_folder: Path, folder: Path) -> None:
    if project_folder.resolve().is_relative_to(folder.resolve()):
        raise SottovoceError("That folder holds the project, with its name table. Export to a folder of its own.")
    if folder.exists() and not folder.is_dir():
        raise SottovoceError("The export folder's name is that of a file. Choose another.")


def export(
    pipeline: "Pipeline",
    recording_id: int,
    folder: Path,
    contents: Contents = Contents(),
    name: str | None = None,
    progress: Progress = silent,
) -> list[Path]:
    """Brings the copy up to date and writes it, under a neutral name unless one is given. The audio comes first."""
    project = pipeline.project
    check_destination(project.folder, folder)
    stem = name or neutral_name(project, project.recordings.get(recording_id))
    suffixes = [f".{contents.format}", contents.transcript and ".transcript.txt", contents.turns]
    suffixes.append(contents.report and ".report.html")
    paths = {suffix: folder / f"{stem}{suffix}" for suffix in suffixes if isinstance(suffix, str)}
    earlier = project.recordings.exports(recording_id)
    if taken := [path for path in paths.values() if path.exists() and path.resolve() not in earlier]:
        raise SottovoceError(f"{taken[0]} already exists, and is not this recording's. Choose another folder.")

    with project.working_on(recording_id, progress):
        while True:  # the user may edit while the steps run
            pipeline.run(recording_id, lambda stage, done: progress(stage, 0.97 * done))
            with project.transaction():
                recording, review = project.recordings.get(recording_id), project.review(recording_id)
                if not pending(project, recording_id):
                    reason = hold_reason(project, recording_id)
                    break
        if reason:
            raise Held(reason)
        regions = () if recording.settings.keep_words else review.regions
        copy = Silenced(project.audio(recording_id, "converted"), regions, recording.settings.beep)
        texts = _texts(pipeline, recording, review, copy, contents)
        for suffix, path in paths.items():
            project.recordings.note_export(recording_id, path)
            if suffix in texts:
                with whole_file(path) as partial:
                    partial.write_text(texts[suffix], encoding="utf-8")
            else:
                write_audio(copy, path, lambda stage, done: progress(stage, 0.97 + 0.03 * done))
    return list(paths.values())


class Held(SottovoceError):
    """The recording waits for a person's review."""


def _texts(
    pipeline: "Pipeline", recording: Recording, review: Review, copy: Audio, contents: Contents
) -> dict[str, str]:
    texts = {}
    if contents.transcript:
        transcript = pipeline.project.transcript(recording.id)
        if recording.settings.keep_words or transcript is None:
            raise SottovoceError("A transcript is exported only when names are silenced. Leave out one or the other.")
        texts[".transcript.txt"] = transcript_text(transcript, review)
    if contents.turns:
        from sottovoce.speakers.annotations import turns_text

        labels = [review.label(speaker) for speaker in range(len(review.speakers))]
        texts[contents.turns] = turns_text(review.turns, labels, copy.length, contents.turns)
    if contents.report:
        from sottovoce.speakers.likeness import likeness

        matches = likeness(pipeline.project.audio(recording.id), copy, review.turns, pipeline.embedder())
        texts[".report.html"] = report_page(recording, review, copy.length, matches)
    return texts


def transcript_text(transcript: Transcript, review: Review) -> str:
    """A paragraph for each change of speaker, with the silenced words replaced by their kind."""

    def speaker_of(word: Word) -> int:
        return review.speaker_at((word.span.start + word.span.end) // 2)

    paragraphs = []
    for speaker, group in groupby(redacted_words(transcript.words, review.regions), speaker_of):
        words = list(group)
        text = "".join(word.text for word in words).strip()
        paragraphs.append(f"[{clock(words[0].span.start)}] {review.label(speaker)}: {text}\n")
    return "\n".join(paragraphs)
