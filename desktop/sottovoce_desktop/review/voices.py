"""The speakers: which of them is the patient, and the voice that each is given."""

from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from sottovoce.speakers.turns import MOST_SPEAKERS
from sottovoce_desktop.dialogs.voice import VoiceDialog, voice_name
from sottovoce_desktop.look.icons import set_icon
from sottovoce_desktop.look.parts import Line, button, choice, column, frame, label, offer, row, tool
from sottovoce_desktop.look.theme import colours, theme
from sottovoce_desktop.state.corrections import Corrections
from sottovoce_desktop.state.edits import speaker_name
from sottovoce_desktop.state.listening import Listening
from sottovoce_desktop.state.session import Session
from sottovoce_desktop.text import tr


class PatientChoice(QWidget):
    def __init__(self, session: Session, corrections: Corrections) -> None:
        super().__init__()
        self._session, self.box = session, choice(tr("Which speaker is the patient"), {})
        self.box.activated.connect(lambda: corrections.set_patient(self.box.currentData()))
        self.setLayout(row(label(tr("The patient is"), "muted"), self.box))
        self.layout().setStretch(1, 1)  # type: ignore[union-attr]
        session.changed.connect(self._refresh)

    def _refresh(self) -> None:
        review, times = self._session.review, [0] * len(self._session.review.speakers)
        for turn in review.turns:
            times[turn.speaker] += turn.span.end - turn.span.start
        options: dict[int | None, str] = {None: tr("Choose…")}
        for speaker, time in enumerate(times):
            options[speaker] = tr("Speaker {n} ({share:.0%})").format(n=speaker + 1, share=time / max(1, sum(times)))
        offer(self.box, options, review.patient)
        self.box.setToolTip(tr("With each speaker's share of the speech"))
        self.setVisible(self._session.has_speakers)


class Voices(QWidget):
    def __init__(self, session: Session, listening: Listening, corrections: Corrections) -> None:
        super().__init__()
        self._session, self._listening, self._corrections = session, listening, corrections
        self._absent = label(tr("Each speaker gets a new voice, once they are told apart."), "muted", wrap=True)
        speakers = range(MOST_SPEAKERS)
        self._names = [Line("strong") for _ in speakers]
        self.choosers: list[QPushButton] = [button("", partial(self.choose, speaker)) for speaker in speakers]
        self._previews = [tool("play", partial(self._preview, n), tr("Hear this voice")) for n in speakers]
        self._rows = [
            frame(row(*parts, gap=4)) for parts in zip(self._names, self.choosers, self._previews, strict=True)
        ]
        for line in self._rows:
            line.hide()
            line.layout().setStretch(0, 1)  # type: ignore[union-attr]
        for chooser in self.choosers:
            chooser.setMinimumWidth(self.fontMetrics().horizontalAdvance(voice_name(11)) + 32)
        self.patient = PatientChoice(session, corrections)
        heading = label(tr("Voices"), "heading")
        self.setLayout(column(heading, self._absent, self.patient, *self._rows, gap=6, margins=(8, 0, 8, 0)))
        for signal in (session.changed, theme().changed):
            signal.connect(self._refresh)
        listening.changed.connect(self._show_preview)

    def choose(self, speaker: int) -> None:
        VoiceDialog(self, self._session, self._listening, speaker, partial(self._corrections.set_voice, speaker)).open()

    def _preview(self, speaker: int) -> None:
        voice, now = self._session.review.speakers[speaker].voice, self._listening.previewing
        if now and now.voice == voice:
            self._listening.stop()
        else:
            self._listening.preview(speaker, voice)

    def _refresh(self) -> None:
        review = self._session.review
        speakers = review.speakers if self._session.has_speakers else ()
        self._absent.setVisible(not speakers)
        for number, line in enumerate(self._rows):
            line.setVisible(number < len(speakers))
        for number, speaker in enumerate(speakers):
            name, style = speaker_name(review, number), f"color: {colours().speaker(number).name()}"
            self._names[number].setText(name)
            if self._names[number].styleSheet() != style:
                self._names[number].setStyleSheet(style)
            self.choosers[number].setText(voice_name(speaker.voice))
            self.choosers[number].setAccessibleName(f"{name}: {voice_name(speaker.voice)}")
            self.choosers[number].setToolTip(tr("Choose another voice"))

    def _show_preview(self) -> None:
        now = self._listening.previewing
        for speaker, each in zip(self._session.review.speakers, self._previews, strict=False):
            mine = now and now.voice == speaker.voice
            set_icon(each, "more" if mine and self._listening.awaited else "pause" if mine else "play", "accent")
