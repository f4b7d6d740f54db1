"""sottovoce models"""

import argparse
from pathlib import Path

from sottovoce.cli.terminal import progress_bar
from sottovoce.locations import models_folder
from sottovoce.models import hub_models, is_installed


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    actions.add_parser("list", help="show each model, and whether it is installed")
    actions.add_parser("fetch", help="download what is missing; the only command that uses the network")
    actions.add_parser("import", help="copy what is missing from a folder").add_argument("folder", type=Path)


def run(arguments: argparse.Namespace) -> int:
    if arguments.action != "list":
        from sottovoce.pipeline.install import install_models

        with progress_bar() as progress:
            install_models(getattr(arguments, "folder", None), progress)
    for name, model in hub_models().items():
        state = "installed" if is_installed(name) else "missing"
        print(f"{name:16}{state:10}{model.bytes / 1e6:5.0f} MB  {model.repository} ({model.licence}): {model.purpose}")
    print(f"Folder: {models_folder()}")
    return 0
