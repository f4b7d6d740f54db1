"""What the window remembers between runs. No name, word or recording's path belongs here."""

from typing import Any

from PySide6.QtCore import QSettings

from sottovoce.locations import data_folder


def _file() -> QSettings:
    return QSettings(str(data_folder() / "window.ini"), QSettings.Format.IniFormat)


def recall(name: str, default: Any = "") -> Any:
    """Of the same type as `default`."""
    return _file().value(name, default, type(default))


def remember(name: str, value: Any) -> None:
    _file().setValue(name, value)
