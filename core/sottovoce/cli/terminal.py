"""What commands share in a terminal: the progress bar, and opening a project."""

import argparse
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from getpass import getpass
from pathlib import Path
from typing import TYPE_CHECKING

from sottovoce.locations import default_project
from sottovoce.progress import Progress

if TYPE_CHECKING:
    from sottovoce.project.store import Project

PASSPHRASE_VARIABLE = "SOTTOVOCE_PASSPHRASE"

_BAR = "{desc} {percentage:3.0f}%|{bar:20}| {remaining} left"
_LINE = "{desc}: {percentage:.0f}%, {remaining} left"


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """On standard error, with the time left. Away from a terminal, a plain line every few seconds."""
    from tqdm import tqdm

    if not sys.stderr.isatty():
        start = last = time.monotonic()

        def log(stage: str, done: float) -> None:
            nonlocal last
            if (now := time.monotonic()) - last > 5:
                last = now
                print(tqdm.format_meter(done, 1, now - start, prefix=stage, bar_format=_LINE), file=sys.stderr)

        yield log
        return
    with tqdm(total=1, bar_format=_BAR, leave=False, smoothing=0, miniters=0, delay=0.2) as bar:

        def draw(stage: str, done: float) -> None:
            bar.set_description_str(stage, refresh=False)
            bar.update(min(done, 1) - bar.n)

        yield draw


def add_project_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--project", type=Path, metavar="DIR", help="default: one in your local data folder")


def open_project(folder: Path | None) -> "Project":
    """Creates it if need be. A passphrase comes from the environment, or else is asked for."""
    from sottovoce.project.database import PassphraseNeeded
    from sottovoce.project.store import Project, is_project

    folder, passphrase = folder or default_project(), os.environ.get(PASSPHRASE_VARIABLE)
    try:
        return Project(folder, None if is_project(folder) else passphrase)
    except PassphraseNeeded:
        if not passphrase and not sys.stdin.isatty():
            raise PassphraseNeeded(f"This project is encrypted. Put its passphrase in {PASSPHRASE_VARIABLE}.") from None
        return Project(folder, passphrase or getpass("The project's passphrase: "))


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)
