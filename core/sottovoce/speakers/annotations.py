"""Turns to and from the files of annotation tools: RTTM, Praat TextGrid, ELAN EAF and Audacity labels."""

import heapq
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from unicodedata import normalize

from sottovoce.audio.timeline import RATE, Span, clock
from sottovoce.errors import SottovoceError
from sottovoce.speakers import line_formats, tier_formats
from sottovoce.speakers.turns import MOST_SPEAKERS, Turn, renumbered

FORMATS = {".rttm": "RTTM", ".TextGrid": "Praat TextGrid", ".eaf": "ELAN", ".txt": "Audacity labels"}

_CODECS = {
    ".rttm": (line_formats.read_rttm, line_formats.rttm_text),
    ".TextGrid": (tier_formats.read_textgrid, tier_formats.textgrid_text),
    ".eaf": (tier_formats.read_eaf, tier_formats.eaf_text),
    ".txt": (line_formats.read_audacity, line_formats.audacity_text),
}


def read_turns(path: Path, length: int) -> list[Turn]:
    """The turns of a recording of `length` samples. Where two overlap, the one that starts later has the time."""
    read, _ = _CODECS[_known(path.suffix)]
    named = [(span, _identity(name)) for span, name in read(path)]
    for span, _name in named:
        if span.length < 0 or span.start < -RATE:
            raise SottovoceError(f"The turn at {span.start / RATE:g} s ends or starts too early. Correct its times.")
        if span.end > length + RATE:
            raise SottovoceError(
                f"The turns run to {clock(span.end)}, but the recording ends at {clock(length)}. "
                "Choose the file that belongs to this recording, with its times in seconds."
            )
    numbers = {name: number for number, name in enumerate(dict.fromkeys(name for _, name in named))}
    turns = _without_overlap([Turn(span.within(Span(0, length)), numbers[name]) for span, name in named])
    if not turns:
        raise SottovoceError("The file holds no turns. Label a stretch of time for each turn, and save it again.")
    if (count := len({turn.speaker for turn in turns})) > MOST_SPEAKERS:
        raise SottovoceError(
            f"The file names {count} speakers, and the limit is {MOST_SPEAKERS}. "
            "Label each turn with its speaker alone, or give each speaker one tier."
        )
    return list(renumbered(turns))


def turns_text(turns: Sequence[Turn], labels: Sequence[str], length: int, suffix: str) -> str:
    """The file's text, to be saved as UTF-8. It holds the times and `labels`, one for each speaker, and no more."""
    _, write = _CODECS[_known(suffix)]
    names: list[str] = []
    for label in labels:
        name = _plain(label) or "Speaker"
        while _identity(name) in map(_identity, names):
            name += f" {len(names) + 1}"  # equal labels would make two people one
        names.append(name)
    return write([(turn.span, names[turn.speaker]) for turn in turns], length)


def _plain(name: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in name).split())


def _identity(name: str) -> str:
    """What is the same in one person's name, however it is typed."""
    return _plain(normalize("NFKC", name).replace("_", " ")).casefold()


def _known(suffix: str) -> str:
    for known in FORMATS:
        if known.lower() == suffix.lower():
            return known
    raise SottovoceError(f"Turns are not kept in '{suffix}' files. Use one of {', '.join(FORMATS)}.")


def _without_overlap(turns: list[Turn]) -> list[Turn]:
    """An interruption cuts a hole in the turn that it interrupts. One person's own overlapping turns are joined."""
    joined: list[Turn] = []
    for turn in sorted((t for t in turns if t.span.length), key=lambda t: (t.speaker, t.span)):
        if joined and joined[-1].speaker == turn.speaker and joined[-1].span.overlap(turn.span):
            earlier = joined.pop().span
            turn = Turn(Span(earlier.start, max(earlier.end, turn.span.end)), turn.speaker)
        joined.append(turn)
    waiting = sorted(joined, reverse=True)
    begun: list[tuple[int, Turn]] = []
    result: list[Turn] = []
    last = None
    for start, end in pairwise(sorted({edge for turn in joined for edge in (turn.span.start, turn.span.end)})):
        while waiting and waiting[-1].span.start == start:
            heapq.heappush(begun, (-start, waiting.pop()))
        while begun and begun[0][1].span.end <= start:
            heapq.heappop(begun)
        if begun:
            turn = begun[0][1]
            result.append(Turn(Span(result.pop().span.start if turn is last else start, end), turn.speaker))
            last = turn
    return result
