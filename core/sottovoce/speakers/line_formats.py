"""Annotation files with one turn to a line: RTTM and Audacity labels."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from charset_normalizer import from_path

from sottovoce.audio.timeline import RATE, Span
from sottovoce.errors import SottovoceError

Named = tuple[Span, str]
"""A turn, with its speaker as the file names them."""

_TIME = r"-?(?:\d{1,9}(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d{1,2})?"
_RTTM = re.compile(
    rf"SPEAKER\s+(.+?)\s+\S+\s+({_TIME})\s+({_TIME})\s+<?NA>?\s+\S+\s+(.+?)(?:\s+(?:<NA>|NA|{_TIME})){{0,2}}", re.I
)
_LABEL = re.compile(rf'"?({_TIME})"?[\s;]+"?({_TIME})"?(?:[\s;]+(.*))?')


def read_rttm(path: Path) -> list[Named]:
    turns, recordings = [], set()
    for number, line in _lines(path):
        if match := _RTTM.fullmatch(line):
            start, duration = _seconds(match[2]), _seconds(match[3])
            turns.append((Span.from_seconds(start, start + duration), match[4]))
            recordings.add(match[1].casefold())
        elif re.match(
            r"\W?SPEAKER\b.*\d|[^;#]*SPEAKER.*<NA>", line, re.I
        ):  # other lines are comments, or records that are not turns
            raise SottovoceError(
                f"Line {number} is not an RTTM turn. Write it as 'SPEAKER FILE 1 START DURATION <NA> <NA> NAME'."
            )
    if len(recordings) > 1:
        raise SottovoceError(f"The file has turns of {len(recordings)} recordings. Keep only the lines of this one.")
    return turns


def rttm_text(turns: Sequence[Named], length: int) -> str:
    return "".join(
        f"SPEAKER recording 1 {span.start / RATE:.5f} {span.seconds:.5f} <NA> <NA> {name.replace(' ', '_')} <NA> <NA>\n"
        for span, name in turns
    )


def read_audacity(path: Path) -> list[Named]:
    turns = []
    for number, line in _lines(path):
        if match := _LABEL.fullmatch(line):
            span = Span.from_seconds(_seconds(match[1]), _seconds(match[2]))
            if span.length and not match[3]:
                raise SottovoceError(f"The label on line {number} is empty. Give it the name of its speaker.")
            turns.append((span, match[3] or ""))
        elif re.match(r"""["']?-?\d|[^\\].*\t"?\d""", line):  # others are headings, or a label's frequency range
            raise SottovoceError(
                f"Line {number} is not an Audacity label. Give its start and end in seconds, then the speaker, "
                "with tabs between them."
            )
    return turns


def audacity_text(turns: Sequence[Named], length: int) -> str:
    return "".join(f"{span.start / RATE:.6f}\t{span.end / RATE:.6f}\t{name}\n" for span, name in turns)


def text_of(path: Path) -> str:
    return str(from_path(path).best() or "")


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    return enumerate(map(str.strip, text_of(path).splitlines()), 1)


def _seconds(text: str) -> float:
    return float(text.replace(",", "."))  # Audacity writes the decimal comma of the user's language
