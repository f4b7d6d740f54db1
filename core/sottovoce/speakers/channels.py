"""Recordings with a microphone for each person, recognized by their channels taking turns to be much the loudest."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import maximum_filter1d

from sottovoce.audio.timeline import FRAME, Span, merge, to_samples
from sottovoce.speakers.resegment import best_path
from sottovoce.speech.activity import runs

_LEAD = 6  # dB either way, so 12 between two people's places; seats around one stereo microphone differ by less
_LOUD = -20  # dB from a channel's own peaks
_SHORTEST = 25  # frames in which a channel must lead
_SWITCH = 40  # dB, summed over frames


@dataclass(frozen=True)
class Channels:
    speech: list[list[Span]]
    """For each person's channel. No two spans overlap."""
    overlap: list[Span]


def separate_channels(channel_levels: np.ndarray, speech: Sequence[Span]) -> Channels | None:
    """From (channels, frames) in dB. None for ordinary stereo, copies of one signal, or only one channel in use."""
    if len(channel_levels) < 2:
        return None
    speaking = np.zeros(channel_levels.shape[1], bool)
    for span in speech:
        speaking[_frames(span)] = True
    kept: list[np.ndarray] = []
    for row in channel_levels:
        level = maximum_filter1d(row.astype(np.float32).clip(-120, 120), 5)
        peak = np.percentile(level[speaking], 99.5)
        if peak - np.percentile(level, 2) < 15:  # hiss or hum alone
            continue
        level = (level - peak).clip(-40)  # the channels' gains need not match
        if all(_take_turns(level[speaking], other[speaking]) for other in kept):
            kept.append(level)
    if len(kept) < 2:
        return None
    levels = np.stack(kept, axis=1)
    found: list[list[Span]] = [[] for _ in kept]
    overlap = []
    for span in speech:
        heard = levels[_frames(span)]
        first, second = np.sort(heard, axis=1)[:, :-3:-1].T
        evidence = (heard - first[:, None]).clip(-10) * (first > _LOUD - 10)[:, None]
        path = best_path(evidence, np.full(len(heard), _SWITCH))
        for channel, spans in enumerate(found):
            spans += _placed(path == channel, span)
        overlap += _placed((second > _LOUD + 5) & (first - second < _LEAD), span)
    overlap = [span for span in merge(overlap, gap=to_samples(0.25)) if span.seconds >= 0.3]
    return Channels([spans for spans in found if spans], overlap)


def _take_turns(one: np.ndarray, other: np.ndarray) -> bool:
    lead = (one - other)[np.maximum(one, other) > _LOUD]
    ahead, behind = np.count_nonzero(lead > _LEAD), np.count_nonzero(lead < -_LEAD)
    return bool(min(ahead, behind) >= max(_SHORTEST, 0.005 * len(lead)) and ahead + behind > 0.7 * len(lead))


def _frames(span: Span) -> slice:
    return slice(span.start // FRAME, -(-span.end // FRAME))


def _placed(mask: np.ndarray, span: Span) -> list[Span]:
    origin = span.start // FRAME * FRAME
    return [Span(origin + run.start, origin + run.end).within(span) for run in runs(mask, FRAME)]
