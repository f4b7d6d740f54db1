"""A small table that is as tall as its rows, so that the page scrolls and it does not."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem


class TableView(QTableWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 12)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setHighlightSections(False)

    def show_rows(self, rows: list[list[str]]) -> None:
        """The first holds the headings."""
        self.clear()
        self.setColumnCount(len(rows[0]))
        self.setRowCount(len(rows) - 1)
        for line, cells in enumerate(rows, -1):
            for place, text in enumerate(cells):
                item, align = QTableWidgetItem(text), Qt.AlignmentFlag
                item.setTextAlignment(align.AlignVCenter | (align.AlignRight if place else align.AlignLeft))
                if line < 0:
                    self.setHorizontalHeaderItem(place, item)
                else:
                    self.setItem(line, place, item)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self.ensurePolished()
        self.setFixedHeight(self.horizontalHeader().sizeHint().height() + self.verticalHeader().length() + 2)
        self.setVisible(len(rows) > 1)
