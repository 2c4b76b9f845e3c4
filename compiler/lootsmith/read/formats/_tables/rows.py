"""Makes records from the rows under a table's header. Under a heading with [], several rows make one record."""

from dataclasses import dataclass
from typing import Any

from ....base import codes
from ....base.findings import Note, Place, at_key, fault
from ....base.model import ByPosition, Map, Seq, Source, Spot, Steps, members, new_map, new_seq, rebuilt
from ....base.sheets import Sheet, column_letters
from ....base.wording import quote
from ...raw import LEFT_OUT, ParsedFile, Record, duplicate_key
from .cells import CellReader, is_own_value
from .grid import LONG_ROW, FaultyCell, Grid, is_note, long_row_hint
from .header import BadHeading, Column, HeadingReader, Holder
from .lost_rows import LaterHeaders, above_header, cell_place, taken_for_note


class _Numbered(Map):
    """A list while its members are being gathered by number."""

    __slots__ = ()


_CONTAINERS = {Holder.MAPPING: Map, Holder.POSITIONS: ByPosition, Holder.NUMBERED: _Numbered, Holder.ROWS: _Numbered}


@dataclass(frozen=True, eq=False, slots=True)
class _Slot:
    """A field of a record that only one column writes, or a group of such fields."""

    parent: "_Slot | None"
    key: str
    container: type[Map] | None  # For a group.


class RowReader:
    def __init__(self, grid: Grid, sheet: Sheet, headings: HeadingReader, id_heading: str | None) -> None:
        self._parsed = ParsedFile(sheet=sheet)
        self._grid = grid
        self._sheet = sheet
        self._header = grid.rows[sheet.header_row - 1]
        self._cells = CellReader(sheet, grid.delimiter, self._parsed.findings)
        self._columns = self._read_header(headings)
        self._first = next(at for at, heading in enumerate(self._header) if heading)
        folded = [heading.casefold() for heading in self._header]
        self._id_at = folded.index(id_heading.casefold()) if id_heading else None
        self._has_lists = any(column.is_list for column in self._columns.values())
        self._has_numbered = any(
            _CONTAINERS[step.holder] is _Numbered for column in self._columns.values() for step in column.steps
        )
        self._slots = _slots(self._columns, may_nest=not self._has_lists)
        self._unnamed: set[int] = set()
        self._by_id: dict[str, Record] = {}
        self._current: Record | None = None
        self._member_rows: dict[tuple[str, ...], int] = {}  # The first row that has these cells.

    def read(self) -> ParsedFile:
        rows, sheet, id_at, findings = self._grid.rows, self._sheet, self._id_at, self._parsed.findings
        headers = None if id_at is None else LaterHeaders(self._header, id_at)
        if id_at is not None:
            findings += above_header(self._grid, sheet, id_at)
        for number, row in enumerate(rows[sheet.header_row :], sheet.header_row + 1):
            if not any(row) or row == self._header:
                continue
            if is_note(next(filter(None, row[: self._first + 1]), "")):
                findings += taken_for_note(sheet, row, number, id_at or 0)
            elif not headers or not headers.is_header(row, rows[number - 2]):
                self._add_row(row, number)
            elif difference := headers.difference(sheet, row, number):
                findings.append(difference)
                break
        if self._has_numbered:
            self._parsed.records = [each._replace(value=_with_lists(each.value)) for each in self._parsed.records]
        return self._parsed

    def _read_header(self, headings: HeadingReader) -> dict[int, Column]:
        columns: dict[int, Column] = {}
        seen: dict[object, Place] = {}
        offset = self._sheet.offset(self._sheet.header_row, 1)
        for at, heading in enumerate(self._header):
            place = Place(self._sheet, offset, len(heading))
            offset += len(heading) + 1
            if not heading or is_note(heading):
                continue
            try:
                if isinstance(heading, FaultyCell):
                    raise BadHeading(heading.message, heading.hint)
                column = headings.column(heading)
            except BadHeading as error:
                self._parsed.findings.append(fault(codes.INVALID_CELL, place, *error.args))
                continue
            if meant := headings.meant(heading):
                message = f"{quote(heading)} is not a known field, so this column does not set {quote(meant)}."
                hint = f"Head it {quote(meant)}. A unit or a remark can go in a row above the header."
                self._parsed.findings.append(fault(codes.UNKNOWN_FIELD, place, message, hint))
            if (first := seen.setdefault((column.steps, column.is_json), place)) is place:
                columns[at] = column
                continue
            message = f"Two columns have the heading {quote(heading)}."
            hint = "Rename or delete one, or start its heading with # to make it a note. Until then, the first counts."
            notes = [Note(first, "The first is here.")]
            self._parsed.findings.append(fault(codes.DUPLICATE_KEY, place, message, hint, notes=notes))
        return columns

    def _add_row(self, row: list[str], number: int) -> None:
        sheet: Source = self._sheet
        slots, columns = self._slots, self._columns
        fields, others = new_map(), []
        groups: dict[_Slot | None, Map] = {None: fields}
        start, id_at = sheet.line_start(number), self._id_at
        offset, id_spot = start, (sheet, start, start, 0, 0)
        for at, cell in enumerate(row):
            size = len(cell)
            spot = (sheet, offset, offset, size, size)
            offset += size + 1
            if at == id_at:
                id_spot = spot
            if not size:
                continue
            slot = slots.get(at)
            if slot and is_own_value(cell):
                value = cell
            elif at not in columns:
                self._report_unnamed(at, spot)
                continue
            elif (value := self._cells.value(cell, columns[at], spot)) is LEFT_OUT:
                if at == id_at:
                    self._current = None  # Its further rows are not those of the entry above.
                    return
                continue
            if slot:
                group = groups.get(slot.parent) or _group(slot.parent, groups, spot)
                group[slot.key], group.at[slot.key] = value, spot
            else:
                others.append((columns[at], value, spot))
        if not fields and not others:
            return
        record = self._continued(row, fields, others) if self._has_lists else None
        if self._has_lists and self._id(row):
            self._warn_if_pasted(row, number, is_apart=record is not None and record is not self._current)
        if record:
            self._parsed.further_rows.setdefault(record.spot, []).append(start)
            self._merge(record.value, fields, ())
        else:
            record = Record(None, fields, id_spot)
            self._parsed.records.append(record)
            if self._has_lists:
                self._by_id.setdefault(self._id(row), record)
        self._current = record
        for column, value, spot in others:
            self._put(record.value, column, value, spot, number)

    def _warn_if_pasted(self, row: list[str], number: int, is_apart: bool) -> None:
        """An entry's rows may be scattered, as in a sorted sheet, but a far copy of one is seldom meant."""
        first = self._member_rows.setdefault(tuple(row), number)
        if is_apart and first != number:
            message = f"This row is a copy of row {first}, so it adds the same member again."
            hint = f"Delete it. If the member is meant to come twice, move this row next to row {first}."
            place = cell_place(self._sheet, row, number, self._id_at or 0)
            self._parsed.findings.append(fault(codes.AMBIGUOUS_TEXT, place, message, hint))

    def _id(self, row: list[str]) -> str:
        return row[self._id_at] if self._id_at is not None and self._id_at < len(row) else ""

    def _continued(self, row: list[str], fields: Map, others: list[tuple[Column, Any, Spot]]) -> Record | None:
        """The record that this row adds members to, if any."""
        if self._id_at is None or not any(column.is_list for column, _, _ in others):
            return None
        if entry_id := self._id(row):
            return self._by_id.get(entry_id)
        # A row with a name or a price of its own is another entry, whose id has been forgotten.
        current = self._current
        return current if current and all(current.value.get(key) == cell for key, cell in fields.items()) else None

    def _put(self, fields: Map, column: Column, value: Any, spot: Spot, row_number: int) -> None:
        if not column.steps:
            self._merge(fields, value, ())
            return
        path: Steps = ()
        for at, (name, holder) in enumerate(column.steps, 1):
            key = str(row_number) if holder is Holder.ROWS else name
            path = path if holder is Holder.ROWS else (*path, key)
            if at == len(column.steps):
                self._set(fields, key, value, spot, path)
                return
            container = _CONTAINERS[column.steps[at].holder]
            if key not in fields:
                inner = container()
                inner.at = {}
                fields.put(key, inner, spot)
            elif type(fields[key]) is not container:
                self._parsed.findings.append(duplicate_key(path, spot, fields.at[key]))
                return
            fields = fields[key]

    def _set(self, fields: Map, key: str, value: Any, spot: Spot, path: Steps) -> None:
        if key not in fields:
            fields.put(key, value, spot)
        elif type(value) is Map is type(fields[key]):
            self._merge(fields[key], value, path)
        elif value != fields[key]:
            self._parsed.findings.append(duplicate_key(path, spot, fields.at[key]))

    def _merge(self, fields: Map, more: Map, path: Steps) -> None:
        for key, value, spot in members(more):
            self._set(fields, key, value, spot, (*path, key))

    def _report_unnamed(self, at: int, spot: Spot) -> None:
        if at >= len(self._header) and self._grid.delimiter:
            hint = long_row_hint(self._grid.delimiter)
            self._parsed.findings.append(fault(codes.INVALID_CELL, at_key(spot), LONG_ROW, hint))
        elif at not in self._unnamed and not any(self._header[at : at + 1]):
            self._unnamed.add(at)
            message = f"Column {column_letters(at + 1)} has no heading, so its values are left out."
            hint = "Give it a field's name, or a heading that starts with # if it holds notes."
            self._parsed.findings.append(fault(codes.STRAY_TEXT, at_key(spot), message, hint))


