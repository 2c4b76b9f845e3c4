"""The merge rules: merges one entry's fields into those it inherits, and applies the operators.

Nothing is changed in place, and whatever a merge does not touch is shared with the parent.
"""

import math
from dataclasses import replace
from fractions import Fraction
from typing import Any

from ..base import codes, limits
from ..base.findings import Finding, Note, Place, at_key, at_value, fault
from ..base.model import (
    AT_POSITIONS,
    Calculation,
    Map,
    ModifiedSpot,
    Operation,
    Pending,
    Seq,
    Spot,
    Steps,
    members,
    new_seq,
    operator_without_dollar,
    rebuilt,
)
from ..base.sheets import Sheet
from ..base.suggest import Speller
from ..base.wording import quote, shown
from ..schema.kinds import Kind
from ..schema.scalars import LARGEST_EXACT

NOTHING: Any = object()
_MERGE_FIELDS = "fields"  # The operation that a mapping becomes when what it would merge with is still waiting.
_MODS_TRACED = 12  # After so many in a chain of entries, the number so far counts as the base.
_OPERANDS = frozenset({int, float, Seq, Calculation})
_NAMES = frozenset({str, int})
_MAY_HOLD_OPERATORS = frozenset({Map, Seq, Pending, Calculation})


class Merger:
    """Does the merges for one entry, and reports its misused operators."""

    def __init__(self, kind: Kind, entry_id: str, spot: Spot, findings: list[Finding]) -> None:
        self.growth = 0  # The values that the entry has gained, beyond those written in it.
        self.among_parents = False
        self.is_quiet = False  # Set where a parent is missing, since it may have had the value that an operator needs.
        self.has_calculations = False  # Whether `finish` has met a $calc, which it leaves as it is.
        self._kind = kind
        self._id = entry_id
        self._spot = spot
        self._findings = findings

    def entry(self, over: Map, base: Map) -> Map:
        return self._mapping(over, base, (), deep=not self._kind.shallow)

    def finish(self, value: Any, path: Steps = ()) -> Any:
        """Apply the operators that never found an inherited value, for a finished entry."""
        while isinstance(value, Pending):
            operations, value = value.operations, NOTHING
            for operation in operations:
                value = self._apply(operation, value, None, path)
        if not isinstance(value, Map | Seq):
            self.has_calculations = self.has_calculations or type(value) is Calculation
            return value
        changes = {}
        for key, inner in value.items() if isinstance(value, Map) else enumerate(value):
            if type(inner) in _MAY_HOLD_OPERATORS and (finished := self.finish(inner, (*path, key))) is not inner:
                changes[key] = finished
        return _changed(value, changes) if changes else value

    def _mapping(self, over: Map, base: Map, path: Steps, deep: bool = True) -> Map:
        made = Map(base)
        made.update(over)
        made.at = base.at | over.at
        for key in filter(base.__contains__, over):
            value, under = over[key], base[key]
            if type(value) is Seq and _is_list_by_position(under):
                under = self.finish(under, (*path, key))
            if type(value) is Pending or type(under) is Pending or (deep and type(value) is Map):
                made[key] = self._value(value, over.at[key], under, base.at[key], (*path, key))
                if made[key] is NOTHING:
                    made.take(key)
                elif made[key] is under:
                    made.at[key] = base.at[key]
                elif type(value) is Pending:
                    made.at[key] = _traced(value, over.at[key], under, base.at[key])
            elif not path and key in self._kind.merge_by and type(value) is Seq and type(under) is Seq:
                made[key] = self._matched(value, under, self._kind.merge_by[key], (key,))
            elif self._kind.appends and type(value) is Seq and type(under) is Seq:
                made[key] = rebuilt(under, members(under) + members(value))
            elif (
                self._kind.appends and value is None and isinstance(under, Map | Seq)
            ):  # An empty element adds nothing.
                made.put(key, under, base.at[key])
        return made

    def _value(self, over: Any, spot: Spot, base: Any, base_spot: Spot, path: Steps) -> Any:
        if type(over) is Map and type(base) is Map:
            return self._mapping(over, base, path)
        if type(over) is Pending:
            if type(base) is Pending:
                self.grow(len(base.operations) + len(over.operations))
                return Pending(base.operations + over.operations)
            for operation in over.operations:
                base = self._apply(operation, base, base_spot, path)
            return base
        if type(base) is Seq and is_by_column(over, spot):
            return self._at_positions(over, base, path)
        if type(base) is Pending:
            self._warn_if_idle(base, spot, path)
            if type(over) is Map:
                return Pending((*base.operations, Operation(_MERGE_FIELDS, over, spot)))
        elif type(over) is Map and type(base) in _OPERANDS and (name := operator_without_dollar(over)):
            message = f"{quote(name)} is read as a field, not an operator, and replaces the inherited {_field(path)}."
            hint = spot[0].operator_hint.format(name)
            self._findings.append(fault(codes.AMBIGUOUS_TEXT, at_key(over.at[name]), message, hint, path=path))
        return over

    def _matched(self, over: Seq, base: Seq, key: str, path: Steps) -> Seq:
        made = new_seq(base)
        inherited = {name: index for index, name in enumerate(_names(base, key)) if name is not None}
        for member, spot, name in zip(over, over.at, _names(over, key), strict=True):
            index = inherited.get(name)
            if index is None:
                made.put(member, spot)
            else:
                made[index] = self._mapping(member, made[index], (*path, index), deep=not self._kind.shallow)
                made.at[index] = spot
        return made

    def _apply(self, operation: Operation, base: Any, base_spot: Spot | None, path: Steps) -> Any:
        name, argument, spot = operation
        if name == _MERGE_FIELDS:
            return self._value(argument, spot, base, spot, path)
        if name == AT_POSITIONS:
            return self._at_positions(argument, base if type(base) is Seq else new_seq(), path)
        if name == "$replace" or (name == "$add" and base is NOTHING):
            return argument
        if base is NOTHING:
            hint = "Set the value outright, or inherit from a parent that has it. A mixin goes before that parent."
            self._report(operation, f"{name} finds no inherited {_field(path)} to work on.", hint, path)
            return NOTHING
        if name == "$delete":
            return NOTHING
        if name == "$mod" and type(base) is Calculation:
            return replace(base, mods=(*base.mods, operation))
        wanted, fits = ("a number", type(base) in (int, float)) if name == "$mod" else ("a list", type(base) is Seq)
        if not fits:
            message = f"{name} works on {wanted}, but the inherited {_field(path)} is {shown(base)}."
            cause = base_spot and (at_key if isinstance(base, Map | Seq) else at_value)(base_spot)
            self._report(operation, message, "Set the value outright.", path, cause)
            return base
        if name == "$mod":
            return self.modified(operation, base, path)
        self.grow(len(base))
        if name == "$add":
            return rebuilt(base, members(base) + members(argument))
        if name == "$remove":
            return self._without(operation, base, path)
        return self._patched(operation, base, path)

    def modified(self, operation: Operation, base: float, path: Steps) -> Any:
        # Fractions, so that 0.1 + 0.2 is 0.3 and a tie is a tie.
        exact, amount = Fraction(str(base)), operation.argument
        exact += exact * Fraction(amount[:-1]) / 100 if isinstance(amount, str) else Fraction(str(amount))
        if abs(exact) > LARGEST_EXACT:
            self._report(operation, f"$mod makes {_field(path)} too large for JSON to hold.", "Make it smaller.", path)
            return base
        return math.floor(exact + Fraction(1, 2)) if isinstance(base, int) else float(exact)

    def _without(self, operation: Operation, base: Seq, path: Steps) -> Seq:
        present = {name for member in base for name in _identities(member)}
        self._not_members(
            operation, [row for row in members(operation.argument) if _identity(row[1]) not in present], base, path
        )
        unwanted = {_identity(member) for member in operation.argument}
        kept: Seq = rebuilt(base, [row for row in members(base) if unwanted.isdisjoint(_identities(row[1]))])
        return kept

    def _patched(self, operation: Operation, base: Seq, path: Steps) -> Seq:
        name, patches, spot = operation
        rows = []
        for index, member, at in members(base):
            if name == "$each":
                patch, patch_spot = patches, spot
            elif (key := _id_of(member)) in patches:
                patch, patch_spot = patches[key], patches.at[key]
            else:
                rows.append((index, member, at))
                continue
            self.grow(limits.count_values(patch))
            patched = self._value(patch, patch_spot, member, at, (*path, index))
            rows.append(
                (index, patched, at if type(patched) is Map is type(member) else _traced(patch, patch_spot, member, at))
            )
        if name == "$edit":
            absent = patches.keys() - set(map(_id_of, base))
            self._not_members(operation, [(key, key, patches.at[key]) for key in absent], base, path)
        made: Seq = rebuilt(base, [row for row in rows if row[1] is not NOTHING])
        return made

    def _at_positions(self, edits: Map, base: Seq, path: Steps) -> Seq:
        """Edit the members at these positions. One that is past the end of the list is added to it."""
        if not base:
            keys = sorted(edits, key=int)
            listed = Seq(map(edits.__getitem__, keys))
            listed.at = list(map(edits.at.__getitem__, keys))
            return listed
        self.grow(len(base))
        rows = members(base)
        for key in sorted(edits, key=int):
            index, edit, spot = int(key), edits[key], edits.at[key]
            if index >= len(base):
                rows.append((index, edit, spot))
                continue
            self._warn_if_moved_up(index, spot, base.at[index], path)
            edited = self._value(edit, spot, base[index], base.at[index], (*path, index))
            spot = _traced(edit, spot, base[index], base.at[index])
            rows[index] = (index, edited, base.at[index] if type(edited) is Map is type(base[index]) else spot)
        made: Seq = rebuilt(base, [row for row in rows if row[1] is not NOTHING])
        return made

    def _warn_if_moved_up(self, index: int, spot: Spot, member_spot: Spot, path: Steps) -> None:
        """A list closes up where a row leaves its columns empty, so a member may not have its column's number."""
        sheet = member_spot[0]
        heading = sheet.heading(member_spot[1]) if isinstance(sheet, Sheet) and not self.is_quiet else ""
        numbers = [int(step) for step in map(str.strip, heading.split(".")) if step.isdecimal() and len(step) < 10]
        if numbers and index not in numbers and "$" not in heading:
            message = f"Member {index} of the inherited {_field(path)} is the one under {quote(heading)}."
            hint = "Move the parent's members into its first columns, with no gap."
            notes = [Note(at_value(member_spot), "This has moved up, as the columns before it are empty.")]
            self._findings.append(fault(codes.AMBIGUOUS_TEXT, at_value(spot), message, hint, path=path, notes=notes))

    def _not_members(self, operation: Operation, rows: list[tuple[Any, Any, Spot]], base: Seq, path: Steps) -> None:
        speller = Speller(filter(None, map(_id_of, base)) if rows else ())
        for _, member, spot in rows:
            message = f"{operation.name} finds no {shown(_id_of(member) or member)} in the inherited {_field(path)}."
            hint = speller.hint(_id_of(member), "Delete it here, or add it to the parent.")
            self._report(operation._replace(spot=spot), message, hint, path)

    def _warn_if_idle(self, waiting: Pending, winner: Spot, path: Steps) -> None:
        first = waiting.operations[0]
        if self.among_parents and first.name not in ("$replace", AT_POSITIONS):
            mixin = quote((first.spot[0].owner(first.spot[1]) or ("", ""))[1])
            message = f"The mixin {mixin} has no effect on {_field(path)}, because a parent before it sets that."
            notes = [Note(at_key(first.spot), "This is never applied."), Note(at_value(winner), "This is used.")]
            hint = f"List {mixin} before the parent that it should change."
            self._findings.append(fault(codes.IDLE_MIXIN, at_key(self._spot), message, hint, path=path, notes=notes))

    def _report(self, operation: Operation, message: str, hint: str, path: Steps, cause: Place | None = None) -> None:
        if self.is_quiet:
            return
        place = at_key(operation.spot)
        notes = [Note(cause, "It is set here.")] if cause else []
        if place.source.owner(place.offset) != (self._kind.name, self._id):
            notes.append(Note(at_key(self._spot), f"It is applied to {quote(self._id)} here."))
        self._findings.append(
            fault(codes.INVALID_OPERATOR, place, message, hint, path=path, notes=notes, follows=cause)
        )

    def grow(self, values: int) -> None:
        self.growth += values
        if self.growth > limits.ENTRY_VALUES:
            raise limits.too_large(at_key(self._spot))


