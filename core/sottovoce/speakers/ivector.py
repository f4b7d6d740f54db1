"""I-vectors: a stretch of speech as a point in the total-variability space (Dehak et al. 2011)."""

from dataclasses import dataclass
from functools import cached_property

import torch
from torch import Tensor
from torch.nn import functional

_BATCH = 256
_ROUNDS = 6


@dataclass(frozen=True)
class TotalVariability:
    """Takes `Ubm.statistics`, stacked as (stretches, components, 1 + features). Works on its matrix's device."""

    matrix: Tensor
    """(components, features, rank), in the UBM's whitened space."""

    def ivectors(self, statistics: Tensor) -> Tensor:
        """(stretches, rank), each of length one (Garcia-Romero and Espy-Wilson 2011)."""
        means = [self._posterior(batch.to(self.matrix))[0] for batch in statistics.split(_BATCH)]
        return functional.normalize(torch.cat(means), dim=1)

    @cached_property
    def _gram(self) -> Tensor:
        return (self.matrix.mT @ self.matrix).flatten(1)

    def _posterior(self, statistics: Tensor) -> tuple[Tensor, Tensor]:
        """The mean (stretches, rank) and covariance (stretches, rank, rank) of the hidden factors."""
        rank = self.matrix.shape[2]
        precision = (statistics[..., 0] @ self._gram).unflatten(1, (rank, rank)) + torch.eye(rank).to(self.matrix)
        covariance = torch.linalg.inv(precision)
        projected = statistics[..., 1:].flatten(1) @ self.matrix.flatten(0, 1)
        return (covariance @ projected[..., None])[..., 0], covariance


def train_total_variability(statistics: Tensor, rank: int) -> TotalVariability:
    """Expectation-maximization from a seeded start, on the device of `statistics`."""
    components, features = statistics.shape[1], statistics.shape[2] - 1
    start = torch.randn(components, features, rank, generator=torch.Generator().manual_seed(0))
    space = TotalVariability(0.02 * start.to(statistics))
    for _ in range(_ROUNDS):
        weighted = statistics.new_zeros(components, rank * rank)
        cross = statistics.new_zeros(components * features, rank)
        prior = statistics.new_zeros(rank, rank)
        for batch in statistics.split(_BATCH):
            mean, covariance = space._posterior(batch)
            second = covariance + mean[:, :, None] * mean[:, None, :]
            weighted += batch[..., 0].T @ second.flatten(1)
            cross += batch[..., 1:].flatten(1).T @ mean
            prior += second.sum(dim=0) / len(statistics)
        steady = weighted.unflatten(1, (rank, rank)) + 1e-3 * torch.eye(rank).to(statistics)
        matrix = cross.unflatten(0, (components, features)) @ torch.linalg.inv(steady)
        # The minimum-divergence step keeps the factors standard normal, so that few rounds suffice.
        space = TotalVariability(matrix @ torch.linalg.cholesky(prior))
    return space
