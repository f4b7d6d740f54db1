"""Loud sounds that are not words: laughter, crying, coughs, and also doors."""

from collections.abc import Sequence

import numpy as np

from sottovoce.audio.source import Audio, frame_levels
from sottovoce.audio.timeline import FRAME, RATE, Span, merge, subtract, to_samples
from sottovoce.speakers.windows import excerpts
from sottovoce.speech.activity import runs

_BELOW_SPEECH, _ABOVE_ROOM = 12, 10  # dB
_FADE = to_samples(0.1)
_SHORTEST = to_samples(0.2)


def loud_sounds(audio: Audio, speech: Sequence[Span]) -> list[Span]:
    """Outside `speech`, what is nearly as loud as the speech and stands out from the room's steady noise."""
    pauses = subtract([Span(0, audio.length)], (span.widened(_FADE) for span in speech))
    if not pauses:
        return []
    threshold = _level(audio, speech, 80) - _BELOW_SPEECH if speech else -45
    threshold = max(threshold, _level(audio, pauses, 20) + _ABOVE_ROOM)
    found = [
        Span(block.start + run.start, block.start + run.end).within(block)
        for pause in pauses
        for block in pause.split(30 * RATE)
        for run in runs(frame_levels(audio.read(block)) > threshold, FRAME)
        if run.length > 2 * FRAME
    ]
    return [span for span in subtract(merge(found, gap=to_samples(0.4)), speech) if span.length >= _SHORTEST]


def _level(audio: Audio, spans: Sequence[Span], percentile: int) -> float:
    return float(np.percentile(np.concatenate([frame_levels(audio.read(s)) for s in excerpts(spans, 60)]), percentile))
