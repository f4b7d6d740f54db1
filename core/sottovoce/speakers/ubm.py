"""The universal background model: a Gaussian mixture with diagonal covariances (Reynolds et al. 2000)."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor

_BATCH = 20_000
_VARIANCE_FLOOR = 0.01  # of each feature's overall variance
_ROUNDS_A_SPLIT = 8


@dataclass(frozen=True)
class Ubm:
    """Works on the device that holds its tensors."""

    weights: Tensor
    """(components,)"""
    means: Tensor
    """(components, features)"""
    variances: Tensor

    def log_joint(self, frames: Tensor) -> Tensor:
        """log p(frame, component): (frames, features) -> (frames, components)"""
        precision = 1 / self.variances
        constant = self.weights.log() - 0.5 * (self.means**2 * precision + (2 * math.pi * self.variances).log()).sum(1)
        return constant + frames @ (self.means * precision).T - 0.5 * frames**2 @ precision.T

    def statistics(self, frames: Tensor) -> Tensor:
        """Baum-Welch statistics, which add up over stretches of speech: (components, 1 + features).

        Column 0 is each component's count. The rest are its first-order sums, centred and whitened.
        """
        counts, sums, _ = self._moments(frames)
        return torch.cat([counts, (sums - counts * self.means) / self.variances.sqrt()], dim=1)

    def _moments(self, frames: Tensor) -> tuple[Tensor, ...]:
        width = self.means.shape[1]
        total = self.means.new_zeros(len(self.means), 1 + 2 * width)
        for batch in frames.split(_BATCH):
            batch = batch.to(self.means)
            scores = self.log_joint(batch)
            # Far smaller posteriors are denormal numbers, on which a CPU is many times slower.
            posteriors = (scores - scores.amax(dim=1, keepdim=True)).clamp(min=-30).softmax(dim=1)
            total += posteriors.T @ torch.cat([batch.new_ones(len(batch), 1), batch, batch**2], dim=1)
        return total.split([1, width, width], dim=1)


def train_ubm(frames: Tensor, components: int) -> Ubm:
    """Expectation-maximization on (frames, features), splitting the heaviest components until there are enough."""
    frames = frames.float()
    spread = frames.var(dim=0, correction=0) + 1e-8
    ubm = Ubm(frames.new_ones(1), frames.mean(dim=0, keepdim=True), spread[None])
    generator = torch.Generator().manual_seed(0)
    while len(ubm.weights) < components:
        ubm = _split(ubm, min(len(ubm.weights), components - len(ubm.weights)), generator)
        for _ in range(_ROUNDS_A_SPLIT):
            counts, sums, squares = ubm._moments(frames)
            counts = counts.clamp(min=1e-6)
            means = sums / counts
            variances = torch.maximum(squares / counts - means**2, _VARIANCE_FLOOR * spread)
            ubm = Ubm(counts[:, 0] / counts.sum(), means, variances)
    return ubm


def _split(ubm: Ubm, count: int, generator: torch.Generator) -> Ubm:
    chosen = ubm.weights.topk(count).indices
    step = (
        0.5 * ubm.variances[chosen].sqrt() * torch.randn(count, ubm.means.shape[1], generator=generator).to(ubm.means)
    )
    weights, means = ubm.weights.clone(), ubm.means.clone()
    weights[chosen] /= 2
    means[chosen] -= step
    return Ubm(
        torch.cat([weights, weights[chosen]]),
        torch.cat([means, ubm.means[chosen] + step]),
        torch.cat([ubm.variances, ubm.variances[chosen]]),
    )
