"""sottovoce train"""

import argparse
import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from sottovoce.cli.terminal import open_project, progress_bar
from sottovoce.depression.results import ESTIMATORS, MODEL_SUFFIX
from sottovoce.device import DEVICES

if TYPE_CHECKING:
    from sottovoce.depression.results import Validation


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "corpus", type=Path, metavar="CORPUS", help="a manifest, a project, or an AVEC, DAIC-WOZ, E-DAIC or EATD folder"
    )
    add("--out", required=True, type=Path, metavar="FILE", help=f"the model to write, such as clinic{MODEL_SUFFIX}")
    add("--estimator", choices=ESTIMATORS, default=ESTIMATORS[0], type=str.lower, help="default: %(default)s")
    add("--device", choices=DEVICES, default="auto", type=str.lower)
    add("--json", action="store_true", help="print the validation as JSON")


def run(arguments: argparse.Namespace) -> int:
    if not arguments.corpus.exists():
        arguments.wrong_call(f"{arguments.corpus} does not exist. Check the path.")
    if arguments.out.is_dir():
        arguments.wrong_call(f"--out: {arguments.out} is a folder. Name the model's file.")
    from sottovoce.pipeline.depression import train_on_corpus, train_on_project
    from sottovoce.project.store import is_project

    choices = arguments.out, arguments.estimator, arguments.device
    if is_project(arguments.corpus):
        with open_project(arguments.corpus) as project, progress_bar() as progress:
            validation = train_on_project(project, *choices, progress)
    else:
        with progress_bar() as progress:
            validation = train_on_corpus(arguments.corpus, *choices, progress)
    for failure in validation.failures:
        print(f"Left out {failure}", file=sys.stderr)
    print(json.dumps(asdict(validation)) if arguments.json else _summary(validation, arguments.out))
    return 1 if validation.failures else 0


def _summary(v: "Validation", out: Path) -> str:
    figures = {
        "Error (RMSE)": f"{v.rmse:.1f}",
        "  guessing the mean": f"{v.baseline_rmse:.1f}",
        "  guessing it by sex": f"{v.sex_baseline_rmse:.1f}",
        "Mean absolute error": f"{v.mae:.1f}",
        "Correlation": f"{v.correlation:.2f}",
        "AUC at 14 or more": "not defined" if v.auc is None else f"{v.auc:.2f}",
        "90% interval": f"+/-{v.half_width:.1f}, which held {v.coverage:.0%} of the true scores",
    }
    head = f"Wrote {out} ({v.estimator}). On {v.people} held-out people ({v.visits} visits), in BDI-II points:"
    return "\n".join([head, *(f"  {name:22}{value}" for name, value in figures.items()), v.verdict, *v.notes])
