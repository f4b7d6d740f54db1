"""The names that the user listed, however Whisper spelled them."""

import re
from collections.abc import Callable, Iterator, Sequence

from sottovoce.redaction.mentions import Mention, Text
from sottovoce.redaction.ordinary import GRAMMAR, TITLES
from sottovoce.redaction.sounds import Sound

_UNSPACED = "\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
_SYLLABLE = re.compile(f"[{_UNSPACED}]")
# Not \w, which leaves out the vowel signs of Indian scripts.
_PIECE = re.compile(rf"[{_UNSPACED}]|[^\s!-@\[-`{{-¿،؟।\u2000-\u206f\u3000-\u303f\uff00-\uff20{_UNSPACED}]+")
_CLAUSE = re.compile(r" (?:I|you|he|she|it|we|they|that|this|there|the)\b")
_UNSURE = 0.5


def listed_mentions(text: Text, names: Sequence[str], is_common: Callable[[str], bool]) -> Iterator[Mention]:
    """Each name and each part of one, heard as one word or as several."""
    wanted = {sound for sound in map(Sound.of, _parts(names)) if len(sound.spelling) > 1}
    pieces = list(_PIECE.finditer(text.string)) if wanted else []
    taken = 0
    for number, first in enumerate(pieces):
        for last in pieces[number : number + (8 if _SYLLABLE.match(first[0]) else 3)]:
            if re.search(r"[,.?!，。？！]", text.string[first.start() : last.end()]):
                break
            if last.end() > taken and _is_listed(text, first.start(), last.end(), wanted, is_common):
                yield Mention(first.start(), taken := last.end(), "name")
                break


def _is_listed(text: Text, start: int, end: int, wanted: set[Sound], is_common: Callable[[str], bool]) -> bool:
    """An everyday word that Whisper is sure of must be spelled like the name: "make" is not Mike."""
    said = text.string[start:end]
    heard, words = Sound.of(said), [piece.lower() for piece in _PIECE.findall(said)]
    if not heard.spelling:
        return False
    spelled = any(heard.spelling == name.spelling for name in wanted)
    if _SYLLABLE.match(said):
        return spelled or (len(words) > 1 and any(name.matches(heard) for name in wanted))
    if GRAMMAR.issuperset(words):  # "Will came", but not "it will" or "Will you come?"
        return spelled and said.istitle() and not (text.starts_sentence(start) and _CLAUSE.match(text.string, end))
    if spelled:
        return True
    unsure = text.probability(start, end) < _UNSURE
    odd = not all(map(is_common, words)) or (said[0].isupper() and not text.starts_sentence(start))
    if len(words) == 1:
        return (unsure or odd) and any(name.resembles(heard) for name in wanted)
    if any(Sound.of(word).matches(name) for word in words for name in wanted):
        return False  # the name is that word alone
    compare = Sound.resembles if unsure and len(heard.consonants) > 4 else Sound.matches
    return (unsure or odd or len(heard.consonants) > 3) and any(compare(name, heard) for name in wanted)


def _parts(names: Sequence[str]) -> Iterator[str]:
    for name in names:
        parts = [part for part in re.split(r"[\s.·・-]+", name) if part]
        parts = [part for part in parts if part.lower() not in TITLES] or parts
        yield "".join(parts)
        yield from parts
        if len(name) in (3, 4) and _SYLLABLE.match(name):  # a Chinese given name follows the family name unspaced
            yield name[-2:]
