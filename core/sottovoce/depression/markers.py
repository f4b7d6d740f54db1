"""Markers of how the patient speaks, and whether the speech is fit to estimate from. They need no trained model."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import ndimage, signal

from sottovoce.audio.source import Audio
from sottovoce.audio.timeline import RATE, Span
from sottovoce.depression.phrasing import Phrasing, band_levels
from sottovoce.depression.results import Markers
from sottovoce.depression.spliced import Spliced
from sottovoce.progress import Progress, silent
from sottovoce.speech.pitch import HOP, track_pitch

LEAST_SECONDS = 10
"""Of speech, without its pauses, for an estimate."""

_VOWEL_BAND = signal.butter(2, (300, 2500), "bandpass", fs=RATE, output="sos")
_SYLLABLE_DIP_DB = 2
_SYLLABLE_DEPTH_DB = 25
_LEAST_ABOVE_NOISE_DB = 15
_MOST_CLIPPED = 0.01
_LEAST_VOICED = 0.2


@dataclass(frozen=True)
class Tally:
    """What was counted in one recording. Several make up a visit."""

    phrasing: Phrasing
    seconds: float
    syllable_levels: np.ndarray
    semitones: np.ndarray
    """One for each voiced 10 ms."""
    clipped_samples: int


def count(audio: Audio, phrasing: Phrasing, progress: Progress = silent) -> Tally:
    speech = Spliced(audio, phrasing.phrases)
    levels, hertz, clipped = [np.zeros(0)], [np.zeros(0, np.float32)], 0
    for block in Span(0, speech.length).split(30 * RATE):
        samples = speech.read(block)
        clipped += int(np.count_nonzero(np.abs(samples) > 0.98))
        hertz.append(track_pitch(samples).hertz)
        levels.append(band_levels(speech, block, _VOWEL_BAND))
        progress("Measuring the speech", block.end / speech.length)
    pitch = np.concatenate(hertz)
    joins = np.cumsum([phrase.length // HOP for phrase in phrasing.phrases], dtype=int)
    syllables = _syllable_levels(np.concatenate(levels), pitch > 0, joins)
    return Tally(phrasing, speech.length / RATE, syllables, 12 * np.log2(pitch[pitch > 0]), clipped)


def _syllable_levels(level: np.ndarray, voiced: np.ndarray, joins: np.ndarray) -> np.ndarray:
    """A syllable is a voiced peak of loudness between dips (de Jong and Wempe 2009)."""
    if not voiced.any():
        return np.zeros(0)
    rests = np.repeat(np.r_[0, joins], 8)  # puts back a silence between phrases, so that two syllables do not fuse
    power = ndimage.gaussian_filter1d(np.insert(10 ** (level / 10), rests, 0), 1.5)
    smooth = 10 * np.log10(power + 1e-12)
    height = np.percentile(level, 95) - _SYLLABLE_DEPTH_DB
    peaks, _ = signal.find_peaks(smooth, height=height, distance=8, prominence=_SYLLABLE_DIP_DB, wlen=101)
    return smooth[peaks[ndimage.binary_dilation(np.insert(voiced, rests, False), iterations=2)[peaks]]]


def markers_of(tallies: Sequence[Tally]) -> Markers:
    seconds = sum(tally.seconds for tally in tallies)
    if seconds < 1:
        return Markers(seconds)
    pauses = [pause for tally in tallies for pause in tally.phrasing.pauses]
    delays = [delay for tally in tallies for delay in tally.phrasing.delays]
    syllables = np.concatenate([tally.syllable_levels for tally in tallies])
    semitones = np.concatenate([tally.semitones for tally in tallies])
    countable = len(syllables) >= 3
    return Markers(
        speech_seconds=seconds,
        pause_percent=100 * sum(pauses) / (seconds + sum(pauses)),
        pause_spread_seconds=float(np.std(pauses, ddof=1)) if len(pauses) >= 3 else None,
        answer_delay_seconds=float(np.median(delays)) if delays else None,
        speech_rate=len(syllables) / (seconds + sum(pauses)) if countable else None,
        articulation_rate=len(syllables) / seconds if countable else None,
        loudness_db=float(np.median(syllables)) if countable else None,
        loudness_range_db=_range(syllables) if countable else None,
        pitch_range_semitones=_range(_without_octave_errors(semitones)) if len(semitones) >= 50 else None,
    )


def _without_octave_errors(semitones: np.ndarray) -> np.ndarray:
    """Creak and tracking faults lie an octave from the voice, and would pass for a lively range."""
    offset = semitones - np.percentile(semitones, 50, method="nearest")
    return semitones[(offset > -9) & (offset < 12)]


def _range(values: np.ndarray) -> float:
    return float(np.ptp(np.percentile(values, [10, 90])))


def fault_of(tally: Tally) -> str | None:
    """Why the sound is too poor to estimate from, if it is."""
    if tally.phrasing.above_noise_db < _LEAST_ABOVE_NOISE_DB:
        return "The patient's speech is too close to the background noise. Record nearer, or in a quieter room."
    if tally.clipped_samples > _MOST_CLIPPED * tally.seconds * RATE:
        return "The patient's speech is badly clipped. Record at a lower level."
    if len(tally.semitones) * HOP < _LEAST_VOICED * tally.seconds * RATE:
        return "Too little of the patient's speech is voiced: it is whispered or distorted."
    return None


def reason_to_decline(tally: Tally) -> str | None:
    if tally.seconds < LEAST_SECONDS:
        return f"The patient speaks for {int(tally.seconds)} s, and an estimate needs at least {LEAST_SECONDS} s."
    return fault_of(tally)
