"""Recordings in which the time of every word, and which words identify someone, is known."""

import json
import re
from dataclasses import dataclass, replace
from itertools import groupby, zip_longest

import numpy as np
import soundfile
from scipy.signal import fftconvolve, lfilter

from sottovoce.audio.decode import read_clip
from sottovoce.audio.source import Clip
from sottovoce.audio.timeline import FRAME, RATE, Span, to_samples
from sottovoce.redaction.letters import letters_of
from tests.benchmarks.splice import read_manifest

# Signal-to-noise ratio in dB, reverberation time in seconds, direct-to-reverberant ratio in dB, and the noise.
ROOMS = [
    (25, 0.3, 10, "fan"),
    (20, 0.4, 6, "babble"),
    (15, 0.5, 6, "fan"),
    (15, 0.3, 8, "babble"),
    (10, 0.4, 8, "fan"),
    (20, 0.6, 3, "fan"),
]


@dataclass(frozen=True)
class Said:
    span: Span
    text: str
    kind: str | None = None
    """None for a word that identifies nobody."""


@dataclass(frozen=True)
class Case:
    name: str
    audio: Clip
    said: list[Said]
    """An identifier of several words is one entry."""

    @property
    def names(self):
        """The people in it, as a user would list them."""
        people = (re.sub(r"'s\b|[,.?]", "", s.text, flags=re.IGNORECASE) for s in self.said if s.kind == "name")
        return list(dict.fromkeys(name.title() for name in people if not re.fullmatch(r"(\w )+\w", name)))


def joined(name, lines, random):
    """One recording of (samples, what is said) pairs, with pauses between them."""
    parts, said = [], []
    for samples, entries in lines:
        at = sum(map(len, parts))
        said += [replace(entry, span=Span(at + entry.span.start, at + entry.span.end)) for entry in entries]
        parts += [samples, np.zeros(to_samples(random.uniform(0, 0.8)))]
    return Case(name, Clip(np.concatenate(parts).astype(np.float32)), said)


def scripted(folder, half, seed=0):
    """What `resources.recipes.identifier_speech` wrote, as one recording in each room. Half 0 is for tuning."""
    lines = [_line(path) for path in sorted(folder.glob("*.json")) if int(path.stem) % 2 == half]
    for number, room in enumerate(ROOMS):
        random = np.random.default_rng([seed, half, number])
        case = joined(f"scripted-{half}-{seed}-{number}", lines[(number + seed) % len(ROOMS) :: len(ROOMS)], random)
        yield replace(case, audio=Clip(_in_room(case.audio.samples, *room, random)))


def _line(path):
    said = []
    for identifier, run in groupby(json.loads(path.read_bytes())["words"], key=lambda word: word.get("identifier")):
        words = list(run)
        for group in [[word] for word in words] if identifier is None else [words]:
            text = " ".join(word["text"] for word in group)
            said.append(Said(Span(group[0]["start"], group[-1]["end"]), text, group[0].get("kind")))
    return soundfile.read(path.with_suffix(".flac"))[0], said


def _in_room(dry, snr, decay, direct, noise_kind, random):
    time = np.arange(to_samples(decay)) / RATE
    response = random.standard_normal(len(time)) * 1000 ** (-time / decay) * (time > 0.005)
    response *= 10 ** (-direct / 20) / np.linalg.norm(response)
    response[0] = 1
    wet = fftconvolve(dry, response)[: len(dry)]
    if noise_kind == "fan":
        noise = lfilter([1], [1, -0.9], random.standard_normal(len(wet)))
    else:  # backwards, so that it holds no words
        noise = sum(np.roll(wet[::-1], shift) for shift in random.integers(len(wet), size=8))
    mixed = wet + noise * wet.std() / noise.std() * 10 ** (-snr / 20)
    return (0.5 * mixed / np.abs(mixed).max()).astype(np.float32)


# Model-labelled: every name, place and organisation in the first three clips of each of the corpus's 20 speakers.
LABELS = {
    "name": "morlands, catherine, crow, brownie beaver, peter mink, jeremiah rabbit, rabbit, deryck's, jane, "
    "becky's, dobbin's, george gathercole, gathercole, lagree, jesus, jimmie dale, thomas h carling, carling, bobby, "
    "graham's, paredes's, mullins, jeff, smith, ronicky, harry's, knollys, trigger, trigger's, quillan, tate, "
    "comstock, craggs, billy",
    "place": "pleasant valley, pine ridge, dover castle, dover, england, jerusalem, palestine, brazil, hudson bay, "
    "cobalt, porcupine, florida, manon, fort wallace, kansas, sheridan, milan, palermo, rome",
    "organisation": "hudson mercantile national bank, exchange bank, u league",
}
_KINDS = {tuple(phrase.upper().split()): kind for kind, phrases in LABELS.items() for phrase in phrases.split(", ")}


def read_aloud(corpus, letter_model):
    """Those of the labelled clips that hold an identifier, in pairs, starting with one from each speaker."""
    with_names = [
        [r for r in rows[:3] if any(k for k, _ in _phrases(r["text"]))] for rows in read_manifest(corpus).values()
    ]
    rows = [row for turn in zip_longest(*with_names) for row in turn if row]
    for number in range(0, len(rows), 2):
        clips = [(read_clip(corpus / row["path"]).samples, row["text"]) for row in rows[number : number + 2]]
        lines = [(samples, _aligned(letter_model(samples), text)) for samples, text in clips]
        yield joined(f"read-{number}", lines, np.random.default_rng(number))


def _phrases(text):
    words = text.split()
    while words:
        count = next((n for n in (4, 3, 2) if tuple(words[:n]) in _KINDS), 1)
        yield _KINDS.get(tuple(words[:count])), " ".join(words[:count])
        del words[:count]


def _aligned(scores, text):
    """Forced alignment of the true text. A word runs from a frame before its first letter to two after its last."""
    letters = letters_of(text)
    states = np.zeros(2 * len(letters) + 1, int)
    states[1::2] = letters
    may_skip = np.r_[False, False, states[2:] != states[:-2]]
    best, steps = np.r_[-np.inf, -np.inf, 0, np.full(len(states) - 1, -np.inf)], []
    for row in scores[:, states]:
        ways = np.stack([best[2:], best[1:-1], np.where(may_skip, best[:-2], -np.inf)])
        steps.append(ways.argmax(axis=0))
        best[2:] = row + ways.max(axis=0)
    path = [len(states) - 2 + int(best[-2:].argmax())]
    for step in steps[:0:-1]:
        path.append(path[-1] - step[path[-1]])
    said, at = [], 0
    for kind, phrase in _phrases(text):
        first, end = np.searchsorted(path[::-1], [2 * at + 1, 2 * (at + len(phrase))]).tolist()
        said.append(Said(Span((first - 1) * FRAME, (end + 2) * FRAME), phrase, kind))
        at += len(phrase) + 1
    return said
