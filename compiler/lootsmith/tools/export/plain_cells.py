"""Decides which values a plain cell can hold, and which names a heading can, by trying them on the table reader."""

import json
import re
from typing import Any

from ...base.findings import Finding
from ...base.model import Source, make_spot
from ...read.coerce import Coercer
from ...read.formats._tables.cells import CellReader
from ...read.formats._tables.grid import shown_digits
from ...read.formats._tables.header import JSON_ENDING, Column, HeadingReader
from ...read.formats.csv import read_cell, written_cell
from ...schema.shape import Shape
from .table import Cell

# What a spreadsheet program, or the decoding of a file, would drop or change.
_FRAGILE = re.compile(
    r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]|(?<=\n) ?\xa0|_(?=x[0-9A-Fa-f]{4}_)|(?<=x005F)_"
)
_CONFLICT_MARKER = "\n<<<<<<<"
# Text that a spreadsheet program makes a number, a date or TRUE of when it opens a CSV file, and saves in another form.
_CHANGED_IN_CSV = re.compile(
    r"(?!(?:0|[1-9][0-9]{0,14})$)[$€£(]?(?:[0-9][0-9\s.,:/%-]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?[%)]?|true|false"
    r"|(?=.*[0-9])[0-9 ,./-]*(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[0-9 ,./-]*|[0-9:]+ ?[ap]m",
    re.IGNORECASE,
)
_UNFIT_NAME = re.compile(rf"[.\[\]]|^[-=+@'#$]|{JSON_ENDING.pattern}", re.IGNORECASE)


class PlainCells:
    def __init__(self, shape: Shape, is_csv: bool) -> None:
        self._headings = HeadingReader([], shape)
        self._is_csv = is_csv
        self._columns: dict[str, Column] = {}
        self._cells: dict[tuple[str, str], Cell | None] = {}

    def shape(self, heading: str) -> Shape:
        return self._column(heading).shape

    def cell(self, heading: str, value: Any) -> Cell | None:
        """The cell that is read as this value under this heading, or None if it takes JSON."""
        key = heading, repr(value)
        if key not in self._cells:
            cell = _candidate(value)
            self._cells[key] = cell if cell is not None and self._reads_as(cell, heading, value) else None
        return self._cells[key]

    def is_step(self, name: str, holder: Shape) -> bool:
        """Whether a field's name can be part of a heading."""
        if not name or name != " ".join(name.split()) or _UNFIT_NAME.search(name) or _FRAGILE.search(name):
            return False
        if name.isdecimal():
            return holder.types_but_null == {"object"} and "id" not in holder.fields
        is_safe = read_cell(name) is name and not _CHANGED_IN_CSV.fullmatch(name) and not self._headings.meant(name)
        return is_safe and name not in holder.aliases and holder.field_like(name) in (None, name)

    def _column(self, heading: str) -> Column:
        if heading not in self._columns:
            self._columns[heading] = self._headings.column(heading)
        return self._columns[heading]

    def _reads_as(self, cell: Cell, heading: str, value: Any) -> bool:
        if isinstance(cell, str):
            if not cell or cell != cell.strip() or _FRAGILE.search(cell) or _CONFLICT_MARKER in cell:
                return False
            if self._is_csv and _CHANGED_IN_CSV.fullmatch(cell):
                return False
        # LibreOffice does not keep a workbook's mark for text, so such a cell must read the same without it.
        text = cell if isinstance(cell, str) and not self._is_csv else read_cell(written_cell(cell))
        column = self._column(heading)
        findings: list[Finding] = []
        source = Source("", "", text)
        spot = make_spot(source, (0, len(text)))
        raw = CellReader(source, ",", findings).value(text, column, spot)
        if column.steps[-1].key == "$mod":
            return not findings
        return not findings and is_same(Coercer([]).value(raw, column.shape, spot, ()), value)


def _candidate(value: Any) -> Cell | None:
    if isinstance(value, list):
        if not all(isinstance(member, str | int | float) for member in value):
            return None
        texts = [member if isinstance(member, str) else json.dumps(member) for member in value]
        return ", ".join(f'"{text}"' if "," in text else text for text in texts)
    return value if isinstance(value, str | int | float) else None


def loses_digits(cell: Cell) -> bool:
    """Whether a spreadsheet program would round this number on saving it in a CSV file."""
    return not isinstance(cell, str) and (abs(cell) >= 10**15 or float(shown_digits(cell)) != cell)


def json_cell(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return _FRAGILE.sub(lambda found: f"\\u{ord(found[0][-1]):04x}", text)


def is_same(one: Any, other: Any) -> bool:
    """Whether two values are the same in a bundle, where 1, 1.0 and true differ."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(is_same(value, other[key]) for key, value in one.items())
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(is_same, one, other))
    return repr(one) == repr(other)
