"""Reads a table's header: the field that each column names, and how its cells are put into a record."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from ....base import limits
from ....base.model import OPERATORS
from ....base.names import fold
from ....schema.shape import Shape

JSON_ENDING = re.compile(r"\s*:\s*json$", re.IGNORECASE)
STEP = re.compile(r"[^.\s:\[\]](?:[^.:\[\]]*[^.\s:\[\]])?")  # One name in a heading, as it is written.
_DECORATED = re.compile(r"([^($\[*?]+)(?:[(\[][^()\[\]]+[)\]]|[*?]|(\$\w+))")  # Cost (gold), Name* and cost$mod.
_NEVER_INHERITED = ("proto", "variants", "except", "formerIds", "$replace", "$add", "$remove", "[]")


class Holder(Enum):
    """What holds the member that a step names."""

    MAPPING = auto()
    POSITIONS = auto()  # A list whose numbered members are edits to the inherited ones.
    NUMBERED = auto()  # A list that is written whole, by number.
    ROWS = auto()  # A list that gains a member with each row.


class Step(NamedTuple):
    key: str
    holder: Holder


@dataclass(frozen=True, slots=True)
class Column:
    steps: tuple[Step, ...]  # Empty for `:json` alone, which holds any of the entry's fields.
    shape: Shape
    is_json: bool
    is_list: bool  # Whether it has [], and so adds a member with each row.
    is_in_percent: bool

    @property
    def path(self) -> tuple[str, ...]:
        return tuple(step.key for step in self.steps if step.holder is not Holder.ROWS)


class BadHeading(Exception):
    """Its arguments are a message and a hint."""


class HeadingReader:
    def __init__(self, headings: Iterable[str], shape: Shape, own_names: Iterable[str] = ()) -> None:
        """`own_names` are fields that the shape lacks but that match in any case too, such as a source's `id_key`."""
        self._shape = shape
        self._own_names = {fold(name): name for name in own_names}
        # Where no schema says that a field is a list, a column for its member 0 does.
        self._lists = {
            tuple(keys[:at]) for keys in map(_keys, headings) for at, key in enumerate(keys) if key == "0" and at
        }

    def column(self, heading: str) -> Column:
        keys = _keys(heading)
        _refuse_bad_name(heading, keys)
        shape, steps = self._shape, list[Step]()
        for at, key in enumerate(keys):
            is_list = "array" in shape.types or (not shape.types and tuple(keys[:at]) in self._lists)
            if key == "[]":
                holder, shape = Holder.ROWS, shape.child(0)
            elif is_list and key.isascii() and key.isdecimal() and len(key) < 10:
                is_whole = any(step.key in _NEVER_INHERITED for step in steps)
                holder, key, shape = Holder.NUMBERED if is_whole else Holder.POSITIONS, str(int(key)), shape.child(0)
            elif key[0] == "$":
                key = key.lower() if key.lower() in OPERATORS else key
                holder, shape = Holder.MAPPING, shape.argument(key)
            else:
                key = (not at and self._own_names.get(fold(key))) or shape.field_like(key) or key
                key = shape.aliases.get(key, key)
                holder, shape = Holder.MAPPING, shape.child(key)
            steps.append(Step(key, holder))
        name = next((step.key for step in reversed(steps) if step.key != "$replace"), "")
        return Column(tuple(steps), shape, bool(JSON_ENDING.search(heading)), "[]" in keys, _is_in_percent(name, shape))

    def meant(self, heading: str) -> str | None:
        """The heading of the known field that this one names but for a unit, a mark or a missing dot."""
        found = None if self._shape.field_like(heading) else _DECORATED.fullmatch(heading)
        if not found or not (field := self._shape.field_like(found[1].strip())) or "." in found[1]:
            return None
        return f"{field}.{found[2]}" if found[2] else field


def _keys(heading: str) -> list[str]:
    name = JSON_ENDING.sub("", heading)
    return [" ".join(key.split()) for key in re.sub(r"\[\s*\]", ".[]", name).split(".")] if name else []


def _refuse_bad_name(heading: str, keys: list[str]) -> None:
    if len(keys) >= limits.NESTING:
        raise BadHeading(f"This heading is nested more than {limits.NESTING} levels deep.", "Shorten it.")
    if not all(keys):
        hint = "A dot names a field inside another. Delete it, or start the heading with # to make the column a note."
        raise BadHeading("This heading has a dot with nothing beside it.", hint)
    if re.fullmatch(r"-?[0-9]+\.[0-9]+%?", heading):
        hint = "Move figures that are not part of the table above its header, or to a sheet whose name starts with #."
        raise BadHeading("This heading is a number, and not the name of a field.", hint)
    if indexed := re.fullmatch(r"(.*\w)\[(\d+)\](.*)", heading):
        raise BadHeading("A position in a list is written with a dot.", "Write {}.{}{}.".format(*indexed.groups()))
    if keys.count("[]") > 1:
        hint = "Number the members of the inner list, as in levels[].skills.0, or use a :json column."
        raise BadHeading("A heading can have only one [], since a row adds a member to one list.", hint)


def _is_in_percent(name: str, shape: Shape) -> bool:
    return shape.maximum == 100 or "in percent" in shape.description or fold(name).endswith("percent")
