"""Fits the line between female- and male-sounding adults in the built-in speaker embedding.

python -m resources.recipes.speaker_sex CORPUS...
"""

import argparse
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file
from scipy.signal import butter, sosfilt
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from resources.recipes.speaker_data import in_a_room, read_people
from sottovoce.audio.timeline import RATE, Span
from sottovoce.locations import resource
from sottovoce.speakers.ge2e import Ge2eEmbedder
from sottovoce.speakers.windows import excerpts

CONDITIONS = {"clean": slice(0, 4), "in a room": slice(4, 7), "by telephone": slice(7, 9)}


def heard(speech: np.ndarray, rng: np.random.Generator) -> list[np.ndarray]:
    """Nine windows, in the order of `CONDITIONS`."""
    spans = excerpts([Span(0, len(speech))], 9)
    clips = [speech[spans[n % len(spans)].slice_from(0)] for n in range(9)]
    telephone = butter(4, [300, 3400], "bandpass", fs=RATE, output="sos")
    return [*clips[:4], *(in_a_room(x, rng) for x in clips[4:7]), *(sosfilt(telephone, x) for x in clips[7:])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path)
    adults = [person for person in read_people(parser.parse_args().corpora) if person.adult]
    rng = np.random.default_rng(0)
    x = Ge2eEmbedder().embed([clip for person in adults for clip in heard(person.speech, rng)])
    female = np.array([person.sex == "f" for person in adults])
    y, groups = np.repeat(female, 9), np.repeat(range(len(adults)), 9)
    model = LogisticRegression(C=10, class_weight="balanced", max_iter=500)
    odds = cross_val_predict(model, x, y, groups=groups, cv=GroupKFold(5), method="decision_function").reshape(-1, 9)
    for name, part in CONDITIONS.items():
        print(f"{name}: {np.sum((odds[:, part].mean(axis=1) > 0) == female)} of {len(adults)} held-out people right")
    model.fit(x, y)
    save_file(
        {"weight": model.coef_[0].copy(), "bias": model.intercept_}, resource("weights", "speaker-sex.safetensors")
    )


if __name__ == "__main__":
    main()
