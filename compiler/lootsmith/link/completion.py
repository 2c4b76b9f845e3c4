"""Joins a table's row to the entry of the same id that is written in a text file of the same layer."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from typing import Any

from ..base import codes
from ..base.findings import Finding, Note, at_value, fault
from ..base.model import AT_POSITIONS, Entry, Map, Name, Pending, Seq, Spot, Steps, members, new_map, new_seq
from ..base.sheets import Sheet
from ..base.suggest import Speller
from ..base.wording import quote, shown
from .merge import is_by_column
from .variants import PATTERN


def completed(entries: list[Entry], findings: list[Finding]) -> list[Entry]:
    """The entries, with each row that completes one merged into it. Rows that still share an id are duplicates."""
    rows = [entry for entry in entries if isinstance(entry.spot[0], Sheet)]
    if not rows or rows[0].spot[0].is_existing:
        return entries
    made = [entry for entry in entries if not isinstance(entry.spot[0], Sheet)]
    homes = {(entry.spot[0].layer, entry.id): at for at, entry in reversed(list(enumerate(made)))}
    first_layers = {entry.id: entry.spot[0].layer for entry in reversed(entries)}
    patterns = [_family_pattern(entry.id) for entry in entries if entry.family]
    repeated = {row_id for row_id, times in Counter(row.id for row in rows).items() if times > 1} if patterns else ()
    seen = set()
    for row in rows:
        sheet = row.spot[0]
        home = homes.get((sheet.layer, row.id))
        if home is not None and (sheet, row.id) not in seen:
            made[home] = _Joiner(row, findings).entry(made[home])
        else:
            # A patch, and a row for a member of a family, are about an entry that is written elsewhere too.
            is_member = row.id in repeated and any(pattern.fullmatch(row.id) for pattern in patterns)
            if first_layers[row.id] < sheet.layer or is_member:
                homes.setdefault((sheet.layer, row.id), len(made))
            made.append(row)
        seen.add((sheet, row.id))
    findings += _misspelt_ids(entries, rows, patterns)
    return sorted(made, key=lambda entry: entry.spot[0].layer)


def _misspelt_ids(entries: list[Entry], rows: list[Entry], patterns: list[re.Pattern[str]]) -> list[Finding]:
    """In a sheet that completes entries, the bare rows whose id is nearly that of an entry which has no row."""
    in_text = {entry.id for entry in entries if not isinstance(entry.spot[0], Sheet)}
    completing = {row.spot[0] for row in rows if row.id in in_text}
    bare = [row for row in rows if row.spot[0] in completing and not row.parents and "name" not in row.fields]
    strays = [row for row in bare if row.id not in in_text]
    speller = Speller(in_text - {row.id for row in rows} if strays else ())
    found = []
    for row in strays:
        near = speller.nearest(row.id, surely=True)
        if near and near.casefold() != row.id.casefold() and not any(each.fullmatch(row.id) for each in patterns):
            message = f"No text file has the id {quote(row.id)}, so this row is an entry of its own."
            found.append(fault(codes.SIMILAR_ID, at_value(row.spot), message, f"Did you mean {quote(near)}?"))
    return found


def _family_pattern(family_id: str) -> re.Pattern[str]:
    first, *rest = map(re.escape, PATTERN.split(family_id)[:: PATTERN.groups + 1])
    return re.compile(first + "".join(f"(?>.+?{part})" for part in rest[:-1]) + "".join(f".+{p}" for p in rest[-1:]))


class _Joiner:
    def __init__(self, row: Entry, findings: list[Finding]) -> None:
        self._row = row
        self._findings = findings

    def entry(self, first: Entry) -> Entry:
        row = self._row
        if first.parents is not None and row.parents is not None and _texts(first.parents) != _texts(row.parents):
            first_spot, spot = (each.parents[0].spot if each.parents else each.spot for each in (first, row))
            self._conflict(("proto",), first_spot, spot, ", ".join(_texts(first.parents)) or "[]")
        if {first.abstract, row.abstract} == {True, False}:
            self._conflict(("abstract",), first.spot, row.spot, first.abstract)
        if first.family and row.family:
            self._findings.append(
                fault(
                    codes.DUPLICATE_KEY,
                    at_value(row.spot),
                    "This family's 'variants' are written in two places.",
                    "Delete them in one of the two.",
                    path=("variants",),
                    notes=[Note(at_value(first.spot), "They are also here.")],
                )
            )
        return replace(
            first,
            fields=self._value(first.fields, first.spot, row.fields, row.spot, ()),
            parents=row.parents if first.parents is None else first.parents,
            abstract=row.abstract if first.abstract is None else first.abstract,
            has_operators=first.has_operators or row.has_operators,
            family=first.family or row.family,
        )

    def _value(self, first: Any, first_spot: Spot, second: Any, spot: Spot, path: Steps) -> Any:
        if type(first) is Map and type(second) is Map:
            joined = new_map(first)
            for key, value, at in members(second):
                if key in first:
                    joined[key] = self._value(first[key], first.at[key], value, at, (*path, key))
                else:
                    joined.put(key, value, at)
            return joined
        edits = second if type(first) is Seq and is_by_column(second, spot) else _positions(second)
        if edits is not None and type(first) is Seq:
            return self._list(first, edits, path)
        if edits is not None and (earlier := _positions(first)) is not None:
            both = self._value(earlier, first_spot, edits, spot, path)
            return Pending((first.operations[0]._replace(argument=both),))
        if edits is not None and type(first) is Pending:
            return Pending(first.operations + second.operations)
        if _comparable(first) != _comparable(second):
            self._conflict(path, first_spot, spot, first)
        return first

    def _list(self, first: Seq, edits: Map, path: Steps) -> Seq:
        joined = new_seq(first)
        for key in sorted(edits, key=int):
            index = int(key)
            if index < len(first):
                joined[index] = self._value(first[index], first.at[index], edits[key], edits.at[key], (*path, index))
            else:
                joined.put(edits[key], edits.at[key])
        return joined

    def _conflict(self, path: Steps, first_spot: Spot, spot: Spot, first: Any) -> None:
        message = f"{quote('.'.join(map(str, path)))} is set in two places, to different values."
        hint = "Delete one of the two, so that the value has one home. Until then, the other place counts."
        notes = [Note(at_value(first_spot), f"It is {_shown(first)} here.")]
        self._findings.append(fault(codes.DUPLICATE_KEY, at_value(spot), message, hint, path=path, notes=notes))


def _shown(value: Any) -> str:
    return f"a {value.operations[0].name}" if type(value) is Pending else shown(value)


def _texts(names: tuple[Name, ...]) -> list[str]:
    return [name.text for name in names]


def _positions(value: Any) -> Map | None:
    is_by_position = type(value) is Pending and [each.name for each in value.operations] == [AT_POSITIONS]
    edits: Map | None = value.operations[0].argument if is_by_position else None
    return edits


def _amount(argument: str | float) -> tuple[Fraction, bool]:
    """That of a $mod however it is spelt, and whether it is a percentage."""
    return Fraction(str(argument).removesuffix("%")), isinstance(argument, str)


def _comparable(value: Any) -> Any:
    """The value without its spots, and with true apart from 1."""
    if type(value) is Pending:
        return tuple(
            (name, _amount(argument) if name == "$mod" else _comparable(argument))
            for name, argument, _ in value.operations
        )
    if isinstance(value, Map):
        return {key: _comparable(inner) for key, inner in value.items()}
    if isinstance(value, Seq):
        return list(map(_comparable, value))
    return (value,) if isinstance(value, bool) else value
