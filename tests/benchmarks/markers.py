"""Measures the speech markers.

python -m tests.benchmarks.markers known [--people 20]              their error on synthetic speech
python -m tests.benchmarks.markers survival CORPUS [--people 20]    how well each method keeps them
"""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from sottovoce.audio.decode import read_clip
from sottovoce.audio.source import Clip
from sottovoce.audio.timeline import RATE, Span, to_samples
from sottovoce.audio.write import write_audio
from sottovoce.corpus.read import read_corpus
from sottovoce.depression.assessment import assess_conversation
from sottovoce.depression.results import MARKERS
from sottovoce.methods import METHODS
from sottovoce.pipeline.depression_corpus import conversation_of
from sottovoce.pipeline.intake import admit
from sottovoce.pipeline.steps import Pipeline
from sottovoce.project.store import Project
from sottovoce.project.values import Settings
from sottovoce.speakers.turns import Turn
from tests.depression.synthetic import Style, interview

ANSWERS_SECONDS = 45


def table(pairs):
    print("| Marker | Correlation | Median change | Median absolute change |\n| --- | --- | --- | --- |")
    for key, label in MARKERS.items():
        values = np.array([[getattr(markers, key) for markers in pair] for pair in pairs], float)
        before, after = values[np.isfinite(values).all(axis=1)].T
        change, size = np.median(after - before), np.median(abs(after - before))
        print(f"| {label.name} | {np.corrcoef(before, after)[0, 1]:.2f} | {change:+.2f} | {size:.2f} {label.unit} |")


def known(people):
    random, pairs = np.random.default_rng(0), []
    for seed in range(people):
        style = Style(*random.uniform([90, 3, 0.4, 0.3, 2, 2, -40], [230, 6.5, 1.5, 3, 10, 12, -22]))
        conversation, truth = interview(style, seed=seed, noise=style.level - random.uniform(20, 45))
        pairs.append((truth, assess_conversation(conversation).markers))
    table(pairs)


def spliced_interview(own, other, delay):
    """Answers from one person's clips, each after 2 s of another person and the delay."""
    parts, turns = [], []
    question = read_clip(other[0]).samples[: 2 * RATE]
    for path in own:
        for speaker, samples, rest in ((0, question, delay), (1, read_clip(path).samples, 0.5)):
            start = sum(map(len, parts))
            turns.append(Turn(Span(start, start + len(samples)), speaker))
            parts += [samples, np.zeros(to_samples(rest), np.float32)]
        if sum(turn.span.seconds for turn in turns if turn.speaker) >= ANSWERS_SECONDS:
            break
    return Clip(np.concatenate(parts)), turns


def survival(corpus, people):
    clips = {}
    for row in read_corpus(corpus):
        clips.setdefault(row.speaker, []).append(row.path)
    voices, random = list(clips.values()), np.random.default_rng(0)
    pairs = {method: [] for method in METHODS}
    with tempfile.TemporaryDirectory() as folder, Project(Path(folder) / "project") as project:
        pipeline = Pipeline(project)
        for number, own in enumerate(voices[:people]):
            audio, turns = spliced_interview(own, voices[number - 1], random.uniform(0.2, 2))
            write_audio(audio, path := Path(folder) / f"{number}.wav")
            recording, original = admit(project, path), conversation_of(audio, turns, (), 1)
            pipeline.use_turns(recording.id, turns)
            before = assess_conversation(original).markers
            for method in METHODS:
                project.recordings.set_settings(recording.id, Settings(method, keep_words=True))
                pipeline.run(recording.id)
                converted = replace(original, audio=project.audio(recording.id, "converted"))
                pairs[method].append((before, assess_conversation(converted).markers))
    for method in METHODS:
        print(f"\n{method}, {len(pairs[method])} people")
        table(pairs[method])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("task", choices=["known", "survival"])
    parser.add_argument("corpus", nargs="?", type=Path)
    parser.add_argument("--people", type=int, default=20)
    arguments = parser.parse_args()
    known(arguments.people) if arguments.task == "known" else survival(arguments.corpus, arguments.people)
