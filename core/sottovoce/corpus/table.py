"""Tables as spreadsheets save them and people type them: any separator, a title above the header, empty rows."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from charset_normalizer import from_path
from python_calamine import CalamineError, CalamineWorkbook

from sottovoce.errors import SottovoceError

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
TABLES = (".csv", ".tsv", ".txt", *WORKBOOKS)

Columns = Mapping[str, Sequence[str]]
"""Each column's name, with the headings that mean it, best first, as `folded` gives them."""

_Lines = Iterator[tuple[int, list[str]]]
_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "missing", "unknown", "-", "–", "—", ".", "?"}
_HEADER_DEPTH = 50


class NoHeader(SottovoceError):
    """The file is not the kind of table that was asked for."""


@dataclass(frozen=True)
class Record:
    cells: Mapping[str, str]
    source: str

    def get(self, column: str) -> str | None:
        cell = self.cells.get(column, "")
        return None if cell.casefold() in _MISSING else cell

    def number(self, column: str) -> float | None:
        """Scores and seconds are not written in thousands, so a comma is a decimal mark."""
        if (cell := self.get(column)) is None:
            return None
        plain = unicodedata.normalize("NFKC", cell).removeprefix("'").replace("−", "-")
        if not re.fullmatch(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,2})?", plain):
            raise self.fault(f"'{cell}' under {column} is not a number. Correct it, or leave it empty.")
        return float(plain.replace(",", "."))

    def fault(self, message: str) -> SottovoceError:
        return SottovoceError(f"{self.source}: {message}")


def read_text(path: Path) -> str:
    return str(from_path(path).best() or "")


def folded(heading: str) -> str:
    """Without case, spacing, punctuation or a remark in brackets."""
    return re.sub(r"\(.*?\)|\[.*?\]|[\W_]", "", unicodedata.normalize("NFKC", heading).casefold())


def read_table(path: Path, columns: Columns, required: Sequence[str]) -> list[Record]:
    """The rows under the first line that has the required headings. Other columns are passed over."""
    readings = []
    for lines in _sheets(path) if path.suffix.lower() in WORKBOOKS else _separations(path):
        for _, (_, header) in zip(range(_HEADER_DEPTH), lines, strict=False):
            places = _places(header, columns)
            if all(name in places for name in required):
                readings.append((places, header, lines))
                break
    if not readings:
        raise NoHeader(f"{path.name} has no header row with {' and '.join(map(repr, required))}. Add one.")
    places, header, lines = max(readings, key=lambda reading: len(reading[0]))
    for name, found in places.items():
        if len(found) > 1:
            raise SottovoceError(f"{path.name} has {len(found)} columns for {name}. Keep one, or rename the others.")
    return list(_records(path, {name: found[0] for name, found in places.items()}, header, lines))


def _places(header: Sequence[str], columns: Columns) -> dict[str, list[int]]:
    headings = [folded(cell) for cell in header]
    best = {name: next((h for h in meanings if h in headings), None) for name, meanings in columns.items()}
    return {name: [n for n, heading in enumerate(headings) if heading == h] for name, h in best.items() if h}


def _records(path: Path, places: Mapping[str, int], header: Sequence[str], lines: _Lines) -> Iterator[Record]:
    headings = {name: folded(header[place]) for name, place in places.items()}
    for number, cells in lines:
        picked = {name: cells[place] if place < len(cells) else "" for name, place in places.items()}
        remark = bool(cells) and cells[0].startswith(("#", "```")) and not any(cells[1:])
        if not any(picked.values()) or remark or all(folded(picked[name]) == headings[name] for name in places):
            continue
        record = Record(picked, f"{path.name}, line {number}")
        if any(cells[len(header) :]):
            raise record.fault("it has more cells than the header. Put quotes around a value with a separator in it.")
        yield record


def _separations(path: Path) -> Iterator[_Lines]:
    text = read_text(path)

    def lines(separator: str) -> _Lines:
        reader, end = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True), 0
        try:
            for cells in reader:
                if reader.line_num > end + 1 and _swallows_rows(cells, separator):
                    raise csv.Error
                yield end + 1, _cleaned(cells)
                end = reader.line_num
        except csv.Error:
            raise SottovoceError(f"{path.name}, line {end + 1}: a quotation mark is not closed. Close it.") from None

    return map(lines, (separator for separator in ",;\t|" if separator in text or separator == ","))


def _swallows_rows(cells: Sequence[str], separator: str) -> bool:
    """Whether the further lines of a quoted cell look like rows of their own."""
    further = [line for cell in cells for line in cell.split("\n")[1:]]
    return any(line.count(separator) >= max(1, len(cells) - 1) for line in further)


def _sheets(path: Path) -> Iterator[_Lines]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(path.read_bytes()))
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
        tables = [sheet.to_python(skip_empty_area=False) for sheet in sheets]
    except CalamineError as error:
        raise SottovoceError(f"{path.name} is damaged or has a password. Save it again as a plain workbook.") from error
    return (enumerate(map(_cleaned, rows), 1) for rows in tables)


def _cleaned(cells: Iterable[object]) -> list[str]:
    texts = (str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell) for cell in cells)
    return [re.sub("[\ufeff\u200b\x1a\x00]", "", text).strip() for text in texts]