def _slots(columns: dict[int, Column], may_nest: bool) -> dict[int, _Slot]:
    """The slot of each column that takes a word or a number and clashes with no earlier one. Most columns do.

    Their cells go straight into a record, where those of the rest are put a step at a time, with a test at each.
    """
    slots: dict[int, _Slot] = {}
    known: dict[tuple[_Slot | None, str], _Slot] = {}
    for at, column in sorted(columns.items(), key=lambda each: len(each[1].steps)):
        if column.is_json or not column.shape.is_scalar or (len(column.steps) > 1 and not may_nest):
            continue
        slot = None
        for step, inner in zip(column.steps, [*column.steps[1:], None], strict=True):
            new = _Slot(slot, step.key, _CONTAINERS[inner.holder] if inner else None)
            slot = known.setdefault((slot, step.key), new)
            if slot is not new and (not inner or slot.container is not new.container):
                break
        else:
            assert slot is not None
            slots[at] = slot
    return slots


def _group(slot: _Slot | None, groups: dict[_Slot | None, Map], spot: Spot) -> Map:
    """The row's mapping for a slot, which is made at its first cell."""
    if (group := groups.get(slot)) is None:
        assert slot is not None and slot.container is not None
        group = groups[slot] = slot.container()
        group.at = {}
        holder = _group(slot.parent, groups, spot)
        holder[slot.key], holder.at[slot.key] = group, spot
    return group


def _with_lists(value: Any) -> Any:
    if not isinstance(value, Map):
        return value
    if type(value) is _Numbered:
        rows = sorted(members(value), key=lambda row: int(row[0]))
        sequence: Seq = rebuilt(new_seq(), [(key, _with_lists(inner), spot) for key, inner, spot in rows])
        return sequence
    for key, inner in value.items():
        value[key] = _with_lists(inner)
    return value
