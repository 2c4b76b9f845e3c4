"""The cells of one sheet, as a table format gives them. A cell is its text, with no spaces around it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ....base.wording import quote

LONG_ROW = "This row has more cells than the header, so its values may be under the wrong headings."


class Percentage(str):
    """A number that a workbook formats as a percentage, such as `35%`."""

    __slots__ = ()


class FaultyCell(str):
    """A cell with no value to read. Its text is what the spreadsheet shows."""

    message: str
    hint: str


def faulty_cell(text: str, message: str, hint: str) -> FaultyCell:
    cell = FaultyCell(text)
    cell.message, cell.hint = message, hint
    return cell


def error_cell(text: str, more_help: str = "") -> FaultyCell:
    hint = f"Correct the formula, or type the value. {more_help}".strip()
    return faulty_cell(text, f"This cell holds the error {quote(text)}, and no value.", hint)


class Merge(NamedTuple):
    """A range of merged cells, as indexes into a grid's rows."""

    rows: range
    columns: range


@dataclass
class Grid:
    name: str
    rows: list[list[str]]  # A row may end early.
    number: int = 0  # As in `Sheet`.
    merges: list[Merge] = field(default_factory=list)
    delimiter: str = ""  # Only for a CSV file, where every cell is text and nothing says what type it had.
    file_lines: list[int] = field(default_factory=list)


def long_row_hint(delimiter: str) -> str:
    return f"Put double quotes around a value that contains {quote(delimiter)}, or add a heading."


def shown_digits(number: float) -> str:
    """A spreadsheet keeps 15 significant digits. The rest are the errors of binary fractions."""
    return f"{number + 0:.15g}"


def is_note(cell: str) -> bool:
    return cell[:1] == "#" and type(cell) is str


def marks_header(row: list[str], marker: str | None) -> bool:
    """Whether a row has the cell that marks the header. With no marker, any row that is not a note will do."""
    if marker is None:
        return not is_note(next(filter(None, row), "#"))
    return marker.casefold() in map(str.casefold, row)
