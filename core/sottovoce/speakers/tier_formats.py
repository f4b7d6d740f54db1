"""Annotation files made of tiers: Praat TextGrid and ELAN EAF."""

import re
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from sottovoce.audio.timeline import RATE, Span, merge, subtract
from sottovoce.errors import SottovoceError
from sottovoce.speakers.line_formats import Named, text_of
from sottovoce.speakers.turns import MOST_SPEAKERS

Tiers = dict[str, list[Named]]

_SPEAKER_TIERS = ("speaker", "speakers", "turn", "turns")
_SILENCES = ("", "silent", "silence", "sil", "<sil>")
_PRAAT_VALUE = re.compile(r'("(?:[^"]|"")*"|(?<![^\s=])[-+]?[\d.]\S*)|\[[^\]]*\]|!.*')  # or an index, or a comment
_MILLISECOND = RATE // 1000


def read_textgrid(path: Path) -> list[Named]:
    """The long and the short form are one stream of numbers and quoted texts, as Praat itself reads them."""
    values = (match[1] for match in _PRAAT_VALUE.finditer(text_of(path)) if match[1])

    def text() -> str:
        if not (value := next(values)).startswith('"'):
            raise ValueError("a text is missing")
        return value[1:-1].replace('""', '"').strip()

    def span() -> Span:
        return Span.from_seconds(float(next(values)), float(next(values)))

    tiers: Tiers = {}
    try:
        if not text().startswith("ooTextFile") or text() != "TextGrid":
            raise ValueError("another kind of file")
        span()
        for _ in range(int(next(values))):
            kind, name, _extent = text(), text(), span()
            for _ in range(int(next(values))):
                if kind == "IntervalTier":
                    tiers.setdefault(name, []).append((span(), text()))
                else:  # a point has no length, so it is no turn
                    next(values), text()
        if next(values, None):
            raise ValueError("more intervals than it declares")
    except (StopIteration, ValueError, OverflowError) as error:
        raise SottovoceError(
            "This is not a whole TextGrid text file. Open it in Praat and choose 'Save as text file'."
        ) from error
    return _speakers_of(tiers)


def textgrid_text(turns: Sequence[Named], length: int) -> str:
    tiers = _by_name(turns) or {"speakers": []}  # Praat needs one tier
    extent = ["xmin = 0", f"xmax = {length / RATE:.7f}"]
    lines = ['File type = "ooTextFile"', 'Object class = "TextGrid"', "", *extent, "tiers? <exists>"]
    lines += [f"size = {len(tiers)}", "item []:"]
    for number, (name, spans) in enumerate(tiers.items(), 1):
        quoted = '"' + name.replace('"', '""') + '"'
        rows = sorted([(s, quoted) for s in spans] + [(s, '""') for s in subtract([Span(0, length)], spans)])
        tier = ['class = "IntervalTier"', f"name = {quoted}", *extent, f"intervals: size = {len(rows)}"]
        for n, (span, text) in enumerate(rows, 1):
            tier += [f"intervals [{n}]:", f"    xmin = {span.start / RATE:.7f}", f"    xmax = {span.end / RATE:.7f}"]
            tier += [f"    text = {text}"]
        lines += [f"    item [{number}]:", *(f"        {line}" for line in tier)]
    return "\n".join(lines) + "\n"


def read_eaf(path: Path) -> list[Named]:
    tiers: Tiers = {}
    try:
        root = ElementTree.fromstring(path.read_bytes().lstrip())
        times = {slot.get("TIME_SLOT_ID"): slot.get("TIME_VALUE", "") for slot in root.iter("TIME_SLOT")}
        media = root.find("HEADER/MEDIA_DESCRIPTOR")
        origin = 0 if media is None else int(media.get("TIME_ORIGIN", 0))
        for tier in root.iter("TIER"):
            if tier.get("PARENT_REF"):  # words, glosses and translations of another tier's turns
                continue
            rows = tiers.setdefault(tier.get("PARTICIPANT", "").strip() or tier.attrib["TIER_ID"], [])
            for note in tier.iter("ALIGNABLE_ANNOTATION"):
                start, end = ((origin + int(times[note.get(f"TIME_SLOT_REF{n}")])) * _MILLISECOND for n in (1, 2))
                rows.append((Span(start, end), note.findtext("ANNOTATION_VALUE", "").strip() or "speech"))
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise SottovoceError(
            "This is not a whole ELAN file with a time for every turn. Open it in ELAN and save it again."
        ) from error
    return _speakers_of(tiers)


def eaf_text(turns: Sequence[Named], length: int) -> str:
    schema = {
        "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
        "xsi:noNamespaceSchemaLocation": "http://www.mpi.nl/tools/elan/EAFv3.0.xsd",
    }
    # The schema demands a date, so every file has the same one.
    root = Element("ANNOTATION_DOCUMENT", schema, AUTHOR="", DATE="1970-01-01T00:00:00Z", FORMAT="3.0", VERSION="3.0")
    SubElement(root, "HEADER", TIME_UNITS="milliseconds")
    order = SubElement(root, "TIME_ORDER")
    tiers = {name: SubElement(root, "TIER", LINGUISTIC_TYPE_REF="turn", TIER_ID=name) for name in _by_name(turns)}
    for number, (span, name) in enumerate(turns, 1):
        note = SubElement(SubElement(tiers[name], "ANNOTATION"), "ALIGNABLE_ANNOTATION", ANNOTATION_ID=f"a{number}")
        SubElement(note, "ANNOTATION_VALUE").text = name
        for side, at in enumerate((span.start, span.end), 1):
            slot = f"ts{len(order) + 1}"
            SubElement(order, "TIME_SLOT", TIME_SLOT_ID=slot, TIME_VALUE=str(round(at / _MILLISECOND)))
            note.set(f"TIME_SLOT_REF{side}", slot)
    SubElement(root, "LINGUISTIC_TYPE", LINGUISTIC_TYPE_ID="turn", TIME_ALIGNABLE="true")
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def _by_name(turns: Sequence[Named]) -> dict[str, list[Span]]:
    return {name: [span for span, who in turns if who == name] for name in dict.fromkeys(name for _, name in turns)}


def _speakers_of(tiers: Tiers) -> list[Named]:
    """People give each speaker a tier, or keep one tier whose labels are the speakers."""
    tiers = {
        name: kept
        for name, rows in tiers.items()
        if (kept := [(span, text) for span, text in rows if text == name or text.strip().lower() not in _SILENCES])
    }
    for name, rows in tiers.items():
        labels = {text.casefold() for _, text in rows}
        if name.strip().lower() in _SPEAKER_TIERS and labels != {name.casefold()}:
            return rows
        if len(tiers) == 1 and len(labels) > 1:
            if len(labels) <= min(MOST_SPEAKERS, len(rows) - 1):
                return rows
            raise SottovoceError(
                "The file's one tier may hold speakers or words. If its labels are speakers, name the tier "
                "'speakers'; if it is all one person, give every turn the same label."
            )
    covered = {name: merge(span for span, _ in rows) for name, rows in tiers.items()}
    for one, other in combinations(covered, 2):
        apart = subtract(covered[one], covered[other]) + subtract(covered[other], covered[one])
        if sum(s.length for s in apart) < 0.15 * sum(s.length for s in covered[one] + covered[other]):
            raise SottovoceError(
                f"The tiers '{one}' and '{other}' cover the same time, so they are not two speakers. "
                "Keep one tier for each speaker, or label the speakers in a tier named 'speakers'."
            )
    return [(span, name) for name, rows in tiers.items() for span, _ in rows]
