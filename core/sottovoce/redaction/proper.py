"""Proper nouns, by the way Whisper writes them. It capitalizes a name by its sound, even one that it cannot spell."""

import re
from collections.abc import Callable, Iterator

from sottovoce.audio.timeline import to_samples
from sottovoce.redaction.mentions import Mention, Text
from sottovoce.redaction.ordinary import GRAMMAR, TITLES, is_ordinary

_WORD = re.compile(r"(?<![\w'’])[^\W\d_]{2,}+(?!['’]t\b)")
_TITLED = re.compile(r"\b(?:(?:Dr|Mr|Mrs|Ms|Prof)\.?|[Mm]ister|[Mm]issus|(?:my|My|sur|first |last ) ?name(?: is|'s)) $")
_INTRODUCED = re.compile(
    r"\b(?:called|named|name is|doctor|nurse|friend|partner|wife|husband|son|daughter|sister|brother|cousin|aunt|"
    r"uncle|neighbou?r|colleague|boss|manager),? $",
    re.IGNORECASE,
)
_PAUSE = to_samples(0.3)


def proper_mentions(text: Text, is_common: Callable[[str], bool]) -> Iterator[Mention]:
    for match in _WORD.finditer(text.string):
        if _is_proper(text, match, is_common(match[0])):
            yield Mention(*match.span(), "name")


def _is_proper(text: Text, match: re.Match[str], common: bool) -> bool:
    word, before = match[0], text.string[max(0, match.start() - 20) : match.start()]
    if _TITLED.search(before):
        return word.lower() not in TITLES and (word.istitle() or word not in GRAMMAR)
    if word.lower() in GRAMMAR:
        return word == "Will" and before[-2:-1].islower()
    if is_ordinary(word):
        return False
    if not word[0].isupper():
        return not common and bool(_INTRODUCED.search(before))
    if text.starts_sentence(match.start()):
        return not common and text.probability(*match.span()) < 0.5
    # An everyday word takes a capital where it opens a quotation, or a sentence whose full stop Whisper left out.
    number = text.word_numbers(*match.span()).start
    paused = number > 0 and text.words[number].span.start - text.words[number - 1].span.end > _PAUSE
    return not common or not (paused or before.endswith(", "))
