"""The frame that every dialog shares: a heading, the content, a line for what went wrong, and two buttons."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLayout, QWidget

from sottovoce.errors import SottovoceError, explain
from sottovoce_desktop.look.parts import Item, button, column, label, show_text
from sottovoce_desktop.text import tr


class Dialog(QDialog):
    def __init__(self, parent: QWidget | None, title: str, verb: str, role: str = "primary") -> None:
        super().__init__(parent.window() if parent else None)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.ok, self.cancel = button(verb, role=role), button(tr("Cancel"))
        self.problem = label(role="error", wrap=True)
        self.problem.hide()

    def lay_out(self, *items: Item, width: int = 30) -> None:
        """`width` counts lines of text, so that it grows with the font."""
        buttons = QDialogButtonBox()
        buttons.addButton(self.cancel, QDialogButtonBox.ButtonRole.RejectRole)
        buttons.addButton(self.ok, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        (self.cancel if self.ok.property("role") == "danger" else self.ok).setDefault(True)
        heading = label(self.windowTitle(), "title")
        self.setLayout(column(heading, *items, self.problem, None, buttons, gap=12, margins=(22, 18, 22, 18)))
        self.setFixedWidth(width * self.fontMetrics().height())
        self.fit()

    def fit(self) -> None:
        """To the height of its content."""
        if layout := self.layout():
            layout.activate()
            self.resize(self.width(), layout.totalHeightForWidth(self.width()))

    def apply(self) -> None:
        """Does what the dialog is for. It stays open if that raises."""

    def accept(self) -> None:
        try:
            self.apply()
        except (SottovoceError, OSError) as error:
            show_text(self.problem, explain(error))
            self.fit()
        else:
            super().accept()


class Question(Dialog):
    def __init__(
        self, parent: QWidget, title: str, verb: str, does: Callable[[], object], *items: Item, role: str = "primary"
    ) -> None:
        super().__init__(parent, title, verb, role)
        self._does = does
        self.lay_out(*items)

    def apply(self) -> None:
        self._does()


def form(*rows: tuple[str, QWidget | QLayout]) -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setHorizontalSpacing(14)
    layout.setVerticalSpacing(8)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for name, field in rows:
        caption = label(name, "muted")
        if isinstance(field, QWidget):
            caption.setBuddy(field)
            field.setAccessibleName(field.accessibleName() or name)
        layout.addRow(caption, field)
    return layout
