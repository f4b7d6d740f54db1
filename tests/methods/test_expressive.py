import re
from difflib import SequenceMatcher
from itertools import combinations

import numpy as np
import pytest
import torch
from scipy import signal, stats

from sottovoce.audio.source import Clip, frame_levels
from sottovoce.audio.timeline import RATE, Span
from sottovoce.methods import load_method
from sottovoce.speakers.embedding import load_embedder
from sottovoce.speakers.likeness import SAME_PERSON
from sottovoce.speakers.voices import BUILT_IN, draw_voice, sex_of, voice
from sottovoce.speech.pitch import track_pitch
from sottovoce.speech.whisper import Transcriber


@pytest.fixture(scope="module")
def convert():
    method = load_method("expressive", torch.device("cpu"))
    return lambda samples, number=1: method.convert(samples.astype(np.float32), voice(number))


@pytest.fixture(scope="module")
def words_kept():
    transcriber = Transcriber()

    def share(samples, text):
        heard = transcriber.transcribe(Clip(samples), [Span(0, len(samples))], "en").words
        wanted, got = (re.findall(r"[a-z']+", t.lower()) for t in (text, "".join(word.text for word in heard)))
        return SequenceMatcher(None, wanted, got).ratio()

    return share


def surviving(original, copy):
    """The best match of any quarter second of the original, at any delay up to 0.1 s.

    Both are whitened first: two voices can share a pitch and a vowel, but not a waveform's every detail.
    """

    def whitened(x):
        spectrum = signal.stft(x, nperseg=512)[2]
        return signal.istft(spectrum / (np.abs(spectrum) + 1e-9), nperseg=512)[1]

    a, b, best = whitened(original), np.pad(whitened(copy), 1600), 0.0
    for start in range(0, len(original) - 4000, 2000):
        part, around = a[start : start + 4000], b[start : start + 7200]
        norms = np.sqrt(np.convolve(around**2, np.ones(4000), "valid")) * np.linalg.norm(part)
        best = max(best, (np.abs(signal.correlate(around, part, "valid")) / (norms + 1e-9)).max())
    return best


def whispered(samples):
    """Noise under the speech's smoothed spectrum."""
    spectrum = signal.stft(samples, nperseg=400, noverlap=300)[2]
    cepstrum = np.fft.irfft(np.log(np.abs(spectrum) + 1e-6), axis=0)
    cepstrum[28:-27] = 0
    noise = signal.stft(np.random.default_rng(0).normal(size=len(samples)), nperseg=400, noverlap=300)[2]
    whisper = signal.istft(noise * np.exp(np.fft.rfft(cepstrum, axis=0).real), nperseg=400, noverlap=300)[1]
    return signal.lfilter([1, -0.9], 1, whisper[: len(samples)])


def sobbing(samples):
    """Higher, and shaking six times a second."""
    shake = np.sin(2 * np.pi * 6 * np.arange(len(samples)) / RATE)
    places = np.cumsum(1.12 + 0.06 * shake)
    return (np.interp(places, np.arange(len(samples)), samples, right=0) * (1 + 0.4 * shake)).astype(np.float32)


@pytest.mark.parametrize("kind", ["speech", "overlap", "whisper", "noise", "music"])
def test_no_stretch_of_the_input_survives(convert, line, kind):
    speech = line(3)[: 4 * RATE]
    original = {
        "speech": speech,
        "overlap": speech + line(0)[: len(speech)],
        "whisper": whispered(speech),
        "noise": np.random.default_rng(0).normal(0, 0.1, len(speech)),
        "music": 0.2 * signal.sawtooth(np.cumsum(np.geomspace(0.05, 0.3, len(speech)))) + 0.01 * speech,
    }[kind]
    copy = convert(original)
    assert surviving(original, copy) < 0.3
    copy[RATE : RATE + 6000] = original[RATE + 50 : RATE + 6050] * 0.1
    assert surviving(original, copy) > 0.6


@pytest.mark.parametrize("length", [1, 159, 320, 801, 16_001])
def test_the_length_is_kept_to_the_sample(convert, line, length):
    copy = convert(line(0)[2000 : 2000 + length])
    assert copy.shape == (length,)
    assert np.isfinite(copy).all()


@pytest.mark.parametrize("manner", [np.asarray, whispered, sobbing, lambda samples: samples / 300])
def test_the_words_survive(convert, words_kept, line, script, manner):
    assert words_kept(convert(manner(line(3)), 2), script["turns"][3]["text"]) > 0.8


@pytest.mark.parametrize("pole", [0, 0.9, 0.99])
def test_room_noise_is_not_turned_into_sound(convert, pole):
    noise = signal.lfilter([1], [1, -pole], np.random.default_rng(1).normal(size=6 * RATE))
    noise = noise / noise.std() + 0.5 * np.sin(2 * np.pi * 100 * np.arange(len(noise)) / RATE)
    assert frame_levels(convert(noise / 100)).max() < frame_levels(noise / 100).mean() - 20


def test_melody_and_stress_are_kept_in_a_new_register(convert, line):
    original = line(3)
    copy = convert(original, 2)
    before, after = (track_pitch(x).hertz for x in (original, copy))
    both = (before > 0) & (after > 0)
    assert np.median(after[both]) == pytest.approx(voice(2).hertz, rel=0.08)
    assert stats.spearmanr(before[both], after[both])[0] > 0.75
    assert np.corrcoef(*(frame_levels(x).clip(-55) for x in (original, copy)))[0, 1] > 0.8


def test_the_voices_differ_from_each_other_and_not_by_who_spoke(convert, line):
    embed = load_embedder().embed
    hers, his = (embed([convert(line(turn), n) for n in range(1, BUILT_IN + 1)]) for turn in (3, 12))
    assert ((hers @ his.T).argmax(axis=1) == np.arange(BUILT_IN)).all()
    assert (hers @ embed([line(3)])[0]).max() < SAME_PERSON


def test_more_voices_can_be_drawn():
    taken = []
    for _ in range(20):
        taken.append(draw_voice("m", taken))
    assert sorted(taken[:6]) == [2, 4, 6, 8, 10, 12]
    assert {sex_of(number) for number in taken} == {"m"}
    assert all(voice(a) != voice(b) for a, b in combinations(taken, 2))
    assert all(not any(voice(number).weights[::2]) for number in taken)
