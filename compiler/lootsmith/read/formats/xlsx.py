"""Reads Excel workbooks. The work is in `_tables.workbook`, so that openpyxl is imported only when one is met."""

from ...base.model import Source
from ..raw import ParsedFile
from . import ReadContext, TableFormat
from ._tables.sheets import parse_grids


def _read(data: bytes, file: Source, context: ReadContext) -> list[ParsedFile]:
    from ._tables.workbook import read_grids

    return parse_grids(read_grids(data, file), file, context)


FORMAT = TableFormat("XLSX", (".xlsx",), read_tables=_read)
