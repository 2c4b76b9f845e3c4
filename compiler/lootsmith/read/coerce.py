"""Coerces a record to its shape: converts scalars, resolves field aliases, and turns operators into `Pending`."""

import re
from functools import lru_cache
from typing import Any

from ..base import codes, limits
from ..base.findings import Finding, at_key, at_value, fault
from ..base.model import (
    AT_POSITIONS,
    OPERATORS,
    ByPosition,
    Calculation,
    Map,
    Operation,
    Pending,
    Quoted,
    Seq,
    Spot,
    Steps,
    map_of,
    members,
    new_map,
    new_seq,
    operator_without_dollar,
    rebuilt,
    seq_of,
)
from ..base.names import fold
from ..base.suggest import Speller
from ..base.wording import listing, quote, shown
from ..runtime._core.durations import read_time
from ..schema.scalars import UNREPRESENTABLE, UNREPRESENTABLE_HINT, UNREPRESENTABLE_MESSAGE, coerce_scalar, read_number
from ..schema.shape import ANY, BOOLEAN, TEXT, Shape
from .formats import all_formats
from .raw import LEFT_OUT, duplicate_key
from .suspect_values import is_suspect, suspect_value

_OTHER_TOOLS_KEYS = ("$comment", "$id", "$ref", "$schema", "$type")
_UNSEEN = object()
_MOST_TEXTS_REMEMBERED = 2**15  # By one shape.
_NUMBER = Shape(types=frozenset({"number"}))
_PERCENT = re.compile(r"[-+]?([0-9]{1,15}(\.[0-9]{0,15})?|\.[0-9]{1,15})%")


