"""Whether two spellings could be one word as Whisper heard it."""

import re
from dataclasses import dataclass

from anyascii import anyascii
from jellyfish import levenshtein_distance, metaphone

# Metaphone's sounds that differ only in voicing become one, as do opening vowels. Those that are easily lost go.
_ALIKE = str.maketrans("BDG0JEIOU", "PTKTXAAAA", "HWY")


@dataclass(frozen=True)
class Sound:
    spelling: str
    """In Latin letters, which gives Chinese characters that sound alike one spelling."""
    consonants: str

    @classmethod
    def of(cls, text: str) -> "Sound":
        spelling = re.sub("[^a-z]", "", anyascii(text).lower())
        return cls(spelling, re.sub(r"(.)\1+", r"\1", metaphone(spelling).translate(_ALIKE)))

    def matches(self, other: "Sound") -> bool:
        """The same consonants, and a like spelling. The shorter the word, the more alike it must be."""
        limit = 0.5 if len(self.consonants) >= 4 else 0.25
        return self.consonants == other.consonants and len(self.consonants) >= 2 and self._difference(other) <= limit

    def resembles(self, other: "Sound") -> bool:
        """Looser: for a word that is in doubt anyway."""
        if abs(len(self.consonants) - len(other.consonants)) > 1:
            return False
        changes = levenshtein_distance(self.consonants, other.consonants)
        limit = {0: 0.7, 1: max(0.25, min(0.12 * len(self.consonants), 0.6))}.get(changes, 0.25)
        return self._difference(other) <= limit

    def _difference(self, other: "Sound") -> float:
        return levenshtein_distance(self.spelling, other.spelling) / max(len(self.spelling), len(other.spelling))
