"""Where Sottovoce keeps things on this computer."""

import os
from importlib.resources import files
from pathlib import Path

from platformdirs import user_data_path


def resource(*parts: str) -> Path:
    """A file shipped with the program."""
    return Path(str(files("sottovoce_resources"))).joinpath(*parts)


def data_folder() -> Path:
    """Local and never roaming, so that a hospital's profile sync does not copy it off the machine."""
    return Path(os.environ.get("SOTTOVOCE_HOME") or user_data_path("sottovoce", appauthor=False, roaming=False))


def models_folder() -> Path:
    return Path(os.environ.get("SOTTOVOCE_MODELS") or data_folder() / "models")


def default_project() -> Path:
    return data_folder() / "project"
