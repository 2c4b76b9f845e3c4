"""Reads an existing table as it is: each row is a record, and each heading is the name of a field."""

from ....base import codes
from ....base.findings import at_key, fault
from ....base.model import make_spot, new_map, new_seq
from ....base.sheets import Sheet, column_letters
from ...existing.values import bare_text
from ...raw import Document, ParsedFile
from .grid import LONG_ROW, FaultyCell, Grid, long_row_hint

_ROWS_SEARCHED = 10
_TYPE_WORDS = frozenset(
    ["string", "str", "text", "int", "integer", "long", "float", "double", "number", "bool", "boolean"]
)


def first_full_row(grid: Grid) -> int:
    """The first row that is no title, which fills less than half of the table's width. From 1."""
    widths = [sum(map(bool, row)) for row in grid.rows]
    first = next(at for at, width in enumerate(widths) if width)
    widest = max(widths[first : first + _ROWS_SEARCHED])
    found = next(at for at, width in enumerate(widths, 1) if (width > 1 and 2 * width >= widest) or width == widest)
    # A row with many gaps, above a full one with no numbers, only groups the headings.
    below = grid.rows[found] if found < len(widths) and widths[found] == widest else None
    return found + bool(below and 3 * widths[found - 1] <= 2 * widest and not any(each[:1].isdigit() for each in below))


def existing_table(grid: Grid, sheet: Sheet) -> ParsedFile:
    parsed, rows = ParsedFile(sheet=sheet), new_seq()
    header = grid.rows[sheet.header_row - 1]
    keys: list[str] = []
    for at in range(max(map(len, grid.rows))):
        heading = str(header[at]) if at < len(header) else ""
        keys.append(f"{heading}_{column_letters(at + 1)}" if not heading or heading in keys else heading)
    for number, row in enumerate(grid.rows[sheet.header_row :], sheet.header_row + 1):
        if not any(row) or row == header or _is_about_the_table(row, is_first=not rows):
            continue
        fields, offset = new_map(), sheet.line_start(number)
        for key, cell in zip(keys, row, strict=False):
            spot = (sheet, offset, offset, len(cell), len(cell))
            offset += len(cell) + 1
            if cell:
                fields[key], fields.at[key] = bare_text(cell), spot
            if type(cell) is FaultyCell and not grid.delimiter:
                parsed.findings.append(
                    fault(codes.INVALID_CELL, at_key(spot), cell.message, cell.hint, severity="warning")
                )
        if grid.delimiter and any(row[len(header) :]):
            hint = long_row_hint(grid.delimiter)
            parsed.findings.append(fault(codes.INVALID_CELL, at_key(spot), LONG_ROW, hint, severity="warning"))
        rows.put(fields, next(iter(fields.at.values())))
    parsed.document = Document(rows, make_spot(sheet, (0, 0)), None)
    return parsed


def _is_about_the_table(row: list[str], is_first: bool) -> bool:
    """A comment, or the row under the header that gives each column's type."""
    if row[0].startswith("##") or (row[0].startswith(("#", "//")) and len(row) > 1 and not any(row[1:])):
        return True
    return is_first and len(row) > 1 and all(cell.lower().removesuffix("[]") in _TYPE_WORDS for cell in row if cell)
