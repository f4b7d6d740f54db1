"""The transcript, with word times, in whatever languages are spoken."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil
from typing import TYPE_CHECKING

import numpy as np

from sottovoce.audio.source import Audio
from sottovoce.audio.timeline import RATE, Span, subtract
from sottovoce.progress import Progress, silent
from sottovoce.speech.transcript import Transcript, Word, without_words
from sottovoce.speech.whisper_conversion import converted_folder
from sottovoce.speech.whisper_languages import check_language
from sottovoce.speech.whisper_windows import Window, passages, windows

if TYPE_CHECKING:
    from sottovoce.speech.whisper_network import Whisper

__all__ = ["Transcriber", "check_language", "prepare"]

_CAREFUL, _QUICK = "whisper-small", "whisper-base"
"""The first writes the words. The second checks the language of each phrase, at a third of the cost."""
_STAGE = "Transcribing"
_SAMPLED_WINDOWS = 3
_SHORTEST_PHRASE, _LONGEST_PHRASE = 3 * RATE // 2, 5 * RATE


def prepare() -> None:
    """Converts the installed models now, which the first transcript would otherwise wait for."""
    converted_folder(_CAREFUL)
    converted_folder(_QUICK)


class Transcriber:
    def __init__(self, device: str = "cpu", threads: int = 0) -> None:
        """`device` is "cpu", "cuda" or "mps", which runs on the CPU. With 0 threads, CTranslate2 chooses."""
        from sottovoce.speech.whisper_network import Whisper

        self._network, self._quick = Whisper(_CAREFUL, device, threads), Whisper(_QUICK, device, threads)

    def transcribe(
        self,
        audio: Audio,
        speech: Sequence[Span],
        language: str | None = None,
        names: Sequence[str] = (),
        progress: Progress = silent,
    ) -> Transcript:
        """`language` is that of most of the speech. Passages in another are still sought, and written in their own."""
        language = check_language(language) if language else None
        hearing = _Hearing(self._network, self._quick, audio, names)
        packed = list(windows(list(passages(audio, speech))))
        progress(_STAGE, 0)
        language = language or hearing.main_language(packed)
        for number, window in enumerate(packed, 1):
            hearing.hear_or_set_aside(window, language)
            progress(_STAGE, 0.9 * number / len(packed))
        for window, spoken in hearing.set_aside_windows():
            hearing.hear(window, spoken if spoken == language else hearing.language_of(window, language))
            progress(_STAGE, 0.9)
        # Whisper skips a sentence now and then. Out of its context, and in a shorter window, it is usually heard.
        # The names are left out this time, since it may skip a sentence that ends in one as already written.
        skipped = list(windows(list(passages(audio, without_words(speech, hearing.words))), 15 * RATE))
        for number, window in enumerate(skipped, 1):
            hearing.hear(window, hearing.language_of(window, language), hinted=False)
            progress(_STAGE, 0.9 + 0.1 * number / len(skipped))
        progress(_STAGE, 1)
        main, *others = [code for code, _ in hearing.heard.most_common()] or [""]
        return Transcript(main, tuple(sorted(hearing.words, key=lambda word: word.span.start)), tuple(others))


class _Hearing:
    """The work on one recording."""

    def __init__(self, network: "Whisper", quick: "Whisper", audio: Audio, names: Sequence[str]) -> None:
        self._network, self._quick, self._audio, self._names = network, quick, audio, names
        self._encoded = lru_cache(_SAMPLED_WINDOWS + 1)(self._encode)
        self._set_aside: dict[str, list[Span]] = {}
        self.words: list[Word] = []
        self.heard: Counter[str] = Counter()
        """Samples of words in each language."""

    def main_language(self, packed: list[Window]) -> str:
        votes: dict[str, float] = {"en": 0}
        for window in packed[:: len(packed) // _SAMPLED_WINDOWS + 1]:
            for code, share in self._network.languages(self._encoded(window)).items():
                votes[code] = votes.get(code, 0) + share * window.length
        return max(votes, key=votes.__getitem__)

    def language_of(self, window: Window, expected: str) -> str:
        if window.length < _SHORTEST_PHRASE:
            return expected
        return _chosen(self._network.languages(self._encoded(window)), expected)

    def hear(self, window: Window, language: str, hinted: bool = True) -> None:
        words = self._network.words(self._encoded(window), window.length, language, self._names if hinted else ())
        self.words += map(window.in_recording, words)
        if words:
            self.heard[language] += sum(word.span.length for word in words)

    def hear_or_set_aside(self, window: Window, language: str) -> None:
        """Told the wrong language, Whisper skips a passage or translates it. So a mixed window is taken apart."""
        foreign = dict(self._foreign_phrases(window, language))
        if not foreign:
            self.hear(window, language)
            return
        self._set_aside.setdefault(language, []).extend(subtract(window.passages, foreign))
        for phrase, spoken in foreign.items():
            self._set_aside.setdefault(spoken, []).append(phrase)

    def set_aside_windows(self) -> Iterator[tuple[Window, str]]:
        for language, spans in self._set_aside.items():
            yield from ((window, language) for window in windows(spans))

    def _foreign_phrases(self, window: Window, language: str) -> Iterator[tuple[Span, str]]:
        """Each phrase is encoded alone, since in a window it takes on the language of the rest."""
        for passage in window.passages:
            if passage.length < _SHORTEST_PHRASE:
                continue
            for phrase in passage.split(ceil(passage.length / ceil(passage.length / _LONGEST_PHRASE))):
                alone = self._quick.encode(Window((phrase,)).samples(self._audio), _LONGEST_PHRASE + RATE)
                if (spoken := _chosen(self._quick.languages(alone), language)) != language:
                    yield phrase, spoken

    def _encode(self, window: Window) -> np.ndarray:
        return self._network.encode(window.samples(self._audio))


def _chosen(shares: dict[str, float], expected: str) -> str:
    """It takes clear evidence to leave the expected language, since an accent alone gives some."""
    likeliest = next(iter(shares))
    return likeliest if shares[likeliest] > 0.5 and shares[expected] < 0.1 else expected
