"""Writes a table as an .xlsx workbook, with a frozen header, fitted widths and drop-down lists."""

import io
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation

from ...base.errors import UsageError
from ...base.sheets import column_letters
from ...base.wording import quote
from ...project.compilation import Compilation
from ...read.formats._tables.grid import shown_digits
from ...schema.shape import Shape
from .table import Cell, Heading, Table

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL, _LONGEST_TITLE = 1_048_576, 16_384, 32_767, 31  # The format's own limits.
_NARROWEST, _WIDEST = 8, 50
_LISTS = "# lists"
_HEADING_FONT, _NOTE_FONT = Font(name="Calibri", size=11, bold=True), Font(name="Calibri", size=11, color="FF6B6B6B")
_HEADING_FILL = PatternFill("solid", fgColor="FFE4E9F0")
_RIGHT = Alignment(horizontal="right")


def workbook_bytes(table: Table, game: Compilation) -> bytes:
    if len(table.rows) >= _MOST_ROWS or len(table.headings) > _MOST_COLUMNS:
        raise UsageError("This table has more rows or columns than a workbook can hold. Export it as .csv.")
    book = Workbook()
    sheet: Any = book.active
    sheet.title = table.kind[:_LONGEST_TITLE]
    for column, heading in enumerate(table.headings, 1):
        _write_column(sheet, column, heading, table.rows)
    ids = next(column for column, heading in enumerate(table.headings, 1) if heading.text == "id")
    sheet.freeze_panes = f"{column_letters(ids + 1)}2"
    sheet.auto_filter.ref = f"A1:{column_letters(len(table.headings))}{len(table.rows) + 1}"
    _add_drop_downs(book, sheet, table.headings, game)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _write_column(sheet: Any, column: int, heading: Heading, rows: list[dict[str, Cell]]) -> None:
    top = sheet.cell(1, column, heading.text)
    top.font, top.fill = _HEADING_FONT, _HEADING_FILL
    dimensions = sheet.column_dimensions[column_letters(column)]
    # In an ordinary column, a roll such as 3-8 would become a date as it is typed.
    is_dice = bool(heading.shape and heading.shape.is_dice) and any(type(row.get(heading.text)) is str for row in rows)
    if is_dice:
        dimensions.number_format = "@"
    longest = len(heading.text) + 3  # With room for the filter's button.
    for number, row in enumerate(rows, 2):
        if (value := row.get(heading.text)) is None:
            continue
        longest = max(longest, len(str(value)))
        if longest > _LONGEST_CELL:
            what = f"{quote(heading.text)} of {quote(str(row.get('id', '')))}"
            raise UsageError(f"{what} is longer than a workbook's cell can hold. Export it as .csv.")
        cell = _write_cell(sheet, number, column, value)
        if is_dice and type(value) is str:
            cell.number_format = "@"
        if heading.text.startswith("#"):
            cell.font = _NOTE_FONT
    dimensions.width = min(max(longest + 2, _NARROWEST), _WIDEST)


def _write_cell(sheet: Any, row: int, column: int, value: Cell) -> Any:
    cell = sheet.cell(row, column)
    if isinstance(value, str):
        cell.value = value
        cell.data_type = "s"  # openpyxl would take =A1 for a formula, and #REF! for an error.
        if value.startswith(("=", "+", "-", "@")):
            cell.quotePrefix = True  # So that it is still text after a designer has edited it.
    elif isinstance(value, bool) or shown_digits(value) == str(value):
        cell.value = value
    else:  # A number cell would not keep the 0 of 2.0, or a 16th digit.
        cell.value, cell.alignment = str(value), _RIGHT
    return cell


def _add_drop_downs(book: Workbook, sheet: Any, headings: list[Heading], game: Compilation) -> None:
    """The choices are on a hidden sheet, since a list that is written out can have only 255 characters."""
    validations: dict[tuple[Cell, ...], DataValidation] = {}
    for column, heading in enumerate(headings, 1):
        if not heading.shape or not (choices := _choices(heading.shape, game)):
            continue
        if choices not in validations:
            lists = book[_LISTS] if validations else book.create_sheet(_LISTS)
            lists.sheet_state = "hidden"
            for row, choice in enumerate(choices, 1):
                _write_cell(lists, row, len(validations) + 1, choice)
            letters = column_letters(len(validations) + 1)
            # Nothing is refused: the game gains ids after the export, and `check` judges them.
            cells = f"'{_LISTS}'!${letters}$1:${letters}${len(choices)}"
            validations[choices] = DataValidation("list", cells, allow_blank=True, showErrorMessage=False)
            sheet.add_data_validation(validations[choices])
        validations[choices].add(f"{column_letters(column)}2:{column_letters(column)}{_MOST_ROWS}")


def _choices(shape: Shape, game: Compilation) -> tuple[Cell, ...]:
    shape = shape.members if shape.members and shape.members.is_scalar else shape
    choices: list[Any] = [True, False] if shape.types_but_null == {"boolean"} else list(shape.options)
    for kind in shape.link.kinds if shape.link else ():
        choices += game.entries.get(kind, ())
    usable = (each for each in choices if isinstance(each, str | int | float) and str(each).isprintable())
    return tuple(dict.fromkeys(usable))[:_MOST_ROWS]
