"""The list of spoken identifiers, to hear and to settle one by one."""

from PySide6.QtWidgets import QWidget

from sottovoce.audio.timeline import clock
from sottovoce.redaction.regions import Region
from sottovoce_desktop.look.parts import button, check, column, label, row, tool
from sottovoce_desktop.look.rows import Row, Rows
from sottovoce_desktop.review.commands import Commands
from sottovoce_desktop.state.corrections import Corrections
from sottovoce_desktop.state.edits import Finding, findings, unreviewed
from sottovoce_desktop.state.listening import Listening
from sottovoce_desktop.state.session import Session
from sottovoce_desktop.text import KINDS, MARKS, tr, trn

_STATES = {
    "found": (tr("To review"), "original"),
    "confirmed": (tr("Confirmed"), "silenced"),
    "dismissed": (tr("Audible"), "muted"),
}


class Findings(QWidget):
    def __init__(self, session: Session, listening: Listening, corrections: Corrections, commands: Commands) -> None:
        super().__init__()
        self._session, self._listening = session, listening
        self.rows, self.count = Rows(tr("Spoken identifiers"), self._describe), label(role="small")
        self.rows.chosen.connect(corrections.go_to)
        self.rows.activated.connect(corrections.hear_finding)
        self.reviewed = check(tr("I have reviewed this recording"), commands.reviewed)
        confirm = button(tr("Confirm"), commands.confirm, icon="check")
        dismiss = button(tr("Dismiss"), commands.dismiss, icon="close")
        heading = row(label(tr("Spoken names"), "heading"), None, self.count, margins=(8, 0, 8, 0))
        actions = row(tool("sound", commands.hear), confirm, dismiss, gap=6, margins=(4, 0, 8, 0))
        self.setLayout(column(heading, self.rows, actions, row(self.reviewed, margins=(8, 4, 8, 0)), gap=6))
        session.changed.connect(self._list)
        session.script_changed.connect(self._select)
        listening.changed.connect(self._select)

    def _describe(self, finding: Finding) -> Row:
        at = clock(finding.span.start)
        if not isinstance(finding, Region):
            return Row(MARKS[finding.kind], tr("{time} · not searched").format(time=at), tr("Listen"), "accent")
        words = self._session.script.quote(finding.span) or tr("{n:.1f} s of sound").format(n=finding.span.seconds)
        return Row(words, f"{at} · {KINDS[finding.kind]}", *_STATES[finding.state])

    def _list(self) -> None:
        session, waiting = self._session, unreviewed(self._session.review)
        count = trn("{n} to review", "{n} to review", waiting) if waiting else tr("None left to review")
        if not session.silencing:
            count, self.rows.when_empty = "", tr("The words are kept, so names stay audible. Change this in Options.")
        elif not session.reviewable:
            count, self.rows.when_empty = (
                "",
                tr("Names, places, dates and numbers are listed here once they are found."),
            )
        else:
            self.rows.when_empty = tr("None was found. To silence something, select it and press S.")
        self.count.setText(count)
        self.rows.show_items(findings(session.review) if session.silencing else [], self._listening.finding)

    def _select(self) -> None:
        self.rows.show_items(self.rows.items, self._listening.finding)
