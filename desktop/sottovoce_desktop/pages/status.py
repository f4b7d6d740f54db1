"""The line at the foot of the window: where the work runs, and how far it is."""

from PySide6.QtWidgets import QFrame, QProgressBar

from sottovoce_desktop.dialogs.settings import DEVICES
from sottovoce_desktop.look.icons import Icon
from sottovoce_desktop.look.parts import button, label, row
from sottovoce_desktop.preferences import recall
from sottovoce_desktop.state.workspace import Workspace
from sottovoce_desktop.text import time_left, tr, trn


class StatusLine(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self.where, self.doing = workspace, label(role="small"), label(role="small")
        self.bar = QProgressBar(maximum=1000, textVisible=False)
        self.bar.setFixedWidth(160)
        self.bar.setAccessibleName(tr("Progress"))
        self.cancel = button(tr("Cancel"), workspace.queue.cancel, "link")
        self.setObjectName("status")
        self.setFixedHeight(self.fontMetrics().height() + 12)
        where = row(Icon("lock", "good", 14), self.where, gap=5)
        self.setLayout(row(where, None, self.doing, self.bar, self.cancel, gap=10, margins=(14, 1, 10, 0)))
        workspace.queue.changed.connect(self.refresh)

    def refresh(self) -> None:
        queue, chosen = self._workspace.queue, recall("device", "auto")
        device = DEVICES.get(queue.device or chosen, "") if queue.device or chosen != "auto" else ""
        where = (tr("On this computer only"), tr("Encrypted") if self._workspace.encrypted else "", device)
        self.where.setText(" · ".join(filter(None, where)))
        parts = []
        for worker in queue.running[-1:]:
            left = worker.seconds_left
            parts += [tr(worker.report.stage) if worker.report.stage else tr("Starting"), left and time_left(left)]
            self.bar.setValue(round(1000 * worker.report.done))
        if others := len(queue.waiting) + len(queue.running[:-1]):
            parts.append(trn("{n} more in the queue", "{n} more in the queue", others) if parts else tr("Waiting"))
        self.doing.setText(" · ".join(str(part) for part in parts if part))
        self.bar.setVisible(bool(queue.running))
        self.cancel.setVisible(bool(parts))
