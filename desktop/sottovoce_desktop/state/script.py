"""A transcript laid out as text, with the way from a moment to its word and back."""

from collections.abc import Sequence

import numpy as np

from sottovoce.audio.timeline import RATE, Span
from sottovoce.project.values import Review
from sottovoce.speech.transcript import Word

_LONG_PARAGRAPH, _LONGEST_PARAGRAPH = 60, 120  # words
_LONG_PAUSE = 4 * RATE


class Script:
    """Offsets count UTF-16 units, as Qt does."""

    def __init__(self, words: Sequence[Word] = (), review: Review = Review()) -> None:  # noqa: B008
        self.paragraphs: list[tuple[int, int]] = []
        """The start and the speaker of each."""
        parts: list[str] = []
        self._words: list[str] = []
        offsets, offset, count, end = [], 0, 0, 0
        for word, speaker in zip(words, _speakers(words, review), strict=True):
            text, lead = " ".join(word.text.split()), " " if word.text[:1].isspace() else ""
            full = count > (_LONG_PARAGRAPH if parts and parts[-1].endswith((".", "?", "。")) else _LONGEST_PARAGRAPH)
            if not parts or speaker != self.paragraphs[-1][1] or full or word.span.start - end > _LONG_PAUSE:
                lead, count = "\n" if parts else "", 0
                self.paragraphs.append((word.span.start, speaker))
            parts.append(lead + text)
            self._words.append(word.text)
            offsets.append((offset + len(lead), offset := offset + len(parts[-1].encode("utf-16-le")) // 2))
            count, end = count + 1, word.span.end
        self.text = "".join(parts)
        self._offsets = np.array(offsets, np.int64).reshape(-1, 2).T.copy()
        self._starts = np.fromiter((word.span.start for word in words), np.int64)
        self._ends = np.fromiter((word.span.end for word in words), np.int64)
        self._middles = np.maximum.accumulate((self._starts + self._ends) // 2)

    def word_at(self, position: int) -> range:
        """The last word that has begun, if there is one."""
        number = int(self._starts.searchsorted(position, "right"))
        return range(max(0, number - 1), number)

    def words_in(self, span: Span) -> range:
        first, last = self._middles.searchsorted([span.start, span.end])
        return range(first, last)

    def words_between(self, start_offset: int, end_offset: int) -> range:
        first = self._offsets[1].searchsorted(start_offset, "right")
        return range(first, self._offsets[0].searchsorted(end_offset))

    def span_of(self, words: range) -> Span:
        return Span(int(self._starts[words[0]]), int(self._ends[words[-1]]))

    def offsets_of(self, words: range) -> tuple[int, int]:
        return int(self._offsets[0, words[0]]), int(self._offsets[1, words[-1]])

    def quote(self, span: Span) -> str:
        words = self.words_in(span)
        return " ".join("".join(self._words[words.start : words.stop]).split()).strip(" ,.;:?!，。")


def _speakers(words: Sequence[Word], review: Review) -> list[int]:
    return [review.speaker_at((word.span.start + word.span.end) // 2) for word in words]
