"""Step 1 of the converter's recipe: have the artificial voices speak.

    python -m resources.recipes.converter_speech STYLES WORK invented
    python -m resources.recipes.converter_speech STYLES WORK respoken REAL_SPEECH...

`invented` speaks random words of many languages. `respoken` repeats what real people say in the
given folders, so that each real clip gets a partner in an artificial voice. Both resume.
"""

import argparse
import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np
import soundfile
import wordfreq

from .kokoro import BLENDS, Kokoro, phonemes

SENTENCES = {"de": 110, "zh": 130, "es": 80, "fr": 50, "it": 12, "pt": 16, "hi": 14, "ru": 14, "pl": 10, "tr": 8}


@cache
def _vocabulary(language: str) -> tuple[list[str], np.ndarray]:
    frequency = wordfreq.get_frequency_dict(language)
    foreign = language in ("zh", "hi", "ru")
    words = [w for w in list(frequency)[:20_000] if w.isalpha() or language == "hi"]
    words = [w for w in words if not (foreign and any(c.isascii() for c in w))]
    weights = np.array([frequency[w] for w in words]) ** 0.75  # flatter than life, for rarer sounds
    return words, weights / weights.sum()


def invented() -> Iterator[dict[str, str]]:
    random = np.random.default_rng(0)
    for language, count in SENTENCES.items():
        words, weights = _vocabulary(language)
        space, comma = ("", "，") if language == "zh" else (" ", ", ")
        for number in range(count):
            clauses = [space.join(random.choice(words, random.integers(5, 9), p=weights)) for _ in range(2)]
            yield {"name": f"{language}-{number}", "language": language, "text": comma.join(clauses) + "."}


def respoken(folders: list[Path]) -> Iterator[dict[str, str]]:
    """Rows of `respoken.jsonl`, which `converter_transcripts` writes."""
    for folder in folders:
        yield from map(json.loads, folder.read_text(encoding="utf-8").splitlines())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("styles", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("kind", choices=["invented", "respoken"])
    parser.add_argument("real", type=Path, nargs="*")
    arguments = parser.parse_args()
    kokoro = Kokoro(arguments.styles, threads=1)
    folder = arguments.work / "speech"
    folder.mkdir(parents=True, exist_ok=True)

    def speak(number: int, row: dict[str, str], spoken: str) -> None:
        voice = number % len(BLENDS)
        speed = np.random.default_rng(number).uniform(1.0, 1.25)
        soundfile.write(folder / f"{row['name']}.flac", kokoro.say(spoken, BLENDS[voice], speed).clip(-1, 1), 16_000)
        (folder / f"{row['name']}.json").write_text(json.dumps({**row, "voice": voice}), encoding="utf-8")

    rows = invented() if arguments.kind == "invented" else respoken(arguments.real)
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
