"""A sheet of a workbook, or a CSV file, as a `Source` whose positions are rows and columns of cells."""

from dataclasses import dataclass, field
from functools import cached_property

from .model import Source

_STAND_INS = str.maketrans("\t\n", " \u2028")


@dataclass(eq=False)
class Sheet(Source):
    """Its text has a line for each row and a tab between cells, so that a span of it is a cell or a part of one.

    That text is not the file's, so an offset cannot be used to edit the file.
    """

    name_of_sheet: str = ""  # For a CSV file, its name without the ending, as spreadsheet programs show it.
    number: int = 0  # Its place in its workbook, from 1. 0 for a CSV file.
    header_row: int = 0  # From 1. 0 where it has none.
    file_lines: list[int] = field(default_factory=list, repr=False)  # For a CSV file, the line where each row starts.
    delimiter: str = ""  # For a CSV file.

    @property
    def is_in_workbook(self) -> bool:
        return self.number > 0

    @cached_property
    def header(self) -> list[str]:
        return self.row(self.header_row)

    def heading(self, offset: int) -> str:
        """That of the cell at an offset."""
        column = self.position(offset)[1]
        return self.header[column - 1] if column <= len(self.header) else ""

    def position(self, offset: int) -> tuple[int, int]:
        row, character = super().position(offset)
        return row, self.text.count("\t", offset - character + 1, offset) + 1

    def end_position(self, offset: int) -> tuple[int, int]:
        row, column = self.position(offset)
        return row, column + 1

    def offset(self, line: int, column: int) -> int:
        cells = self._row_text(line).split("\t")
        before = cells[: min(column, len(cells)) - 1]
        return self.line_start(line) + sum(map(len, before)) + len(before)

    def begin_entry(self, offset: int, kind: str, entry_id: str) -> None:
        """An entry has its whole row, whichever column holds the id."""
        super().begin_entry(self.text.rfind("\n", 0, offset) + 1, kind, entry_id)

    def label(self, offset: int) -> str:
        return f"{self.name_of_sheet}!{self.cell(offset)}" if self.is_in_workbook else self.cell(offset)

    def cell(self, offset: int) -> str:
        """Such as C14."""
        row, column = self.position(offset)
        return f"{column_letters(column)}{row}"

    def row(self, number: int) -> list[str]:
        return self._row_text(number).replace("\u2028", "\n").split("\t")

    def _row_text(self, number: int) -> str:
        start = self.line_start(number)
        end = self.text.find("\n", start)
        return self.text[start : end if end >= 0 else None]


def row_text(cells: list[str]) -> str:
    """A row as a sheet's text has it. Each cell keeps its length."""
    text = "\t".join(cells)
    if "\n" in text or text.count("\t") >= len(cells):
        return "\t".join([cell.translate(_STAND_INS) for cell in cells])
    return text


def column_letters(column: int) -> str:
    """1 gives A, and 27 gives AA."""
    before, last = divmod(column - 1, 26)
    return (column_letters(before) if before else "") + chr(ord("A") + last)
