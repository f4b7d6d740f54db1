import numpy as np
import pytest
import torch
from faster_whisper.feature_extractor import FeatureExtractor
from scipy import signal

from sottovoce.audio.source import Clip
from sottovoce.audio.timeline import RATE, Span, subtract
from sottovoce.speech.activity import speech_spans
from sottovoce.speech.content import log_mel, power_spectrum
from sottovoce.speech.intonation import intonation
from sottovoce.speech.pitch import track_pitch
from sottovoce.speech.vocoder import POINT_HERTZ, synthesize


def vowel(hertz, voicing=1.0):
    """With one resonance, at 700 Hz."""
    envelope = torch.tensor(-8 + 5 * np.exp(-(((POINT_HERTZ - 700) / 250) ** 2)) - POINT_HERTZ / 1500).float()
    steps = len(hertz)
    return synthesize(
        envelope.expand(steps, -1), torch.full([steps], -4.0), torch.full([steps], voicing), hertz
    ).numpy()


@pytest.mark.parametrize("start", [70, 120, 220, 380])
def test_the_tracker_finds_the_pitch_that_the_vocoder_was_given(start):
    hertz = np.geomspace(start, 1.4 * start, 100)
    assert track_pitch(vowel(hertz)).hertz[5:-5] == pytest.approx(hertz[5:-5], rel=0.02)


@pytest.mark.parametrize("voicing", [0.0, 1.0])
def test_the_vocoder_gives_the_envelope_s_level_and_resonance(voicing):
    flat = synthesize(torch.zeros(200, 80), torch.full([200], -4.0), torch.full([200], voicing), np.full(200, 130.0))
    assert float(flat.std()) == pytest.approx(1, abs=0.05)
    hertz, power = signal.welch(vowel(np.full(200, 100.0), voicing), RATE)
    assert hertz[power.argmax()] == pytest.approx(700, abs=100)


def test_noise_and_silence_have_no_pitch():
    assert not track_pitch(np.zeros(RATE, np.float32)).hertz.any()
    assert (track_pitch(np.random.default_rng(0).normal(size=RATE)).hertz > 0).mean() < 0.02


def test_intonation_keeps_the_shape_and_drops_the_register_and_the_leaps():
    melody = np.exp(0.15 * np.sin(np.arange(300) / 20))
    broken = 210 * melody
    broken[50:60], broken[100:105] = 0, broken[100:105] * 2
    assert intonation(broken) == pytest.approx(intonation(105 * melody), abs=0.03)
    assert np.corrcoef(intonation(broken), np.log(melody))[0, 1] > 0.99


def test_the_encoder_hears_what_whisper_hears(line):
    ours = log_mel(power_spectrum(torch.from_numpy(line(0))[None]))[0].numpy()
    assert ours[:, 3:300] == pytest.approx(FeatureExtractor()(line(0))[:, 3:300], abs=1e-3)


@pytest.mark.parametrize("gain", [1, 0.003])
def test_speech_is_found_at_any_level(consultation, script, gain):
    found = speech_spans(Clip(consultation.samples[: 40 * RATE] * gain))
    turns = [Span.from_seconds(t["start"], t["end"]).within(Span(0, 40 * RATE)) for t in script["turns"]]
    assert sum(s.length for s in subtract(turns, found)) < 0.12 * sum(s.length for s in turns)
    assert sum(s.seconds for s in subtract(found, turns)) < 1
