"""Trains the starter depression model on the EATD-Corpus: python -m resources.recipes.starter CORPUS"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sottovoce.depression.model import save_model
from sottovoce.depression.results import Validation, starter_path
from sottovoce.depression.training import Visit, train
from sottovoce.pipeline.depression_corpus import corpus_visits
from sottovoce.pipeline.depression_training import hear_visits

NOTICE = (
    "The starter model only demonstrates the method. It learned from Mandarin-speaking students' own ratings "
    "(EATD-Corpus; Shen, Yang and Lin 2022), and is for research use only."
)


def write_starter(visits: Sequence[Visit]) -> Validation:
    model, validation = train("content", visits, "cpu")
    save_model(replace(model, card=replace(model.card, demonstration=True, notice=NOTICE)), starter_path())
    return validation


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    visits, failures = hear_visits(corpus_visits(parser.parse_args().corpus)[0], "content", "cpu")
    print(*failures, write_starter(visits).verdict, sep="\n")
