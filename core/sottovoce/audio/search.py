"""Finding the recordings in a folder."""

from pathlib import Path

SUFFIXES = frozenset({
    ".3gp", ".3gpp", ".aac", ".ac3", ".aif", ".aifc", ".aiff", ".amr", ".asf", ".au", ".avi", ".awb", ".bwf", ".caf",
    ".ds2", ".dss", ".flac", ".m4a", ".m4b", ".m4v", ".mka", ".mkv", ".mov", ".mp2", ".mp3", ".mp4", ".mpeg", ".mpg",
    ".mts", ".oga", ".ogg", ".opus", ".rf64", ".sph", ".w64", ".wav", ".weba", ".webm", ".wma", ".wmv", ".wv",
})  # fmt: skip
"""What counts as a recording when a folder is searched. A file that is named outright may have any suffix."""


def recordings_in(folder: Path) -> list[Path]:
    """Sorted, at any depth. Hidden files are passed over: macOS leaves a '._' twin of each file on a memory card."""
    found = (path for path in folder.rglob("*") if path.suffix.lower() in SUFFIXES and not path.is_dir())
    return sorted(path for path in found if not any(part.startswith(".") for part in path.relative_to(folder).parts))
