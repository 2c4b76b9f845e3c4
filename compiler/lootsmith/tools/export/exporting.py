"""Makes the file for a kind's flattened entries, and checks that it is read the same again."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from ...base import codes
from ...base.errors import UsageError
from ...base.model import Entry
from ...base.wording import quote
from ...checks.levels import is_generated
from ...link.merge import Merger
from ...project.compilation import Compilation, Compiled
from ...read.discovery import ContentFile
from ...read.files import read_file
from ...read.formats import format_of
from .csv_file import csv_bytes
from .layout import Row, lay_out
from .plain_cells import is_same
from .table import Table

ABSENT: Any = object()


class FileWriter(NamedTuple):
    is_csv: bool
    write: Callable[[Table, Compilation], bytes]


class Exported(NamedTuple):
    data: bytes
    entries: int


def file_writer(output: Path) -> FileWriter:
    suffix = output.suffix.lower()
    if suffix == ".xlsx":
        from .workbook import workbook_bytes

        return FileWriter(False, workbook_bytes)
    if suffix in (".csv", ".tsv"):
        return FileWriter(True, lambda table, _game: csv_bytes(table, "," if suffix == ".csv" else "\t"))
    raise UsageError(f"'{output}' does not end in .xlsx, .csv or .tsv, which are the tables that can be written.")


def export_entries(game: Compilation, kind: str, output: Path) -> Exported:
    """A table of the finished entries, which builds to the same bundle in place of the kind's files."""
    writer = file_writer(output)
    rows = [Row(entry.id, _without_generated(entry), {}) for entry in game.entries[kind].values()]
    data = writer.write(lay_out(game.project.kind(kind), rows, writer.is_csv), game)
    _refuse_unless_same(read_back(data, rows, game, kind, output), rows, game, kind)
    return Exported(data, len(rows))


def _without_generated(entry: Compiled) -> dict[str, Any]:
    fields = {name: value for name, value in entry.value.items() if name != "id"}
    if entry.kind == "classPaths" and fields.get("autoFillRanges") and "levels" in fields:
        fields["levels"] = [level for level in fields["levels"] if not is_generated(level, entry)]
    return fields


def read_back(data: bytes, rows: list[Row], game: Compilation, kind: str, output: Path) -> dict[str, Entry]:
    """The entries that a new table gives. Raises `UsageError` unless there is one for each row, and no faulty cell."""
    file_format = format_of(output)
    assert file_format is not None
    content = read_file(ContentFile(output, output.name, 0, file_format, kind, None, True), data, game.project)
    read = {entry.id: entry for entry in content.entries}
    if lost := next((row for row in rows if row.id not in read), None):
        raise _cannot_hold("id", kind, lost)
    if error := next((each for each in content.findings if each.code == codes.INVALID_CELL.name), None):
        raise UsageError(
            f"The table would have an error at {error.place.label}, so it was not written: {error.message}"
        )
    return read


def _refuse_unless_same(read: dict[str, Entry], rows: list[Row], game: Compilation, kind: str) -> None:
    """Data in a game's own convention can have fields that mean something else in a table, such as `proto`."""
    for row in rows:
        entry = read[row.id]
        fields = Merger(game.project.kind(kind), row.id, entry.spot, []).finish(entry.fields)
        for name in {**row.fields, **fields}:
            if name != "id" and not is_same(fields.get(name, ABSENT), row.fields.get(name, ABSENT)):
                raise _cannot_hold(name, kind, row)


def _cannot_hold(name: str, kind: str, row: Row) -> UsageError:
    return UsageError(
        f"A table cannot hold {quote(name)} of {kind}/{row.id} so that it is read the same again, "
        "and so nothing was written. Export the other fields with --fields."
    )
