"""sottovoce anonymize"""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from sottovoce.cli.terminal import add_project_option, open_project, positive, progress_bar
from sottovoce.device import DEVICES
from sottovoce.errors import SottovoceError, explain
from sottovoce.locations import default_project
from sottovoce.methods import DEFAULT_METHOD, METHODS
from sottovoce.progress import Progress
from sottovoce.speakers.turns import MOST_SPEAKERS

if TYPE_CHECKING:
    from sottovoce.pipeline.steps import Pipeline
    from sottovoce.project.store import Project
    from sottovoce.project.values import Settings

_TURN_FORMATS = {"rttm": ".rttm", "textgrid": ".TextGrid", "eaf": ".eaf", "audacity": ".txt"}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", type=Path, metavar="INPUT", help="a recording, or a folder of them")
    add("--out", required=True, type=Path, metavar="DIR", help="where the copies go")
    add("--method", choices=METHODS, default=DEFAULT_METHOD, type=str.lower)
    add("--person", metavar="ID", help="whose recordings these are, for a stable pseudonym and voice")
    add_project_option(parser)
    add("--device", choices=DEVICES, default="auto", type=str.lower)
    add("--jobs", type=positive, metavar="N", help="processor cores to use; default: all, up to 8")
    add = parser.add_argument_group("voices").add_argument
    add(
        "--speakers",
        type=int,
        choices=range(1, MOST_SPEAKERS + 1),
        metavar="N",
        help=f"1 to {MOST_SPEAKERS}; default: detect",
    )
    add("--turns", type=Path, metavar="FILE", help="who spoke when, as RTTM, TextGrid, EAF or Audacity labels")
    add("--speaker-model", type=Path, metavar="FILE", help="a WeSpeaker or 3D-Speaker ONNX file")
    add("--voice", type=positive, metavar="N", help="one numbered voice for everything; odd is female, even male")
    add("--voice-sex", choices=["f", "m"], type=str.lower, help="default: the same as each speaker")
    add("--fresh-voices", action="store_true", help="new voices, and no pseudonym, for each recording")
    add = parser.add_argument_group("spoken names").add_argument
    add("--names", type=Path, metavar="FILE", help="names to silence, besides those found")
    add("--language", metavar="CODE", help="such as en or de; default: detect")
    add("--beep", action="store_true", help="a beep in place of silence")
    add("--keep-words", action="store_true", help="change the voices only; do not silence names")
    add = parser.add_argument_group("output").add_argument
    add("--format", choices=["wav", "flac"], default="wav", type=str.lower)
    add("--keep-filenames", action="store_true", help="mirror the input tree; default: neutral names")
    add("--transcript", action="store_true", help="also write the transcript, with the same words removed")
    add("--report", action="store_true", help="also write a one-page record for an ethics board")
    add("--export-turns", choices=_TURN_FORMATS, type=str.lower, help="also write who spoke when")


