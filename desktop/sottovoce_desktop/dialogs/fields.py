"""Fields that several forms use."""

from datetime import date
from pathlib import Path

from PySide6.QtCore import QDate, QStandardPaths, Qt
from PySide6.QtGui import QMouseEvent, QTextCharFormat
from PySide6.QtWidgets import QDateEdit, QFileDialog, QLineEdit, QWidget

from sottovoce.errors import SottovoceError
from sottovoce_desktop.look.parts import button, row
from sottovoce_desktop.text import tr


def documents() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))


class DayField(QDateEdit):
    def __init__(self, day: date) -> None:
        super().__init__()
        self.set_day(day)
        self.setCalendarPopup(True)
        self.setDisplayFormat("d MMM yyyy")
        self.setAccessibleName(tr("Date"))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for day in Qt.DayOfWeek:
            self.calendarWidget().setWeekdayTextFormat(day, QTextCharFormat())  # Qt's weekends are red
        super().mousePressEvent(event)

    def set_day(self, day: date) -> None:
        self.setDate(QDate(day.year, day.month, day.day))

    @property
    def day(self) -> date:
        return date(self.date().year(), self.date().month(), self.date().day())


class FolderField(QWidget):
    def __init__(self, name: str, folder: Path | str) -> None:
        super().__init__()
        self.line = QLineEdit(str(folder))
        self.line.setAccessibleName(name)
        self.setFocusProxy(self.line)
        self.setLayout(row(self.line, button(tr("Choose…"), self._browse), gap=6))

    def _browse(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, self.line.accessibleName(), self.line.text()):
            self.line.setText(str(Path(folder)))

    @property
    def folder(self) -> Path:
        folder = Path(self.line.text().strip().strip('"')).expanduser()
        if not folder.is_absolute():
            raise SottovoceError(tr("Choose a folder, or type its full path."))
        return folder


def secret(name: str) -> QLineEdit:
    line = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
    line.setAccessibleName(name)
    return line
