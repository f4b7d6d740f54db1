"""Whether a speaker sounds female or male, which picks their default pseudo-voice."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from safetensors.numpy import load_file

from sottovoce.audio.source import Audio
from sottovoce.audio.timeline import Span
from sottovoce.locations import resource
from sottovoce.speakers.ge2e import Ge2eEmbedder
from sottovoce.speakers.turns import Sex
from sottovoce.speakers.windows import excerpts, spread

_FEWEST, _MOST = 3, 24  # windows
_CLEAR = 2.5  # log odds


@cache
def _model() -> tuple[Ge2eEmbedder, dict[str, np.ndarray]]:
    """The line belongs to the built-in embedding, whichever one tells the speakers apart."""
    return Ge2eEmbedder(), load_file(resource("weights", "speaker-sex.safetensors"))


def sounds_like(audio: Audio, spans: Sequence[Span]) -> Sex:
    """A few seconds settle most voices, and the rest get a longer hearing."""
    embedder, line = _model()
    windows = excerpts(spans, _MOST)
    for most in (_FEWEST, _MOST):
        embeddings = embedder.embed([audio.read(windows[index]) for index in spread(len(windows), most)])
        odds = (embeddings @ line["weight"] + line["bias"]).mean()
        if abs(odds) > _CLEAR:
            break
    return "f" if odds > 0 else "m"
