"""Exact turn edges and short replies, from models of the voices that are fitted to the recording itself.

An embedding needs a second of speech. A Gaussian mixture that has heard minutes of the same people in the same
room needs far less, so the windows' labels train one for each speaker, and a best path joins both kinds of evidence.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from scipy import fft
from torch import Tensor

from sottovoce.audio.source import Audio
from sottovoce.audio.timeline import Span
from sottovoce.progress import Progress, silent
from sottovoce.speakers.turns import Turn
from sottovoce.speakers.ubm import Ubm, train_ubm
from sottovoce.speakers.windows import spread
from sottovoce.speech.content import HOP, WINDOW, mel_filters, power_spectrum

_STEP = 6  # frames of 10 ms to one decision
_BANDS, _CEPSTRA = 64, 30
_RANGE = 1e-3  # of a window's highest power
_ENROLLED = 150  # windows for each speaker
_FOLDS = 5
_RELEVANCE = 8
_FRAME_LIMIT = 4.0  # in nats, so that one odd sound cannot outvote its neighbours
_EMBEDDING_WEIGHT = 0.8
_SWITCH, _SWITCH_QUIET, _SWITCH_IN_PAUSE = 3.0, 2.2, 0.8


def resegment(audio: Audio, windows: Sequence[Span], affinity: np.ndarray, progress: Progress = silent) -> list[Turn]:
    """Covers the windows with turns. `affinity` is (windows, speakers): 0 for the nearest voice, down to -1."""
    models = _fit(audio, windows, affinity)
    scores, costs, starts = [], [], []
    for number, window in enumerate(windows):
        frames, loud = _features(audio, window)
        fit = torch.stack([model.log_joint(frames).logsumexp(dim=1) for model in models[number % _FOLDS]], dim=1)
        evidence = (fit - fit.amax(dim=1, keepdim=True)).clamp(min=-_FRAME_LIMIT).numpy()
        evidence = (evidence + _EMBEDDING_WEIGHT * affinity[number]) * loud.numpy()[:, None]
        edges = np.arange(0, max(1, len(frames) - _STEP // 2), _STEP)
        scores.append(np.add.reduceat(evidence, edges) / _STEP)
        cost = np.where(np.add.reduceat(loud.numpy(), edges, dtype=int) < _STEP / 2, _SWITCH_QUIET, _SWITCH)
        if number and window.start > windows[number - 1].end:
            cost[0] = _SWITCH_IN_PAUSE
        costs.append(cost)
        starts.append(window.start + edges * HOP)
        progress("Finding turns", (number + 1) / len(windows))
    path = best_path(np.concatenate(scores), np.concatenate(costs))
    turns, done = [], 0
    for window, at in zip(windows, starts, strict=True):
        speakers, done = path[done : done + len(at)], done + len(at)
        changes = np.flatnonzero(np.diff(speakers, prepend=-1))
        bounds = [*at[changes].tolist(), window.end]
        turns += [Turn(Span(*bounds[n : n + 2]), speaker) for n, speaker in enumerate(speakers[changes].tolist())]
    return turns


def best_path(scores: np.ndarray, switch_costs: np.ndarray) -> np.ndarray:
    """Viterbi's speaker at each step, for (steps, speakers) of evidence and the cost of a change into each step."""
    stayed, leaders = np.zeros(scores.shape, bool), np.zeros(len(scores), np.int8)
    total = np.zeros(scores.shape[1])
    for step, (score, cost) in enumerate(zip(scores, switch_costs, strict=True)):
        leaders[step] = leader = total.argmax()
        floor = total[leader] - cost
        stayed[step] = total >= floor
        total = np.maximum(total, floor) + score
    path, speaker = np.zeros(len(scores), np.int8), total.argmax()
    for step in reversed(range(len(scores))):
        path[step] = speaker
        speaker = speaker if stayed[step, speaker] else leaders[step]
    return path


def _fit(audio: Audio, windows: Sequence[Span], affinity: np.ndarray) -> list[list[Ubm]]:
    """A model of each speaker for each fold. None has heard its fold, or it would only repeat the labels given."""
    nearest = affinity.argmax(axis=1)
    heard = {}
    for speaker in range(affinity.shape[1]):
        own = np.flatnonzero(nearest == speaker)
        for number in own[spread(len(own), _ENROLLED)]:
            frames, loud = _features(audio, windows[number])
            heard[number] = frames[loud]
    pooled = torch.cat(list(heard.values()))[::2]
    ubm = train_ubm(pooled, int(np.clip(len(pooled) // 150, 1, 64)))
    statistics = torch.zeros(_FOLDS, affinity.shape[1], len(ubm.weights), 1 + _CEPSTRA)
    for number, frames in heard.items():
        statistics[number % _FOLDS, nearest[number]] += ubm.statistics(frames)
    others = statistics.sum(dim=0) - statistics
    means = ubm.means + ubm.variances.sqrt() * others[..., 1:] / (others[..., :1] + _RELEVANCE)
    return [[replace(ubm, means=own) for own in fold] for fold in means]


def _features(audio: Audio, window: Span) -> tuple[Tensor, Tensor]:
    """Mel cepstra without the level, (frames, 30), and which frames are loud enough to tell of the voice."""
    samples = audio.read(Span(window.start, max(window.end, window.start + WINDOW)))
    bands = (mel_filters(_BANDS, WINDOW) @ power_spectrum(torch.from_numpy(samples)[None])[0]).T
    power = bands.mean(dim=1)
    cepstra = fft.dct((bands + 1e-7 * power.max() + 1e-20).log().numpy(), norm="ortho")[:, 1 : 1 + _CEPSTRA]
    return torch.from_numpy(cepstra), power >= power.max() * _RANGE
