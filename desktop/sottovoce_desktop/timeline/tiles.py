"""Spectrogram tiles: made in the background, kept for a while, and stood in for by others until they arrive."""

import math
from collections import OrderedDict
from functools import cache, partial
from weakref import ref

import numpy as np
from PySide6.QtCore import QObject, QRectF, Signal
from PySide6.QtGui import QColor, QImage, QPainter

from sottovoce.project.stored_audio import TrackName
from sottovoce_desktop.look.theme import Colours, colours, mix
from sottovoce_desktop.state.background import Background
from sottovoce_desktop.state.sound import Sound
from sottovoce_desktop.timeline import spectra
from sottovoce_desktop.timeline.spectra import COLUMNS, ROWS
from sottovoce_desktop.timeline.viewport import Viewport

TONES: dict[TrackName, str] = {"original": "original", "converted": "accent"}
Key = tuple[TrackName, int, int]
"""The track, the samples in a column, and the tile's number."""

_KEPT = 240


def hop_for(samples_per_pixel: float) -> int:
    return int(20 * 2 ** max(0, round(math.log2(samples_per_pixel / 20))))


@cache
def _inks(theme: Colours, tone: str) -> np.ndarray:
    ramp = [mix(theme.sunken, getattr(theme, tone), 0.92 * (level / 254) ** 1.9) for level in range(spectra.PITCH)]
    return np.array([ink.rgb() for ink in (*ramp, QColor(theme.text))], np.uint32)


def _render(sound: Sound, key: Key, inks: np.ndarray) -> QImage:
    pixels = np.ascontiguousarray(inks[spectra.tile(sound.audio, sound.gain, *key[1:])])
    return QImage(pixels.data, COLUMNS, ROWS, QImage.Format.Format_RGB32).copy()


class Tiles(QObject):
    arrived = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.background = Background(self)
        self._made: OrderedDict[Key, tuple[ref[Sound], QImage]] = OrderedDict()
        self._wanted: dict[TrackName, list[tuple[Sound, Key]]] = {}

    def clear(self) -> None:
        self.background.forget()
        self._made.clear()
        self._wanted.clear()

    def paint(self, painter: QPainter, box: QRectF, view: Viewport, track: TrackName, sound: Sound) -> None:
        scale = box.width() / view.length
        hop = hop_for(1 / scale)
        reach = COLUMNS * hop
        self._wanted[track] = wanted = []
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # it would show the seams
        for number in range(int(view.start // reach), int(view.end // reach) + 1):
            key = (track, hop, number)
            if sound.complete and (key not in self._made or self._made[key][0]() is not sound):
                wanted.append((sound, key))
            place = QRectF(box.left() + (number * reach - view.start) * scale, box.top(), reach * scale, box.height())
            painter.setClipRect(place.intersected(box))
            for shown in self._stand_ins(key):
                self._made.move_to_end(shown)
                width = COLUMNS * shown[1] * scale
                left = box.left() + shown[2] * width - view.start * scale
                painter.drawImage(QRectF(left, box.top(), width, box.height()), self._made[shown][1])
        painter.restore()
        self._work()

    def _stand_ins(self, key: Key) -> list[Key]:
        """The tile itself, or a coarser one that holds it, or the finer ones inside it."""
        track, hop, number = key
        for up in range(4):
            if (coarser := (track, hop << up, number >> up)) in self._made:
                return [coarser]
        return [finer for half in (0, 1) if (finer := (track, hop // 2, 2 * number + half)) in self._made]

    def _work(self) -> None:
        waiting = max(self._wanted.values(), key=len, default=[])
        if waiting and not self.background.busy:
            sound, key = waiting.pop(0)
            work = partial(_render, sound, key, _inks(colours(), TONES[key[0]]))
            self.background.run("tile", work, partial(self._keep, sound, key))

    def _keep(self, sound: Sound, key: Key, image: QImage) -> None:
        self._made[key] = ref(sound), image
        self._wanted[key[0]] = [w for w in self._wanted.get(key[0], []) if w != (sound, key)]
        while len(self._made) > _KEPT:
            self._made.popitem(last=False)
        self._work()
        self.arrived.emit()
