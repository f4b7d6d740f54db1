"""Identifiers as places in a transcript's text, which is what every way of finding them returns."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from sottovoce.redaction.regions import Kind
from sottovoce.speech.transcript import Word


@dataclass(frozen=True, slots=True)
class Mention:
    start: int
    end: int
    """In characters."""
    kind: Kind


class Text:
    """The words joined, and the way back from characters to words."""

    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words
        self.string = "".join(word.text for word in words)
        self._ends = list(accumulate(len(word.text) for word in words))

    def word_numbers(self, start: int, end: int) -> range:
        return range(bisect_right(self._ends, start), bisect_left(self._ends, end) + 1)

    def probability(self, start: int, end: int) -> float:
        return min(self.words[number].probability for number in self.word_numbers(start, end))

    def starts_sentence(self, at: int) -> bool:
        before = self.string[max(0, at - 8) : at].rstrip(" \"'“‘¿¡-")
        return not before or before[-1] in ".?!…。"
