"""Making a project, and unlocking one."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from sottovoce.errors import SottovoceError
from sottovoce.locations import data_folder
from sottovoce.project.store import is_project
from sottovoce_desktop.dialogs.base import Dialog, form
from sottovoce_desktop.dialogs.fields import FolderField, secret
from sottovoce_desktop.look.parts import check, frame, label
from sottovoce_desktop.text import tr

Open = Callable[[Path, str | None], object]


class NewProjectDialog(Dialog):
    def __init__(self, parent: QWidget, open_project: Open) -> None:
        super().__init__(parent, tr("New project"), tr("Create"))
        self._open = open_project
        self.folder = FolderField(tr("Folder"), data_folder() / "projects" / tr("New project"))
        self.encrypt = check(tr("Encrypt it with a passphrase"))
        self.passphrase, self.again = secret(tr("Passphrase")), secret(tr("The same again"))
        warning = label(tr("A forgotten passphrase cannot be recovered."), "small")
        secrets = frame(form((tr("Passphrase"), self.passphrase), (tr("The same again"), self.again), ("", warning)))
        secrets.hide()
        self.encrypt.toggled.connect(secrets.setVisible)
        self.encrypt.toggled.connect(self.fit)
        about = tr(
            "A project holds names, transcripts and the original sound. Keep it out of shared or synced folders."
        )
        self.lay_out(label(about, "muted", wrap=True), self.folder, self.encrypt, secrets, width=32)

    def apply(self) -> None:
        folder, passphrase = self.folder.folder, self.passphrase.text() if self.encrypt.isChecked() else None
        if is_project(folder):
            raise SottovoceError(tr("That folder is a project already. Open it, or choose another."))
        if folder.is_dir() and any(folder.iterdir()):
            raise SottovoceError(
                tr("That folder holds other files. Choose an empty one, or add a new name to the path.")
            )
        if passphrase is not None and (not passphrase or passphrase != self.again.text()):
            raise SottovoceError(tr("The passphrase is empty, or the two differ. Type it again."))
        self._open(folder, passphrase)


class UnlockDialog(Dialog):
    def __init__(self, parent: QWidget | None, folder: Path, open_project: Open) -> None:
        super().__init__(parent, tr("Unlock the project"), tr("Unlock"))
        self._folder, self._open, self.passphrase = folder, open_project, secret(tr("Passphrase"))
        about = tr("“{name}” is encrypted. Type its passphrase.").format(name=folder.name)
        self.lay_out(label(about, "muted", wrap=True), self.passphrase, width=26)
        self.passphrase.setFocus()

    def apply(self) -> None:
        self.passphrase.selectAll()
        self._open(self._folder, self.passphrase.text())
