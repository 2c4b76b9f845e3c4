"""Finds the rows of a sheet that look like entries but would not be read as such, so that none is lost unseen."""

import re
from collections.abc import Iterator

from ....base import codes
from ....base.findings import Finding, Place, fault
from ....base.names import fold
from ....base.sheets import Sheet
from ....base.wording import quote
from .grid import Grid, is_note

_NUMBER = re.compile(r"[-+]?[0-9][0-9.,]*%?")
_ROWS_COMPARED = 20


def cell_place(sheet: Sheet, row: list[str], number: int, at: int) -> Place:
    return Place(sheet, sheet.offset(number, at + 1), len(row[at]))


def above_header(grid: Grid, sheet: Sheet, id_at: int) -> Iterator[Finding]:
    """The first row above the header that is as full as those below, with numbers where they have them."""

    def numbers(row: list[str]) -> dict[int, bool]:
        has_id = any(row[id_at : id_at + 1]) and not is_note(next(filter(None, row)))
        return {at: bool(_NUMBER.fullmatch(cell)) for at, cell in enumerate(row) if cell} if has_id else {}

    named = {at for at, heading in enumerate(sheet.header) if heading}
    below = list(filter(None, map(numbers, grid.rows[sheet.header_row : sheet.header_row + _ROWS_COMPARED])))
    for number, row in enumerate(grid.rows[: sheet.header_row - 1], 1):
        own = numbers(row)
        if len(own) < 2 or not any(own.values()) or not own.keys() <= named:
            continue
        if not below or any(each.items() <= own.items() and any(each.values()) for each in below):
            message = "This row looks like an entry, but it is above the header, where no row is read."
            hint = "If the header was sorted with the rows, move it back up. Otherwise start this row with #."
            yield fault(codes.STRAY_TEXT, cell_place(sheet, row, number, id_at), message, hint)
            return


def taken_for_note(sheet: Sheet, row: list[str], number: int, id_at: int) -> Iterator[Finding]:
    """For a note whose # may be part of a value, as in #ff0000 or #1."""
    at = next(at for at, cell in enumerate(row) if cell)
    if at < id_at < len(row) and row[id_at] and not is_note(row[id_at]) and row[at][1:2].strip(" #"):
        message = f"This row starts with #, which makes it a note, so {quote(row[id_at])} is left out."
        hint = "If it is an entry, make the ids the first column. If it is a note, put a space after the #."
        yield fault(codes.STRAY_TEXT, cell_place(sheet, row, number, at), message, hint)


class LaterHeaders:
    """Knows a header that comes again further down, as it does over each section of a long sheet."""

    def __init__(self, header: list[str], id_at: int) -> None:
        self._header = header
        self._id_at = id_at
        self._names = {heading.casefold() for heading in header if heading}

    def is_header(self, row: list[str], row_above: list[str]) -> bool:
        if self._id_at >= len(row) or row[self._id_at].casefold() not in self._names:
            return False
        marker, names = self._header[self._id_at], self._names.intersection(map(str.casefold, row))
        is_set_apart = row[self._id_at] == marker and sum(map(bool, row_above)) < min(2, sum(map(bool, row)) - 1)
        return marker.casefold() in names and (len(names) > 1 or is_set_apart or row == self._header)

    def difference(self, sheet: Sheet, row: list[str], number: int) -> Finding | None:
        for at, cell in enumerate(row):
            if cell and not is_note(cell) and fold(cell) != fold("".join(self._header[at : at + 1])):
                message = "This is a second header with other columns, so the rows under it are not read."
                hint = f"Give it the columns of row {sheet.header_row}, or move this table to a sheet of its own."
                return fault(codes.SYNTAX, cell_place(sheet, row, number, at), message, hint)
        return None
