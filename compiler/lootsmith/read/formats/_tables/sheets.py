"""Parses the sheets of one file: finds each one's header and kind, fills in merged cells, and reads its rows."""

from dataclasses import replace

from ....base import codes
from ....base.findings import Finding, Place, Unreadable, fault
from ....base.model import Name, Source, make_spot
from ....base.sheets import Sheet, row_text
from ....base.suggest import Speller
from ....base.wording import quote
from ....schema.kinds import plain_kind
from ...raw import ParsedFile
from .. import ReadContext
from .existing import existing_table, first_full_row
from .grid import Grid, is_note, marks_header
from .header import HeadingReader
from .lost_rows import cell_place
from .rows import RowReader

LIST_HINT = "Number the members from 0, as in onAttack.0.id, or give each a row under a heading like onAttack[].id."
TEXT_HINT = 'To keep it as text, write "{}" in a column whose heading ends in :json.'
OPERATOR_HINT = "Write ${} in the heading, with the dollar sign."
_ROWS_SEARCHED = 20  # For a misspelt header.


def header_marker(context: ReadContext) -> str | None:
    return context.convention.header_column if context.convention else "id"


def parse_grids(grids: list[Grid], file: Source, context: ReadContext) -> list[ParsedFile]:
    """Raises `Unreadable` if a sheet that is surely meant as content has no header."""
    if file.is_existing:
        filled = [grid for grid in grids if any(map(any, grid.rows))]
        return [existing_table(grid, as_sheet(grid, file, first_full_row(grid))) for grid in filled]
    marker = header_marker(context)
    tables, others = [], []
    for grid in grids:
        if not any(map(any, grid.rows)):
            continue
        header_row = next((number for number, row in enumerate(grid.rows, 1) if marks_header(row, marker)), 0)
        kind = context.project.kind_names.find(grid.name, or_singular=True) if grid.number else None
        if header_row:
            tables.append(_parse(grid, header_row, kind, file, context))
        elif kind:
            raise _no_header(grid, file, marker)
        elif marker:
            others.append(grid)
    if others and not tables:
        raise _no_header(others[0], file, marker)
    for grid in others:
        finding = _no_header(grid, file, marker).finding
        tables[0].findings.append(replace(finding, code=codes.UNREAD_FILE.name, severity=codes.UNREAD_FILE.severity))
    if not any(table.records or table.kind or table.findings for table in tables):
        return [ParsedFile(findings=[_no_entries(grids, bool(tables), file)])]
    return tables


def _no_entries(grids: list[Grid], has_header: bool, file: Source) -> Finding:
    cause = "it has no cells" if grids else "the name of each sheet starts with #, which makes it a note"
    message = f"This table gives no entries: {'it has no rows under its header' if has_header else cause}."
    return fault(codes.UNREAD_FILE, Place(file, 0), message, "If it is not content, list it under ignore.")


def as_sheet(grid: Grid, file: Source, header_row: int = 0) -> Sheet:
    return Sheet(
        file.path,
        file.name,
        "\n".join(map(row_text, grid.rows)),
        file.layer,
        LIST_HINT,
        TEXT_HINT,
        OPERATOR_HINT,
        is_existing=file.is_existing,
        name_of_sheet=grid.name,
        number=grid.number,
        header_row=header_row,
        file_lines=grid.file_lines,
        delimiter=grid.delimiter,
    )


def _parse(grid: Grid, header_row: int, kind: str | None, file: Source, context: ReadContext) -> ParsedFile:
    convention, marker = context.convention, header_marker(context)
    narrow_captions = _fill_merges(grid, header_row, marker)
    sheet = as_sheet(grid, file, header_row)
    has_mixed_kinds = convention and convention.kind_key
    about = plain_kind("record") if has_mixed_kinds else context.project.kind(kind or context.kind or "items")
    own_names = [marker, convention.proto_key, convention.abstract_key, convention.kind_key] if convention else []
    shape = about.shape if convention else about.written_shape
    headings = HeadingReader(grid.rows[header_row - 1], shape, filter(None, own_names))
    parsed = RowReader(grid, sheet, headings, marker).read()
    for row, column in narrow_captions:
        message = "This id is merged with the cells beside it, so the row is taken for a caption and is not read."
        hint = "If it is an entry, unmerge it. If it is a caption, start it with #."
        parsed.findings.append(
            fault(codes.STRAY_TEXT, cell_place(sheet, grid.rows[row], row + 1, column), message, hint)
        )
    start = sheet.line_start(header_row)
    if not parsed.records:  # A header alone makes a kind with no entries, as an XML root does.
        kind = kind or context.kind
    if kind:
        parsed.kind = Name(kind, make_spot(sheet, (start, start)))
    elif grid.number and not convention:
        parsed.findings += _misspelt_kind(grid.name, about.name, Place(sheet, start), context)
    return parsed


def _misspelt_kind(name: str, read_as: str, place: Place, context: ReadContext) -> list[Finding]:
    near = context.project.kind_names.misspelt_as(name)
    if near in (None, read_as):
        return []
    message = f"The sheet {quote(name)} is not named for a kind, so its rows are read as {read_as}."
    return [fault(codes.GUESSED_KIND, place, message, f"Did you mean {quote(str(near))}?")]


def _fill_merges(grid: Grid, header_row: int, marker: str | None) -> list[tuple[int, int]]:
    """Give each cell of a merged range under the header the range's value, which a file stores in its first cell.

    Returns the row and column, from 0, of each caption that covers so little of the table that it may be an entry.
    """
    header = grid.rows[header_row - 1]
    width = sum(bool(heading) and not is_note(heading) for heading in header)
    narrow = []
    for rows, columns in grid.merges:
        if rows.start < header_row or rows.start >= len(grid.rows):
            continue
        top = grid.rows[rows.start]
        if not (value := "".join(top[columns.start : columns.start + 1]) and top[columns.start]):
            continue
        named = [at for at in columns[: max(0, len(header) - columns.start)] if header[at] and not is_note(header[at])]
        covers_id = any(header[at].casefold() == (marker or "").casefold() for at in named)
        if covers_id and len(columns) > 1 and sum(map(bool, top)) == 1:
            if 2 * len(named) <= width and not is_note(value):
                narrow.append((rows.start, columns.start))
            top[columns.start] = f"# {value}"  # A caption across the table, such as "Swords", is a note.
            continue
        for row in grid.rows[rows.start : rows.stop] if named else ():
            row += [""] * (named[-1] + 1 - len(row))
            for at in named:
                row[at] = value
    return narrow


def _no_header(grid: Grid, file: Source, marker: str | None) -> Unreadable:
    sheet = as_sheet(grid, file)
    filled = [(number, row) for number, row in enumerate(grid.rows, 1) if any(row)][:_ROWS_SEARCHED]
    number, row = max(filled, key=lambda each: sum(map(bool, each[1])))
    near = Speller(filter(None, row)).nearest(marker or "", surely=True)
    at = row.index(near or next(filter(None, row)))
    what = "sheet" if grid.number else "file"
    message = f"No row of this {what} has a cell {quote(marker or 'id')}, so it has no header and is not read."
    hint = f"Head the column of ids {quote(marker or 'id')}, or name its heading as id_key under [[sources]]. "
    hint += "If it is not content, " + ("start its name with #." if grid.number else "list it under ignore.")
    return Unreadable(codes.SYNTAX, Place(sheet, sheet.offset(number, at + 1), len(row[at])), message, hint)
