"""Labels, buttons and layouts in the house style. Every label shows its text as it is, never as markup."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFrame,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStyledItemDelegate,
    QToolButton,
    QWidget,
)

from sottovoce_desktop.look.icons import Icon, set_icon

Item = QWidget | QLayout | int | None
"""A number is a gap in pixels, and None takes the spare room."""
B = TypeVar("B", bound=QAbstractButton)
Margins = int | tuple[int, int, int, int]


def _box(direction: QBoxLayout.Direction, items: tuple[Item, ...], gap: int, margins: Margins) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setSpacing(gap)
    box.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, int):
            box.addSpacing(item)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


def row(*items: Item, gap: int = 8, margins: Margins = 0) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, items, gap, margins)


def column(*items: Item, gap: int = 8, margins: Margins = 0) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, gap, margins)


def frame(layout: QLayout, role: str = "") -> QFrame:
    widget = QFrame()
    widget.setProperty("role", role)
    widget.setLayout(layout)
    return widget


def card(*items: Item, gap: int = 8) -> QFrame:
    return frame(column(*items, gap=gap, margins=16), "card")


def rule() -> QFrame:
    return frame(row(), "rule")


def scrolled(layout: QLayout) -> QScrollArea:
    area, content = QScrollArea(), frame(layout)
    content.setObjectName("scrolled")
    area.setWidget(content)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


def restyle(widget: QWidget, name: str, value: str) -> None:
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setProperty("role", role)
    return widget


def show_text(widget: QLabel, text: str) -> None:
    """An empty label takes no room."""
    widget.setText(text)
    widget.setVisible(bool(text))


def bullet(icon: str, tone: str, text: str) -> QBoxLayout:
    line = row(Icon(icon, tone, 16), label(text, wrap=True))
    line.setAlignment(line.itemAt(0).widget(), Qt.AlignmentFlag.AlignTop)  # type: ignore[union-attr, arg-type]
    return line


class Line(QLabel):
    """One line of any length, cut short where the room ends."""

    def __init__(self, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
            painter.drawText(self.rect(), self.alignment(), text)


def _wired(widget: B, does: Callable[[], object] | QAction | None) -> B:
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keyboard with the recording
    if isinstance(does, QAction):

        def follow() -> None:
            keys = does.shortcut().toString(does.shortcut().SequenceFormat.NativeText)
            widget.setEnabled(does.isEnabled())
            widget.setChecked(does.isChecked())
            widget.setToolTip(does.iconText() + (f" ({keys})" if keys else ""))

        widget.setCheckable(does.isCheckable())
        widget.clicked.connect(does.trigger)
        does.changed.connect(follow)
        follow()
    elif does:
        widget.clicked.connect(lambda: does())
    return widget


def button(
    text: str, does: Callable[[], object] | QAction | None = None, role: str = "", icon: str = ""
) -> QPushButton:
    widget = QPushButton(f" {text}" if icon else text, autoDefault=False)
    widget.setProperty("role", role)
    if icon:
        widget.setIconSize(QSize(16, 16))
        set_icon(widget, icon, "on_accent" if role == "primary" else "text")
    return _wired(widget, does)


def tool(icon: str, does: Callable[[], object] | QAction | None, name: str = "") -> QToolButton:
    widget = QToolButton()
    widget.setIconSize(QSize(18, 18))
    widget.setAccessibleName(does.iconText() if isinstance(does, QAction) else name)
    widget.setToolTip(name)
    set_icon(widget, icon)
    return _wired(widget, does)


def check(text: str, does: QAction | None = None) -> QCheckBox:
    return _wired(QCheckBox(text), does)


def choice(name: str, options: Mapping[Any, str], chosen: Any = None) -> QComboBox:
    widget = QComboBox()
    widget.setAccessibleName(name)
    widget.setItemDelegate(QStyledItemDelegate(widget))  # the default one ignores the style sheet
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    offer(widget, options, chosen)
    return widget


def offer(widget: QComboBox, options: Mapping[Any, str], chosen: Any) -> None:
    if [widget.itemText(n) for n in range(widget.count())] != list(options.values()):
        widget.clear()
        for value, text in options.items():
            widget.addItem(text, value)
    widget.setCurrentIndex(list(options).index(chosen) if chosen in options else 0)
