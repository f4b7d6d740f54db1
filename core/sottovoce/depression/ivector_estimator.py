"""The `ivector` estimator of Lopez-Otero and Docio-Fernandez (2021), section 4: PLP, i-vectors and a linear SVR."""

import warnings
from collections.abc import Sequence

import numpy as np
import torch
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVR
from torch import Tensor

from sottovoce.audio.source import Audio
from sottovoce.depression.estimator import PIECE, Description, Piece, Tensors
from sottovoce.progress import Progress
from sottovoce.speakers.ivector import TotalVariability, train_total_variability
from sottovoce.speakers.ubm import Ubm, train_ubm
from sottovoce.speech.pitch import HOP
from sottovoce.speech.plp import plp_frames

_COMPONENTS, _RANK = 64, 50
_FRAMES_A_COMPONENT = 500
_UBM_FRAMES = 100_000
_SPACE_WINDOWS = 4000
_COSTS = (0.01, 0.1, 0.3, 1, 3)
_TUBE = 0.1  # like the costs, for scores scaled to unit variance


class IvectorEstimator:
    def __init__(self, device: torch.device) -> None:
        self._device = device

    def pieces(self, speech: Audio, progress: Progress) -> list[Piece]:
        """Each holds its frames, less the recording's mean."""
        frames = plp_frames(speech, progress)
        mean, pieces = frames.mean(axis=0), []
        for part in np.split(frames, range(PIECE // HOP, len(frames), PIECE // HOP)):
            profile = np.r_[part.mean(axis=0)[1:], part.std(axis=0)]  # the first mean is only the recording's gain
            pieces.append(Piece(len(part) * HOP, (part - mean).astype(np.float16), profile))
        return pieces

    def learn_space(self, descriptions: Sequence[Description]) -> Tensors:
        """The UBM and the total-variability matrix, smaller where the speech could not fill them."""
        parts = [piece.values for description in descriptions for piece in description.pieces]
        step = -(-sum(map(len, parts)) // _UBM_FRAMES)
        frames = torch.from_numpy(np.concatenate([part[::step] for part in parts])).to(self._device)
        ubm = train_ubm(frames, int(np.clip(len(frames) // _FRAMES_A_COMPONENT, 2, _COMPONENTS)))
        step = -(-len(parts) // _SPACE_WINDOWS)
        statistics = torch.cat([_statistics(ubm, description)[::step].clone() for description in descriptions])
        matrix = train_total_variability(statistics, int(np.clip(len(statistics) // 3, 2, _RANK))).matrix
        return {name: tensor.cpu().numpy() for name, tensor in (vars(ubm) | {"matrix": matrix}).items()}

    def vectors(self, space: Tensors, description: Description) -> np.ndarray:
        tensors = {name: torch.tensor(values, device=self._device) for name, values in space.items()}
        variability = TotalVariability(tensors.pop("matrix"))
        return variability.ivectors(_statistics(Ubm(**tensors), description)).cpu().numpy()

    def lines(self, vectors: Sequence[np.ndarray], scores: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Every window is an example, and a visit's windows share its weight."""
        counts = [len(windows) for windows in vectors]
        x, shares = np.concatenate(vectors).astype(float), np.repeat(weights / counts, counts)
        centre, average, spread = shares @ x / shares.sum(), np.average(scores, weights=weights), scores.std() or 1
        y = np.repeat((scores - average) / spread, counts)
        lines = []
        for cost in _COSTS:
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # tuning judges the result
                svr = LinearSVR(C=cost, epsilon=_TUBE, random_state=0).fit(x - centre, y, shares)
            slope = spread * svr.coef_
            lines.append(np.r_[slope, average + spread * svr.intercept_[0] - slope @ centre])
        return np.array(lines)


def _statistics(ubm: Ubm, description: Description) -> Tensor:
    pieces = torch.stack([ubm.statistics(torch.from_numpy(piece.values)) for piece in description.pieces])
    return torch.stack([pieces[window].sum(dim=0) for window in description.windows()])
