"""Reads the cells of an .xlsx workbook with openpyxl. A formula is never worked out, and a link never followed.

openpyxl's public interface gives either formulas or their values, and merged cells only with every cell in memory.
Its sheet parser gives all three in one pass, so that is used directly, and pyproject.toml pins the minor version.
"""

import datetime
import io
import re
import warnings
import zipfile
from functools import cache
from typing import Any

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser

from ....base import codes, limits
from ....base.findings import Place, Unreadable
from ....base.model import Quoted, Source
from .grid import Grid, Merge, Percentage, error_cell, faulty_cell, is_note, shown_digits

_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # How an .xls file starts, and so does a workbook that has a password.
_LITERALS = re.compile(r'"[^"]*"|\\.|[_*].|\[[^]]*\]')  # The parts of a number format that are only shown.
_ESCAPED_CHARACTER = re.compile(r"_x(00[01][0-9A-Fa-f])_")
_ASKS_TO_CALCULATE = re.compile(rb'fullCalcOnLoad="(?:1|true)"')
_CHUNK_BYTES = 2**22
_TAGS_PER_CELL = 6  # <c><f></f><v></v></c>
_AS_TEXT = "Format the column as Text, and type the value again."


def read_grids(data: bytes, file: Source) -> list[Grid]:
    """The sheets that are not notes."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # About parts that openpyxl would lose if it saved the workbook.
            _refuse_unsafe(archive, file)
            return _Workbook(data, archive, file).grids()
    except (Unreadable, MemoryError):
        raise
    except Exception as error:  # A damaged workbook makes openpyxl and zipfile raise errors of a dozen types.
        raise _unopenable(data, file) from error


def _refuse_unsafe(archive: zipfile.ZipFile, file: Source) -> None:
    """Look through the unpacked bytes, which is a hundred times as fast as parsing them."""
    # zipfile unpacks no more than the size that a part declares.
    if sum(part.file_size for part in archive.infolist()) > limits.FILE_BYTES:
        raise _too_large(file, f"is larger than {limits.FILE_BYTES // 2**20} MB once unpacked")
    cells = tags = 0
    for part in archive.infolist():
        with archive.open(part) as stream:
            while chunk := stream.read(_CHUNK_BYTES):
                cells += sum(map(chunk.count, (b"<c ", b"<c>", b"<c/>")))
                tags += chunk.count(b"<")
                if cells > limits.TABLE_CELLS or tags > limits.TABLE_CELLS * _TAGS_PER_CELL:
                    raise _too_many_cells(file)
                if b"<!ENTITY" in chunk and not part.filename.lower().endswith(".svg"):
                    message = "This workbook declares XML entities, which no spreadsheet program writes."
                    raise Unreadable(codes.SYNTAX, Place(file, 0), message, "Open it and save it again as .xlsx.")


def _unopenable(data: bytes, file: Source) -> Unreadable:
    if data.startswith(_OLE_SIGNATURE):
        message = "This workbook has a password, or is an old .xls file under another name."
        hint = "Open it, and save it as an Excel Workbook (.xlsx) with no password."
    elif b"opendocument.spreadsheet" in data[:100]:
        message, hint = "This is an .ods file under another name.", "Open it, and save it as Excel 2007-365 (.xlsx)."
    elif data.startswith(b"version https://git-lfs"):
        message, hint = "This is a Git LFS pointer, and not the workbook itself.", "Run git lfs pull."
    elif data.startswith(b"PK") or not data:
        message = "This workbook is damaged, or only half saved."
        hint = "If it is being saved or synced, wait and try again. Otherwise open it and save it again as .xlsx."
    else:
        message = "This is not a workbook, although its name ends in .xlsx."
        hint = "Give it the ending of its real format, or open it and save it as an Excel Workbook (.xlsx)."
    return Unreadable(codes.SYNTAX, Place(file, 0), message, hint)


def _too_large(file: Source, what: str) -> Unreadable:
    hint = "Delete stray cells far from the table, and the sheets that are not content, or split the workbook."
    return Unreadable(codes.LIMIT, Place(file, 0), f"This workbook {what}.", hint)


def _too_many_cells(file: Source) -> Unreadable:
    return _too_large(file, f"has more than {limits.TABLE_CELLS:,} cells, counting the gaps")


class _Parser(WorkSheetParser):
    """Adds a cell's formula to its saved value, where that value may be missing."""

    def parse_cell(self, element: Any) -> dict[str, Any]:
        cell: dict[str, Any] = super().parse_cell(element)
        if len(element) and element[0].tag == FORMULA_TAG:
            is_empty_text = element.get("t") == "str" and element.find(VALUE_TAG) is not None
            cell["value"] = "" if cell["value"] is None and is_empty_text else cell["value"]
            cell["formula"] = f"={element[0].text or ''}"
        return cell


