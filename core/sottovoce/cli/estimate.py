"""sottovoce estimate"""

import argparse
import json
import sys
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sottovoce.audio.timeline import RATE, clock
from sottovoce.cli.terminal import add_project_option, open_project, positive, progress_bar
from sottovoce.depression.results import CAUTION, MARKERS, Assessment, Estimate, read_card, starter_path
from sottovoce.depression.scales import SCALES
from sottovoce.device import DEVICES
from sottovoce.errors import SottovoceError, explain
from sottovoce.speakers.turns import MOST_SPEAKERS, spans_by_speaker

if TYPE_CHECKING:
    from sottovoce.corpus.rows import Row
    from sottovoce.pipeline.steps import Pipeline
    from sottovoce.project.values import Review

_CURVE_POINTS = 12


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", type=Path, metavar="INPUT", help="an original recording, a folder, a manifest or a corpus")
    add("--model", type=_model, metavar="starter|FILE", help="without one, only the speech markers are given")
    add("--patient", type=positive, metavar="SPEAKER", help="the patient's number, where several people speak")
    add("--person", metavar="ID", help="whose recordings these are, so that their earlier totals anchor the estimate")
    add("--sex", choices=["f", "m"], type=str.lower, help="the patient's actual sex, for a model with a part for each")
    add("--speakers", type=int, choices=range(1, MOST_SPEAKERS + 1), metavar="N", help="default: detect")
    add("--turns", type=Path, metavar="FILE", help="who spoke when, as RTTM, TextGrid, EAF or Audacity labels")
    add_project_option(parser)
    add("--device", choices=DEVICES, default="auto", type=str.lower)
    add("--json", action="store_true", help="print one line of JSON for each recording")


def _model(text: str) -> Path:
    return starter_path() if text.lower() == "starter" else Path(text)


def run(arguments: argparse.Namespace) -> int:
    try:
        rows = _checked(arguments)
    except SottovoceError as error:
        arguments.wrong_call(str(error))
    from sottovoce.pipeline.steps import Pipeline

    failures = 0
    with open_project(arguments.project) as project:
        pipeline = Pipeline(project, arguments.device)
        for row in rows:
            result: dict[str, Any] = {"file": str(row.path)}
            try:
                assessment = _assess(pipeline, row, arguments, result)
                result |= asdict(assessment) | {"caution": CAUTION}
                failures += assessment.declined is not None
                if not arguments.json:
                    print(row.path, *(f"  {line}" for line in _lines(assessment)), sep="\n", flush=True)
            except Exception as error:
                failures, result["error"] = failures + 1, explain(error)
                print(f"{row.path}: {result['error']}", file=sys.stderr)
            if arguments.json:
                print(json.dumps(result), flush=True)
        project.shrink()
    return 1 if failures else 0


def _checked(arguments: argparse.Namespace) -> "list[Row]":
    from sottovoce.corpus.read import read_corpus

    if arguments.model:
        read_card(arguments.model)
    rows = list({row.path.resolve(): row for given in arguments.inputs for row in read_corpus(given)}.values())
    if arguments.turns and (len(rows) > 1 or not arguments.turns.is_file()):
        raise SottovoceError("--turns takes a file that describes one recording. Give one of each.")
    return rows


def _assess(pipeline: "Pipeline", row: "Row", arguments: argparse.Namespace, result: dict[str, Any]) -> Assessment:
    from sottovoce.pipeline.casting import set_patient
    from sottovoce.pipeline.depression import assess, follow_corpus, leaving_no_audio
    from sottovoce.pipeline.intake import admit
    from sottovoce.speakers.annotations import read_turns

    project = pipeline.project
    recording = admit(project, row.path, arguments.person)
    if count := arguments.speakers or (1 if row.alone else None):
        project.recordings.set_settings(recording.id, replace(recording.settings, speakers=count))
    with leaving_no_audio(project, recording.id):
        with progress_bar() as progress:
            pipeline.run(recording.id, progress, until="read")
            if arguments.turns:
                pipeline.use_turns(recording.id, read_turns(arguments.turns, project.audio(recording.id).length))
                listed = None
            else:
                listed = follow_corpus(pipeline, recording.id, row, progress)
        review = project.review(recording.id)
        result["speakers"] = speakers = _speakers(review)
        patient = arguments.patient - 1 if arguments.patient else review.patient if listed is None else listed
        if speakers and (patient is None or patient + 1 not in [speaker["speaker"] for speaker in speakers]):
            patient = _ask(row.path, speakers, arguments)
        if speakers and patient != review.patient:
            set_patient(project, recording.id, patient)
        result["patient"] = None if patient is None else patient + 1
        with progress_bar() as progress:
            return assess(project, recording.id, arguments.model, arguments.device, progress, arguments.sex or row.sex)


def _speakers(review: "Review") -> list[dict[str, Any]]:
    return [
        {
            "speaker": speaker + 1,
            "sounds": {"f": "female", "m": "male"}[review.speakers[speaker].sex],
            "seconds": round(sum(span.seconds for span in spans), 1),
            "first_at": clock(spans[0].start),
            "longest_at": clock(max(spans, key=lambda span: span.length).start),
        }
        for speaker, spans in spans_by_speaker(review.turns).items()
    ]


def _ask(file: Path, speakers: list[dict[str, Any]], arguments: argparse.Namespace) -> int:
    listing = sys.stderr if arguments.json else sys.stdout
    print(file, file=listing)
    for speaker in speakers:
        line = "  Speaker {speaker} sounds {sounds} and speaks for {time}: first at {first_at}, longest at {longest_at}"
        print(line.format(**speaker, time=clock(int(speaker["seconds"] * RATE))), file=listing, flush=True)
    numbers = [str(speaker["speaker"]) for speaker in speakers]
    if arguments.patient:
        raise SottovoceError(f"It has no speaker {arguments.patient}. Give --patient {' or '.join(numbers)}.")
    if sys.stdin and sys.stdin.isatty():
        print("Which speaker is the patient? ", end="", file=sys.stderr, flush=True)
        if (answer := sys.stdin.readline().strip()) in numbers:
            return int(answer) - 1
    raise SottovoceError(f"Say which speaker is the patient, with --patient {' or '.join(numbers)}.")


def _lines(assessment: Assessment) -> list[str]:
    markers = assessment.markers
    lines = [f"{'Speech of the patient':24}{clock(int(markers.speech_seconds * RATE))}"]
    lines += [f"{label.name:24}{label.text(getattr(markers, key))}" for key, label in MARKERS.items()]
    if assessment.estimate:
        return [*lines, *_estimate_lines(assessment.estimate)]
    return [*lines, f"No estimate. {assessment.declined or 'For one, choose a model with --model.'}"]


def _estimate_lines(estimate: Estimate) -> list[str]:
    band = f", {estimate.band} range" if estimate.band else ""
    lines = [f"{'BDI-II estimate':24}{estimate.bdi:.0f} (90% interval {estimate.low:.0f} to {estimate.high:.0f}){band}"]
    if estimate.native_scale:
        lines.append(f"{'As ' + SCALES[estimate.native_scale].name:24}{estimate.native_value:.0f}")
    points = list(zip(estimate.curve_positions, estimate.curve_values, strict=True))
    shown = points[:: -(-len(points) // _CURVE_POINTS)]
    lines.append(f"{'Over the recording':24}" + ", ".join(f"{value:.0f} at {clock(at)}" for at, value in shown))
    return [*lines, estimate.record, *estimate.notes, CAUTION]
