"""Every command on the open recording, with its keys, and when it applies."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QWidget

from sottovoce.speakers.turns import MOST_SPEAKERS
from sottovoce_desktop.look.actions import Entry, Keys, action, menu
from sottovoce_desktop.state.corrections import Corrections
from sottovoce_desktop.state.edits import speaker_name
from sottovoce_desktop.state.listening import Listening
from sottovoce_desktop.state.session import Session
from sottovoce_desktop.text import KINDS, tr
from sottovoce_desktop.timeline.viewport import Viewport

SPEEDS = (0.5, 0.75, 1.0, 1.25, 1.5, 2.0)
Applies = Callable[[], object]


class Commands:
    def __init__(self, page: QWidget, session: Session, listening: Listening, fix: Corrections, view: Viewport) -> None:
        self._page, self._session, self._listening, self._fix = page, session, listening, fix
        self._applies: dict[QAction, Applies] = {}
        self._listen(session, listening, view)
        self._findings(session, listening, fix)
        self._turns(session, fix)
        standard = QKeySequence.StandardKey
        self.undo = self.add(tr("Undo"), session.undo, lambda: session.history.done, standard.Undo)
        self.redo = self.add(tr("Redo"), session.redo, lambda: session.history.undone, standard.Redo, "Ctrl+Shift+Z")
        for signal in (session.changed, session.sound_changed, listening.changed, listening.moved):
            signal.connect(self.refresh)

    def add(self, text: str, does: Applies, applies: Applies, *keys: Keys, checkable: bool = False) -> QAction:
        command = action(self._page, text, does, *keys, checkable=checkable)
        self._applies[command] = applies
        return command

    def _listen(self, session: Session, listening: Listening, view: Viewport) -> None:
        def audible() -> bool:
            return not session.sounds["original"].empty

        def other_exists() -> bool:
            return listening.track == "converted" or not session.sounds["converted"].empty

        def change_speed(steps: int) -> None:
            listening.set_speed(SPEEDS[min(max(SPEEDS.index(listening.speed) + steps, 0), len(SPEEDS) - 1)])

        add, standard = self.add, QKeySequence.StandardKey
        self.play = add(tr("Play or pause"), listening.toggle, audible, "Space")
        self.switch = add(tr("Switch between original and pseudonymized"), listening.switch, other_exists, "T")
        self.loop = add(
            tr("Loop the selection"), lambda: listening.set_looping(not listening.looping), audible, "L", checkable=True
        )
        slower = add(tr("Slower"), partial(change_speed, -1), audible, ",")
        faster = add(tr("Faster"), partial(change_speed, 1), audible, ".")
        self.listening: list[Entry] = [self.play, self.switch, self.loop, None, slower, faster]
        self.zoom_in = add(tr("Zoom in"), lambda: view.zoom(2, listening.position), audible, standard.ZoomIn, "Ctrl+=")
        self.zoom_out = add(tr("Zoom out"), lambda: view.zoom(0.5, listening.position), audible, standard.ZoomOut)
        self.fit = add(tr("Show the whole recording"), view.fit, audible, "Ctrl+0")
        closer = add(
            tr("Zoom to the selection"), lambda: view.fit(listening.selection), lambda: listening.selection, "Z"
        )
        self.viewing: list[Entry] = [self.zoom_in, self.zoom_out, closer, self.fit]
        self.selecting: list[Entry] = [
            add(tr("Start the selection at the cursor"), lambda: self._fix.set_edge(True), audible, "I", "["),
            add(tr("End the selection at the cursor"), lambda: self._fix.set_edge(False), audible, "O", "]"),
            add(tr("Select nothing"), lambda: listening.select(None), lambda: listening.selection, "Esc"),
        ]

    def _findings(self, session: Session, listening: Listening, fix: Corrections) -> None:
        def any_found() -> bool:
            review = session.review
            return session.silencing and bool(review.regions or any(m.kind == "untranscribed" for m in review.marks))

        def may_silence() -> bool:
            return session.silencing and bool(listening.selection) and not fix.region

        add = self.add
        self.next = add(tr("Next finding"), partial(fix.step, True), any_found, "N")
        previous = add(tr("Previous finding"), partial(fix.step, False), any_found, "P", "Shift+N")
        self.hear = add(tr("Hear this finding"), fix.hear_finding, lambda: listening.finding, "H")
        self.confirm = add(tr("Confirm: keep it silenced"), partial(fix.decide, True), lambda: fix.region, "C")
        self.dismiss = add(tr("Dismiss: leave it audible"), partial(fix.decide, False), lambda: fix.region, "D", "Del")
        self.silence = add(tr("Silence the selection"), fix.silence, may_silence, "S")
        kinds = [add(text, partial(fix.set_kind, kind), lambda: fix.region) for kind, text in KINDS.items()]  # type: ignore[arg-type]
        self.reviewed = add(
            tr("Mark as reviewed"),
            lambda: fix.set_reviewed(not session.review.reviewed),
            lambda: session.reviewable,
            "Ctrl+R",
            checkable=True,
        )
        self.stepping: list[Entry] = [self.next, previous]
        self.deciding: list[Entry] = [self.hear, self.confirm, self.dismiss, menu(self._page, tr("Kind"), kinds)]

    def _turns(self, session: Session, fix: Corrections) -> None:
        def spoken() -> bool:
            return session.has_speakers and bool(fix.speech)

        def in_turn() -> bool:
            return session.has_speakers and fix.turn_index is not None

        def add_speaker(sex: str) -> None:
            fix.give_to(len(session.review.speakers), "f" if sex == "f" else "m")

        self.give = [self.add("", partial(fix.give_to, n), spoken, str(n + 1)) for n in range(MOST_SPEAKERS)]
        new = [
            self.add(text, partial(add_speaker, sex), lambda: spoken() and len(session.review.speakers) < MOST_SPEAKERS)
            for sex, text in (("f", tr("A new speaker, female")), ("m", tr("A new speaker, male")))
        ]
        self.split = self.add(tr("Split the turn at the cursor"), fix.split_turn, in_turn, "X")
        self.merge = self.add(tr("Merge the turn with the next"), fix.merge_turn, in_turn, "M")
        self.turns: list[Entry] = [menu(self._page, tr("Spoken by"), [*self.give, None, *new]), self.split, self.merge]

    def refresh(self) -> None:
        session = self._session
        for command, applies in self._applies.items():
            command.setEnabled(bool(session.id and applies()))
        for speaker, command in enumerate(self.give):
            command.setVisible(speaker < len(session.review.speakers))
            command.setText(speaker_name(session.review, speaker))
        self.loop.setChecked(self._listening.looping)
        self.reviewed.setChecked(session.review.reviewed)
        for command, changes, text in (
            (self.undo, session.history.done, tr("Undo")),
            (self.redo, session.history.undone, tr("Redo")),
        ):
            command.setText(f"{text}: {changes[-1].name}" if changes else text)

    def follow_focus(self) -> None:
        """Space presses a button that the keyboard has reached, as it does everywhere."""
        pressable = isinstance(QApplication.focusWidget(), QAbstractButton | QComboBox)
        self.play.setShortcut(QKeySequence("" if pressable else "Space"))
