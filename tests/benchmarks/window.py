"""Times the window against its targets, on a 50-minute and an 8-hour recording made by repeating the sample.

python -m tests.benchmarks.window [--folder DIR]

The projects take about 2.3 GB, and are built once for each folder. Each measurement runs in a process of its own.
"""

import argparse
import json
import os
import resource as usage
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TARGETS = {
    "window appears": (1.5, "s"),
    "50 min: first waveform after the drop": (None, "s"),
    "50 min: whole waveform after the drop": (2, "s"),
    "50 min: reopens": (0.5, "s"),
    "50 min: slowest pan or zoom": (33, "ms"),
    "50 min: longest stall": (100, "ms"),
    "8 h: reopens": (None, "s"),
    "8 h: slowest pan or zoom": (33, "ms"),
    "8 h: longest stall": (100, "ms"),
    "8 h: memory": (500, "MB"),
    "voice preview": (2, "s"),
    "cancel": (1, "s"),
}


def build(folder, minutes):
    """A finished recording without running a model: the copy is the original again, and the words are the script's."""
    import numpy as np

    from sottovoce.audio.decode import read_clip
    from sottovoce.audio.source import BLOCK
    from sottovoce.audio.timeline import RATE, Span, to_samples
    from sottovoce.locations import resource
    from sottovoce.project.store import Project
    from sottovoce.project.values import Intake, Review, Speaker
    from sottovoce.redaction.regions import Region
    from sottovoce.speakers.turns import Turn
    from sottovoce.speech.transcript import Transcript, Word

    samples = read_clip(resource("sample", "consultation.opus")).samples
    script = json.loads(resource("sample", "consultation.json").read_text(encoding="utf-8"))
    length, turns, words = minutes * 60 * RATE, [], []
    for offset in range(0, length - len(samples), len(samples)):
        for turn in script["turns"]:
            span, texts = (
                Span(offset + to_samples(turn["start"]), offset + to_samples(turn["end"])),
                turn["text"].split(),
            )
            turns.append(Turn(span, turn["speaker"]))
            parts = span.split(-(-span.length // len(texts)))
            words += [Word(part, f" {text}", 1) for part, text in zip(parts, texts, strict=False)]
    regions = tuple(Region(word.span, "name") for word in words[::60])
    review = Review(tuple(turns), (Speaker("m", 2), Speaker("f", 1)), 1, regions)
    with Project(folder) as project:
        recording = project.recordings.add(resource("sample", "consultation.opus"), project.people.add("Patient").id)
        for part in Span(0, length).split(60 * BLOCK):
            with project.transaction():
                for span in part.split(BLOCK):
                    block = samples.take(np.arange(span.start, span.end), mode="wrap")
                    for track in ("original", "converted"):
                        project.audio(recording.id, track).put(span.start, block)
        project.save(recording.id, "intake", Intake(length, -12, tuple(turn.span for turn in turns), (), ()))
        project.save(recording.id, "transcript", Transcript("en", tuple(words)))
        project.save(recording.id, "review", review)


def write_original(path):
    import numpy as np
    import soundfile

    from sottovoce.audio.decode import read_clip
    from sottovoce.locations import resource

    samples = read_clip(resource("sample", "consultation.opus")).samples
    soundfile.write(path, np.resize(samples, 50 * 60 * 16_000), 16_000)


class Clocks:
    """Elapsed time, and the window's own processor time, which means something on a busy machine too."""

    def __init__(self, processor=time.process_time):
        self._processor, self._began = processor, (time.perf_counter(), processor())

    def read(self, scale=1):
        return [scale * (time.perf_counter() - self._began[0]), scale * (self._processor() - self._began[1])]


def start(folder):
    from PySide6.QtWidgets import QApplication

    from sottovoce_desktop import application

    application.prepare(app := QApplication([]))
    (desktop := application.Desktop()).start(folder)
    desktop.window.showNormal()
    desktop.window.resize(1366, 740)
    app.processEvents()
    return application, desktop.window


def until(condition):
    from PySide6.QtCore import QEventLoop, QTimer

    loop, timer = QEventLoop(), QTimer(interval=5)
    timer.timeout.connect(lambda: condition() and loop.quit())
    timer.start()
    loop.exec()


def appear(folder):
    _, window = start(folder / "empty")
    figure = [time.time() - float(os.environ["BEGAN"]), time.process_time()]
    window.close()
    return {"window appears": figure}


def drop(folder):
    from sottovoce.project.store import Project
    from sottovoce.project.values import Settings
    from sottovoce_desktop.worker.jobs import Admit

    shutil.rmtree(folder / "dropped", ignore_errors=True)
    Project(folder / "dropped").close()
    _, window = start(folder / "dropped")
    figures, ready = {}, time.monotonic() + 3  # the user is typing names meanwhile
    until(lambda: time.monotonic() > ready)
    clocks, session = Clocks(), window.session
    window.queue.submit(Admit((folder / "50.wav",), None, Settings()))
    until(lambda: not session.sounds["original"].empty)
    figures["50 min: first waveform after the drop"] = clocks.read()[:1]
    until(lambda: session.sounds["original"].audio.length == 50 * 60 * 16_000)
    figures["50 min: whole waveform after the drop"] = clocks.read()[:1]
    until(lambda: window.queue.main.report.device)
    clocks = Clocks()
    window.status.cancel.click()
    until(lambda: not window.queue.running)
    figures["cancel"] = clocks.read()[:1]
    window.close()
    return figures


def preview(folder):
    _, window = start(folder / "50 min")
    until(lambda: window.queue.listener.process and not window.queue.listener.job)
    clocks = Clocks()
    window.review.listening.preview(1, 5)
    until(lambda: not window.review.listening.awaited)
    figure = clocks.read()[:1]
    window.close()
    return {"voice preview": figure}


def review(folder, name):
    """A stall is the longest gap between turns of the event loop, while opening, panning, zooming and editing."""
    from PySide6.QtCore import QTimer

    application, window = start(folder / name)
    page, session, redraws, stalls = window.review, window.session, [], []
    application.warm_up().join()
    until(lambda: session.script.text and not session.background.busy)
    window.go(None)
    turn, watch = Clocks(time.thread_time), QTimer(interval=1)

    def tick():
        nonlocal turn
        stalls.append(turn.read(1000))
        turn = Clocks(time.thread_time)

    watch.timeout.connect(tick)
    watch.start()
    clocks = Clocks()
    window.go(("recording", 1))
    until(lambda: session.script.text and not session.background.busy)
    figures, view = {f"{name}: reopens": clocks.read()}, page.timeline.view
    while view.length > 8000:
        for shift in (0, 0.3, 0.3):
            clocks = Clocks(time.thread_time)
            view.show(view.start + shift * view.length, view.length) if shift else view.zoom(1.6, view.total / 2)
            page.timeline.repaint()
            redraws.append(clocks.read(1000))
            until(lambda: True)
        until(lambda: not page.timeline.tiles.background.busy)
    commands = page.commands
    for command in (commands.next, commands.dismiss, commands.confirm, commands.undo, commands.next, commands.split):
        command.trigger()
        until(lambda: not session.background.busy)
    while session.history.done:
        session.undo()
        until(lambda: True)
    watch.stop()
    window.close()
    figures[f"{name}: slowest pan or zoom"] = [max(times) for times in zip(*redraws, strict=True)]
    figures[f"{name}: longest stall"] = [max(times) for times in zip(*stalls, strict=True)]
    peak = usage.getrusage(usage.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return figures | {f"{name}: memory": [peak]}


PARTS = {
    "appear": appear,
    "drop": drop,
    "preview": preview,
    "50": lambda folder: review(folder, "50 min"),
    "480": lambda folder: review(folder, "8 h"),
}


def prepare(folder):
    from sottovoce.pipeline.state import STEPS, mark_done
    from sottovoce.project.store import Project

    Project(folder / "empty").close()
    for name, minutes in (("50 min", 50), ("8 h", 480)):
        if not (folder / name).exists():
            build(folder / name, minutes)
        with Project(folder / name) as project:
            for step in STEPS:
                mark_done(project, project.recordings.get(1), step, project.review(1))
    write_original(folder / "50.wav")
    return {}


def measure(folder, part):
    environment = os.environ | {"BEGAN": str(time.time()), "SOTTOVOCE_HOME": str(folder / "home")}
    command = [sys.executable, "-m", "tests.benchmarks.window", "--folder", folder, "--inside", part]
    return json.loads(subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE).stdout)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, help="keep the projects here; default: a temporary folder")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--inside", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.inside:
        print(json.dumps(PARTS.get(args.inside, prepare)(args.folder)))
        return
    from sottovoce.locations import models_folder
    from sottovoce_desktop.launch import has_screen

    os.environ["SOTTOVOCE_MODELS"] = str(models_folder())
    if not has_screen():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as temporary:
        figures = {}
        for part in ("prepare", *args.only):
            figures |= measure(args.folder or Path(temporary), part)
    print(f"{'':40}{'measured':>12}{'target':>12}{'processor':>14}")
    for name, (target, unit) in TARGETS.items():
        if name in figures:
            value, *processor = figures[name]
            cells = [
                f"{value:.2f} {unit}",
                f"{target} {unit}" if target else "",
                *(f"{p:.2f} {unit}" for p in processor),
                "",
            ]
            print(
                f"{name:40}{cells[0]:>12}{cells[1]:>12}{cells[2]:>14}{'  MISSED' if target and value > target else ''}"
            )


if __name__ == "__main__":
    main()
