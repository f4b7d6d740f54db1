"""The transcript. Whisper-base hears everything, and the slower Whisper-small hears again what it was unsure of."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from sottovoce.audio.source import Audio
from sottovoce.audio.timeline import Span
from sottovoce.progress import Progress, silent
from sottovoce.speech.transcript import Transcript, Word
from sottovoce.speech.whisper_conversion import converted_folder
from sottovoce.speech.whisper_languages import check_language
from sottovoce.speech.whisper_windows import passages, windows

if TYPE_CHECKING:
    pass

__all__ = ["Transcriber", "check_language", "prepare"]

_QUICK, _CAREFUL = "whisper-base", "whisper-small"
_STAGE = "Transcribing"


def prepare() -> None:
    """Converts the installed models now, which the first transcript would otherwise wait for."""
    for name in (_QUICK, _CAREFUL):
        converted_folder(name)


class Transcriber:
    def __init__(self, device: str = "cpu", threads: int = 0) -> None:
        """`device` is "cpu", "cuda" or "mps", which runs on the CPU. With 0 threads, CTranslate2 chooses."""
        from sottovoce.speech.whisper_network import Whisper

        self._network = Whisper(_QUICK, device, threads)

    def transcribe(
        self,
        audio: Audio,
        speech: Sequence[Span],
        language: str | None = None,
        names: Sequence[str] = (),
        progress: Progress = silent,
    ) -> Transcript:
        language = check_language(language) if language else None
        words: list[Word] = []
        heard: Counter[str] = Counter()
        for window in windows(list(passages(audio, speech))):
            samples = window.samples(audio)
            encoded = self._network.encode(samples)
            spoken = language or next(iter(self._network.languages(encoded, Span(0, len(samples)))))
            words += map(window.in_recording, self._network.words(encoded, len(samples), spoken, names, 3))
            heard[spoken] += len(samples)
            progress(_STAGE, window.passages[-1].end / audio.length)
        found = [code for code, _ in heard.most_common()] if words else [""]
        return Transcript(found[0], tuple(words), tuple(found[1:]))
