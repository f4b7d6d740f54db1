"""The window on one project."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, QPoint, QSize, Qt, QUrl
from PySide6.QtGui import QCloseEvent, QDesktopServices, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QFileDialog, QMainWindow, QStackedWidget, QToolButton

from sottovoce.errors import SottovoceError
from sottovoce.locations import default_project
from sottovoce.project.store import is_project
from sottovoce_desktop.dialogs.base import Question
from sottovoce_desktop.dialogs.people import ask_to_remove
from sottovoce_desktop.dialogs.project import NewProjectDialog
from sottovoce_desktop.dialogs.recording import AddDialog, choose_recordings
from sottovoce_desktop.look.actions import action, menu
from sottovoce_desktop.look.banner import Banner
from sottovoce_desktop.look.parts import button, column, frame, label, row, tool
from sottovoce_desktop.menus import fill_menu_bar
from sottovoce_desktop.pages.library import Entry, Library, project_name
from sottovoce_desktop.pages.patient import PatientPage
from sottovoce_desktop.pages.research import ResearchPage
from sottovoce_desktop.pages.status import StatusLine
from sottovoce_desktop.pages.welcome import ModelsBanner, WelcomePage
from sottovoce_desktop.preferences import recall, remember
from sottovoce_desktop.review.page import ReviewPage
from sottovoce_desktop.state.session import Session
from sottovoce_desktop.state.workspace import Workspace
from sottovoce_desktop.text import tr, trn
from sottovoce_desktop.worker.job import Job
from sottovoce_desktop.worker.jobs import AddSample, Admitted, Export, Process, Read, WarmUp

_SHOWN_PROBLEMS = 3
_ROOMY = QSize(1500, 900)


class Window(QMainWindow):
    def __init__(self, workspace: Workspace, open_project: Callable[..., object]) -> None:
        """`open_project` takes a folder and maybe a passphrase, and puts a window on it in this one's place."""
        super().__init__()
        self.workspace, self.queue, self.session = workspace, workspace.queue, Session(workspace)
        self._open_project, self._closed = open_project, False
        self._shown: Entry | None = None
        self._make_actions()
        self.review, self.welcome = ReviewPage(self.session), WelcomePage(self.add, self.sample)
        self.library, self.pages = self._make_library(), QStackedWidget()
        self.notice, self.models, self.status = Banner(closable=True), ModelsBanner(self.queue), StatusLine(workspace)
        for page in (self.welcome, self.review):
            self.pages.addWidget(page)
        for banner in (self.models, self.notice):
            banner.setProperty("across", True)
        body = row(self.library, column(self.models, self.notice, self.pages, gap=0), gap=0)
        self.setCentralWidget(frame(column(body, self.status, gap=0)))
        fill_menu_bar(self)
        self.models.refresh()
        self.status.refresh()
        self.setWindowTitle(f"{project_name(workspace.project.folder)} – Sottovoce")
        self.setAcceptDrops(True)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        workspace.setParent(self)
        if not self.restoreGeometry(recall("geometry", QByteArray())):
            self.resize(self.screen().availableSize().boundedTo(_ROOMY))
            if self.size() != _ROOMY:
                self.setWindowState(Qt.WindowState.WindowMaximized)
        workspace.listed.connect(self._listed)
        workspace.done.connect(lambda text: self.notice.say(text, "good"))
        self.queue.finished.connect(self._finished)
        self.queue.failed.connect(self._failed)
        self.review.depression.training_wanted.connect(self.show_research.trigger)
        for player in (self.review.listening.player, self.review.listening.audition):
            player.failed.connect(self.complain)

    def _make_actions(self) -> None:
        def remove() -> None:
            ask_to_remove(self, self.workspace, self.session.recording)

        def new_project() -> None:
            NewProjectDialog(self, self._open_project).open()

        standard = QKeySequence.StandardKey
        self.add = action(self, tr("&Add recordings…"), lambda: self.offer(choose_recordings(self)), standard.Open)
        self.sample = action(self, tr("Try the &sample"), lambda: self.queue.submit(AddSample()))
        self.remove = action(self, tr("&Remove the recording…"), remove)
        self.remove.setEnabled(False)
        self.show_research = action(self, tr("&Research"), lambda: self.go(("research", 0)), checkable=True)
        home = action(
            self,
            tr("Open “My recordings”"),
            partial(self._before_leaving, partial(self._open_project, default_project())),
        )
        home.setVisible(self.workspace.project.folder != default_project().resolve())
        new = action(self, tr("&New project…"), partial(self._before_leaving, new_project), standard.New)
        self.project_menu = menu(
            self,
            "",
            [new, action(self, tr("Open a &project…"), partial(self._before_leaving, self._choose_project)), home],
        )

    def _make_library(self) -> Library:
        projects = tool("more", None, tr("Projects"))
        projects.setMenu(self.project_menu)
        projects.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        add, research = (
            button(tr("Add recordings"), self.add, icon="add"),
            button(tr("Research"), self.show_research, "quiet", "chart"),
        )
        library = Library(self.workspace, projects, add, research)
        library.rows.chosen.connect(self.go)
        library.rows.clicked.connect(lambda: self.review.timeline.setFocus() if self.session.id else None)
        library.rows.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        library.rows.customContextMenuRequested.connect(self._show_library_menu)
        self._recording_menu = menu(
            self, "", [self.review.export, self.review.options, self.review.relink, None, self.remove]
        )
        return library

    @cached_property
    def patient(self) -> PatientPage:
        self.pages.addWidget(page := PatientPage(self.workspace, self.add))
        return page

    @cached_property
    def research(self) -> ResearchPage:
        self.pages.addWidget(page := ResearchPage(self.workspace))
        return page

    def go(self, entry: Entry | None) -> None:
        """Shows a recording, a person, the research page or, for None, the first page."""
        kind, number = entry or ("", 0)
        self.session.open(number if kind == "recording" else 0)
        if kind == "person":
            self.patient.open(number)
        page = {"recording": "review", "person": "patient", "research": "research"}.get(kind, "welcome")
        self.pages.setCurrentWidget(getattr(self, page))
        self._shown = entry
        self.library.select(entry)
        self.remove.setEnabled(kind == "recording")
        self.show_research.setChecked(kind == "research")
        if kind == "recording" and not self.library.rows.hasFocus():
            self.review.timeline.setFocus()

    def resume(self) -> None:
        """Goes back to the recording that was open last, or to the only one."""
        last = ("recording", int(self.workspace.project.preference("open recording") or 0))
        only = (
            [("recording", number) for number in self.library.recordings] if len(self.library.recordings) == 1 else []
        )
        self.go(next((entry for entry in (last, *only) if self.library.holds(entry)), None))

    def offer(self, paths: Sequence[Path]) -> None:
        """Only a patient's own page suggests that patient: an open recording says nothing of whose a new file is."""
        if paths:
            person = self.patient.person_id if self._shown and self._shown[0] == "person" else None
            AddDialog(self, self.workspace, paths, person).open()

    def choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, tr("Add a folder of recordings")):
            self.offer([Path(folder)])

    def complain(self, text: str) -> None:
        self.notice.say(text, "bad")

    def _choose_project(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, tr("Open a project")):
            if is_project(Path(folder)):
                self._open_project(Path(folder))
            else:
                self.complain(tr("That folder is not a project. Choose the one that holds project.sqlite."))

    def _show_library_menu(self, point: QPoint) -> None:
        if self.library.rows.indexAt(point).isValid():
            shown = self._recording_menu if self.session.id else self.patient.menu
            shown.popup(self.library.rows.mapToGlobal(point))

    def _listed(self) -> None:
        if self._shown and self._shown[0] != "research" and not self.library.holds(self._shown):
            self.go(None)

    def _finished(self, job: Job, result: Any) -> None:
        if isinstance(result, Admitted):
            if result.recording_ids:
                self.go(("recording", result.recording_ids[0]))
            if problems := result.problems:
                rest = len(problems) - _SHOWN_PROBLEMS
                more = [trn("{n} more file was not added.", "{n} more files were not added.", rest)] if rest > 0 else []
                self.complain("\n".join([*problems[:_SHOWN_PROBLEMS], *more]))
        elif isinstance(job, Export):
            show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(job.folder))
            text = tr("Exported {name} to {folder}").format(name=result[0].name, folder=job.folder)
            self.notice.say(text, "good", (tr("Show the folder"), show))

    def _failed(self, job: Job, reason: str) -> None:
        if isinstance(job, WarmUp):
            return
        if not (isinstance(job, Process | Read) and job.recording == self.session.id and self.session.recording.error):
            recording = self.library.recordings.get(job.recording or 0)
            text = f"{recording.path.name}: {reason}" if recording else reason
            self.notice.say(text, "bad", (tr("Try again"), partial(self.workspace.retry, job)))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would let the file manager delete the original
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.offer([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def _before_leaving(self, go_on: Callable[[], object]) -> None:
        if self._loses_nothing():
            go_on()
            return
        text = tr("An export, a training run or another task is not finished, and would have to be started again.")
        Question(self, tr("Stop the work?"), tr("Stop it"), go_on, label(text, wrap=True), role="danger").open()

    def _loses_nothing(self) -> bool:
        return all(job.may_be_dropped for job in self.queue.jobs)

    def leave(self) -> None:
        """Closes without asking."""
        self.queue.close()
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._loses_nothing():
            event.ignore()
            self._before_leaving(self.leave)
        elif not self._closed:
            self._closed = True
            remember("geometry", self.saveGeometry())
            with suppress(SottovoceError):  # a project whose drive has gone must still close
                self.workspace.project.set_preference("open recording", str(self.session.id))
            self.review.shut()
            self.workspace.close()
