"""Parses the command line, runs one command, and turns its end into an exit status."""

import argparse
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from sottovoce import __version__
from sottovoce.errors import SottovoceError, explain

COMMANDS = {
    "demo": "run the whole job on the sample",
    "anonymize": "replace the voices in recordings, and silence spoken names",
    "estimate": "estimate depression level (BDI-II) from a patient's speech",
    "train": "train and validate a depression model",
    "methods": "list the methods with their measured figures",
    "models": "list, fetch or import the pretrained models",
    "project": "create a project, list its name table, relink originals or erase a person",
}


def main(argv: Sequence[str] | None = None, show_project: Callable[[Path], int] | None = None) -> int:
    """0 when every file succeeded, 1 when some failed, 2 for a wrong call. `show_project` opens the window."""
    argv = sys.argv[1:] if argv is None else list(argv)
    parser = argparse.ArgumentParser(
        "sottovoce", description="Pseudonymizes clinical recordings, offline. With no command, opens the window."
    )
    parser.add_argument("--version", action="version", version=f"Sottovoce {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary[0].upper() + summary[1:] + ".")
        if argv[:1] == [name]:
            module = import_module(f"sottovoce.cli.{name}")
            module.configure(command)
            command.set_defaults(run=module.run, wrong_call=command.error, show_project=show_project)
    arguments = parser.parse_args(argv)
    try:
        return int(arguments.run(arguments))
    except KeyboardInterrupt:
        print("Stopped. Finished files are whole, and nothing partial is left.", file=sys.stderr)
        return 130
    except (SottovoceError, OSError) as error:
        print(f"sottovoce: {explain(error)}", file=sys.stderr)
        return 1
