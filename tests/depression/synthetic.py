"""Speech from a formant synthesizer, in which every marker's true value is known."""

from dataclasses import dataclass

import numpy as np
from scipy import signal

from sottovoce.audio.source import Clip
from sottovoce.audio.timeline import RATE, Span, to_samples
from sottovoce.depression.phrasing import Conversation
from sottovoce.depression.results import Markers

VOWELS = [
    (730, 1090, 2440),
    (530, 1840, 2480),
    (570, 840, 2410),
    (660, 1720, 2410),
    (640, 1190, 2390),
    (490, 1350, 1690),
]


@dataclass(frozen=True)
class Style:
    hertz: float = 130
    rate: float = 4.5
    pause: float = 0.7
    delay: float = 1.0
    semitones: float = 6
    decibels: float = 6
    level: float = -26


def syllable(random, seconds, hertz):
    """A murmur that opens into a vowel, with a loudest level of 0 dB."""
    n = to_samples(seconds)
    t = np.linspace(0, 1, n)
    pulses = np.diff(np.floor(np.cumsum(hertz * (1.01 - 0.02 * t)) / RATE), prepend=-1)
    source = signal.lfilter([1], [1, -0.95], pulses - pulses.mean()) + 0.01 * random.standard_normal(n)

    def tract(formants):
        sound = source
        for formant in formants:
            radius = np.exp(-np.pi * (70 + formant / 25) / RATE)
            sound = signal.lfilter([1], [1, -2 * radius * np.cos(2 * np.pi * formant / RATE), radius**2], sound)
        sound = np.diff(sound, prepend=0)
        return sound / sound.std()

    opening = np.sin(np.pi * t) ** 1.5
    vowel = tract([*VOWELS[random.integers(len(VOWELS))], 3400, 4300])
    edges = np.minimum(1, np.minimum(t, 1 - t) * seconds / 0.004)
    return (opening * vowel + 0.2 * (1 - opening) * tract([280, 1300, 2300])) * edges


def interview(style, answers=3, phrases=4, seed=0, noise=-70, interviewer=Style(hertz=220)):
    """The conversation, with turns as loosely marked as a person marks them, and the patient's true markers."""
    random = np.random.default_rng(seed)
    parts, turns, pauses, delays, syllables = [np.zeros(RATE // 2)], {True: [], False: []}, [], [], []

    def speak(voice, count, is_patient):
        start = sum(map(len, parts))
        for number in range(count):
            if number:
                pauses.append(0.3 + (voice.pause - 0.3) * random.uniform(0, 2))
                parts.append(np.zeros(to_samples(pauses[-1])))
            for _ in range(random.integers(6, 11)):
                # A uniform draw has 80% of its width between its 10th and 90th percentiles.
                pitch, level = random.uniform(-0.625, 0.625, 2) * [voice.semitones, voice.decibels]
                seconds = random.uniform(0.8, 1.2) / voice.rate
                parts.append(
                    syllable(random, seconds, voice.hertz * 2 ** (pitch / 12)) * 10 ** ((voice.level + level) / 20)
                )
                syllables.extend([(seconds, pitch, voice.level + level)] if is_patient else [])
        turns[is_patient].append(Span(start, sum(map(len, parts))).widened(to_samples(0.12)))

    for _ in range(answers):
        if interviewer:
            speak(interviewer, 1, False)
            delays.append(style.delay * random.uniform(0.8, 1.2))
            parts.append(np.zeros(to_samples(delays[-1])))
        speak(style, phrases, True)
        parts.append(np.zeros(RATE // 2))
    samples = np.concatenate(parts)
    samples = (samples + 10 ** (noise / 20) * random.standard_normal(len(samples))).astype(np.float32)
    seconds, pitches, levels = np.array(syllables).T
    truth = Markers(
        speech_seconds=seconds.sum(),
        pause_percent=100 * sum(pauses) / (sum(pauses) + seconds.sum()),
        pause_spread_seconds=np.std(pauses, ddof=1) if len(pauses) > 1 else None,
        answer_delay_seconds=np.median(delays) if delays else None,
        speech_rate=len(seconds) / (sum(pauses) + seconds.sum()),
        articulation_rate=len(seconds) / seconds.sum(),
        loudness_db=np.median(levels),
        loudness_range_db=np.ptp(np.percentile(levels, [10, 90])),
        pitch_range_semitones=np.ptp(np.percentile(pitches, [10, 90])),
    )
    return Conversation(Clip(samples), turns[True], turns[False]), truth


def person(number, total):
    """A voice of their own, which grows slower and flatter with their BDI-II total."""
    random = np.random.default_rng([1, number])
    rate = 6 - total / 16 + random.normal(0, 0.15)
    return Style(hertz=random.uniform(95, 160), rate=rate, semitones=9 - total / 6, level=random.uniform(-34, -24))
