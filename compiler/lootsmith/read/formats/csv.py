"""The syntax of CSV and TSV: reads a file by whichever delimiter sets its header's cells apart, and marks text."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from ...base import codes, limits
from ...base.findings import Place, Unreadable
from ...base.model import Quoted, Source
from ..raw import ParsedFile
from ..text import decode
from . import ReadContext, TableFormat
from ._tables.grid import Grid, error_cell, faulty_cell, marks_header
from ._tables.sheets import as_sheet, header_marker, parse_grids

_DELIMITERS = (",", ";", "\t", "|")
_MARKED_AS_TEXT = re.compile(r"'+[-=+@#]")
# Each language has its own words for errors, as in #REF!, #¡VALOR! and #ИМЯ?. A column that is too narrow shows ####.
_ERROR = re.compile(
    r"#[¡¿]?[^\W\da-z_][^\sa-z!?#]+[!?]|#(?:N/[ABDT]|N\.A\.|NV|\u041d/Д|I/T|YOK|SAKNAS|HIÁNYZIK)|#{4,}|Err:[57]\d\d"
)
_FORMULA = re.compile(r"=[-+(\"]*[\w$].*", re.DOTALL)
_TEXT_FORMULA = re.compile(r'="([^"]*)"')  # How programs that write CSV make Excel keep leading zeros.
_SPECIAL_STARTS = frozenset("'=#E")
_AS_TEXT = "If it is text, put a ' before it."


def _read(data: bytes, file: Source, context: ReadContext) -> list[ParsedFile]:
    try:
        decode(data, file)
    except Unreadable as error:
        if "UTF-8" in error.finding.hint:
            hint = 'Save it again as "CSV UTF-8" in Excel, or with the character set UTF-8 in LibreOffice.'
            error.finding = replace(error.finding, hint=hint)
        raise
    return parse_grids([read_grid(file, header_marker(context))], file, context)


FORMAT = TableFormat("CSV", (".csv", ".tsv"), read_tables=_read)


def read_grid(file: Source, marker: str | None) -> Grid:
    """The cells of a file that has been decoded."""
    if file.text.count("\n") + max(map(file.text.count, _DELIMITERS)) > limits.TABLE_CELLS:
        message = f"This table has more than {limits.TABLE_CELLS:,} cells, counting the gaps."
        raise Unreadable(codes.LIMIT, Place(file, 0), message, "Delete its empty rows and columns, or split it.")
    csv.field_size_limit(limits.FILE_BYTES)
    grid = Grid(PurePosixPath(file.name).stem, [], delimiter=_delimiter(file, marker))
    reader, line = _reader(file.text, grid.delimiter, strict=True), 1
    try:
        for row in reader:
            grid.rows.append([read_cell(cell) if cell[:1] in _SPECIAL_STARTS else cell for cell in map(str.strip, row)])
            grid.file_lines.append(line)
            line = reader.line_num + 1
    except csv.Error as error:
        raise _bad_quotes(file, grid, line) from error
    return grid


def read_cell(text: str) -> str:
    if _MARKED_AS_TEXT.match(text):
        return Quoted(text[1:])
    if _ERROR.fullmatch(text):
        return error_cell(text, _AS_TEXT if text[0] == "#" else "")
    if found := _TEXT_FORMULA.fullmatch(text):
        return Quoted(found[1])
    if _FORMULA.fullmatch(text):
        hint = f"Save the table as .xlsx, which keeps a formula and its value, or write the value. {_AS_TEXT}"
        return faulty_cell(text, "This is a formula, and a CSV file holds no value for it.", hint)
    return text


def written_cell(value: str | float | bool) -> str:
    """The text for `read_cell`. A mark before text keeps a spreadsheet program from running it as a formula."""
    if isinstance(value, str):
        return f"'{value}" if _MARKED_AS_TEXT.match(f"'{value}") else value
    return str(value).lower()


def cell_pattern(delimiter: str) -> re.Pattern[str]:
    """Matches from a cell's start. Its groups are the cell as it is saved, and the delimiter if one follows."""
    return re.compile(rf' *+("[^"]*+(?:""[^"]*+)*+"|[^{delimiter}\n]*+) *+([{delimiter}]?)')


def _reader(text: str, delimiter: str, strict: bool = False) -> Any:
    if strict and '" ' in text:  # Spaces after a closing quote are as harmless as those before an opening one.
        text = cell_pattern(delimiter).sub(r"\1\2", text)
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _delimiter(file: Source, marker: str | None) -> str:
    """The one with which the header comes soonest and has most cells. `csv.Sniffer` is misled by a title above it."""
    usual_first = sorted(_DELIMITERS, key=lambda each: each != ("\t" if file.name.lower().endswith(".tsv") else ","))
    best, best_rank = max(usual_first, key=file.text.count), (file.text.count("\n") + 1, 0)
    if marker and marker.casefold() not in file.text.casefold():
        return best
    # Those that the file lacks all give the same single column, so one of them is tried.
    absent = [each for each in usual_first if each not in file.text]
    for delimiter in (each for each in usual_first if each not in absent[1:]):
        for number, row in enumerate(_rows(file.text, delimiter)):
            if number > best_rank[0]:
                break
            if marks_header(row, marker):
                if (number, -len(row)) < best_rank:
                    best, best_rank = delimiter, (number, -len(row))
                break
    return best


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    with suppress(csv.Error):
        for row in _reader(text, delimiter):
            yield [cell.strip() for cell in row]


def _bad_quotes(file: Source, grid: Grid, line: int) -> Unreadable:
    """For the row that starts on this line, at the first cell whose quotes do not pair up."""
    text = file.text[file.line_start(line) :]
    cell = cell_pattern(grid.delimiter)
    row, start = [], 0
    while (found := cell.match(text, start)) and found[2] and (found[1][:1] != '"' or found[1].count('"') % 2 == 0):
        row.append(found[1].strip())
        start = found.end()
    row.append(text[start:].partition("\n")[0])
    grid.rows.append(row)
    grid.file_lines.append(line)
    sheet = as_sheet(grid, file)
    place = Place(sheet, sheet.offset(len(grid.rows), len(row)), len(row[-1]))
    hint = 'Put the whole value in double quotes, and write "" for each quote inside it.'
    return Unreadable(codes.SYNTAX, place, "This cell starts with a quote, but does not end with one.", hint)
