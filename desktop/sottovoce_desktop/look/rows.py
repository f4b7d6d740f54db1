"""A list of two-line rows with a badge. A row is described only when it is seen, so a long list costs nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from sottovoce_desktop.look.icons import picture
from sottovoce_desktop.look.theme import colour, colours, sized
from sottovoce_desktop.text import plain_tip

Index = QModelIndex | QPersistentModelIndex


@dataclass(frozen=True)
class Row:
    title: str
    detail: str = ""
    badge: str = ""
    tone: str = "muted"
    icon: str = ""
    strong: bool = False
    indented: bool = False


class _Model(QStringListModel):
    """Its strings are empty. They let Qt count the rows without calling Python for each."""

    def __init__(self, describe: Callable[[Any], Row], parent: QListView) -> None:
        super().__init__(parent)
        self.items: Sequence[Any] = ()
        self.describe = describe

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        row = self.describe(self.items[index.row()])
        text = ", ".join(filter(None, (row.title, row.detail, row.badge)))
        return text if role == Qt.ItemDataRole.DisplayRole else plain_tip(text)


class _Painter(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, 2 * option.fontMetrics.height() + 12)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, state, align = index.model(), QStyle.StateFlag, Qt.AlignmentFlag
        assert isinstance(model, _Model)
        row, box = model.describe(model.items[index.row()]), option.rect.adjusted(1, 1, -1, -1)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & (state.State_Selected | state.State_MouseOver | state.State_HasFocus):
            painter.setPen(colour("accent", 0.6 if option.state & state.State_HasFocus else 0))
            painter.setBrush(colour("accent", 0.14) if option.state & state.State_Selected else colour("muted", 0.1))
            painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
        box.adjust(34 if row.indented else 8, 4, -8, -4)
        if row.icon:
            painter.drawPixmap(box.left(), box.center().y() - 8, picture(row.icon, row.tone))
            box.setLeft(box.left() + 26)
        upper = QRect(box.left(), box.top(), box.width(), box.height() // 2 if row.detail else box.height())
        lower = upper.translated(0, upper.height() + 1)
        if row.badge:
            painter.setFont(font := sized(option.font, 0.82, strong=True))
            width, height = QFontMetrics(font).horizontalAdvance(row.badge) + 14, option.fontMetrics.height() + 2
            pill = QRect(box.right() - width, box.center().y() - height // 2 + 1, width, height)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colours().wash(row.tone, 0.12))
            painter.drawRoundedRect(pill, height / 2, height / 2)
            painter.setPen(colour(row.tone))
            painter.drawText(pill, align.AlignCenter, row.badge)
            upper.setRight(pill.left() - 6)
            lower.setRight(pill.left() - 6)
        for text, place, font, tone in (
            (row.title, upper, sized(option.font, strong=row.strong), "text"),
            (row.detail, lower, sized(option.font, 0.88), "muted"),
        ):
            painter.setFont(font)
            painter.setPen(colour(tone))
            text = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, place.width())
            painter.drawText(place, align.AlignVCenter | Qt.TextFlag.TextSingleLine, text)
        painter.restore()


class Rows(QListView):
    chosen = Signal(object)
    """The user moved to an item."""

    def __init__(self, name: str, describe: Callable[[Any], Row]) -> None:
        super().__init__()
        self.when_empty, self._model, self._quiet = "", _Model(describe, self), False
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self))
        self.setAccessibleName(name)
        self.setProperty("role", "rows")
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.selectionModel().selectionChanged.connect(self._moved)

    @property
    def items(self) -> Sequence[Any]:
        return self._model.items

    @property
    def current(self) -> Any:
        return next((self.items[index.row()] for index in self.selectedIndexes()), None)

    def show_items(self, items: Sequence[Any], current: Any = None) -> None:
        self._quiet = True
        if items is not self.items:
            scroll = self.verticalScrollBar().value()
            self._model.items = items
            if len(items) != self._model.rowCount():
                self._model.setStringList([""] * len(items))
                self.doItemsLayout()
                self.verticalScrollBar().setValue(scroll)
        if current is not None and current in items:
            if (index := self._model.index(items.index(current))) not in self.selectedIndexes():
                self.setCurrentIndex(index)
        else:
            self.clearSelection()
        self._quiet = False
        self.viewport().update()

    def _moved(self) -> None:
        if not self._quiet and self.current is not None:
            self.chosen.emit(self.current)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.items:
            with QPainter(self.viewport()) as painter:
                painter.setPen(colour("muted"))
                place = self.viewport().rect().adjusted(16, 0, -16, 0)
                painter.drawText(place, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.when_empty)
