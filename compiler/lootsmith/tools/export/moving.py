"""`export --move`: takes fields out of the text files and into a new table, if that leaves every bundle as it is."""

import codecs
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ...base.errors import UsageError
from ...base.findings import Finding, at_key
from ...base.model import Map, members
from ...base.sheets import Sheet
from ...base.wording import quote
from ...host.paths import shown_path
from ...project.compilation import Compilation
from ...read.project_file import project_file_in
from ..editing import Draft, Snapshot, new_findings
from .exporting import ABSENT
from .fields import FieldPath, fields_table, find_fields, layer_of, value_at
from .plain_cells import is_same

_NOTHING_CHANGED = "Nothing was changed."


class Moved(NamedTuple):
    values: int
    files: list[str]  # Those that the values were in.
    other_tables: list[str]  # Those that have some of the fields, and keep them.
    project_file: str  # Empty unless `tables = true` had to be added to it.
    warnings: list[Finding]  # Those that are new.


def move_fields(draft: Draft, kind: str, names: Iterable[str], output: Path, config: Path | None) -> Moved:
    """Moves the values that are written in the table's own layer. Raises `UsageError`, with nothing changed, if not."""
    game = draft.game
    layer, paths = layer_of(output, game), find_fields(game, kind, names)
    if layer is None:
        example = (game.project.folders[-1] / output.name).as_posix()
        raise UsageError(f"With --move the table becomes content, so it goes in a content folder, like {example}.")
    parts = [entry for entry in draft.entries if entry.kind == kind and entry.spot[0].layer == layer]
    having = [(entry, path) for entry in parts for path in paths if value_at(entry.fields, path) is not ABSENT]
    moved = [entry.spot[0].path for entry, _ in having if not isinstance(entry.spot[0], Sheet)]
    tables = sorted({entry.spot[0].path for entry, _ in having} - set(moved))
    if tables and not moved:
        raise UsageError(f"These fields are in a table already: {', '.join(tables)}. {_NOTHING_CHANGED}")
    if not moved:
        where = shown_path(game.project.folders[layer])
        raise UsageError(f"No file in '{where}' sets these fields, so there is nothing to move. {_NOTHING_CHANGED}")
    texts = [entry for entry in parts if not isinstance(entry.spot[0], Sheet)]
    for entry in texts:
        for holder, name in _removals(entry.fields, paths):
            draft.remove_field(holder, name)
    # A row completes an entry of a text file. Beside another table's row alone, it would be a duplicate.
    only_in_tables = {entry.id for entry in parts} - {entry.id for entry in texts}
    draft.put_file(output, fields_table(game, texts, kind, paths, output, without=only_in_tables).data)
    with _folder_made(output.resolve().parent):
        after, project_file = draft.compile(), ""
        if not _reads(after, output) and not game.project.tables:
            path = config or project_file_in(game.project.folders[layer])
            draft.put_file(path, _with_tables_on(path))
            after, project_file = draft.compile(), shown_path(path)
        added = new_findings(game, after.game)
        _refuse_changes(game, after, added, kind, output)
        draft.save()
    return Moved(len(moved), sorted(set(moved)), tables, project_file, added)


def _removals(fields: Map, paths: list[FieldPath]) -> Iterator[tuple[Map, str]]:
    """Each field to take out. A group of fields that would be left empty goes whole."""
    for name, value, _ in members(fields):
        inner = [path[1:] for path in paths if path[0] == name]
        if () in inner:
            yield fields, name
        elif inner and isinstance(value, Map) and value:
            found = list(_removals(value, inner))
            is_emptied = sum(holder is value for holder, _ in found) == len(value)
            yield from [(fields, name)] if is_emptied else found


@contextmanager
def _folder_made(folder: Path) -> Iterator[None]:
    """Make a folder if it is missing, and take it away again after a failure."""
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    try:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UsageError(f"Cannot make '{shown_path(folder)}': {error.strerror}.") from error
        yield
    except BaseException:
        for each in missing:
            with suppress(OSError):
                each.rmdir()
        raise


def _reads(snapshot: Snapshot, table: Path) -> bool:
    files = {entry.spot[0].path for entry in snapshot.entries}
    return table.resolve() in {Path(file).resolve() for file in files}


def _with_tables_on(project_file: Path) -> bytes:
    data = project_file.read_bytes() if project_file.is_file() else b""
    try:
        settings = tomllib.loads(data.decode("utf-8-sig"))
    except ValueError as error:
        raise UsageError(f"Add tables = true to '{shown_path(project_file)}' first. {_NOTHING_CHANGED}") from error
    if "tables" in settings:
        raise UsageError(f"'{shown_path(project_file)}' has tables = false. Make it true. {_NOTHING_CHANGED}")
    mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
    return mark + b"tables = true" + (b"\r\n" if b"\r\n" in data else b"\n") + data.removeprefix(mark)


def _refuse_changes(before: Compilation, after: Snapshot, added: list[Finding], kind: str, output: Path) -> None:
    table = output.resolve()
    read_as = {entry.kind for entry in after.entries if Path(entry.spot[0].path).resolve() == table}
    if read_as - {kind}:
        advice = f"Name it {kind}{output.suffix}, put it in a folder named {kind}, or make it .xlsx."
        raise UsageError(f"'{output}' would be read as {min(read_as)}. {advice} {_NOTHING_CHANGED}")
    if error := next((each for each in added if each.severity == "error"), None):
        where = f"{error.file}:{error.place.label}"
        raise UsageError(f"The move would leave an error at {where}: {error.message} {_NOTHING_CHANGED}")
    if not read_as and before.entries[kind]:
        raise UsageError(f"'{output}' would not be read, as it is hidden or ignored. {_NOTHING_CHANGED}")
    for name in {**before.entries, **after.game.entries}:
        old, new = before.entries.get(name, {}), after.game.entries.get(name, {})
        for entry_id in sorted(old.keys() ^ new.keys()):
            place = at_key((old | new)[entry_id].spot)
            did = "remove" if entry_id in old else "add"
            raise UsageError(f"The move would {did} {name}/{entry_id}, at {place.file}. {_NOTHING_CHANGED}")
        for entry_id, entry in old.items():
            was, now = entry.value, new[entry_id].value
            for key in was.keys() | now.keys() if was is not now else ():
                if not is_same(was.get(key, ABSENT), now.get(key, ABSENT)):
                    place = at_key(was.at.get(key, entry.spot))
                    raise UsageError(
                        f"The move would change {quote(key)} of {name}/{entry_id}, which is written at "
                        f"{place.file}:{place.label}. Does a YAML alias share it? {_NOTHING_CHANGED}"
                    )