def run(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    from sottovoce.models import model_folder
    from sottovoce.pipeline.steps import Pipeline

    try:
        places, names = _checked(arguments)
    except SottovoceError as error:
        arguments.wrong_call(str(error))
    model_folder("whisper-base")  # one message, not one for each file
    sizes = [max(1, file.stat().st_size) if file.is_file() else 1 for file in places]
    failures, before, total = 0, 0, sum(sizes)
    with open_project(arguments.project) as project, progress_bar() as bar:
        pipeline = Pipeline(project, arguments.device, arguments.jobs)

        def progress(stage: str, done: float) -> None:
            bar(f"{number}/{len(places)} {stage}" if len(places) > 1 else stage, (before + done * size) / total)

        for number, ((file, place), size) in enumerate(zip(places.items(), sizes, strict=True), 1):  # noqa: B007
            try:
                copy, notes = _anonymize(pipeline, file, place, names, arguments, progress)
                tqdm.write(f"{file} -> {copy}", sys.stdout)
            except Exception as error:
                failures, notes = failures + 1, [explain(error)]
            for note in notes:
                tqdm.write(f"{file}: {note}", sys.stderr)
            before += size
        project.shrink()
    return 1 if failures else 0


def _checked(arguments: argparse.Namespace) -> tuple[dict[Path, Path], list[str]]:
    """The recordings and the listed names, once the call is known to make sense."""
    from sottovoce.pipeline.export import check_destination
    from sottovoce.pipeline.inputs import gather
    from sottovoce.redaction.names import read_names

    for option in ("names", "turns", "speaker_model"):
        if (path := getattr(arguments, option)) and not path.is_file():
            raise SottovoceError(f"--{option.replace('_', '-')}: {path} is not a file.")
    if arguments.keep_words and (arguments.names or arguments.transcript or arguments.beep):
        raise SottovoceError("--keep-words silences nothing, so it goes with none of --names, --beep and --transcript.")
    if arguments.language:
        from sottovoce.speech.whisper import check_language

        arguments.language = check_language(arguments.language)
    check_destination(arguments.project or default_project(), arguments.out)
    places = gather(arguments.inputs, arguments.out)
    if arguments.turns and len(places) > 1:
        raise SottovoceError("--turns describes one recording. Give one at a time.")
    return places, read_names(arguments.names) if arguments.names else []


def _anonymize(
    pipeline: "Pipeline", file: Path, place: Path, names: list[str], arguments: argparse.Namespace, progress: Progress
) -> tuple[Path, list[str]]:
    from sottovoce.pipeline.export import Contents, Held, export
    from sottovoce.pipeline.intake import admit

    project = pipeline.project
    recording = admit(project, file, arguments.person)
    keep_audio = project.audio(recording.id).length > 0  # the window is using it
    try:
        project.recordings.set_settings(recording.id, _settings(recording.settings, names, arguments))
        if arguments.turns:
            from sottovoce.speakers.annotations import read_turns

            pipeline.run(recording.id, until="read")
            pipeline.use_turns(recording.id, read_turns(arguments.turns, project.audio(recording.id).length))
        turns = _TURN_FORMATS.get(arguments.export_turns)
        contents = Contents(arguments.format, arguments.transcript, arguments.report, turns)
        folder, name = (arguments.out / place.parent, place.name) if arguments.keep_filenames else (arguments.out, None)
        return export(pipeline, recording.id, folder, contents, name, progress)[0], _notes_on(project, recording.id)
    except Held:
        keep_audio = True
        raise
    finally:
        # Neither choice may outlast this call, and weaken a later export from the window.
        settings = project.recordings.get(recording.id).settings
        before = replace(settings, keep_words=recording.settings.keep_words, voice=recording.settings.voice)
        project.recordings.set_settings(recording.id, before)
        if not keep_audio:
            project.drop_audio(recording.id)


def _settings(stored: "Settings", names: list[str], arguments: argparse.Namespace) -> "Settings":
    """What the call leaves open stays as the project has it, so that earlier edits and names are not lost."""
    return replace(
        stored,
        method=arguments.method,
        speakers=arguments.speakers or stored.speakers,
        language=arguments.language or stored.language,
        names=tuple(dict.fromkeys([*stored.names, *names])),
        keep_words=arguments.keep_words,
        beep=arguments.beep,
        voice=arguments.voice,
        voice_sex=arguments.voice_sex or stored.voice_sex,
        fresh_voices=arguments.fresh_voices or stored.fresh_voices,
        speaker_model=str(arguments.speaker_model.resolve()) if arguments.speaker_model else stored.speaker_model,
    )


def _notes_on(project: "Project", recording_id: int) -> list[str]:
    from sottovoce.audio.timeline import clock

    intake, review = project.intake(recording_id), project.review(recording_id)
    notes = list(intake.notes) if intake else []
    unheard = [mark.span for mark in review.marks if mark.kind == "untranscribed"]
    if unheard and not review.reviewed and not project.recordings.get(recording_id).settings.keep_words:
        where = ", ".join(clock(span.start) for span in unheard[:10]) + (", ..." if len(unheard) > 10 else "")
        notes.append(f"Some speech got no transcript, so it was not searched for names. Listen at {where}.")
    return notes
