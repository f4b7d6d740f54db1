"""One embedding for each speaker of a recording, to know them again at the next visit."""

from collections.abc import Sequence

import numpy as np

from sottovoce.audio.source import Audio
from sottovoce.speakers.embedding import Embedder
from sottovoce.speakers.turns import Turn, spans_by_speaker
from sottovoce.speakers.windows import excerpts, unit

MATCH = 0.8
"""Prints by the default embedder whose cosine is at least this are taken for one person's."""

_WINDOWS = 30


def voice_prints(audio: Audio, turns: Sequence[Turn], embedder: Embedder) -> dict[int, np.ndarray]:
    return {
        speaker: unit(embedder.embed([audio.read(window) for window in excerpts(spans, _WINDOWS)]).mean(axis=0))
        for speaker, spans in spans_by_speaker(turns).items()
    }
