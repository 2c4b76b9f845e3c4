"""Reads CSV and TSV files, with whichever delimiter sets the header's cells apart."""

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
_ERROR = re.compile(
    r"#(?:REF|DIV/0|VALUE|NUM|NULL|SPILL|CALC|ERROR|BEZUG|WERT|ZAHL|VALEUR)!|#(?:NAME|NOM)\?|#N/A|#NV|Err:[57]\d\d"
)
_FORMULA = re.compile(r"=[-+(\"]*[\w$].*", re.DOTALL)
_TEXT_FORMULA = re.compile(r'="([^"]*)"')  # How programs that write CSV make Excel keep leading zeros.
_NEEDS_A_LOOK = frozenset("'=#E")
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
    csv.field_size_limit(limits.FILE_BYTES)
    grid = Grid(PurePosixPath(file.name).stem, [], delimiter=_delimiter(file, marker))
    reader, line = _reader(file.text, grid.delimiter, strict=True), 1
    try:
        for row in reader:
            grid.rows.append([read_cell(cell) if cell[:1] in _NEEDS_A_LOOK else cell for cell in map(str.strip, row)])
            grid.file_lines.append(line)
            line = reader.line_num + 1
    except csv.Error as error:
        raise _bad_quotes(file, grid, line) from error
    return grid


def read_cell(text: str) -> str:
    if _MARKED_AS_TEXT.match(text):
        return Quoted(text[1:])
    if _ERROR.fullmatch(text):
        return error_cell(text, _AS_TEXT * (text[0] == "#"))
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


def _reader(text: str, delimiter: str, strict: bool = False) -> Any:
    if strict:  # Spaces after a closing quote are as harmless as those before an opening one.
        text = re.sub(f'("[^"]*+(?:""[^"]*+)*+")(?: +(?=[{delimiter}\n]|$))?', r"\1", text) if '" ' in text else text
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _delimiter(file: Source, marker: str | None) -> str:
    """The one with which the header comes soonest and has most cells. `csv.Sniffer` is misled by a title above it."""
    usual_first = sorted(_DELIMITERS, key=lambda each: each != ("\t" if file.name.lower().endswith(".tsv") else ","))
    best, best_rank = max(usual_first, key=file.text.count), (file.text.count("\n") + 1, 0)
    for delimiter in usual_first:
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
    good = re.compile(rf' *(?:"(?:[^"]|"")*+" *|[^"{grid.delimiter}\n][^{grid.delimiter}\n]*+|)[{grid.delimiter}]')
    row, start = [], 0
    while found := good.match(text, start):
        row.append(found[0][:-1].strip())
        start = found.end()
    row.append(text[start:].partition("\n")[0])
    grid.rows.append(row)
    grid.file_lines.append(line)
    sheet = as_sheet(grid, file)
    place = Place(sheet, sheet.offset(len(grid.rows), len(row)), len(row[-1]))
    hint = 'Put the whole value in double quotes, and write "" for each quote inside it.'
    return Unreadable(codes.SYNTAX, place, "This cell starts with a quote, but does not end with one.", hint)
