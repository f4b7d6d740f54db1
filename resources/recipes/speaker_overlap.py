"""Trains the overlap detector on mixtures of single speakers.

python -m resources.recipes.speaker_overlap CORPUS...
"""

import argparse
from collections import deque
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file
from torch.nn import functional

from resources.recipes.speaker_data import in_a_room, read_people, sounding
from sottovoce.audio.timeline import FRAME
from sottovoce.locations import resource
from sottovoce.speakers.overlap import STEP, OverlapNetwork, spectrum

FRAMES, BATCH, STEPS = 100, 24, 1700


def excerpt(people: list[np.ndarray], rng: np.random.Generator) -> np.ndarray:
    """Two seconds of someone, a little faster or slower, which makes a new voice."""
    voice = people[rng.integers(len(people))]
    places = rng.integers(len(voice)) + np.arange(FRAMES * FRAME) * rng.uniform(0.85, 1.15)
    whole = places.astype(int)
    share = (places - whole).astype(np.float32)
    return voice.take(whole, mode="wrap") * (1 - share) + voice.take(whole + 1, mode="wrap") * share


def example(people: list[np.ndarray], rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """A mixture, and the frames in which both people sound. A change of speaker alone must not count."""
    first, second = excerpt(people, rng), excerpt(people, rng)
    frames, kind = np.arange(FRAMES), rng.random()
    start = rng.integers(-30, FRAMES - 20)
    second_on = (frames >= start) & (frames < start + rng.integers(35, 130)) & (kind > 0.2)
    first_on = np.convolve(second_on, np.ones(1 + 2 * rng.integers(15)), "same") == 0 if kind > 0.8 else frames >= 0
    both = first_on & second_on & sounding(first, 3) & sounding(second, 3)
    gain = np.float32(10 ** (rng.uniform(-9, 6) / 20))
    mixture = first * np.repeat(first_on, FRAME) + gain * second * np.repeat(second_on, FRAME)
    mixture += rng.standard_normal(len(mixture), np.float32) * 1e-4
    return in_a_room(mixture, rng) if rng.random() < 0.75 else mixture, both[:: STEP // FRAME]


def train(people: list[np.ndarray]) -> OverlapNetwork:
    rng = np.random.default_rng(0)
    torch.manual_seed(0)
    network = OverlapNetwork()
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 5e-3, total_steps=STEPS, pct_start=0.1)
    made: deque[tuple[torch.Tensor, torch.Tensor]] = deque(maxlen=2000)
    recent = []
    for step in range(1, STEPS + 1):
        for _ in range(BATCH if step == 1 else BATCH // 3):  # mixing is slow, so each is used about three times
            mixture, both = example(people, rng)
            made.append((spectrum(torch.from_numpy(mixture)[None])[0], torch.from_numpy(both).float()))
        power, truth = map(torch.stack, zip(*(made[n] for n in rng.integers(len(made), size=BATCH)), strict=True))
        microphone = functional.interpolate(torch.randn(BATCH, 1, 5), power.shape[1], mode="linear").exp()
        odds = network(power * microphone.transpose(1, 2))
        loss = functional.binary_cross_entropy_with_logits(odds, truth)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
        recent.append(loss.item())
        if step % 100 == 0:
            print(f"step {step}: loss {np.mean(recent[-100:]):.3f}", flush=True)
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path)
    network = train([person.speech for person in read_people(parser.parse_args().corpora)])
    save_file(
        {name: x.contiguous() for name, x in network.state_dict().items()},
        resource("weights", "speaker-overlap.safetensors"),
    )


if __name__ == "__main__":
    main()
