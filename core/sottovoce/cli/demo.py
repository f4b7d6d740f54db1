"""sottovoce demo"""

import argparse
from pathlib import Path

from sottovoce.cli.terminal import progress_bar
from sottovoce.locations import data_folder


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, default=Path("sottovoce-demo"), metavar="DIR", help="default: %(default)s")
    parser.add_argument("--no-window", action="store_true", help="do not open the result, even where there is a screen")


def run(arguments: argparse.Namespace) -> int:
    from sottovoce.pipeline.export import Contents, export
    from sottovoce.pipeline.sample import add_sample
    from sottovoce.pipeline.steps import Pipeline
    from sottovoce.project.store import Project

    with Project(data_folder() / "demo") as project:
        recording, contents = add_sample(project), Contents(transcript=True, report=True)
        with progress_bar() as progress:
            files = export(Pipeline(project), recording.id, arguments.out, contents, progress=progress)
        review = project.review(recording.id)
        print(f"Original: {recording.path}")
        print(f"Replaced {len(review.speakers)} voices and silenced {len(review.regions)} stretches. Wrote:")
        print(*(f"  {file}" for file in files), sep="\n", flush=True)
    return arguments.show_project(project.folder) if arguments.show_project and not arguments.no_window else 0
