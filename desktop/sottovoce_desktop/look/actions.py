"""Menu commands, written in one line each."""

from collections.abc import Callable, Iterable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

Keys = str | QKeySequence.StandardKey
Entry = QAction | QMenu | None
"""None is a separator."""


def action(owner: QWidget, text: str, does: Callable[[], object], *keys: Keys, checkable: bool = False) -> QAction:
    command = QAction(text, owner, checkable=checkable)
    bindings = ([QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key) for key in keys)
    command.setShortcuts(list({key.toString(): key for group in bindings for key in group}.values()))
    command.triggered.connect(lambda: does())
    return command


def menu(owner: QWidget, title: str, entries: Iterable[Entry]) -> QMenu:
    result = QMenu(title, owner)
    for entry in entries:
        if entry is None:
            result.addSeparator()
        elif isinstance(entry, QMenu):
            result.addMenu(entry)
        else:
            result.addAction(entry)
    return result
