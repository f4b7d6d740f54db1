"""Step 1 of the converter's recipe: have the artificial voices speak.

    python -m resources.recipes.converter_speech STYLES DATA WORK

They speak random words of many languages, and repeat what real people say in the corpora under DATA, so that
each real clip gets a partner in an artificial voice. The step resumes where it stopped.
"""

import argparse
import csv
import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
import wordfreq

from sottovoce.audio.decode import read_clip
from sottovoce.audio.source import Clip
from sottovoce.audio.timeline import RATE, Span
from sottovoce.speech.transcript import Word
from sottovoce.speech.whisper import Transcriber

from .kokoro import BLENDS, Kokoro, phonemes

SENTENCES = {"de": 110, "zh": 130, "es": 64, "fr": 32, "it": 6, "pt": 8, "hi": 8, "ru": 8, "pl": 6, "tr": 4}


@cache
def _vocabulary(language: str) -> tuple[list[str], np.ndarray]:
    frequency = wordfreq.get_frequency_dict(language)
    foreign = language in ("zh", "hi", "ru")
    words = [w for w in list(frequency)[:20_000] if w.isalpha() or language == "hi"]
    words = [w for w in words if not (foreign and any(c.isascii() for c in w))]
    weights = np.array([frequency[w] for w in words]) ** 0.75  # flatter than life, for rarer sounds
    return words, weights / weights.sum()


def invented() -> Iterator[dict[str, Any]]:
    random = np.random.default_rng(0)
    for language, count in SENTENCES.items():
        words, weights = _vocabulary(language)
        space, comma = ("", "，") if language == "zh" else (" ", ", ")
        for number in range(count):
            clauses = [space.join(random.choice(words, random.integers(5, 9), p=weights)) for _ in range(2)]
            yield {"name": f"{language}-{number}", "language": language, "text": comma.join(clauses) + "."}


def respoken(data: Path) -> Iterator[dict[str, Any]]:
    """`real` lists the clips that say a row's text, each up to sample `end` where that is given."""

    def manifest(corpus: str) -> list[dict[str, str]]:
        with (data / corpus / "manifest.csv").open(encoding="utf-8", newline="") as file:
            return [{**row, "path": f"{corpus}/{row['path']}"} for row in csv.DictReader(file)]

    def heard(paths: list[str]) -> list[list[Word]]:
        """Short clips share Whisper's 30 s windows. A clip's times count from its own start."""
        clips = [np.pad(read_clip(data / path).samples[: 7 * RATE], (0, RATE)) for path in paths]
        edges = np.cumsum([0, *map(len, clips)]).tolist()
        speech = [Span(start, end - RATE) for start, end in pairwise(edges)]
        words = transcriber.transcribe(Clip(np.concatenate(clips)), speech, "en").words
        return [
            [replace(w, span=Span(w.span.start - s.start, w.span.end - s.start)) for w in words if w.span.overlap(s)]
            for s in speech
        ]

    transcriber = Transcriber(threads=1)
    sentences: dict[str, list[str]] = {}
    for row in manifest("parallel"):
        sentences.setdefault(row["sentence"], []).append(row["path"])
    for (name, paths), words in zip(sentences.items(), heard([p[0] for p in sentences.values()]), strict=True):
        if words and soundfile.info(data / paths[0]).duration < 7:
            yield {"name": f"parallel-{name}", "language": "en", "text": "".join(w.text for w in words), "real": paths}
    paths = [row["path"] for row in manifest("many-speakers")]
    for number, (path, words) in enumerate(zip(paths, heard(paths), strict=True)):
        if words := [word for word in words if word.span.end < 6.3 * RATE]:
            text, end = "".join(word.text for word in words), words[-1].span.end
            yield {"name": f"reader-{number}", "language": "en", "text": text, "real": [path], "end": end}
    children = [row for row in manifest("learners") if int(row["age"]) < 13]
    for number, row in enumerate(children[::8]):
        yield {"name": f"child-{number}", "language": "en", "text": row["text"].lower() + ".", "real": [row["path"]]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("styles", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    kokoro = Kokoro(arguments.styles, threads=1)
    folder = arguments.work / "speech"
    folder.mkdir(parents=True, exist_ok=True)

    def speak(number: int, row: dict[str, Any], spoken: str) -> None:
        voice = number % len(BLENDS)
        speed = np.random.default_rng(number).uniform(1.0, 1.25)
        soundfile.write(folder / f"{row['name']}.flac", kokoro.say(spoken, BLENDS[voice], speed).clip(-1, 1), 16_000)
        (folder / f"{row['name']}.json").write_text(json.dumps({**row, "voice": voice}), encoding="utf-8")

    rows = chain(invented(), respoken(arguments.data))
    with ThreadPoolExecutor(2) as pool:
        jobs = [
            pool.submit(speak, number, row, phonemes(row["text"], row["language"]))
            for number, row in enumerate(rows)
            if not (folder / f"{row['name']}.json").exists()
        ]
    for job in jobs:
        job.result()


if __name__ == "__main__":
    main()
