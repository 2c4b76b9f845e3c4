"""Finds what may name the entry but was not read, and so would keep the old id."""

import re
from collections.abc import Iterator

from ...base import codes
from ...base.findings import Finding, fault
from ...base.sheets import Sheet
from ...base.wording import quote
from ...project.compilation import Compilation
from .codes import CANNOT_RENAME
from .target import Target


def unread_files(game: Compilation) -> list[Finding]:
    return [each for each in game.findings if each.code == codes.UNREAD_FILE.name]


def mentions_in_unread_cells(game: Compilation, target: Target) -> Iterator[Finding]:
    """An obstacle for each faulty cell, row or column of a table that has the old id as a word."""
    word = re.compile(rf"(?<![\w-]){re.escape(target.old)}(?![\w-])")
    id_keys = {"id", *(each.id_key for each in game.project.sources)}
    for finding in game.findings:
        if any(map(word.search, _left_out(finding, id_keys))):
            message = f"This keeps some cells from being read, and they may name {quote(target.old)}. {finding.message}"
            yield fault(CANNOT_RENAME, finding.place, message, f"{finding.hint} Then run the command again.")


def _left_out(finding: Finding, id_keys: set[str]) -> list[str]:
    sheet = finding.place.source
    if not isinstance(sheet, Sheet) or finding.code not in (codes.INVALID_CELL.name, codes.DUPLICATE_KEY.name):
        return []
    row, column = sheet.position(finding.place.offset)
    if row == sheet.header_row:
        return [cell for line in sheet.text.split("\n")[row - 1 :] for cell in line.split("\t")[column - 1 : column]]
    if finding.code != codes.INVALID_CELL.name:
        return []
    is_whole_row = not finding.path or finding.path in id_keys
    return sheet.row(row) if is_whole_row else sheet.row(row)[column - 1 : column]
