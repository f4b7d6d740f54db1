"""The folder layouts of depression corpora. Each reader takes all the files under a folder, however they nest."""

import re
from collections.abc import Sequence
from pathlib import Path

from sottovoce.audio.search import SUFFIXES
from sottovoce.audio.timeline import Span
from sottovoce.corpus.manifest import sex_in
from sottovoce.corpus.rows import Interview, Label, Row
from sottovoce.corpus.table import NoHeader, Record, read_table, read_text
from sottovoce.errors import SottovoceError
from sottovoce.speakers.turns import Sex

_SPLIT_COLUMNS = {"person": ("participantid",), "total": ("phq8score", "phqscore"), "sex": ("gender",)}
_TRANSCRIPT_COLUMNS = {
    "start": ("starttime",),
    "end": ("stoptime", "endtime"),
    "speaker": ("speaker",),
    "text": ("value", "text"),
}
_DAIC_SEXES: dict[str | None, Sex] = {"0": "f", "1": "m", "0.0": "f", "1.0": "m"}


def read_avec(files: Sequence[Path]) -> list[Row]:
    """AVEC 2013 and 2014: `203_1_Freeform_video.mp4` is person 203's first visit."""
    labels = _named(files, r"(\d+_\d+)_depression\.csv")
    rows = []
    for name, file in _named(
        _recordings(files), r"(\d+_\d+_(?:freeform|northwind|cut))(?:_audio|_video)?\.\w+"
    ).items():
        person, visit, _ = name.split("_")
        label = _lone_total(labels.get(f"{person}_{visit}"), "bdi")
        split = next((p for p in map(str.lower, file.parts[::-1]) if p in ("training", "development", "testing")), None)
        rows.append(Row(file, person, visit=visit, label=label, split=split, language="de", alone=True))
    return rows


def read_daic(files: Sequence[Path]) -> list[Row]:
    """DAIC-WOZ and E-DAIC, which differ in whether their transcripts name the speakers."""
    recordings = _named(_recordings(files), r"(\d+)_audio\.\w+")
    if not recordings:
        return []
    transcripts = _named(files, r"(\d+)_transcript\.csv")
    labels: dict[str, Label] = {}
    sexes: dict[str, Sex | None] = {}
    splits: dict[str, str] = {}
    for table in (file for file in files if file.suffix.lower() == ".csv" and not re.match(r"\d+_", file.name)):
        try:
            records = read_table(table, _SPLIT_COLUMNS, ["person"])
        except NoHeader:
            continue
        for record in records:
            person = f"{record.number('person') or 0:.0f}"
            sexes[person] = _DAIC_SEXES.get(record.get("sex")) or sex_in(record) or sexes.get(person)
            if split := re.search("train|dev|test", table.name.lower()):
                splits[person] = split[0]
            if (total := record.number("total")) is not None:
                known = labels.setdefault(person, Label("phq8", total, record.source))
                if known.total != total:
                    raise record.fault(f"participant {person} has another total in {known.source}. Keep one.")
    return [
        Row(
            path=file,
            speaker=person,
            sex=sexes.get(person),
            label=labels.get(person),
            split=splits.get(person),
            language="en",
            interview=_interview(transcripts[person]) if person in transcripts else None,
        )
        for person, file in recordings.items()
        if transcripts or labels
    ]


def read_eatd(files: Sequence[Path]) -> list[Row]:
    """The `_out` files beside the answers are processed copies of them, and are passed over."""
    rows, present = [], set(files)
    for file in _recordings(files):
        person, total = file.parent.name, file.with_name("new_label.txt")
        if re.fullmatch(r"[tv]_\d+", person) and file.stem.lower() in ("positive", "neutral", "negative"):
            label = _lone_total(total if total in present else None, "sds_index")
            split = "train" if person.startswith("t") else "validation"
            rows.append(Row(file, person, label=label, split=split, language="zh", alone=True))
    return rows


def _recordings(files: Sequence[Path]) -> list[Path]:
    return [file for file in files if file.suffix.lower() in SUFFIXES]


def _named(files: Sequence[Path], pattern: str) -> dict[str, Path]:
    """One file for each value of the pattern's group, since a corpus may hold both the video and its sound."""
    found: dict[str, Path] = {}
    for file in sorted(files, key=lambda file: file.name.lower()):
        if match := re.fullmatch(pattern, file.name.lower()):
            found.setdefault(match[1], file)
    return found


def _lone_total(file: Path | None, scale: str) -> Label | None:
    if file is None:
        return None
    record = Record({scale: read_text(file).strip(' \t\r\n,;"')}, f"{file.parent.name}/{file.name}")
    return None if (total := record.number(scale)) is None else Label(scale, total, record.source)


def _interview(transcript: Path) -> Interview:
    patient: list[Span] = []
    others: list[Span] = []
    records = read_table(transcript, _TRANSCRIPT_COLUMNS, ["start", "end"])
    for record in records:
        start, end = record.number("start"), record.number("end")
        if start is None or end is None:
            raise record.fault("it lacks a start or an end time. Fill it in, or remove the line.")
        if end > start and "scrubbed_entry" not in record.cells.get("text", ""):
            own = record.cells.get("speaker", "participant").casefold() == "participant"
            (patient if own else others).append(Span.from_seconds(start, end))
    if not patient:
        raise SottovoceError(f"{transcript.name} has no line of the speaker 'Participant'. Check its speaker column.")
    return Interview(tuple(patient), tuple(others) if "speaker" in records[0].cells else None)
