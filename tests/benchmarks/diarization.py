"""Measures who spoke when. The count of speakers is never given.

python -m tests.benchmarks.diarization spliced CORPUS [--minutes 50] [--no-repeat] [--room]
python -m tests.benchmarks.diarization meetings FOLDER     recordings with RTTM files beside them
python -m tests.benchmarks.diarization alone CORPUS        one person at a time: the count, the sex and likeness
"""

import argparse
from itertools import product
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment

from resources.recipes.speaker_data import in_a_room
from sottovoce.audio.decode import read_clip
from sottovoce.audio.source import Clip, frame_levels
from sottovoce.audio.timeline import FRAME, Span
from sottovoce.speakers.diarize import diarize
from sottovoce.speakers.embedding import load_embedder
from sottovoce.speakers.likeness import voice_in
from sottovoce.speakers.line_formats import read_rttm
from sottovoce.speakers.turns import spans_by_speaker
from sottovoce.speech.activity import speech_spans
from tests.benchmarks.splice import AUDIBLE, REPLY, joined, read_manifest, read_voice, splice


def mask(spans, frames):
    inside = np.zeros(frames, bool)
    for span in spans:
        inside[round(span.start / FRAME) : round(span.end / FRAME)] = True
    return inside


def masks(turns, frames):
    """(speakers, frames)"""
    return np.array([mask(spans, frames) for spans in spans_by_speaker(turns).values()], bool).reshape(-1, frames)


def errors(truth, found):
    """The frames of speech that go to the wrong person, and to nobody, under the best one-to-one match of speakers."""
    true, given = linear_sum_assignment(truth.astype(int) @ found.T, maximize=True)
    right = (truth[true] & found[given]).any(axis=0)
    return truth.any(axis=0) & found.any(axis=0) & ~right, truth.any(axis=0) & ~found.any(axis=0)


def marked(result, kind, frames):
    return mask((mark.span for mark in result.marks if mark.kind == kind), frames)


def pairs(people):
    """Ten pairs with nobody twice: four of women, four of men and two mixed, as far as the corpus allows."""
    women, men = ([name for name, rows in people.items() if rows[0]["sex"] == sex] for sex in "fm")
    same = [group[n : n + 2] for group in (women[:8], men[:8]) for n in range(0, len(group) - 1, 2)]
    rest = [name for name in women + men if not any(name in pair for pair in same)]
    return (same + [[rest[n], rest[-1 - n]] for n in range(len(rest) // 2)])[:10]


def spliced(args, embedder):
    people, rows = read_manifest(args.folder), []
    print("pair sexes minutes count wrong% missed% replies-wrong% overlap-marked% non-speech-marked%")
    for seed, pair in enumerate(pairs(people)):
        voices = [read_voice(args.folder, people[name]) for name in pair]
        audio, turns = splice(voices, args.minutes * 60, seed, repeat=not args.no_repeat)
        audible = frame_levels(audio.samples) > AUDIBLE
        if args.room:
            audio = Clip(in_a_room(audio.samples, np.random.default_rng(seed)))
        result = diarize(audio, speech_spans(audio), embedder)
        truth = masks(turns, len(audible)) & audible
        wrong, missed = errors(truth, masks(result.turns, len(audible)))
        speech = truth.any(axis=0)
        replies = speech & mask((turn.span for turn in turns if turn.span.length <= REPLY), len(audible))
        shares = [wrong[speech].mean(), missed[speech].mean(), wrong[replies].mean()]
        shares += [marked(result, kind, len(audible))[speech].mean() for kind in ("overlap", "non-speech")]
        rows.append([len(result.sexes) == 2, *shares])
        sexes = "".join(people[name][0]["sex"] for name in pair)
        figures = " ".join(f"{100 * share:.2f}" for share in shares)
        print("+".join(pair), sexes, f"{len(audible) / 3000:.1f}", len(result.sexes), figures, flush=True)
    print(f"count right in {sum(row[0] for row in rows)} of {len(rows)}; means", (100 * np.mean(rows, 0)[1:]).round(2))


def meetings(args, embedder):
    totals = np.zeros(7)
    for path in sorted(args.folder.glob("*.rttm")):
        audio, named = read_clip(path.with_suffix(".opus")), read_rttm(path)
        frames, speech = audio.length // FRAME, speech_spans(audio)
        truth = np.array([mask((s for s, who in named if who == name), frames) for name in {n for _, n in named}])
        result, told = (diarize(audio, speech, embedder, count) for count in (None, len(truth)))
        (wrong, missed), (wrong_told, _) = (errors(truth, masks(r.turns, frames)) for r in (result, told))
        overlap, marks = truth.sum(axis=0) > 1, marked(result, "overlap", frames)
        sums = [x.sum() for x in (truth.any(axis=0), wrong, wrong_told, missed, overlap, marks, overlap & marks)]
        totals += sums
        print(path.stem, f"found {len(result.sexes)} of {len(truth)} speakers, {sums[1] / sums[0]:.1%} wrong")
    speech, wrong, wrong_told, missed, overlap, marks, both = totals
    print(f"wrong {wrong / speech:.1%}, or {wrong_told / speech:.1%} given the count; missed {missed / speech:.1%}")
    print(f"overlap: {overlap / 50:.1f} s true, precision {both / max(marks, 1):.0%}, recall {both / overlap:.0%}")


def alone(args, embedder):
    people, single, whole, sexes, halves = read_manifest(args.folder), [], [], [], {}
    for name, rows in people.items():
        clips = [read_clip(args.folder / row["path"]) for row in rows[:4]]
        single.append(len(diarize(clips[0], speech_spans(clips[0]), embedder).sexes) == 1)
        voice = Clip(joined(clip.samples for clip in clips))
        found = diarize(voice, speech_spans(voice), embedder).sexes
        whole.append(len(found) == 1)
        sexes.append(found[0] == rows[0]["sex"])
        first = Span(0, voice.length // 2)
        halves[name] = [voice_in(voice, [half], embedder) for half in (first, Span(first.end, voice.length))]
    for title, right in (("one speaker in a clip", single), ("in four clips", whole), ("sex as listed", sexes)):
        print(f"{title}: {sum(right)} of {len(right)}")
    scores = {"same person": [], "same sex": [], "other sex": []}
    for one, other in product(people, repeat=2):
        kind = "same sex" if people[one][0]["sex"] == people[other][0]["sex"] else "other sex"
        scores["same person" if one == other else kind].append(halves[one][0] @ halves[other][1])
    for title, values in scores.items():
        print(f"likeness, {title}: 5th, 50th and 95th percentile", np.percentile(values, [5, 50, 95]).round(2))


def main():
    measures = {measure.__name__: measure for measure in (spliced, meetings, alone)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--minutes", type=float, default=50)
    parser.add_argument("--no-repeat", action="store_true", help="end when a voice runs out")
    parser.add_argument("--room", action="store_true", help="add reverberation and noise")
    parser.add_argument("--onnx", type=Path, help="a WeSpeaker or 3D-Speaker file")
    args = parser.parse_args()
    measures[args.measure](args, load_embedder(args.onnx))


if __name__ == "__main__":
    main()
