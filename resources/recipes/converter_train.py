"""Step 3 of the converter's recipe: fit the network to the examples.

python -m resources.recipes.converter_train WORK
"""

import argparse
import zlib
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file
from torch import Tensor
from torch.nn import functional

from sottovoce.methods.expressive_network import FLOOR, VoiceNetwork
from sottovoce.speakers.voices import BUILT_IN
from sottovoce.speech.vocoder import POINTS

from .converter_examples import Example

_BATCH, _FRAMES = 16, 64


def load_examples(work: Path) -> tuple[list[Example], list[Example]]:
    """For training, and the one text in 25 that is held out."""
    examples = [example for path in sorted((work / "examples").glob("*.pt")) for example in torch.load(path)]
    for before, example in pairwise([Example(), *examples]):  # a clip as recorded comes before its variations
        example["plain"] = example["kind"] == "clean" or example.get("path") not in (None, before.get("path"))
    held = [zlib.crc32(example["name"].encode()) % 25 == 0 for example in examples]
    return [e for e, h in zip(examples, held, strict=True) if not h], [
        e for e, h in zip(examples, held, strict=True) if h
    ]


def trust(costs: Tensor) -> Tensor:
    """A step counts for less where the time warping around it fits badly."""
    around = functional.avg_pool1d(costs.float()[None], 15, 1, 7)[0]
    return torch.sigmoid((0.6 - around) * 15)


def control_loss(predicted: Tensor, wanted: Tensor, weight: Tensor) -> Tensor:
    """Errors in the envelope's level, shape and movement, and in the excitation. (batch, steps, 82) each."""
    error, voicing = predicted[..., :POINTS] - wanted[..., :POINTS], wanted[..., -1]
    loud = torch.sigmoid((wanted[..., :POINTS] - torch.from_numpy(FLOOR)).mean(dim=2) - 3)
    shape = (error - error.mean(dim=2, keepdim=True)).abs().mean(dim=2)
    peaks = (error[..., 3:] - error[..., :-3]).abs().mean(dim=2)
    movement = functional.pad(error.diff(dim=1).abs().mean(dim=2), (1, 0))
    breath = (predicted[..., POINTS] - wanted[..., POINTS]).abs() * voicing
    voice = functional.binary_cross_entropy_with_logits(predicted[..., -1], voicing, reduction="none")
    total = 0.6 * error.abs().mean(dim=2) + loud * (0.6 * shape + 0.6 * peaks) + 0.3 * movement + 0.1 * breath
    return ((total + 0.4 * voice) * weight).sum() / weight.sum()


class Batches:
    """Random crops. Real speakers are half of them, and each text has about the same share within its kind."""

    def __init__(self, examples: list[Example], seed: int = 0) -> None:
        self._examples, self._random = examples, np.random.default_rng(seed)
        kinds, names = (np.array([e[key] for e in examples]) for key in ("kind", "name"))
        _, group, counts = np.unique(np.char.add(kinds, names), return_inverse=True, return_counts=True)
        chance = np.array([len(e["features"]) for e in examples]) / counts[group] ** 0.6
        for kind, share in {"real": 0.47, "artificial": 0.43, "clean": 0.08, "noise": 0.02}.items():
            chance[kinds == kind] *= share / max(chance[kinds == kind].sum(), 1e-9)
        self._chance = chance / chance.sum()

    def draw(self, count: int = _BATCH, frames: int = _FRAMES) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Centred features, controls, the weight of each step, and the voices."""
        crops = []
        for index in self._random.choice(len(self._examples), count, p=self._chance):
            example = self._examples[index]
            length = len(example["features"])
            start = int(np.clip(self._random.integers(-frames // 2, length), 0, max(0, length - frames)))
            at = torch.arange(2 * start, 2 * (start + frames)) % (2 * length)
            crops.append(
                (example["features"][at[::2] // 2], example["controls"][at], example["trust"][at], example["voice"])
            )
        features, controls, weight, voices = zip(*crops, strict=True)
        stacked = (torch.stack(part).float() for part in (features, controls, weight))
        return next(stacked), next(stacked), next(stacked), torch.eye(BUILT_IN)[list(voices)]


def prepare(network: VoiceNetwork, examples: list[Example]) -> None:
    for example in examples:
        example["features"] = network.centre(example["features"].float()).half()
        example["trust"] = trust(example["costs"])


def predict(network: VoiceNetwork, features: Tensor, voices: Tensor) -> Tensor:
    """With the noise that keeps the code from carrying fine detail."""
    keep = (torch.rand(len(features), 1, features.shape[2]) > 0.15) / 0.85
    code = network.listen(features * keep)
    return network.speak(code + 0.35 * torch.randn_like(code), voices)


@torch.no_grad()
def held_out_loss(network: VoiceNetwork, examples: list[Example]) -> dict[str, float]:
    losses: dict[str, list[float]] = {}
    for e in examples:
        predicted = network.speak(network.listen(e["features"][None].float()), torch.eye(BUILT_IN)[[e["voice"]]])
        loss = control_loss(predicted, e["controls"][None].float(), e["trust"][None])
        losses.setdefault(e["kind"], []).append(float(loss))
    return {kind: round(float(np.mean(values)), 3) for kind, values in losses.items()}


def fit(network: VoiceNetwork, loss: Callable[[], Tensor], steps: int, rate: float) -> Iterator[int]:
    """Yields the step's number at each eighth of the way."""
    optimizer = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, rate, steps, pct_start=0.04, anneal_strategy="linear", cycle_momentum=False
    )
    for step in range(1, steps + 1):
        optimizer.zero_grad()
        loss().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        if step % (steps // 8) == 0 or step == steps:
            yield step


def save(network: VoiceNetwork, path: Path) -> None:
    save_file({name: tensor.half() for name, tensor in network.state_dict().items()}, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--steps", type=int, default=6400)
    arguments = parser.parse_args()
    torch.manual_seed(0)
    training, held = load_examples(arguments.work)
    network = VoiceNetwork()
    some = torch.cat([example["features"] for example in training[::20]]).float()
    network.mean, network.spread = some.mean(dim=0).half().float(), some.std(dim=0).half().float()
    for voice in range(BUILT_IN):
        own = [e["controls"] for e in training if e["voice"] == voice and e["kind"] == "clean"]
        network.timbres.data[voice] = torch.cat(own).float().mean(dim=0)
    network.controls.weight.data *= 0.1
    prepare(network, training + held)
    batches = Batches(training)

    def loss() -> Tensor:
        features, controls, weight, voices = batches.draw()
        return control_loss(predict(network, features, voices), controls, weight)

    for step in fit(network, loss, arguments.steps, rate=2e-3):
        print(step, held_out_loss(network, held), flush=True)
        save(network, arguments.work / "fitted.safetensors")


if __name__ == "__main__":
    main()
