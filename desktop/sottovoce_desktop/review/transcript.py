"""The transcript. It follows the cursor, and words selected in it are selected in the sound."""

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QPlainTextDocumentLayout, QPlainTextEdit, QTextEdit, QWidget

from sottovoce.audio.timeline import Span, clock
from sottovoce.redaction.regions import Region
from sottovoce_desktop.look.theme import colour, colours, sized, theme
from sottovoce_desktop.state.corrections import Corrections
from sottovoce_desktop.state.edits import speaker_name
from sottovoce_desktop.state.listening import Listening
from sottovoce_desktop.state.script import Script
from sottovoce_desktop.state.session import Session
from sottovoce_desktop.text import tr
from sottovoce_desktop.timeline.tiles import TONES


class _Spaced(QPlainTextDocumentLayout):
    """The plain layout is the one that stays quick on hours of text, and it knows no space between paragraphs."""

    def blockBoundingRect(self, block: QTextBlock) -> QRectF:
        return super().blockBoundingRect(block).adjusted(0, 0, 0, 9)


class _Margin(QWidget):
    def __init__(self, transcript: "TranscriptView") -> None:
        super().__init__(transcript)
        self._transcript = transcript

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._transcript.paint_margin(painter)


class TranscriptView(QPlainTextEdit):
    def __init__(self, session: Session, listening: Listening, corrections: Corrections) -> None:
        super().__init__()
        self._session, self._listening, self._corrections = session, listening, corrections
        self._script, self._word, self._margin = Script(), range(0), _Margin(self)
        document = QTextDocument(self)
        document.setDocumentLayout(_Spaced(document))
        document.setUndoRedoEnabled(False)
        self.setDocument(document)
        self.setObjectName("transcript")
        self.setAccessibleName(tr("Transcript"))
        self.setReadOnly(True)
        self.setTabChangesFocus(True)
        flag = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flag.TextSelectableByMouse | flag.TextSelectableByKeyboard)
        self.verticalScrollBar().valueChanged.connect(self._mark)
        session.script_changed.connect(self._load)
        for signal in (session.changed, listening.changed, theme().changed):
            signal.connect(self._mark)
        listening.moved.connect(self._follow)

    def _load(self) -> None:
        first_seen, same = self.firstVisibleBlock().position(), len(self._session.script.text) == len(self._script.text)
        before, self._script = self._script, self._session.script
        if before.text != self._script.text:
            self.setPlainText(self._script.text)
            if same:  # only the paragraphs have changed
                self.verticalScrollBar().setValue(self.document().findBlock(first_seen).firstLineNumber())
        self._word = self._script.word_at(self._listening.position)
        self._mark()

    def _cursor_over(self, words: range) -> QTextCursor:
        cursor, (start, end) = QTextCursor(self.document()), self._script.offsets_of(words)
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _seen(self) -> range:
        corner = QPoint(self.viewport().width(), self.viewport().height())
        return self._script.words_between(
            self.firstVisibleBlock().position(), self.cursorForPosition(corner).position()
        )

    def _follow(self) -> None:
        before, self._word = self._word, self._script.word_at(self._listening.position)
        if self._word == before:
            return
        free = self._listening.playing and before and before.start not in self._seen()  # the user has scrolled away
        words = self._word or self._script.words_between(0, 1)
        if words and not free:
            cursor = self._cursor_over(words)
            if not self.viewport().rect().contains(self.cursorRect(cursor)):
                line = cursor.block().layout().lineForTextPosition(cursor.positionInBlock())
                within = line.lineNumber() if line.isValid() else 0
                self.verticalScrollBar().setValue(cursor.block().firstLineNumber() + within - 1)
        self._mark()

    def _mark(self) -> None:
        """Only what is on the screen is marked."""
        script, listening, marks = self._script, self._listening, []

        def mark(words: range, form: QTextCharFormat) -> None:
            if words:
                marks.append(selection := QTextEdit.ExtraSelection())
                selection.cursor, selection.format = self._cursor_over(words), form

        if (seen := self._seen()) and self._session.silencing:
            shown = script.span_of(seen)
            for region in self._session.review.regions:
                if region.span.end > shown.start and region.span.start < shown.end:
                    mark(script.words_in(region.span), _look(region, region == listening.finding))
        chosen, spoken = QTextCharFormat(), QTextCharFormat()
        chosen.setBackground(colours().wash("accent", 0.3))
        if listening.selection and not self._corrections.region:
            mark(script.words_in(listening.selection), chosen)
        spoken.setBackground(colour(TONES[listening.track]))
        spoken.setForeground(colour("on_accent"))
        if listening.playing or not listening.selection:
            mark(self._word, spoken)
        if listening.selection != self._corrections.words_selected and self.textCursor().hasSelection():
            self._unselect()
        self.setExtraSelections(marks)
        self.setPlaceholderText(self._absence())
        self._margin.update()

    def _unselect(self) -> None:
        if self._corrections.words_selected:
            self._corrections.words_selected, cursor, scroll = None, self.textCursor(), self.verticalScrollBar().value()
            cursor.clearSelection()
            self.setTextCursor(cursor)
            self.verticalScrollBar().setValue(scroll)

    def _absence(self) -> str:
        if not self._session.silencing:
            return tr("No transcript is made while the words are kept.")
        return tr("The transcript will appear here.") if "transcribe" in self._session.pending else tr("No words.")

    def _take_selection(self) -> None:
        cursor, script = self.textCursor(), self._script
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        words = script.words_between(start, end) if end > start else script.words_between(start - 1, end + 1)[:1]
        if not words:
            return
        span = script.span_of(words)
        regions = self._session.review.regions if self._session.silencing and end == start else ()
        region = next((r for r in regions if words.start in script.words_in(r.span)), None)
        self._corrections.words_selected = Span(span.start, max(span.end, span.start + 1)) if end > start else None
        self._listening.select(region.span if region else self._corrections.words_selected, region)
        self._word = words[:1]
        self._listening.seek(span.start)
        self._mark()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._corrections.words_selected = None
        elif not self.textCursor().hasSelection():
            self.setTextCursor(self.cursorForPosition(event.position().toPoint()))
            self._take_selection()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            self._take_selection()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.textCursor()
        super().keyPressEvent(event)
        if self.textCursor() != before:
            self._take_selection()

    def resizeEvent(self, event: QResizeEvent) -> None:
        width = self.fontMetrics().horizontalAdvance("0:00:00" + tr("Speaker {n}").format(n=0))
        self.setViewportMargins(width, 0, 0, 0)
        self._margin.setGeometry(0, 0, width, self.height())
        super().resizeEvent(event)
        self._mark()

    def paint_margin(self, painter: QPainter) -> None:
        block, paragraphs, review = self.firstVisibleBlock(), self._script.paragraphs, self._session.review
        while block.isValid() and block.blockNumber() < len(paragraphs):
            top = self.blockBoundingGeometry(block).translated(self.contentOffset()).top()
            if top > self.height():
                break
            start, speaker = paragraphs[block.blockNumber()]
            box = QRectF(0, top, self._margin.width() - 8, self.fontMetrics().height())
            painter.setFont(sized(self.font(), 0.78))
            painter.setPen(colour("muted"))
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, clock(start))
            painter.setFont(sized(self.font(), 0.79, strong=True))
            painter.setPen(colours().speaker(speaker))
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, speaker_name(review, speaker))
            block = block.next()


def _look(region: Region, present: bool) -> QTextCharFormat:
    form = QTextCharFormat()
    if region.state == "dismissed":
        form.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
    else:
        form.setForeground(colour("on_accent" if present else "silenced"))
        form.setBackground(colour("silenced") if present else colours().wash("silenced", 0.16))
        form.setFontStrikeOut(region.state == "confirmed")
    if present and region.state == "dismissed":
        form.setBackground(colours().wash("muted", 0.25))
    return form
