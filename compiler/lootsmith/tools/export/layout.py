"""Lays records out as a table: a column for each field that a plain cell can hold, and JSON for the rest."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ...schema.kinds import Kind
from ...schema.shape import Shape
from .plain_cells import PlainCells, json_cell, loses_digits
from .table import Cell, Heading, Table

_MOST_NUMBERED = 4  # Members of a list that get columns of their own.
_MOST_COLUMNS = 80  # For one field. Past that, one column of JSON is easier to read.
_LONGEST_NOTE = 200
_ROWS = "[]"

_Path = tuple[str | int, ...]


class Operator(str):
    """A key such as `$mod`, where it is an operator and not a field of the game's own."""

    __slots__ = ()


class Row(NamedTuple):
    id: str
    fields: dict[str, Any]
    notes: dict[tuple[str, ...], Any]  # For some paths, a value to show beside the field's cell.


class _Placed(NamedTuple):
    path: _Path
    is_json: bool
    cell: Cell
    row: int  # Among the rows of its entry.


def lay_out(kind: Kind, rows: list[Row], is_csv: bool, fields: list[tuple[str, ...]] | None = None) -> Table:
    """With `fields`, each of those paths has a column, and the rows are taken to complete entries that may inherit."""
    return _Layout(kind, rows, is_csv, fields).table()


