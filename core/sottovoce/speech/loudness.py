"""The level of speech, for bringing clips to the one level that the networks were trained at."""

import numpy as np

from sottovoce.audio.source import frame_levels

_STANDARD = -18.0


def standard_gain(samples: np.ndarray) -> np.float32:
    """The factor that brings a clip's loud frames to the standard level."""
    return np.float32(10 ** ((_STANDARD - np.percentile(frame_levels(samples), 95)) / 20))
