"""Spectrograms with the pitch on them, as pictures of a fixed number of columns at any scale."""

import numpy as np

from sottovoce.audio.source import Audio
from sottovoce.audio.timeline import RATE, Span

COLUMNS, ROWS = 256, 112
PITCH = 255
"""The value that marks the pitch. Lower ones are levels."""
LOWEST_PITCH, HIGHEST_PITCH = 60, 480

_SIZE = 512
_WINDOW = np.pad(np.hanning(384), 64).astype(np.float32)
_COARSEST_PITCH = 2560  # samples a column; beyond it syllables blur, and the pitch says nothing
_FLOOR_DB, _RANGE_DB = -38, 58
_HERTZ = 900 * ((1 + RATE / 2 / 900) ** (np.arange(ROWS + 1) / ROWS) - 1)  # near the mel scale
_BINS = (_HERTZ[:-1] * _SIZE / RATE).round().astype(int)
_TILT = (3.5 * np.log2(np.maximum(_HERTZ[:-1], 400) / 400)).astype(np.float32)  # dB; shows the weak high formants


def has_pitch(hop: int) -> bool:
    return hop <= _COARSEST_PITCH


def tile(audio: Audio, gain: float, hop: int, number: int) -> np.ndarray:
    """(ROWS, COLUMNS) bytes for the columns of `hop` samples from number * COLUMNS, with the highest row first."""
    span = Span(number * COLUMNS * hop, (number + 1) * COLUMNS * hop)
    stretch = min(hop, RATE // 2)  # a long column is sampled, so that a tile's cost has a limit
    looks = min(4, max(1, stretch // 320))
    offsets = (np.arange(looks) * 2 + 1) * stretch // (2 * looks)
    if hop == stretch:
        samples = audio.read(span.widened(_SIZE))
        starts = (np.arange(COLUMNS)[:, None] * hop + offsets + _SIZE // 2).ravel()
        frames = np.lib.stride_tricks.sliding_window_view(samples, _SIZE)[starts]
    else:
        frames = np.zeros((COLUMNS * looks, _SIZE), np.float32)
        for column, start in enumerate(range(span.start, min(span.end, audio.length), hop)):
            samples = audio.read(Span(start, start + stretch + _SIZE))
            frames[column * looks : (column + 1) * looks] = [samples[at : at + _SIZE] for at in offsets]
    power = (np.abs(np.fft.rfft(frames * _WINDOW * np.float32(gain))) ** 2).reshape(COLUMNS, looks, -1).mean(axis=1)
    level = 10 * np.log10(np.maximum.reduceat(power, _BINS, axis=1) + 1e-12) + _TILT
    picture = (((level - _FLOOR_DB) / _RANGE_DB).clip(0, 1) * (PITCH - 1)).astype(np.uint8).T
    if has_pitch(hop):
        picture[_pitch_line(audio, span, hop)] = PITCH
    return picture[::-1]


def _pitch_line(audio: Audio, span: Span, hop: int) -> np.ndarray:
    """A mask of (ROWS, COLUMNS), on the pitch's own logarithmic scale."""
    from sottovoce.speech.pitch import HOP, track_pitch

    heard = span.widened(RATE // 4)
    hertz = track_pitch(audio.read(heard)).hertz
    rows = ROWS * np.log2(np.where(hertz > 0, hertz, np.nan) / LOWEST_PITCH) / np.log2(HIGHEST_PITCH / LOWEST_PITCH)
    steps = (span.start - heard.start + hop * np.arange(COLUMNS + 1)) / HOP
    edges = np.interp(steps, np.arange(len(rows)), rows)
    here, joined = edges[:-1], np.where(np.abs(np.diff(edges)) < 9, edges[1:], edges[:-1])
    height = np.arange(ROWS)[:, None]
    return (height >= np.minimum(here, joined) - 1.2) & (height <= np.maximum(here, joined) + 1.2)
