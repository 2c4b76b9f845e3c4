"""`export --fields`: a table of some fields as they are written, with operators and parents."""

from collections.abc import Container, Iterable
from pathlib import Path
from typing import Any

from ...base.errors import UsageError
from ...base.model import AT_POSITIONS, Calculation, Entry, Map, Pending, Seq
from ...base.suggest import Speller
from ...base.wording import quote
from ...project.compilation import Compilation
from .exporting import ABSENT, Exported, file_writer, read_back
from .layout import Operator, Row, lay_out
from .plain_cells import PlainCells, is_same

FieldPath = tuple[str, ...]


def find_fields(game: Compilation, kind: str, names: Iterable[str]) -> list[FieldPath]:
    """The paths that dotted names spell. One inside another is left out."""
    entries = [entry.value for entry in (*game.entries[kind].values(), *game.prototypes[kind].values())]
    top = game.project.kind(kind).shape
    paths = []
    for name in names:
        path: FieldPath = ()
        shape, holders = top, entries
        for step in map(str.strip, name.split(".")):
            known = [*shape.fields, *(key for holder in holders for key in holder)]
            key = step if step in known else shape.field_like(step) or step
            key = shape.aliases.get(key, key)
            if path and shape.types and "object" not in shape.types:
                raise UsageError(f"{quote('.'.join(path))} has no fields to choose from. Export all of it.")
            if key not in known and not path and key in ("proto", "abstract", "variants", "except"):
                raise UsageError(f"--fields takes an entry's values, and {quote(key)} says how an entry is made.")
            if key not in known and not shape.rest:
                outer = (k for each in holders for k, inner in each.items() if isinstance(inner, Map) and step in inner)
                nested = [quote(".".join((*path, each, step))) for each in outer]
                hint = f"Did you mean {nested[0]}?" if nested else Speller(known).hint(step)
                raise UsageError(f"None of the {kind} has the field {quote('.'.join((*path, step)))}. {hint}".strip())
            if not PlainCells(top, is_csv=True).is_step(key, shape):
                raise UsageError(f"{quote(key)} cannot be a table's heading. Export the field that holds it.")
            path, shape = (*path, key), shape.child(key)
            holders = [holder[key] for holder in holders if isinstance(holder.get(key), Map)]
        paths.append(path)
    paths = [path for path in dict.fromkeys(paths) if path != ("id",)]
    if not paths:
        raise UsageError("--fields needs a field other than id, such as --fields cost,weight.")
    return [path for path in paths if not any(path[:size] in paths for size in range(1, len(path)))]


def export_fields(game: Compilation, written: list[Entry], kind: str, names: Iterable[str], output: Path) -> Exported:
    """A table of some fields. `written` has the game's entries as their files write them."""
    layer = layer_of(output, game)
    parts = [entry for entry in written if entry.kind == kind and layer in (None, entry.spot[0].layer)]
    return fields_table(game, parts, kind, find_fields(game, kind, names), output)


def fields_table(
    game: Compilation, parts: list[Entry], kind: str, paths: list[FieldPath], output: Path, without: Container[str] = ()
) -> Exported:
    """A row for each finished entry, and for each parent or family that one of the `parts` gives one of the fields."""
    layer = layer_of(output, game)
    finished = {key: each for key, each in game.entries[kind].items() if layer is None or each.spot[0].layer <= layer}
    by_id: dict[str, list[Entry]] = {}
    for part in parts:
        by_id.setdefault(part.id, []).append(part)
    rows = []
    for entry_id in [*sorted(by_id.keys() - finished.keys()), *finished]:
        row = Row(entry_id, {}, {})
        entry = game.find(kind, entry_id)
        for path in paths:
            own = _own_value([value_at(part.fields, path) for part in by_id.get(entry_id, ())])
            if own is not ABSENT:
                _set(row.fields, path, own)
            if entry and (result := value_at(entry.value, path)) is not ABSENT and not is_same(result, own):
                row.notes[path] = result
        if row.fields or (entry_id in finished and entry_id not in without):
            rows.append(row)
    writer = file_writer(output)
    data = writer.write(lay_out(game.project.kind(kind), rows, writer.is_csv, paths), game)
    read_back(data, rows, game, kind, output)
    return Exported(data, len(rows))


def layer_of(output: Path, game: Compilation) -> int | None:
    """The innermost content folder that a file is in."""
    folders = [folder.resolve() for folder in game.project.folders]
    return next((folders.index(folder) for folder in output.resolve().parents if folder in folders), None)


def value_at(value: Any, path: FieldPath) -> Any:
    for step in path:
        if not isinstance(value, Map) or step not in value:
            return ABSENT
        value = value[step]
    return value


def _own_value(written: list[Any]) -> Any:
    """What an entry itself sets a field to, given what each of its parts does. ABSENT where no one cell can say it."""
    values = [value for value in written if value is not ABSENT]
    if not values or (len(values) > 1 and isinstance(values[-1], Map | Pending)):
        return ABSENT
    try:
        return _as_written(values[-1])
    except _EditsByPosition:
        return ABSENT


class _EditsByPosition(Exception):
    """Only another table's numbered columns can write this."""


def _as_written(value: Any) -> Any:
    if isinstance(value, Pending):
        if any(operation.name == AT_POSITIONS for operation in value.operations):
            raise _EditsByPosition
        return {Operator(name): _as_written(argument) for name, argument, _ in value.operations}
    if isinstance(value, Calculation):
        return {Operator("$calc"): value.formula}
    if isinstance(value, Map):
        return {key: _as_written(inner) for key, inner in value.items()}
    return list(map(_as_written, value)) if isinstance(value, Seq) else value


def _set(fields: dict[str, Any], path: FieldPath, value: Any) -> None:
    for step in path[:-1]:
        fields = fields.setdefault(step, {})
    fields[path[-1]] = value
