"""Makes a conversation with known turns out of a corpus of single speakers.

python -m tests.benchmarks.splice CORPUS OUT.flac [--minutes 50] [--speakers ID ID] [--seed 0]

CORPUS holds a manifest.csv with the columns path, speaker and sex. The true turns go to OUT.rttm.
"""

import argparse
import csv
from pathlib import Path

import numpy as np
import soundfile

from sottovoce.audio.decode import read_clip
from sottovoce.audio.source import Clip, frame_levels
from sottovoce.audio.timeline import FRAME, RATE, Span, to_samples
from sottovoce.speakers.annotations import turns_text
from sottovoce.speakers.turns import Turn

REPLY = to_samples(0.5)
AUDIBLE = -42
"""Frames above this level in dB count as speech. Voices are set to -26 dB, and the room's noise to -60 dB."""


def read_manifest(corpus):
    """Each speaker's rows."""
    people = {}
    with (corpus / "manifest.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            people.setdefault(row["speaker"], []).append(row)
    return people


def joined(clips):
    """One person's clips end to end, at one level and without the silence around each."""
    parts = []
    for clip in clips:
        levels = frame_levels(clip)
        loud = np.flatnonzero(levels > np.percentile(levels, 95) - 22)
        part = clip[max(0, loud[0] - 5) * FRAME : (loud[-1] + 6) * FRAME]
        parts.append(part * np.float32(10 ** (-26 / 20) / part.std()))
    return np.concatenate(parts)


def read_voice(corpus, rows):
    return joined(read_clip(corpus / row["path"]).samples for row in rows)


def splice(voices, seconds, seed, repeat=True):
    """A recording and its turns. A voice that runs out starts again, or without `repeat` ends the recording.

    The first voice has shorter turns, like a clinician. A quarter of turns are half-second replies, and a
    fifth follow the turn before with no pause.
    """
    rng = np.random.default_rng(seed)
    samples = rng.standard_normal(to_samples(seconds), np.float32)
    samples *= 10 ** (-60 / 20)
    turns, places, at, speaker = [], [0] * len(voices), RATE // 2, 0
    while True:
        usual = 6 if speaker else 3
        wanted = REPLY if rng.random() < 0.25 else to_samples(np.clip(rng.lognormal(np.log(usual), 0.7), 1, 30))
        part, places[speaker] = _next_words(voices[speaker], places[speaker], wanted)
        if at + len(part) > len(samples) or (not repeat and places[speaker] > len(voices[speaker])):
            return Clip(samples if repeat else samples[:at]), turns
        samples[at : at + len(part)] += part
        turns.append(Turn(Span(at, at + len(part)), speaker))
        at += len(part) + (0 if rng.random() < 0.2 else to_samples(rng.uniform(0.05, 0.8)))
        speaker = (speaker + int(rng.integers(1, max(2, len(voices))))) % len(voices)


def _next_words(voice, place, wanted):
    """About `wanted` samples from the next sound on, and where they end. Longer turns end between sounds."""
    ahead = voice.take(np.arange(place, place + wanted + 3 * RATE), mode="wrap")
    levels = frame_levels(ahead)
    first = int(np.argmax(levels[:100] > -30))
    last = first + wanted // FRAME
    if wanted > REPLY:
        last += int(levels[last : last + 20].argmin())
    part = ahead[first * FRAME : last * FRAME]
    fade = np.minimum(1, np.minimum(np.arange(len(part)), np.arange(len(part))[::-1]) / 80)
    return part * fade.astype(np.float32), place + last * FRAME


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--minutes", type=float, default=50)
    parser.add_argument("--speakers", nargs="+", help="default: the manifest's first two")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    people = read_manifest(args.corpus)
    chosen = args.speakers or list(people)[:2]
    audio, turns = splice([read_voice(args.corpus, people[name]) for name in chosen], args.minutes * 60, args.seed)
    soundfile.write(args.out, audio.samples.clip(-1, 1), RATE)
    args.out.with_suffix(".rttm").write_text(turns_text(turns, chosen, audio.length, ".rttm"), encoding="utf-8")


if __name__ == "__main__":
    main()
