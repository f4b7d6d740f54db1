"""Line icons, drawn in the theme's colours at the screen's density."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QIcon, QPainter, QPaintEvent, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from sottovoce.locations import resource
from sottovoce_desktop.look.theme import colours


@cache
def _picture(name: str, ink: str, size: int, density: float) -> QPixmap:
    picture = QPixmap(round(size * density), round(size * density))
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        drawing = resource("icons", f"{name}.svg").read_bytes()
        QSvgRenderer(drawing.replace(b"currentColor", ink.encode())).render(painter)
    picture.setDevicePixelRatio(density)
    return picture


def picture(name: str, tone: str = "text", size: int = 18) -> QPixmap:
    return _picture(name, getattr(colours(), tone), size, QGuiApplication.primaryScreen().devicePixelRatio())


def set_icon(button: QAbstractButton, name: str, tone: str = "text") -> None:
    size, density = button.iconSize().width(), button.devicePixelRatioF()
    icon = QIcon(picture(name, tone, size))
    icon.addPixmap(_picture(name, colours().wash("muted", 0.4).name(), size, density), QIcon.Mode.Disabled)
    button.setProperty("drawing", f"{name} {tone}")
    button.setIcon(icon)


def recolour_icons() -> None:
    for widget in QApplication.allWidgets():
        if isinstance(widget, QAbstractButton) and (drawing := widget.property("drawing")):
            set_icon(widget, *drawing.split())


class Icon(QWidget):
    def __init__(self, name: str, tone: str = "muted", size: int = 18) -> None:
        super().__init__()
        self.name, self.tone = name, tone
        self.setFixedSize(size, size)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, picture(self.name, self.tone, self.width()))
