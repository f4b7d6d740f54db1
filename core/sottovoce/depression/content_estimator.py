"""The `content` estimator: ridge regression on the content encoder's statistics together with the markers."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import torch

from sottovoce.audio.source import Audio
from sottovoce.audio.timeline import Span
from sottovoce.depression.estimator import PIECE, Description, Piece, Tensors
from sottovoce.depression.results import MARKERS
from sottovoce.progress import Progress
from sottovoce.speech.content import ContentEncoder

_LAYERS = 5
_LEVEL = 0.05
_FARTHEST = 4  # standard deviations; one wild value must not carry the estimate away
_MARKER_SHARES = (0.0, 0.2, 0.9)
_PENALTIES = (100, 10, 3, 1, 0.3, 0.1, 0.03)


class ContentEstimator:
    def __init__(self, device: torch.device) -> None:
        self._device = device

    @cached_property
    def _encoder(self) -> ContentEncoder:
        return ContentEncoder(_LAYERS, self._device)

    @torch.inference_mode()
    def pieces(self, speech: Audio, progress: Progress) -> list[Piece]:
        """Each holds the mean and variance of the encoder's output.

        The output carries each frame's position, so its mean would tell how long the recording is. The encoder
        therefore always hears 5 s: a short last piece with the speech before it, and a shorter recording repeated.
        """
        pieces = []
        for span in Span(0, speech.length).split(PIECE):
            heard = np.resize(speech.read(Span(max(0, span.end - PIECE), span.end)), PIECE)
            samples = torch.from_numpy(heard).to(self._device)
            frames = self._encoder(samples[None] * _LEVEL / (samples.std() + 1e-9))[0]
            mean = frames.mean(dim=0)
            values = torch.stack([mean, ((frames - mean) ** 2).mean(dim=0)]).cpu().numpy()
            pieces.append(Piece(span.length, values, values[0]))
            progress("Describing the speech", span.end / speech.length)
        return pieces

    def learn_space(self, descriptions: Sequence[Description]) -> Tensors:
        visits = np.ma.masked_invalid([_features(description).mean(axis=0) for description in descriptions])
        spread = visits.std(axis=0).filled(0)
        gain = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 1e-5)
        return {"centre": visits.mean(axis=0).filled(0), "gain": gain}

    def vectors(self, space: Tensors, description: Description) -> np.ndarray:
        """A marker that could not be measured counts as average."""
        return np.nan_to_num((_features(description) - space["centre"]) * space["gain"]).clip(-_FARTHEST, _FARTHEST)

    def lines(self, vectors: Sequence[np.ndarray], scores: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Solved in the dual, since people are far fewer than features, and there every penalty comes at once."""
        visits = np.array([windows.mean(axis=0) for windows in vectors], float)
        centre, average = np.average(visits, axis=0, weights=weights), np.average(scores, weights=weights)
        x, y = (visits - centre) * np.sqrt(weights)[:, None], (scores - average) * np.sqrt(weights)
        counts = [x.shape[1] - len(MARKERS), len(MARKERS)]
        kernels = [part @ part.T / part.shape[1] for part in np.split(x, counts[:1], axis=1)]
        slopes = []
        for share in _MARKER_SHARES:
            strengths, axes = np.linalg.eigh((1 - share) * kernels[0] + share * kernels[1])
            duals = (y @ axes / (strengths + np.array(_PENALTIES)[:, None])) @ axes.T
            slopes.append(duals @ x * np.repeat(np.array([1 - share, share]) / counts, counts))
        slope = np.concatenate(slopes)
        return np.c_[slope, average - slope @ centre]


def _features(description: Description) -> np.ndarray:
    """Each window's means and standard deviations, then the whole visit's markers: (windows, width)."""
    markers = np.array([getattr(description.markers, key) for key in MARKERS], np.float32)
    rows = []
    for window in description.windows():
        pieces = description.pieces[window]
        shares = np.array([piece.length for piece in pieces], np.float32)
        shares /= shares.sum()
        means, variances = np.stack([piece.values for piece in pieces], axis=1)
        mean = shares @ means
        rows.append(np.concatenate([mean, np.sqrt(shares @ (variances + (means - mean) ** 2)), markers]))
    return np.array(rows)
