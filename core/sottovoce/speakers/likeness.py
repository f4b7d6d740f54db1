"""How well each voice in a copy still matches its original, for the report that goes with an export."""

from collections.abc import Sequence

import numpy as np

from sottovoce.audio.source import Audio
from sottovoce.audio.timeline import Span
from sottovoce.speakers.embedding import Embedder
from sottovoce.speakers.turns import Turn, spans_by_speaker
from sottovoce.speakers.windows import excerpts, unit

SAME_PERSON, DIFFERENT_PEOPLE = 0.95, 0.67
"""Median likeness with the built-in embedder, for one person and for two of the same sex. See docs/speakers.md."""

_HEARD, _KEPT = 30, 20  # windows
_SILENT = 1e-6


def likeness(original: Audio, copy: Audio, turns: Sequence[Turn], embedder: Embedder) -> dict[int, float]:
    """The cosine between each speaker's voice in the two. One of whom nothing is audible in the copy is left out."""
    scores = {}
    for speaker, spans in spans_by_speaker(turns).items():
        before, after = voice_in(original, spans, embedder), voice_in(copy, spans, embedder)
        if before is not None and after is not None:
            scores[speaker] = float(before @ after)
    return scores


def voice_in(audio: Audio, spans: Sequence[Span], embedder: Embedder) -> np.ndarray | None:
    """One embedding from at most 32 s. Only the louder windows count, as silence makes any voice seem changed."""
    clips = sorted((audio.read(window) for window in excerpts(spans, _HEARD)), key=lambda clip: -clip.std())[:_KEPT]
    clips = [clip for clip in clips if clip.std() > max(_SILENT, 0.05 * clips[0].std())]
    return unit(embedder.embed(clips).mean(axis=0)) if clips else None
