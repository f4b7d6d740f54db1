"""The `ivector` estimator of Lopez-Otero and Docio-Fernandez (2021), section 4: PLP, i-vectors and a linear SVR."""

import warnings
from collections.abc import Sequence

import numpy as np
import torch
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVR
from torch import Tensor

from sottovoce.audio.source import Audio
from sottovoce.audio.timeline import Span
from sottovoce.depression.content_estimator import ContentEstimator
from sottovoce.depression.estimator import PIECE, WINDOW, Description, Piece, Tensors, mean_profile
from sottovoce.depression.spliced import Spliced
from sottovoce.progress import Progress, silent
from sottovoce.speakers.ivector import TotalVariability, train_total_variability
from sottovoce.speakers.ubm import Ubm, train_ubm
from sottovoce.speakers.windows import spread
from sottovoce.speech.pitch import HOP
from sottovoce.speech.plp import plp_frames

_COMPONENTS, _RANK = 64, 50
_FRAMES_A_COMPONENT = 500
_UBM_FRAMES = 100_000
_SPACE_WINDOWS = 4000
_PROFILE_WINDOWS = 4
_COSTS = (0.01, 0.1, 0.3, 1, 3)
_TUBE = 0.1  # like the costs, for scores scaled to unit variance


class IvectorEstimator:
    def __init__(self, device: torch.device) -> None:
        self._device, self._content = device, ContentEstimator(device)

    def pieces(self, speech: Audio, progress: Progress) -> list[Piece]:
        """Each holds its frames, less the recording's mean."""
        frames = plp_frames(speech, progress)
        parts = np.split(frames - frames.mean(axis=0), range(PIECE // HOP, len(frames), PIECE // HOP))
        # Average cepstra pass another language as familiar, so that is left to the content encoder, on a sample.
        windows = list(Span(0, speech.length).split(WINDOW))
        sample = Spliced(speech, [windows[i] for i in spread(len(windows), _PROFILE_WINDOWS)])
        profile = mean_profile(self._content.pieces(sample, silent))
        return [Piece(len(part) * HOP, part.astype(np.float16), profile) for part in parts]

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
        centre, average, scale = shares @ x / shares.sum(), np.average(scores, weights=weights), scores.std() or 1
        y = np.repeat((scores - average) / scale, counts)
        lines = []
        for cost in _COSTS:
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # tuning judges the result
                svr = LinearSVR(C=cost, epsilon=_TUBE, random_state=0).fit(x - centre, y, shares)
            slope = scale * svr.coef_
            lines.append(np.r_[slope, average + scale * svr.intercept_[0] - slope @ centre])
        return np.array(lines)


def _statistics(ubm: Ubm, description: Description) -> Tensor:
    pieces = torch.stack([ubm.statistics(torch.from_numpy(piece.values)) for piece in description.pieces])
    return torch.stack([pieces[window].sum(dim=0) for window in description.windows()])
