"""The shape of the intonation, without the speaker's own pitch or its fine detail."""

import numpy as np
from scipy.ndimage import gaussian_filter1d, median_filter

_SMOOTHING = 6.0  # steps of 10 ms
_USUAL_RANGE = 0.18  # between the quartiles of log pitch
_RANGE_KEPT = 0.45  # the range is a trait of the speaker, so it is drawn towards the usual one


def intonation(hertz: np.ndarray) -> np.ndarray:
    """From pitch, 0 where unvoiced, to an unbroken contour of log pitch around 0. A whisper gives a level one."""
    voiced = np.flatnonzero(hertz)
    if len(voiced) < 3:
        return np.zeros(len(hertz))
    shape = np.log(hertz[voiced] / np.median(hertz[voiced]))
    # Creak, and a tracker that locks on to a resonance, give leaps that nobody hears as melody.
    believable = (np.abs(shape - median_filter(shape, 41, mode="reflect")) < 0.5) & (np.abs(shape) < 1.0)
    if believable.sum() < 3:
        return np.zeros(len(hertz))
    voiced, shape = voiced[believable], shape[believable]
    spread = max(float(np.subtract(*np.percentile(shape, [75, 25]))), 0.08)
    contour = gaussian_filter1d(np.interp(np.arange(len(hertz)), voiced, shape), _SMOOTHING, mode="nearest")
    return (contour * (_USUAL_RANGE / spread) ** (1 - _RANGE_KEPT)).clip(-0.55, 0.8)
