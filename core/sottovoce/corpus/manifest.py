"""A manifest: a table with one row for each recording."""

import unicodedata
from dataclasses import replace
from pathlib import Path

from sottovoce.corpus.rows import Label, Row
from sottovoce.corpus.table import Record, folded, read_table
from sottovoce.errors import SottovoceError
from sottovoce.speakers.turns import MOST_SPEAKERS, Sex


def _totals(*names: str) -> tuple[str, ...]:
    return tuple(name + ending for name in names for ending in ("", "total", "score", "totalscore", "sum"))


_SCALES = {
    "bdi": _totals("bdiii", "bdi2", "bdi"),
    "phq9": _totals("phq9"),
    "phq8": _totals("phq8"),
    "sds_index": _totals("sdsindex"),
}
_PEOPLE = ("speaker", "person", "participant", "subject", "patient")
_COLUMNS = {
    "path": ("path", "filepath", "audiopath", "file", "filename", "audiofile", "audio", "recording", "wav"),
    "speaker": tuple(name + ending for name in _PEOPLE for ending in ("", "id")),
    "sex": ("sex", "gender"),
    "visit": ("visit", "session", "date"),
    "split": ("split", "partition"),
    "role": ("role",),
    "language": ("language",),
    "text": ("text", "transcript"),
    "patient_speaker": ("patientspeaker",),
    **_SCALES,
}
_SEXES: dict[str, Sex | None] = {
    **dict.fromkeys(("f", "female", "w", "woman"), "f"),
    **dict.fromkeys(("m", "male", "man"), "m"),
    **dict.fromkeys(("", "x", "u", "other", "nonbinary", "diverse", "prefernottosay"), None),
}


def read_manifest(path: Path) -> list[Row]:
    """Paths are relative to the manifest. A row with several totals takes the first of bdi, phq9, phq8, sds_index."""
    rows: dict[Path, Row] = {}
    spellings: dict[str, str] = {}
    sexes: dict[str | None, Sex] = {}
    for record in read_table(path, _COLUMNS, ["path"]):
        row = _row(record, path.parent)
        if row.speaker:
            # "P01" and "p01" as two people would put one person on both sides of a validation split.
            key = " ".join(unicodedata.normalize("NFKC", row.speaker).casefold().split())
            key = str(int(key)) if key.isdecimal() else key
            row = replace(row, speaker=spellings.setdefault(key, row.speaker))
            if row.sex and sexes.setdefault(row.speaker, row.sex) != row.sex:
                raise record.fault(f"{row.speaker} has another sex on an earlier line. Correct one of them.")
        if _meaning(rows.setdefault(row.path.resolve(), row)) != _meaning(row):
            raise record.fault(f"{row.path.name} is on an earlier line with another speaker or total. Keep one.")
    if not rows:
        raise SottovoceError(f"{path.name} lists no recordings. Add a row for each.")
    return [replace(row, sex=sexes.get(row.speaker, row.sex)) for row in rows.values()]


def sex_in(record: Record) -> Sex | None:
    word = folded(record.get("sex") or "")
    if word not in _SEXES:
        raise record.fault(f"the sex '{record.get('sex')}' is not clear. Write f or m, or leave it empty.")
    return _SEXES[word]


def _meaning(row: Row) -> tuple[object, ...]:
    return row.speaker, row.label and (row.label.scale, row.label.total)


def _row(record: Record, folder: Path) -> Row:
    if not (file := record.get("path")):
        raise record.fault("it names no recording. Fill in its path, or remove the line.")
    totals = ((scale, record.number(scale)) for scale in _SCALES)
    labels = [Label(scale, total, record.source) for scale, total in totals if total is not None]
    alone = folded(record.get("patient_speaker") or "") == "only"
    number = None if alone else record.number("patient_speaker")
    if number not in (None, *range(1, MOST_SPEAKERS + 1)):
        raise record.fault(f"patient_speaker is a number from 1 to {MOST_SPEAKERS}, or 'only'. Correct it.")
    split, role, language = ((record.get(column) or "").lower() or None for column in ("split", "role", "language"))
    return Row(
        path=_located(folder / file.strip('"').replace("\\", "/")),
        speaker=record.get("speaker"),
        sex=sex_in(record),
        visit=record.get("visit"),
        label=labels[0] if labels else None,
        split=split,
        role="enrol" if role == "enroll" else role,
        language=language,
        text=record.cells.get("text") or None,
        alone=alone,
        patient_speaker=None if number is None else int(number) - 1,
    )


def _located(path: Path) -> Path:
    """A manifest made on Windows or a Mac may differ from the disk in letter case, or in how accents are coded."""
    if path.exists() or path.parent == path or not (folder := _located(path.parent)).is_dir():
        return path
    wanted = unicodedata.normalize("NFC", path.name).casefold()
    alike = [entry for entry in folder.iterdir() if unicodedata.normalize("NFC", entry.name).casefold() == wanted]
    return alike[0] if len(alike) == 1 else path