def without_operators(value: Any) -> Any:
    """An abstract entry's value, less whatever is still waiting."""
    if isinstance(value, Map | Seq):
        rows = members(value)
        changes = {key: known for key, inner, _ in rows if (known := without_operators(inner)) is not inner}
        return _changed(value, changes) if changes else value
    if _is_list_by_position(value) and len(value.operations) == 1:
        rows = sorted(members(value.operations[0].argument), key=lambda row: int(row[0]))
        return without_operators(rebuilt(new_seq(), rows))
    return NOTHING if isinstance(value, Pending | Calculation) else value


def _traced(over: Any, spot: Spot, base: Any, base_spot: Spot) -> Spot:
    """The spot of a merged value."""
    if type(over) is not Pending or type(base) not in (int, float):
        return spot
    if any(operation.name != "$mod" for operation in over.operations):
        return spot
    traced = ModifiedSpot(spot)
    if isinstance(base_spot, ModifiedSpot) and len(base_spot.mods) < _MODS_TRACED:
        traced.base, traced.base_spot, traced.mods = base_spot.base, base_spot.base_spot, base_spot.mods
    else:
        traced.base, traced.base_spot, traced.mods = base, base_spot[:], ()
    traced.mods += over.operations
    return traced


def _is_list_by_position(value: Any) -> bool:
    """Whether these are a table's numbered members, which are the list itself unless a later parent has one."""
    return type(value) is Pending and value.operations[0].name == AT_POSITIONS


