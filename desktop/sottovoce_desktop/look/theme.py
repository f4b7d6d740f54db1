"""Light and dark colours. Original and copy are amber and blue, which stay apart in every common colour blindness."""

from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from sottovoce.locations import resource
from sottovoce_desktop.preferences import recall

_HERE = Path(__file__).parent


@dataclass(frozen=True)
class Colours:
    window: str
    surface: str
    sunken: str
    line: str
    edge: str
    text: str
    muted: str
    accent: str
    on_accent: str
    original: str
    silenced: str
    good: str
    bad: str
    speakers: tuple[str, ...]

    def wash(self, tone: str, strength: float = 0.13) -> QColor:
        """The surface, tinted with the colour of that name."""
        return mix(self.surface, getattr(self, tone), strength)

    def speaker(self, number: int) -> QColor:
        return QColor(self.speakers[number % len(self.speakers)])


LIGHT = Colours(
    window="#f3f5f7", surface="#ffffff", sunken="#f5f7f9", line="#dfe3e9", edge="#c3cad4", text="#19212d",
    muted="#586474", accent="#086c82", on_accent="#ffffff", original="#a14e06", silenced="#9a3389", good="#17704d",
    bad="#b3261e", speakers=("#5a67c9", "#5d7083", "#23805f", "#8a6d00", "#2278b5", "#a8503c"),
)  # fmt: skip
DARK = Colours(
    window="#13171d", surface="#1c222a", sunken="#151a21", line="#2b333e", edge="#414c5b", text="#e8ecf1",
    muted="#9aa6b5", accent="#4cc2d6", on_accent="#08222a", original="#f2ae55", silenced="#e594d6", good="#62cf9f",
    bad="#ff8f86", speakers=("#9aa5f5", "#93a4b7", "#5fc79f", "#dcc35a", "#6db9ef", "#eb9a86"),
)  # fmt: skip


def mix(base: str, other: str, share: float) -> QColor:
    a, b = (bytes.fromhex(colour[1:]) for colour in (base, other))
    return QColor(*(round(x + (y - x) * share) for x, y in zip(a, b, strict=True)))


class Theme(QObject):
    changed = Signal()
    colours = LIGHT

    def __init__(self) -> None:
        super().__init__()
        self._app = app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.setStyle("Fusion")
        for file in _HERE.glob("*.otf"):
            QFontDatabase.addApplicationFont(str(file))
        font = app.font()
        font.setFamilies(["Inter", font.family()])
        font.setPointSizeF(max(font.pointSizeF(), 9.75))
        font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
        font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
        app.setFont(font)
        app.styleHints().colorSchemeChanged.connect(self.apply)

    def apply(self) -> None:
        """Takes the theme that the user chose, or else the system's."""
        app, choice = self._app, recall("theme", "system")
        assert isinstance(app, QApplication)
        dark = choice == "dark" or (choice == "system" and app.styleHints().colorScheme() == Qt.ColorScheme.Dark)
        if app.styleSheet() and self.colours is (DARK if dark else LIGHT):
            return
        self.colours = c = DARK if dark else LIGHT
        values = asdict(c) | {"icons": resource("icons").as_posix(), "mode": "dark" if dark else "light"}
        for tone in ("accent", "original", "silenced", "good", "bad", "muted"):
            values |= {f"{tone}_wash": c.wash(tone).name(), f"{tone}_edge": c.wash(tone, 0.4).name()}
        values["accent_hover"] = mix(c.accent, c.text, 0.18).name()
        for name, scale in {"small": 0.9, "large": 1.12, "title": 1.36, "huge": 2.2}.items():
            values[name] = f"{app.font().pointSizeF() * scale:.1f}pt"
        app.setPalette(_palette(c))
        app.setStyleSheet(Template((_HERE / "style.qss").read_text(encoding="utf-8")).substitute(values))
        self.changed.emit()


@cache
def theme() -> Theme:
    return Theme()


def colours() -> Colours:
    return theme().colours


def colour(tone: str, alpha: float = 1) -> QColor:
    result = QColor(getattr(colours(), tone))
    result.setAlphaF(alpha)
    return result


def sized(font: QFont, scale: float = 1, strong: bool = False) -> QFont:
    font = QFont(font)
    font.setPointSizeF(font.pointSizeF() * scale)
    font.setWeight(QFont.Weight.DemiBold if strong else QFont.Weight.Normal)
    return font


def _palette(c: Colours) -> QPalette:
    palette, role = QPalette(QColor(c.surface), QColor(c.window)), QPalette.ColorRole
    for roles, value in [
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText), c.text),
        ((role.Base, role.ToolTipBase), c.surface),
        ((role.AlternateBase,), c.sunken),
        ((role.PlaceholderText,), c.muted),
        ((role.Link, role.Accent), c.accent),
        ((role.Highlight,), c.wash("accent", 0.3).name()),
    ]:
        for each in roles:
            palette.setColor(each, QColor(value))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, c.wash("muted", 0.6))
    return palette
