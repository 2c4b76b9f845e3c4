"""Keeps an export from replacing a workbook that somebody has worked in."""

import re
import zipfile
from collections.abc import Collection
from html import unescape
from pathlib import Path

from ...base.errors import UsageError
from ...base.wording import quote

_SHEET_NAME = re.compile(rb'<(?:\w+:)?sheet\s(?:[^>]*?\s)?name="([^"]*)"')
_FORMULA = re.compile(rb"<(?:\w+:)?f(?:\s[^>]*)?>(?!(?:TRUE|FALSE)\(\)<)")  # LibreOffice saves a boolean as one.


def refuse_lost_work(output: Path, kinds: Collection[str]) -> None:
    """An export has one sheet, named for a kind, beside notes. It has no formulas."""
    if not output.is_file() or not zipfile.is_zipfile(output):
        return
    try:
        with zipfile.ZipFile(output) as archive:
            names = [unescape(each.decode()) for each in _SHEET_NAME.findall(archive.read("xl/workbook.xml"))]
            parts = [name for name in archive.namelist() if name.startswith("xl/worksheets/")]
            has_formulas = any(_FORMULA.search(archive.read(name)) for name in parts)
    except Exception:  # A damaged archive raises errors of many types, and holds no work that could be opened.
        return
    sheets = [name for name in names if not name.startswith("#")]
    others = [name for name in sheets if not any(kind.startswith(name) for kind in kinds)] or sheets[1:]
    if others or has_formulas:
        work = f"the sheet {quote(others[0])}" if others else "formulas"
        raise UsageError(f"'{output}' has {work}, which would be lost. Delete the file, or choose another with -o.")
