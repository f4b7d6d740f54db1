"""Whether a speaker sounds female or male, which picks their default pseudo-voice."""

from collections.abc import Sequence

import numpy as np

from sottovoce.audio.source import Audio
from sottovoce.audio.timeline import Span
from sottovoce.speakers.turns import Sex
from sottovoce.speakers.windows import excerpts
from sottovoce.speech.pitch import track_pitch

_BOUNDARY = 157  # Hz


def sounds_like(audio: Audio, spans: Sequence[Span]) -> Sex:
    """By median pitch, so most children sound female."""
    hertz = np.concatenate([track_pitch(audio.read(window)).hertz for window in excerpts(spans, 12)])
    return "m" if hertz.any() and np.median(hertz[hertz > 0]) < _BOUNDARY else "f"