class _Layout:
    def __init__(self, kind: Kind, rows: list[Row], is_csv: bool, fields: list[tuple[str, ...]] | None) -> None:
        self._kind = kind
        self._rows = rows
        self._is_csv = is_csv
        self._fields = fields
        self._shape = kind.written_shape
        self._plain = PlainCells(self._shape, is_csv)
        self._has_plain_ids = all(self._id_cell(row.id) is not None for row in rows)
        self._by_rows = self._long_lists()

    def table(self) -> Table:
        placed = [list(self._entry(row)) for row in self._rows]
        columns = Counter(path[0] for path in {cell.path for cells in placed for cell in cells} if path)
        if wide := {name for name, number in columns.items() if number > _MOST_COLUMNS}:
            placed = [list(self._entry(row, wide)) for row in self._rows]
        used = dict.fromkeys((cell.path, cell.is_json) for cells in placed for cell in cells)
        wanted = [(path, False) for path in [("id",), *(self._fields or ())] if self._needs_column(path, used)]
        keys = self._sort_keys([path for path, _ in [*wanted, *used]])
        headings: list[tuple[Any, Heading]] = [
            ((keys[path], is_json), Heading(_heading(path, is_json), None if is_json else self._shape_at(path)))
            for path, is_json in dict.fromkeys([*wanted, *used])
        ]
        for path in dict.fromkeys(path for row in self._rows for path in row.notes):
            inside = [key for key, _ in headings if key[0][: len(path)] == keys[path]]
            beside = min(inside) if min(inside)[0] == keys[path] else max(inside)
            headings.append(((*beside, "note"), Heading(_note_heading(path))))
        ordered = [heading for _, heading in sorted(headings, key=lambda each: each[0])]
        if not self._is_csv and any(row.id.startswith("#") for row in self._rows):
            ordered.insert(0, Heading("#"))  # A row whose first cell starts with # would be a note.
        lines = [line for row, cells in zip(self._rows, placed, strict=True) for line in _lines(row, cells)]
        return Table(self._kind.name, ordered, lines)

    def _needs_column(self, path: _Path, used: Iterable[tuple[_Path, bool]]) -> bool:
        shape = self._shape_at(path)
        takes_a_word = (shape.types and shape.is_scalar) or path == ("id",)
        inside = [each for each, _ in used if each[: len(path)] == path]
        return bool(takes_a_word) or all(isinstance(each[-1], Operator) for each in inside)

    def _shape_at(self, path: _Path) -> Shape:
        return self._plain.shape(_heading(path))

    def _id_cell(self, entry_id: str) -> Cell | None:
        return None if entry_id.lower() == "id" else self._plain.cell("id", entry_id)

    def _long_lists(self) -> set[str]:
        """The fields that are what their kind is about, such as a shop's stock. Each member of those gets a row."""
        lengths = defaultdict(list)
        for row in self._rows:
            for name, value in row.fields.items():
                if _has_records(value):
                    lengths[name].append(len(value))
        return {name for name, row in lengths.items() if max(row) > _MOST_NUMBERED and len(row) * 2 >= len(self._rows)}

    def _entry(self, row: Row, wide: Iterable[str | int] = ()) -> Iterator[_Placed]:
        id_cell = self._id_cell(row.id)
        yield _Placed(("id",), id_cell is None, json_cell(row.id) if id_cell is None else id_cell, 0)
        unnamed = {}
        for name, value in row.fields.items():
            if not self._plain.is_step(name, self._shape):
                unnamed[name] = value
            elif name in wide:
                yield _Placed((name,), True, json_cell(value), 0)
            else:
                cells = list(self._value(value, (name,), self._shape.child(name), 0))
                if self._is_csv and any(loses_digits(each.cell) for each in cells):
                    unnamed[name] = value  # Alone in a cell, even one of JSON, it would be taken for a number.
                else:
                    yield from cells
        if unnamed:
            yield _Placed((), True, json_cell(unnamed), 0)

    def _value(self, value: Any, path: _Path, shape: Shape, row: int) -> Iterator[_Placed]:
        if isinstance(value, dict) and value and all(self._is_step(name, shape) for name in value):
            for name, inner in value.items():
                inner_shape = shape.argument(name) if isinstance(name, Operator) else shape.child(name)
                yield from self._value(inner, (*path, name), inner_shape, row)
        elif _has_records(value) and self._takes_rows(path):
            for index, member in enumerate(value):
                yield from self._value(member, (*path, _ROWS), shape.child(0), index)
        elif _has_records(value) and len(value) <= _MOST_NUMBERED and self._can_be_numbered(path, shape):
            for index, member in enumerate(value):
                yield from self._value(member, (*path, index), shape.child(0), row)
        elif (cell := self._plain.cell(_heading(path), value)) is not None:
            yield _Placed(path, False, cell, row)
        else:
            yield _Placed(path, True, json_cell(value), row)

    def _is_step(self, name: str, shape: Shape) -> bool:
        return isinstance(name, Operator) or self._plain.is_step(name, shape)

    def _takes_rows(self, path: _Path) -> bool:
        if _ROWS in path or not self._has_plain_ids:
            return False
        return self._fields is not None or (len(path) == 1 and path[0] in self._by_rows)

    def _can_be_numbered(self, path: _Path, shape: Shape) -> bool:
        """Numbered members would edit an inherited list, where the written list replaces it."""
        return ("array" in shape.types or not shape.types) and (self._fields is None or _ROWS in path)

    def _sort_keys(self, paths: list[_Path]) -> dict[_Path, tuple[int, ...]]:
        """Keeps a field's columns together: in the order asked for, or else the schema's, or else as first met."""
        ranks: dict[_Path, int] = {}
        first: list[_Path] = [("id",), *(self._fields or [("name",)])]
        for path in [*first, *paths]:
            for size in range(1, len(path) + 1):
                if (start := path[:size]) not in ranks:
                    holder = self._shape_at(start[:-1]) if size > 1 else self._shape
                    ranks[start] = self._rank(start[-1], holder, len(ranks), is_first=path in first)
        keys = {path: tuple(ranks[path[:size]] for size in range(1, len(path) + 1)) for path in ranks}
        return keys | {(): (max(ranks.values()) + 1,)}

    @staticmethod
    def _rank(step: str | int, holder: Shape, met: int, is_first: bool) -> int:
        if isinstance(step, int):
            return step
        if is_first:
            return met - sys.maxsize
        known = list(holder.fields)
        return known.index(step) if step in known else len(known) + met


def _lines(row: Row, cells: list[_Placed]) -> list[dict[str, Cell]]:
    entry_id = cells[0]
    lines = [{_heading(entry_id.path, entry_id.is_json): entry_id.cell} for _ in range(max(c.row for c in cells) + 1)]
    for path, is_json, cell, index in cells:
        lines[index][_heading(path, is_json)] = cell
    for path, value in row.notes.items():
        is_number = isinstance(value, int | float)
        lines[0][_note_heading(path)] = value if is_number else _note(value)
    return lines


def _note(value: Any) -> str:
    text = json_cell(value)
    text = text[1:-1] if isinstance(value, str) else text
    return text if len(text) <= _LONGEST_NOTE else text[: _LONGEST_NOTE - 3] + "..."


def _has_records(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(member, dict) for member in value)


def _heading(path: _Path, is_json: bool = False) -> str:
    return ".".join(map(str, path)).replace(f".{_ROWS}", _ROWS) + ":json" * is_json


def _note_heading(path: _Path) -> str:
    return f"# {_heading(path)} as exported"
