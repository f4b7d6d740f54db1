"""Pretrained models: fetched once or imported from a folder, checked against pinned hashes, then loaded by path."""

import shutil
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from sottovoce.errors import Cancelled, SottovoceError
from sottovoce.files import sha256, whole_file
from sottovoce.locations import models_folder, resource
from sottovoce.progress import Progress, silent


class PinnedFile(msgspec.Struct, frozen=True):
    bytes: int
    sha256: str

    def sized_like(self, path: Path) -> bool:
        return path.is_file() and path.stat().st_size == self.bytes

    def matches(self, path: Path) -> bool:
        return self.sized_like(path) and sha256(path) == self.sha256


class HubModel(msgspec.Struct, frozen=True):
    repository: str
    revision: str
    licence: str
    purpose: str
    files: dict[str, PinnedFile]

    @property
    def bytes(self) -> int:
        return sum(file.bytes for file in self.files.values())


@cache
def hub_models() -> dict[str, HubModel]:
    return {p.stem: msgspec.toml.decode(p.read_bytes(), type=HubModel) for p in sorted(resource("hub").glob("*.toml"))}


def is_installed(name: str) -> bool:
    return all(pin.sized_like(models_folder() / name / file) for file, pin in hub_models()[name].files.items())


def missing_models() -> list[str]:
    return [name for name in hub_models() if not is_installed(name)]


def model_folder(name: str) -> Path:
    """The local folder of an installed model. Never connects."""
    if not is_installed(name):
        raise SottovoceError(
            f"The model {name} is not installed. Run 'sottovoce models fetch', or 'sottovoce models import FOLDER'."
        )
    return models_folder() / name


def _wanted() -> list[tuple[str, str, PinnedFile]]:
    """Files that are absent or damaged."""
    pinned = ((name, file, pin) for name, model in hub_models().items() for file, pin in model.files.items())
    return [(name, file, pin) for name, file, pin in pinned if not pin.matches(models_folder() / name / file)]


def fetch(progress: Progress = silent) -> None:
    """Downloads what is missing. This is the only function in Sottovoce that uses the network."""
    wanted = _wanted()
    total, done = sum(pin.bytes for *_, pin in wanted), 0

    def advance(count: int) -> None:
        nonlocal done
        done += count
        progress("Downloading models", min(done / total, 1))

    staging = models_folder() / ".download"
    for name, file, pin in wanted:
        downloaded = _download(hub_models()[name], file, staging / name, advance)
        if not pin.matches(downloaded):
            shutil.rmtree(staging)
            raise SottovoceError(f"The download of {name} does not match its pinned hash, and was deleted. Try again.")
        target = models_folder() / name / file
        target.parent.mkdir(parents=True, exist_ok=True)
        downloaded.replace(target)
    shutil.rmtree(staging, ignore_errors=True)


def _download(model: HubModel, file: str, folder: Path, advance: Callable[[int], None]) -> Path:
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, *_: Any, **__: Any) -> None:
            super().__init__(disable=True)

        def update(self, n: float | None = 1) -> None:
            advance(int(n or 0))

    folder.mkdir(parents=True, exist_ok=True)
    try:
        return Path(hf_hub_download(model.repository, file, revision=model.revision, local_dir=folder, tqdm_class=Bar))
    except Cancelled:
        raise
    except Exception as error:
        raise SottovoceError(
            f"Could not download {model.repository} ({type(error).__name__}). Check the connection and the free disk "
            "space, or copy the models from another computer and run 'sottovoce models import FOLDER'."
        ) from error


def import_from(folder: Path, progress: Progress = silent) -> None:
    """Copies the pinned files from anywhere under a folder. They are known by their hashes, not their names."""
    if not folder.is_dir():
        raise SottovoceError(f"{folder} is not a folder. Choose the folder that holds the models.")
    candidates = list(folder.rglob("*"))
    wanted = _wanted()
    for number, (name, file, pin) in enumerate(wanted):
        progress("Importing models", number / len(wanted))
        if source := next(filter(pin.matches, candidates), None):
            with whole_file(models_folder() / name / file) as partial:
                shutil.copyfile(source, partial)
    if absent := sorted({name for name, *_ in _wanted()}):
        raise SottovoceError(
            f"{folder} has no intact copy of {', '.join(absent)}. "
            "Copy the whole folder that 'sottovoce models list' names on a computer that has them."
        )
