"""The menu bar."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from sottovoce_desktop.dialogs.settings import SettingsDialog, show_about, show_keys
from sottovoce_desktop.look.actions import Entry, action, menu
from sottovoce_desktop.text import tr

if TYPE_CHECKING:
    from sottovoce_desktop.window import Window


def fill_menu_bar(window: "Window") -> None:
    page, commands, standard = window.review, window.review.commands, QKeySequence.StandardKey

    def find() -> None:
        window.library.search.setFocus()
        window.library.search.selectAll()

    def keyed(of: QMenu) -> list[QAction]:
        return [each for each in of.actions() if not each.menu()]

    settings = action(window, tr("&Settings…"), lambda: SettingsDialog(window, window.queue).open(), "Ctrl+,")
    settings.setMenuRole(QAction.MenuRole.PreferencesRole)
    leave = action(window, tr("&Quit"), window.close, "Ctrl+Q")
    leave.setMenuRole(QAction.MenuRole.QuitRole)
    about = action(window, tr("&About Sottovoce"), lambda: show_about(window))
    about.setMenuRole(QAction.MenuRole.AboutRole)
    keys = action(
        window, tr("&Keyboard shortcuts"), lambda: show_keys(window, (a for m in menus for a in keyed(m))), "F1"
    )
    folder = action(window, tr("Add a &folder…"), window.choose_folder)
    resume = action(window, tr("&Continue unfinished recordings"), window.workspace.resume)
    search = action(window, tr("&Search"), find, standard.Find)
    recording = [page.options, page.import_turns, page.relink, window.remove]
    contents: dict[str, list[Entry]] = {
        tr("&File"): [
            *(window.add, folder, resume, None, page.export, None, *recording),
            *(None, *window.project_menu.actions(), None, settings, leave),
        ],
        tr("&Edit"): [commands.undo, commands.redo, None, *commands.selecting, None, *commands.turns, None, search],
        tr("&Listen"): commands.listening,
        tr("&Review"): [*commands.stepping, None, *commands.deciding, None, commands.silence, None, commands.reviewed],
        tr("&View"): [*commands.viewing, None, *page.show_tabs, window.show_research],
        tr("&Help"): [window.sample, keys, about],
    }
    menus = [menu(window, title, entries) for title, entries in contents.items()]
    for each in menus:
        window.menuBar().addMenu(each)
