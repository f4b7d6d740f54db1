"""Getting the pretrained models ready for use."""

from pathlib import Path

from sottovoce import models
from sottovoce.progress import Progress, silent


def install_models(folder: Path | None = None, progress: Progress = silent) -> None:
    """From a folder, or else from the hub."""
    from sottovoce.speech.whisper import prepare

    if folder:
        models.import_from(folder, progress)
    else:
        models.fetch(progress)
    progress("Preparing the models", 1)
    prepare()
