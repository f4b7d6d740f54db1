"""The last look before a copy leaves: what is removed, what is not, and what nobody has checked."""

from collections import Counter

from PySide6.QtWidgets import QWidget

from sottovoce.errors import SottovoceError
from sottovoce.pipeline.export import Contents, check_destination, neutral_name
from sottovoce.speakers.annotations import FORMATS
from sottovoce_desktop.charts.summary import summaries
from sottovoce_desktop.dialogs.base import Dialog, form
from sottovoce_desktop.dialogs.fields import FolderField, documents
from sottovoce_desktop.look.banner import Banner
from sottovoce_desktop.look.parts import bullet, check, choice, column, label, row, rule
from sottovoce_desktop.preferences import recall, remember
from sottovoce_desktop.state.edits import unreviewed
from sottovoce_desktop.state.session import Session
from sottovoce_desktop.text import KINDS, tr, trn
from sottovoce_desktop.worker.jobs import Export


def _removed(session: Session) -> list[str]:
    review = session.review
    lines = [tr("Every voice: no original sound is left")]
    if kinds := Counter(r.kind for r in review.regions if r.state != "dismissed" and session.silencing):
        listed = ", ".join(f"{KINDS[kind].lower()} {count}" for kind, count in kinds.most_common())
        lines.append(trn("{n} spoken identifier", "{n} spoken identifiers", kinds.total()) + f" ({listed})")
    return [*lines, tr("The file's name, tags and dates")]


def _kept(session: Session) -> list[str]:
    lines = [tr("What was said, such as events that may point to a person"), tr("Accent, wording, pace and intonation")]
    if not session.silencing:
        return [tr("Every spoken name"), *lines]
    dismissed = sum(region.state == "dismissed" for region in session.review.regions)
    left = [trn("{n} finding that you dismissed", "{n} findings that you dismissed", dismissed)] if dismissed else []
    return [*lines, *left, tr("Any identifier that was missed")]


def _standing(session: Session) -> tuple[str, str]:
    review = session.review
    if not session.silencing:
        return tr("You chose to keep the words, so no name is silenced."), "bad"
    if session.held:
        text = tr("Held: names cannot be found reliably in {languages}. Review the recording and mark it as reviewed.")
        return text.format(languages=", ".join(session.held)), "bad"
    sentences = []
    if count := unreviewed(review):
        one, many = "{n} finding is unreviewed. It is silenced.", "{n} findings are unreviewed. They are silenced."
        sentences.append(trn(one, many, count))
    if review.reviewed:
        return " ".join([tr("You have reviewed this recording."), *sentences]), "original" if sentences else "good"
    if count := sum(mark.kind == "untranscribed" for mark in review.marks):
        sentences.append(
            trn("{n} stretch of speech was not searched.", "{n} stretches of speech were not searched.", count)
        )
    return " ".join([*sentences, tr("The recording is not marked as reviewed.")]), "original"


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, tr("Export the pseudonymized copy"), tr("Export"))
        self._session, self.standing = session, Banner()
        self.folder = FolderField(tr("Folder"), recall("export/folder") or documents() / "Sottovoce exports")
        self.format = choice(
            tr("Format"), {"wav": "WAV", "flac": tr("FLAC, about half the size")}, recall("export/format")
        )
        self.turns = choice(tr("Who spoke when"), {None: tr("Leave out"), **FORMATS}, recall("export/turns"))
        self.transcript, self.report = check(tr("Transcript")), check(tr("Report for an ethics board"))
        self.transcript.setToolTip(tr("With the same identifiers removed"))
        self.transcript.setEnabled(session.silencing)
        self.transcript.setChecked(session.silencing and recall("export/transcript", False))
        self.report.setChecked(recall("export/report", False))
        lists = row(gap=20)
        for heading, icon, tone, lines in (
            (tr("Removed"), "check", "good", _removed(session)),
            (tr("Not removed"), "warning", "original", _kept(session)),
        ):
            lists.addLayout(
                column(label(heading, "strong"), *(bullet(icon, tone, line) for line in lines), None, gap=6), 1
            )
        fields = form(
            (tr("Folder"), self.folder),
            (tr("Format"), self.format),
            (tr("Who spoke when"), self.turns),
            (tr("Also write"), row(self.transcript, self.report, None, gap=16)),
        )
        named = tr("The files are named {name}. A pseudonymized copy is still personal data.")
        name = label(named.format(name=neutral_name(session.project, session.recording)), "small", wrap=True)
        self.lay_out(lists, self.standing, rule(), fields, name, width=38)
        self.standing.say(*_standing(session))
        self.ok.setEnabled(not session.held)
        self.ok.setFocus()
        self.fit()

    def apply(self) -> None:
        folder, session = self.folder.folder, self._session
        check_destination(session.project.folder, folder)
        saved = (path for r in session.project.recordings.all() for path in summaries(session.project, r.id))
        if any(path.is_relative_to(folder.resolve()) for path in saved):
            raise SottovoceError(tr("That folder holds a summary that names a patient. Export to a folder of its own."))
        contents = Contents(
            self.format.currentData(), self.transcript.isChecked(), self.report.isChecked(), self.turns.currentData()
        )
        for name, value in (vars(contents) | {"folder": str(folder), "turns": contents.turns or ""}).items():
            remember(f"export/{name}", value)
        session.queue.submit(Export(session.id, folder, contents))