class Coercer:
    def __init__(self, findings: list[Finding], closed: bool = False, is_foreign: bool = False) -> None:
        """Data that `is_foreign` was not written for Lootsmith, so a name with a $ is not a misspelt operator."""
        self.found_operator = False
        self._findings = findings
        self._closed = closed
        self._is_foreign = is_foreign

    def value(self, raw: Any, shape: Shape, spot: Spot, path: Steps) -> Any:
        """The typed value, or LEFT_OUT where it is an empty wrapper or has been reported."""
        if type(raw) is Map:
            if shape.types and "object" not in shape.types and (name := operator_without_dollar(raw)):
                message = f"{quote(name)} is read as a field here, and not as the operator."
                return self._invalid_operator(raw.at[name], message, spot[0].operator_hint.format(name), path)
            if shape.one_or_more and "object" in shape.child(0).types and raw.keys().isdisjoint(OPERATORS):
                return self._sequence(seq_of(raw, spot), shape, spot, path)
            return self.mapping(raw, shape, spot, path)
        if type(raw) is Seq:
            return self._sequence(raw, shape, spot, path)
        if type(raw) is ByPosition:
            self.found_operator = True
            edits = self.mapping(raw, shape.argument(AT_POSITIONS), spot, path)
            return Pending((Operation(AT_POSITIONS, edits, spot),))
        if raw is None or raw is LEFT_OUT:
            return raw
        if shape.types and "string" not in shape.types and not shape.types.isdisjoint(("object", "array")):
            if not raw and type(raw) is str:
                return LEFT_OUT
            if shape.one_or_more:
                return self._sequence(seq_of(raw, spot), shape, spot, path)
            if shape.shorthand:
                return self.mapping(map_of(shape.shorthand, raw, spot), shape, spot, path)
        if not raw and type(raw) is str:
            return None
        value = coerce_scalar(raw, shape)
        if value is UNREPRESENTABLE:
            hint = f"{UNREPRESENTABLE_HINT} If this is text, put it in quotes."
            self._findings.append(fault(codes.INVALID_VALUE, at_value(spot), UNREPRESENTABLE_MESSAGE, hint, path=path))
            return LEFT_OUT
        if is_suspect(raw):
            self._findings += suspect_value(raw, value, shape, spot, path)
        elif type(raw) is str:
            if len(shape.ordinary) > _MOST_TEXTS_REMEMBERED:
                shape.ordinary.clear()
            shape.ordinary[raw] = value
        return value

    def mapping(self, raw: Map, shape: Shape, spot: Spot, path: Steps) -> Any:
        if len(path) >= limits.NESTING:
            raise limits.too_deep(at_key(spot))
        made, fields, spots, is_free = Map(), shape.fields, raw.at, shape is ANY
        made.at = spots
        for key, member in raw.items():
            inner = ANY if is_free and key != "id" and "$" not in key else fields.get(key)
            if inner is None:
                if key[:1] == "$" and (key in OPERATORS or not (self._is_foreign or key in _OTHER_TOOLS_KEYS)):
                    return self._operators(raw, shape, path)
                if key in shape.aliases:
                    return self.mapping(self._renamed(raw, key, shape.aliases[key], path), shape, spot, path)
                inner = shape.child(key)
                if fields and shape.rest is None and (inner is ANY or inner is TEXT):
                    self._unknown_field(raw, key, shape, path)
            # Most values are words and numbers that the same field has had before.
            if type(member) is not str or (value := inner.ordinary.get(member, _UNSEEN)) is _UNSEEN:
                value = self.value(member, inner, spots[key], (*path, key))
            if value is not LEFT_OUT:
                made[key] = value
        if len(made) != len(spots):
            made.at = {key: spots[key] for key in made}
        return made

    def _sequence(self, raw: Seq, shape: Shape, spot: Spot, path: Steps) -> Seq:
        if len(path) >= limits.NESTING:
            raise limits.too_deep(at_key(spot))
        made, inner, spots = Seq(), shape.child(0), raw.at
        for index, member in enumerate(raw):
            if type(member) is not str or (value := inner.ordinary.get(member, _UNSEEN)) is _UNSEEN:
                value = self.value(member, inner, spots[index], (*path, index))
            made.append(value)
        made.at = spots
        return rebuilt(made, [row for row in members(made) if row[1] is not LEFT_OUT]) if LEFT_OUT in made else made

    def _renamed(self, raw: Map, alias: str, name: str, path: Steps) -> Map:
        renamed = new_map(raw)
        value, spot = renamed.take(alias)
        if name not in raw:
            renamed.put(name, value, spot)
        elif raw[name] != value:
            self._findings.append(duplicate_key((*path, name), spot, raw.at[name]))
        return renamed

    def _unknown_field(self, raw: Map, key: str, shape: Shape, path: Steps) -> None:
        if shape.closed or key == "_tag":
            return  # The schema itself rejects the first, and we added the second.
        near = shape.field_speller.nearest(key, surely=not self._closed)
        if not near and not self._closed and "." not in key:
            return  # Nearly every field of a game's own.
        head, dot, tail = key.partition(".")
        if dot and head in shape.fields and not shape.is_requirements:
            dotted = [each.name for each in all_formats() if each.has_dotted_names]
            hint = f"Only {listing(dotted, 'and')} {'has' if len(dotted) == 1 else 'have'} dotted names."
            hint += f" Write {head}: {{{tail}: ...}}."
        elif near and near not in raw:
            hint = f"Did you mean {quote(near)}?"
        elif near and sorted(fold(near)) == sorted(fold(key)):  # `costs` beside `cost` may well be a field of its own.
            hint = f"{quote(near)} is set here too, and that one counts. Delete one of the two, or rename this."
        elif self._closed and not shape.is_requirements:
            hint = "This kind is closed. Delete the field, or add it to the kind's schema."
        else:
            return
        message, severity = f"{quote(key)} is not a known field.", "error" if self._closed else None
        self._findings.append(
            fault(codes.UNKNOWN_FIELD, at_key(raw.at[key]), message, hint, path=(*path, key), severity=severity)
        )

    def _operators(self, raw: Map, shape: Shape, path: Steps) -> Any:
        for key, spot in raw.at.items():
            if key not in OPERATORS and key.startswith("$"):
                hint = Speller(OPERATORS).hint(key, f"The operators are {listing(OPERATORS, 'and')}.")
                return self._invalid_operator(spot, f"{quote(key)} is not an operator.", hint, path)
            if key not in OPERATORS:
                hint = "A value is either operators or fields. Move this field inside the operator, or delete one."
                return self._invalid_operator(spot, f"{quote(key)} stands beside an operator.", hint, path)
            if len(raw) > 1 and key in ("$replace", "$delete", "$calc", "$mod"):
                return self._invalid_operator(
                    spot, f"{key} cannot share a value with anything else.", "Keep only one.", path
                )
        if "$calc" in raw:
            return self._calculation(raw["$calc"], shape, raw.at["$calc"], path)
        operations = [
            Operation(name, self._argument(name, raw[name], shape, raw.at[name], path), raw.at[name])
            for name in OPERATORS
            if name in raw
        ]
        if any(operation.argument is LEFT_OUT for operation in operations):
            return LEFT_OUT
        self.found_operator = True
        return Pending(tuple(operations))

    def _calculation(self, raw: Any, shape: Shape, spot: Spot, path: Steps) -> Any:
        if shape.types and not shape.is_loose and shape.types.isdisjoint(("number", "integer")):
            message = "$calc gives a number, which does not belong here."
            return self._invalid_operator(spot, message, "Put it on a field that takes a number.", path)
        if not isinstance(raw, str) or not raw.strip():
            message = f"$calc takes a formula, but this is {shown(raw)}."
            return self._invalid_operator(spot, message, 'Write it in quotes, like "round(level * 1.5)".', path)
        self.found_operator = True
        return Calculation(str(raw), spot)

    def _argument(self, name: str, raw: Any, shape: Shape, spot: Spot, path: Steps) -> Any:
        inside = (*path, name)
        if name == "$replace":
            if raw == "" and shape.types in ({"array"}, {"object"}):
                return new_seq() if "array" in shape.types else new_map()
            return self.value(raw, shape, spot, inside)
        if name == "$each":
            return self.value(raw, shape.child(0), spot, inside)
        if name == "$add":
            return self._sequence(raw if isinstance(raw, Seq) else seq_of(raw, spot), shape, spot, inside)
        if name == "$remove":
            # A record is removed by its id, which is text even where the members are not.
            by_id = shape if "object" not in shape.child(0).types or isinstance(raw, Map) else _ids_or(shape.child(0))
            return self._sequence(raw if isinstance(raw, Seq) else seq_of(raw, spot), by_id, spot, inside)
        if name == "$edit" and isinstance(raw, Map):
            patches = new_map()
            for key, patch, at in members(raw):
                if (value := self.value(patch, shape.child(0), at, (*inside, key))) is not LEFT_OUT:
                    patches.put(key, value, at)
            return patches
        if name == "$delete" and isinstance(raw, str) and coerce_scalar(raw, BOOLEAN) is True:
            return True
        if name == "$mod" and isinstance(raw, str):
            text = raw.replace(" ", "")
            amount = text if _PERCENT.fullmatch(text) else read_number(text)
            if shape.unit and (time := read_time(text.lstrip("+-"), shape.unit)) is not None:
                amount = -time if text[0] == "-" else time
            if amount is not None and amount is not UNREPRESENTABLE:
                self._findings += suspect_value(text, amount, _NUMBER, spot, path)
                return amount
        wanted = {"$edit": "ids with a change for each", "$delete": "true", "$mod": "a number or a percentage"}[name]
        example = {"$edit": "{ironore: {quantity: 2}}", "$delete": "true", "$mod": '5, -0.5 or "+12.5%"'}[name]
        actual = shown(str(raw) if isinstance(raw, Quoted) else raw)
        return self._invalid_operator(
            spot, f"{name} takes {wanted}, but this is {actual}.", f"Write it like {example}.", path
        )

    def _invalid_operator(self, spot: Spot, message: str, hint: str, path: Steps) -> Any:
        self._findings.append(fault(codes.INVALID_OPERATOR, at_key(spot), message, hint, path=path))
        return LEFT_OUT


@lru_cache(1024)
def _ids_or(record: Shape) -> Shape:
    either = Shape(types=frozenset({"string", "object"}), fields=record.fields, aliases=record.aliases)
    return Shape(types=frozenset({"array"}), members=either)
