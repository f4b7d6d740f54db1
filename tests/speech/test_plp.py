import numpy as np
import pytest
from scipy import signal

from sottovoce.audio.source import Clip
from sottovoce.audio.timeline import RATE
from sottovoce.speech.plp import cepstra, plp_frames


def vowel(formant, hertz=125):
    pulses = (np.arange(RATE) % (RATE // hertz) == 0).astype(float)
    return 0.01 * signal.lfilter([1], [1, -2 * 0.98 * np.cos(2 * np.pi * formant / RATE), 0.98**2], pulses)


def test_frames_hold_45_values_every_10_ms_with_the_pitch():
    frames = plp_frames(Clip(np.r_[vowel(700), np.zeros(RATE // 2)].astype(np.float32)))
    assert frames.shape == (150, 45) and np.isfinite(frames).all()
    assert np.exp(frames[[50, 140], 13]) == pytest.approx([125, 125], rel=0.02)
    assert frames[50, 14] > 0.9 > 0.1 > frames[140, 14]


@pytest.mark.parametrize("formant", [500, 1200, 2600])
def test_the_cepstra_describe_an_auditory_spectrum_that_peaks_at_the_formant(formant):
    angles = np.linspace(0, np.pi, 200)
    spectrum = cepstra(vowel(formant))[50, 1:] @ np.cos(np.arange(1, 13)[:, None] * angles)
    barks = 6 * np.arcsinh(np.array([formant, RATE / 2]) / 600)
    assert angles[spectrum.argmax()] / np.pi * barks[1] == pytest.approx(barks[0], abs=0.6)


def test_level_moves_the_first_coefficient_alone():
    change = cepstra(10 * vowel(700))[50] - cepstra(vowel(700))[50]
    assert change == pytest.approx([np.log(100) / 3] + [0] * 12, abs=1e-3)
