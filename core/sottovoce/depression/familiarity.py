"""How far a visit's average sound lies from the training speech: another language, microphone, room or age."""

import numpy as np

from sottovoce.depression.estimator import Tensors

_MOST_AXES = 16
_VISITS_AN_AXIS = 8  # with axes near the visits in number, the model file would hold each person's own profile


def learn_usual(profiles: np.ndarray) -> Tensors:
    """The centre, the spread and the few main axes of (visits, width)."""
    centre, spread = profiles.mean(axis=0), profiles.std(axis=0) + 1e-6
    _, sizes, axes = np.linalg.svd((profiles - centre) / spread, full_matrices=False)
    count = min(_MOST_AXES, len(profiles) // _VISITS_AN_AXIS)
    variances = sizes**2 / len(profiles) + 1e-9
    rest = variances[count:].sum() / (profiles.shape[1] - count)
    return {"centre": centre, "spread": spread, "axes": axes[:count], "variances": np.r_[variances[:count], rest]}


def distance(usual: Tensors, profile: np.ndarray) -> float:
    """Mahalanobis's, under probabilistic principal components, scaled to about one for familiar speech."""
    standard = (profile - usual["centre"]) / usual["spread"]
    along = (usual["axes"] @ standard) ** 2
    parts = np.r_[along, max(0, standard @ standard - along.sum())]
    return float(np.sqrt((parts / usual["variances"]).sum() / len(profile)))
