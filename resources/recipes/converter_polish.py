"""Step 4 of the converter's recipe: make the words come through, by listening to the network's own output.

    python -m resources.recipes.converter_polish WORK OUT

Regression blurs sounds that it is unsure of. So the output goes through the vocoder and the frozen content encoder,
and its features must match the input's in the directions that words move and voices do not.
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from scipy.ndimage import gaussian_filter1d
from torch import Tensor
from torch.nn import functional

from sottovoce.methods.expressive import voiced
from sottovoce.methods.expressive_network import LAYERS, VoiceNetwork
from sottovoce.speakers.voices import BUILT_IN, voice
from sottovoce.speech.content import ContentEncoder

from .converter_examples import Example
from .converter_train import Batches, control_loss, fit, held_out_loss, load_examples, predict, prepare, save

_DIRECTIONS = 128
_FRAMES = 150
_WEIGHT = 4


def word_directions(examples: list[Example]) -> Tensor:
    """(512, 128): the directions in which frames of the same sound, by a real and an artificial voice, differ least."""
    by_text: dict[str, list[Example]] = {}
    for example in examples:
        by_text.setdefault(example["name"], []).append(example)
    frames, differences = [], []
    for group in by_text.values():
        clean = next(e for e in group if e["kind"] == "clean")
        for real in (e for e in group if e["kind"] == "real" and e["plain"]):
            # A real clip's controls are the artificial clip's, warped, so the nearest controls find the warp again.
            partner = torch.cdist(real["controls"][::2].float(), clean["controls"][::2].float()).argmin(dim=1)
            good = (real["costs"][::2] > 0) & (real["trust"][::2] > 0.8)
            frames.append(real["features"][good])
            differences.append(real["features"][good] - clean["features"][partner[good]])
    total, within = (torch.cat(rows).float().T.cov() for rows in (frames, differences))
    whiten = torch.linalg.inv(torch.linalg.cholesky(within + 0.05 * torch.eye(len(within)))).T
    return whiten @ torch.linalg.eigh(whiten.T @ total @ whiten).eigenvectors[:, -_DIRECTIONS:]


class Listener:
    def __init__(self, network: VoiceNetwork, examples: list[Example]) -> None:
        self._network, self._encoder = network, ContentEncoder(LAYERS)
        self._directions, self._random = word_directions(examples), np.random.default_rng(0)
        plain = [e for e in examples if e["plain"] and len(e["features"]) >= _FRAMES]
        self._real = [e for e in plain if e["kind"] == "real" and not e["name"].startswith("parallel")]
        self._real += [e for e in plain if e["kind"] == "real" and e["name"].startswith("parallel")][::5]
        self._foreign = [e for e in plain if len(e["name"].split("-")[0]) == 2]

    def loss(self) -> Tensor:
        """On one real clip and one in another language, each in a random voice with a random melody."""
        crops, outputs = [], []
        for pool in (self._real, self._foreign):
            features = pool[self._random.integers(len(pool))]["features"]
            start = self._random.integers(len(features) - _FRAMES + 1)
            crops.append(features[start : start + _FRAMES].float())
        voices = [voice(int(number)) for number in self._random.integers(1, BUILT_IN + 1, len(crops))]
        heard = torch.stack(crops)
        predicted = predict(self._network, heard, torch.tensor([v.weights for v in voices]))
        for controls, chosen in zip(predicted, voices, strict=True):
            melody = gaussian_filter1d(self._random.normal(0, 0.9, len(controls)), 12)
            outputs.append(voiced(controls, chosen.hertz * np.exp(melody), chosen.formants))
        again = torch.stack([self._network.centre(row) for row in self._encoder(torch.stack(outputs))])
        a, b = ((x - x.mean(dim=1, keepdim=True))[:, 8:-8] @ self._directions for x in (heard, again))
        return 1 - functional.cosine_similarity(a, b, dim=2).mean()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--steps", type=int, default=1600)
    arguments = parser.parse_args()
    torch.manual_seed(0)
    training, held = load_examples(arguments.work)
    network = VoiceNetwork()
    network.load_state_dict(load_file(arguments.work / "fitted.safetensors"))
    prepare(network, training + held)
    batches, listener, recent = Batches(training, seed=1), Listener(network, training), []

    def loss() -> Tensor:
        features, controls, weight, voices = batches.draw(12)
        words = listener.loss()
        recent.append(float(words.detach()))
        return control_loss(predict(network, features, voices), controls, weight) + _WEIGHT * words

    for step in fit(network, loss, arguments.steps, rate=4e-4):
        print(step, f"words {np.mean(recent[-100:]):.3f}", held_out_loss(network, held), flush=True)
        save(network, arguments.out)


if __name__ == "__main__":
    main()
