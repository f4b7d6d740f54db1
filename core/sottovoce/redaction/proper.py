"""Proper nouns, by the way Whisper writes them. It capitalizes a name by its sound, even one that it cannot spell."""

import re
from collections.abc import Callable, Iterator

from sottovoce.redaction.mentions import Mention, Text
from sottovoce.redaction.ordinary import is_ordinary

_WORD = re.compile(r"(?<![\w'’])[^\W\d_]{2,}")
_INTRODUCED = re.compile(
    r"(?:\b(?:Dr|Mr|Mrs|Ms|Prof)\.?|\b(?:[Mm]ister|[Mm]issus|name is|name's|named)) (?P<it>[^\W\d_]{2,})"
)


def proper_mentions(text: Text, is_common: Callable[[str], bool]) -> Iterator[Mention]:
    for match in _INTRODUCED.finditer(text.string):
        if match["it"].istitle() or not is_ordinary(match["it"]):
            yield Mention(*match.span("it"), "name")
    for match in _WORD.finditer(text.string):
        word = match[0]
        if word[0].isupper() and not is_ordinary(word):
            if not text.starts_sentence(match.start()):
                yield Mention(*match.span(), "name")
