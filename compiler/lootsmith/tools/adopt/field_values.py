"""Gathers the values that a kind's entries have at each path."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ...base.field_paths import ANY_MEMBER
from ...base.model import Entry, Map, Seq
from ...checks.declared_references import without_namespace


@dataclass(eq=False, slots=True)
class FieldValues:
    values: Counter[str | int] = field(default_factory=Counter)  # With those of the lists that stand here.
    echoes: int = 0  # How many are the id of the entry that has them.
    fractions: int = 0  # How many numbers could be no id.
    groups: int = 0  # How many mappings stand here.
    fields: dict[str, "FieldValues"] = field(default_factory=dict)
    members: "FieldValues | None" = None

    def add(self, value: Any, own_id: str) -> None:
        sort = type(value)
        if sort is str or sort is int:
            self.values[as_number(value) if sort is str and value.isdecimal() else value] += 1
            self.echoes += (str(value) if sort is int else without_namespace(value)) == own_id or value == own_id
        elif sort is Map:
            self.groups += 1
            for key, inner in value.items():
                (self.fields.get(key) or self.fields.setdefault(key, FieldValues())).add(inner, own_id)
        elif sort is Seq and 1 < len(value) < 5 and type(value[0]) is str and type(value[1]) in (int, float):
            self.fields.setdefault("0", FieldValues()).add(value[0], own_id)  # A name with an amount.
        elif sort is Seq:
            for inner in value:
                if type(inner) is Map or type(inner) is Seq:
                    self.members = self.members or FieldValues()
                    self.members.add(inner, own_id)
                else:
                    self.add(inner, own_id)
        elif sort is float:
            self.fractions += not value.is_integer()
            self.values.update([int(value)] * value.is_integer())

    def inner(self) -> dict[str, "FieldValues"]:
        return self.fields | {ANY_MEMBER: self.members} if self.members else self.fields


def as_number(text: str) -> str | int:
    """A numeric id is often written in quotes, and always is as a key."""
    return int(text) if text.isdecimal() and len(text) < 16 and text == str(int(text)) else text


def gathered(entries: Iterable[Entry]) -> FieldValues:
    top = FieldValues()
    for entry in entries:
        top.add(entry.fields, entry.id)
    return top


def united(parts: list[FieldValues]) -> FieldValues:
    """As if they all stood at one path."""
    if len(parts) == 1:
        return parts[0]
    whole = FieldValues()
    fields: dict[str, list[FieldValues]] = {}
    for part in parts:
        whole.values.update(part.values)
        whole.echoes += part.echoes
        whole.fractions += part.fractions
        whole.groups += part.groups
        for key, inner in part.fields.items():
            fields.setdefault(key, []).append(inner)
    whole.fields = {key: united(each) for key, each in fields.items()}
    members = [part.members for part in parts if part.members]
    whole.members = united(members) if members else None
    return whole
