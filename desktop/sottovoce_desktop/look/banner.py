"""A message across the top of a page, with what can be done about it."""

from collections.abc import Callable

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from sottovoce_desktop.look.icons import Icon
from sottovoce_desktop.look.parts import button, label, restyle, row, tool
from sottovoce_desktop.text import tr

Remedy = tuple[str, Callable[[], object]]

_ICONS = {"accent": "info", "good": "check", "original": "warning", "bad": "warning"}


class Banner(QFrame):
    def __init__(self, closable: bool = False) -> None:
        super().__init__()
        self._icon, self.message = Icon("info"), label(wrap=True)
        self._remedies: tuple[Remedy, ...] = ()
        self.buttons = [button("", lambda: self._remedies[0][1]()), button("", lambda: self._remedies[1][1]())]
        line = row(self._icon, self.message, *self.buttons, gap=10, margins=(12, 6, 8, 6))
        line.setStretch(1, 1)
        self.setLayout(line)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        if closable:
            line.addWidget(tool("close", self.hide, tr("Close this message")))
            for each in self.buttons:
                each.clicked.connect(self.hide)
        self.hide()

    def say(self, text: str, tone: str = "accent", *remedies: Remedy) -> None:
        if text and text != self.message.text():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))
        self._remedies = remedies
        self._icon.name, self._icon.tone = _ICONS[tone], tone
        self.message.setText(text)
        for number, each in enumerate(self.buttons):
            each.setText(remedies[number][0] if number < len(remedies) else "")
            each.setVisible(number < len(remedies))
        restyle(self, "tone", tone)
        self.setVisible(bool(text))
        self.update()
