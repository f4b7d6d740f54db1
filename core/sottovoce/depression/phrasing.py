"""When the patient makes sound, pauses and answers, to 10 ms."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import signal

from sottovoce.audio.source import BLOCK, Audio
from sottovoce.audio.timeline import RATE, Span, merge, to_samples
from sottovoce.progress import Progress, silent
from sottovoce.speech.activity import runs, speech_spans
from sottovoce.speech.pitch import HOP

_SHORTEST_PAUSE = to_samples(0.25)  # below it lie the closures of stop consonants
_LONGEST_PAUSE = to_samples(15)  # above it the talk has stopped for something else
_SHORTEST_SOUND = to_samples(0.06)
_SHORTEST_QUESTION = to_samples(0.5)  # "mm-hm" asks for no answer
_SPEECH_BAND = signal.butter(2, 200, "highpass", fs=RATE, output="sos")
_DIGITAL_SILENCE = -110


@dataclass(frozen=True)
class Conversation:
    """A recording, and who speaks where in it."""

    audio: Audio
    patient: Sequence[Span]
    others: Sequence[Span] = ()
    unusable: Sequence[Span] = ()
    """Overlapping talk and damage: neither the patient's speech nor a pause."""


@dataclass(frozen=True)
class Phrasing:
    phrases: list[Span]
    """The patient's speech, split at every pause."""
    pauses: list[float]
    delays: list[float]
    """Like `pauses`, in seconds."""
    above_noise_db: float
    """How far the patient's loud sounds rise above the quietest moments of their turns."""


def find_phrasing(conversation: Conversation, progress: Progress = silent) -> Phrasing:
    """The detector says what is speech, and the level says where it starts and ends, which the detector blurs."""
    audio = conversation.audio
    level = band_levels(audio, Span(0, audio.length), _SPEECH_BAND)
    speech, patient, others, unusable = (
        _mask(spans, len(level))
        for spans in (speech_spans(audio, progress), conversation.patient, conversation.others, conversation.unusable)
    )
    unusable |= patient & others
    patient, others = patient & ~unusable, others & ~unusable
    sounding, above_noise = _sounding(level, patient, speech)
    heard = _sounding(level, others, speech)[0]
    for turn in runs(others, 1):  # a headset may not pick the interviewer up at all
        heard[turn.slice_from(0)] |= not heard[turn.slice_from(0)].any()

    phrases: list[Span] = []
    for stretch in runs(~(heard | unusable), 1):
        sounds = merge(runs(sounding[stretch.slice_from(0)], HOP), gap=_SHORTEST_PAUSE - 1)
        origin = stretch.start * HOP
        phrases += [Span(origin + s.start, origin + s.end) for s in sounds if s.length >= _SHORTEST_SOUND]

    pauses, delays, previous_end = [], [], 0
    for phrase in phrases:
        gap = slice(previous_end // HOP, phrase.start // HOP)
        spoken = np.flatnonzero(heard[gap])
        silence = Span(previous_end + HOP * (int(spoken[-1]) + 1 if len(spoken) else 0), phrase.start)
        if silence.length <= _LONGEST_PAUSE and not unusable[silence.start // HOP : gap.stop].any():
            if len(spoken) * HOP >= _SHORTEST_QUESTION:
                delays.append(silence.seconds)
            elif previous_end and not len(spoken):
                pauses.append(silence.seconds)
        previous_end = phrase.end
    return Phrasing(phrases, pauses, delays, above_noise)


def band_levels(audio: Audio, span: Span, band: np.ndarray) -> np.ndarray:
    """The level in dB of full scale of each whole 10 ms of `span`, after the filter `band`."""
    powers = [np.zeros(0)]
    for block in span.split(BLOCK):
        filtered = signal.sosfilt(band, audio.read(Span(block.start - HOP, block.end - block.length % HOP)))
        powers.append((filtered[HOP:].reshape(-1, HOP) ** 2).mean(axis=1))
    return 10 * np.log10(np.concatenate(powers) + 1e-12)


def _mask(spans: Iterable[Span], steps: int) -> np.ndarray:
    mask = np.zeros(steps, bool)
    for span in spans:
        mask[max(0, -(-span.start // HOP)) : max(0, span.end // HOP)] = True
    return mask


def _sounding(level: np.ndarray, turns: np.ndarray, speech: np.ndarray) -> tuple[np.ndarray, float]:
    """Where the owner of `turns` makes sound, and how far above the noise, whatever the recording's gain."""
    spoken = turns & speech & (level > _DIGITAL_SILENCE)
    if not spoken.any():
        return spoken, 0
    loud, noise = np.percentile(level[spoken], 95), np.percentile(level[turns & (level > _DIGITAL_SILENCE)], 5)
    return spoken & (level > np.clip(noise + 6, loud - 32, loud - 10)), float(loud - noise)
