"""The names that the user listed, however Whisper spelled them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from anyascii import anyascii
from jellyfish import levenshtein_distance, metaphone

from sottovoce.redaction.mentions import Mention, Text
from sottovoce.redaction.ordinary import GRAMMAR, TITLES

_UNSPACED = "\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
_SYLLABLE = re.compile(f"[{_UNSPACED}]")
_PIECE = re.compile(rf"[{_UNSPACED}]|[^\s\d!-@\[-`{{-¿\u2000-\u206f\u3000-\u303f\uff00-\uff20{_UNSPACED}]+")
_ALIKE = str.maketrans("BDG0J", "PTKTX", "HWY")  # Metaphone's sounds that differ only in voicing, or are easily lost
_UNSURE = 0.5


@dataclass(frozen=True)
class _Name:
    spelling: str
    sound: str

    @classmethod
    def of(cls, text: str) -> "_Name":
        """In Latin letters, which gives Chinese characters that sound alike one spelling."""
        spelling = re.sub("[^a-z]", "", anyascii(text).lower())
        return cls(spelling, re.sub(r"(.)\1+", r"\1", metaphone(spelling).translate(_ALIKE)))

    def resembles(self, heard: "_Name", closely: bool) -> bool:
        if abs(len(self.sound) - len(heard.sound)) > 1:
            return False
        letters = levenshtein_distance(self.spelling, heard.spelling) / max(len(self.spelling), len(heard.spelling))
        sounds = levenshtein_distance(self.sound, heard.sound)
        if closely:
            return sounds == 0 and len(self.sound) >= 2 and letters <= (0.5 if len(self.sound) >= 4 else 0.25)
        return (
            letters <= 0.25
            or (sounds == 0 and letters <= 0.7)
            or (sounds == 1 and len(self.sound) >= 4 and letters <= 0.5)
        )


def listed_mentions(text: Text, names: Sequence[str], is_common: Callable[[str], bool]) -> Iterator[Mention]:
    """Each name and each part of one, as one word or heard as up to four."""
    wanted = {name for name in map(_Name.of, _parts(names)) if len(name.spelling) > 1}
    spellings = {name.spelling for name in wanted}
    pieces = list(_PIECE.finditer(text.string)) if wanted else []
    for number, first in enumerate(pieces):
        for last in pieces[number : number + 4]:
            start, end = first.start(), last.end()
            said = text.string[start:end]
            heard = _Name.of(said)
            if not heard.spelling or re.search(r"[,.?!，。？！]", said):
                break
            if said.lower() in GRAMMAR and (said.islower() or text.starts_sentence(start)):
                found = (
                    heard.spelling in spellings and said.istitle() and not _opens_clause(text.string[end : end + 12])
                )
            elif heard.spelling in spellings:
                found = last is first or len(heard.spelling) > 4 or bool(_SYLLABLE.match(said))
            elif _SYLLABLE.match(said):
                found = last is not first and any(name.resembles(heard, closely=True) for name in wanted)
            else:
                words = said.split()
                doubtful = text.probability(start, end) < _UNSURE or not all(map(is_common, words))
                edges_fit = last is first or not {first[0].lower(), last[0].lower()} <= GRAMMAR
                found = doubtful and edges_fit and any(name.resembles(heard, last is not first) for name in wanted)
            if found:
                yield Mention(start, end, "name")
                break


def _opens_clause(following: str) -> bool:
    """Tells "Will you come?" from "Will came"."""
    return bool(re.match(r" (?:I|you|he|she|it|we|they|that|this|there|the)\b", following))


def _parts(names: Sequence[str]) -> Iterator[str]:
    for name in names:
        parts = [part for part in re.split(r"[\s.·-]+", name) if part.lower() not in TITLES]
        yield "".join(parts)
        yield from parts
        if len(name) in (3, 4) and _SYLLABLE.match(name):  # a Chinese given name follows the family name unspaced
            yield name[-2:]