def is_by_column(value: Any, spot: Spot) -> bool:
    """Whether a mapping is a table's numbered columns. With no schema, reading could not tell that they are a list."""
    return type(value) is Map and isinstance(spot[0], Sheet) and all(key.isdecimal() and len(key) < 10 for key in value)


def _changed(container: Map | Seq, changes: dict[Any, Any]) -> Any:
    """A copy with some members replaced, and without those that have become NOTHING."""
    if isinstance(container, Map) and NOTHING not in changes.values():
        made = Map(container)
        made.update(changes)
        made.at = dict(container.at)
        return made
    rows = [(key, changes.get(key, inner), spot) for key, inner, spot in members(container)]
    return rebuilt(container, [row for row in rows if row[1] is not NOTHING])


def _field(path: Steps) -> str:
    return quote(next(step for step in reversed(path) if isinstance(step, str)))


def _names(records: Seq, key: str) -> list[Any]:
    """What each has in a field, or None where that is no name."""
    return [name if type(each) is Map and type(name := each.get(key)) in _NAMES else None for each in records]


def _id_of(member: Any) -> str:
    name = member.get("id") if isinstance(member, Map) else member
    return name if isinstance(name, str) else ""


def _identity(member: Any) -> Any:
    """A hashable key for comparing list members. true differs from 1, and a record with only an id equals that id."""
    if isinstance(member, Map):
        return (
            member["id"]
            if len(member) == 1 and _id_of(member)
            else frozenset((k, _identity(v)) for k, v in member.items())
        )
    if isinstance(member, Seq):
        return ("list", *map(_identity, member))
    return ("boolean", member) if isinstance(member, bool) else member


def _identities(member: Any) -> tuple[Any, ...]:
    return (_identity(member), _id_of(member)) if _id_of(member) else (_identity(member),)
