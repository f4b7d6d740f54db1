"""How well each voice in a copy still matches its original, for the report that goes with an export."""

from collections.abc import Sequence

import numpy as np

from sottovoce.audio.source import Audio
from sottovoce.speakers.embedding import Embedder
from sottovoce.speakers.turns import Turn, spans_by_speaker
from sottovoce.speakers.windows import excerpts, unit

_WINDOWS = 20
_SILENT = 1e-6


def likeness(original: Audio, copy: Audio, turns: Sequence[Turn], embedder: Embedder) -> dict[int, float]:
    """For each speaker, the cosine between their voice in the two recordings, from at most 32 s of each.

    Silence would make any voice seem changed, so only the louder windows count, and a speaker of whom nothing
    is audible in the copy is left out.
    """
    scores = {}
    for speaker, spans in spans_by_speaker(turns).items():
        before, after = (_loudest([a.read(w) for w in excerpts(spans, _WINDOWS * 3 // 2)]) for a in (original, copy))
        if before and after:
            scores[speaker] = float(
                unit(embedder.embed(before).mean(axis=0)) @ unit(embedder.embed(after).mean(axis=0))
            )
    return scores


def _loudest(clips: list[np.ndarray]) -> list[np.ndarray]:
    clips = sorted(clips, key=lambda clip: -clip.std())[:_WINDOWS]
    return [clip for clip in clips if clip.std() > max(_SILENT, 0.05 * clips[0].std())]