class _Workbook:
    def __init__(self, data: bytes, archive: zipfile.ZipFile, file: Source) -> None:
        self._file = file
        self._book: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        has_settings = "xl/workbook.xml" in archive.namelist()
        self._asks_to_calculate = has_settings and bool(_ASKS_TO_CALCULATE.search(archive.read("xl/workbook.xml")))
        self._cells_left = limits.TABLE_CELLS
        self._characters_left = limits.FILE_BYTES
        self._style = cache(self._read_style)

    def grids(self) -> list[Grid]:
        numbered = enumerate(self._book.worksheets, 1)
        return [self._grid(sheet, number) for number, sheet in numbered if not is_note(sheet.title.strip())]

    def _grid(self, sheet: Any, number: int) -> Grid:
        grid, book = Grid(sheet.title, [], number), self._book
        formulas = []
        with sheet._get_source() as xml:
            parser = _Parser(xml, sheet._shared_strings, True, book.epoch, book._date_formats, book._timedelta_formats)
            for _, cells in parser.parse():
                for cell in cells:
                    if "formula" in cell:
                        formulas.append(cell)
                    if cell["value"] is not None:
                        self._put(grid, cell, self._text(cell))
        # Libraries that write formulas and cannot work them out save nothing for each, or 0 and a request to calculate.
        has_only_zeros = self._asks_to_calculate and not any(cell["value"] for cell in formulas)
        for cell in formulas:
            if cell["value"] is None or (has_only_zeros and cell["value"] == 0):
                hint = "Open the workbook in Excel or LibreOffice, recalculate it, and save it."
                self._put(grid, cell, faulty_cell(cell["formula"], "This formula has no saved value.", hint))
        widest = max(map(len, grid.rows), default=0)
        widths = list(map(len, grid.rows))  # As they will be once the merged cells are filled in.
        for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
            rows = range(merged.min_row - 1, min(merged.max_row, max(len(grid.rows), merged.min_row)))
            columns = range(merged.min_col - 1, min(merged.max_col, widest))
            grid.merges.append(Merge(rows, columns))
            self._spend(len(rows) * max(1, len(columns)))
            for row in rows[: max(0, len(widths) - rows.start)] if columns else ():
                self._spend(max(0, columns.start - widths[row]))
                widths[row] = max(widths[row], columns.stop)
        return grid

    def _put(self, grid: Grid, cell: dict[str, Any], text: str) -> None:
        if not text:
            return
        if (missing := cell["row"] - len(grid.rows)) > 0:
            self._spend(missing)
            grid.rows += [[] for _ in range(missing)]
        row = grid.rows[cell["row"] - 1]
        missing = max(0, cell["column"] - len(row))
        self._spend(missing, len(text))
        row += [""] * missing
        row[cell["column"] - 1] = text

    def _spend(self, cells: int, characters: int = 0) -> None:
        self._cells_left -= cells
        self._characters_left -= characters  # Many cells can share one long text, which the file holds once.
        if self._cells_left < 0:
            raise _too_many_cells(self._file)
        if self._characters_left < 0:
            raise _too_large(self._file, f"has more than {limits.FILE_BYTES // 2**20} MB of text")

    def _text(self, cell: dict[str, Any]) -> str:
        value = cell["value"]
        number_format, is_text = self._style(cell["style_id"])
        if cell["data_type"] == "e":
            return error_cell(str(value))
        if isinstance(value, str):
            if "_x00" in value or "\r" in value:
                value = _ESCAPED_CHARACTER.sub(lambda found: chr(int(found[1], 16)), value).replace("\r\n", "\n")
            # A note is plain text whatever its format, and so can be told from text that a CSV file marks with a '.
            text: str = value.strip()
            return Quoted(text) if is_text and text[:1] != "#" else text
        if isinstance(value, bool):
            return "true" if value else "false"
        if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
            message = "The spreadsheet has made a date or a time of this cell, as it does with 3-8, 1/2 or 1:30."
            return faulty_cell(str(value).removesuffix(" 00:00:00"), message, _AS_TEXT)
        if "%" in number_format:
            return Percentage(f"{_digits(value * 100)}%")
        if len(number_format) > 1 and not number_format.strip("0") and value >= 0 and value == int(value):
            return _digits(value).zfill(len(number_format))
        return _digits(value)

    def _read_style(self, style_id: int) -> tuple[str, bool]:
        """What counts of a style's number format, and whether it marks its cells as text."""
        if style_id >= len(self._book._cell_styles):
            return "", False
        cell: Any = ReadOnlyCell(self._book.worksheets[0], 1, 1, None, style_id=style_id)
        number_format = _LITERALS.sub("", cell.number_format or "").partition(";")[0]
        return number_format, number_format == "@" or bool(cell.style_array.quotePrefix)


def _digits(number: float) -> str:
    """A whole number keeps all of its digits, since a program may have written an id as one."""
    return str(number) if isinstance(number, int) else shown_digits(number)
