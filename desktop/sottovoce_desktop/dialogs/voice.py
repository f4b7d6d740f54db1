"""Choosing a pseudo-voice by hearing it on the speaker's own words."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from sottovoce.speakers.turns import Sex
from sottovoce.speakers.voices import BUILT_IN, draw_voice, sex_of, voice
from sottovoce_desktop.dialogs.base import Dialog
from sottovoce_desktop.look.parts import button, label
from sottovoce_desktop.state.edits import speaker_name
from sottovoce_desktop.state.listening import Listening
from sottovoce_desktop.state.session import Session
from sottovoce_desktop.text import tr

_SEXES: dict[Sex, str] = {"f": tr("Female"), "m": tr("Male")}


def voice_name(number: int) -> str:
    return (tr("Voice {n}, female") if sex_of(number) == "f" else tr("Voice {n}, male")).format(n=number)


class VoiceDialog(Dialog):
    def __init__(
        self, parent: QWidget, session: Session, listening: Listening, speaker: int, take: Callable[[int], object]
    ) -> None:
        title = tr("Choose a voice: {speaker}").format(speaker=speaker_name(session.review, speaker))
        super().__init__(parent, title, tr("Use this voice"))
        self._listening, self._speaker, self._take = listening, speaker, take
        self.number = session.review.speakers[speaker].voice
        self._tried = {*range(1, BUILT_IN + 1), *(other.voice for other in session.review.speakers)}
        self.buttons, self._state, grid = {}, label(role="muted"), QGridLayout()
        grid.setSpacing(6)
        for side, (sex, heading) in enumerate(_SEXES.items()):
            grid.addWidget(label(heading, "strong"), 0, side)
            numbers = sorted((n for n in range(1, BUILT_IN + 1) if sex_of(n) == sex), key=lambda n: voice(n).hertz)
            for place, number in enumerate(numbers, 1):
                text = tr("Voice {n} · {hertz:.0f} Hz").format(n=number, hertz=voice(number).hertz)
                self.buttons[number] = each = button(text, partial(self.hear, number), icon="play")
                each.setCheckable(True)
                each.setStyleSheet("text-align: left")
                grid.addWidget(each, place, side)
            grid.addWidget(button(tr("Draw a new one"), partial(self._draw, sex), "link"), len(numbers) + 1, side)
        advice = tr("Click a voice to hear it on this speaker's own words. Names are not silenced in the preview.")
        self.lay_out(label(advice, "muted", wrap=True), grid, self._state, width=27)
        listening.changed.connect(self._refresh)
        self.finished.connect(listening.stop)
        self._refresh()

    def hear(self, number: int) -> None:
        self.number = number
        self._listening.preview(self._speaker, number)

    def _draw(self, sex: Sex) -> None:
        self._tried.add(number := draw_voice(sex, self._tried))
        self.hear(number)

    def _refresh(self) -> None:
        for number, each in self.buttons.items():
            each.setChecked(number == self.number)
        state = tr("preparing…") if self._listening.awaited else tr("playing") if self._listening.previewing else ""
        self._state.setText(" · ".join(filter(None, (voice_name(self.number), state))))

    def apply(self) -> None:
        self._take(self.number)
