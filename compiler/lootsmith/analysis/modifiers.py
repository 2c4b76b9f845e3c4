"""Finds the modifiers and conditions of skills and class paths, and the property paths that they name."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from ..base.model import Map, Spot, Steps, members
from ..project.compilation import Compilation, Compiled
from ..runtime._core.operations import ARITHMETIC
from ..runtime.dice.syntax import Bounds
from .amounts import LEVELS

KINDS = ("skills", "classPaths")
_TOTALS = ("attackProperties", "defenseProperties", "aimProperties", "dodgeProperties")


class Modifier(NamedTuple):
    fields: Map
    path: Steps
    levels: Bounds  # The range of LVL while its value is rolled.


class PropertyUse(NamedTuple):
    property: str
    spot: Spot
    path: Steps
    is_number: bool = True
    is_written: bool = False


def modifiers_of(entry: Compiled) -> Iterator[Modifier]:
    if entry.kind == "skills":
        for field in ("ownerEffects", "targetEffects"):
            yield from (Modifier(each, (field, index), LEVELS) for index, each in enumerate(entry.value.get(field, ())))
    elif entry.kind == "classPaths":
        written = entry.value.get("levels", ())
        numbers = sorted(level["level"] for level in written if "level" in level)
        for place, level in enumerate(written):
            levels = _levels_left(numbers, level.get("level", 1), entry.value.get("autoFillRanges", False))
            for index, each in enumerate(level.get("modifiers", ())):
                yield Modifier(each, ("levels", place, "modifiers", index), levels)


def conditions_of(entry: Compiled) -> Iterator[tuple[Map, Steps]]:
    holders = [(entry.value, (), "ownerConditions")] if entry.kind == "skills" else []
    for holder, path, field in (*holders, *((each.fields, each.path, "conditions") for each in modifiers_of(entry))):
        yield from ((condition, (*path, field, index)) for index, condition in enumerate(holder.get(field, ())))


def property_uses(game: Compilation) -> dict[Compiled | None, list[PropertyUse]]:
    """By the entry that names them. Those of the project's variables are under None."""
    project = game.project
    bound = [
        PropertyUse(project.variables[name], at, ("variables", name)) for name, at in project.variable_spots.items()
    ]
    entries = (entry for kind in KINDS for entry in game.entries.get(kind, {}).values())
    return {None: bound, **{entry: list(_uses(entry)) for entry in entries}}


def _uses(entry: Compiled) -> Iterator[PropertyUse]:
    def use(
        holder: Map, path: Steps, field: str, is_number: bool = True, is_written: bool = False
    ) -> list[PropertyUse]:
        if field not in holder:
            return []
        return [PropertyUse(holder[field], holder.at[field], (*path, field), is_number, is_written)]

    if entry.kind == "skills":
        yield from use(entry.value, (), "affectedProperty", is_written=True)
        for field in (field for field in _TOTALS if field in entry.value):
            yield from (PropertyUse(text, spot, (field, index)) for index, text, spot in members(entry.value[field]))
    for fields, path, _ in modifiers_of(entry):
        yield from use(fields, path, "propertyKey", fields.get("operation") in ARITHMETIC, is_written=True)
        yield from use(fields, path, "minProperty") + use(fields, path, "maxProperty")
    for condition, path in conditions_of(entry):
        yield from use(condition, path, "propertyKey", is_number=False)


def _levels_left(written: list[int], number: int, is_filled: bool) -> Bounds:
    """A written level's modifiers are rolled before the level is gained, and again for each generated one after it."""
    lower, higher = bisect_left(written, number), bisect_right(written, number)
    if not is_filled:
        return (written[lower - 1],) * 2 if lower else (number, number)
    first = number - 1 if lower else number
    return first, max(first, written[higher] - 2) if higher < len(written) else first
