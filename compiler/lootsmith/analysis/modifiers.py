"""Finds the modifiers and conditions of skills, class paths and effects, and the property paths that they name."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from ..base.model import Map, Spot, Steps, members
from ..project.compilation import Compilation, Compiled
from ..project.settings import Project
from ..runtime._core.operations import ARITHMETIC
from ..runtime.dice.syntax import Bounds
from ..schema.shape import Shape
from .amounts import LEVELS

KINDS = ("skills", "classPaths", "effects")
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


def modifiers_of(entry: Compiled, project: Project) -> Iterator[Modifier]:
    if entry.kind == "skills":
        for field in ("ownerEffects", "targetEffects"):
            yield from (Modifier(each, (field, index), LEVELS) for index, each in enumerate(entry.value.get(field, ())))
    elif entry.kind == "effects" and project.game is not None:
        yield from (Modifier(each, ("modifiers", n), LEVELS) for n, each in enumerate(entry.value.get("modifiers", ())))
    elif entry.kind == "classPaths":
        written = entry.value.get("levels", ())
        numbers = sorted(level["level"] for level in written if "level" in level)
        for place, level in enumerate(written):
            levels = _levels_reached(numbers, level.get("level", 1), entry.value.get("autoFillRanges", False))
            for index, each in enumerate(level.get("modifiers", ())):
                yield Modifier(each, ("levels", place, "modifiers", index), levels)


def conditions_of(entry: Compiled, project: Project) -> Iterator[tuple[Map, Steps]]:
    holders = [(entry.value, (), "ownerConditions")] if entry.kind == "skills" else []
    for holder, path, field in (
        *holders,
        *((each.fields, each.path, "conditions") for each in modifiers_of(entry, project)),
    ):
        yield from ((condition, (*path, field, index)) for index, condition in enumerate(holder.get(field, ())))


def property_uses(game: Compilation) -> dict[Compiled | None, list[PropertyUse]]:
    """By the entry that names them. Those of the project's variables are under None."""
    project = game.project
    bound = [
        PropertyUse(project.variables[name], at, ("variables", name)) for name, at in project.variable_spots.items()
    ]
    entries = (entry for kind in KINDS for entry in game.entries.get(kind, {}).values())
    return {None: bound, **{entry: list(_uses(entry, project)) for entry in entries}}


def _uses(entry: Compiled, project: Project) -> Iterator[PropertyUse]:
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
    for fields, path, _ in modifiers_of(entry, project):
        yield from use(fields, path, "propertyKey", fields.get("operation") in ARITHMETIC, is_written=True)
        yield from use(fields, path, "minProperty") + use(fields, path, "maxProperty")
    for condition, path in conditions_of(entry, project):
        yield from use(condition, path, "propertyKey", is_number=False)


def _levels_reached(written: list[int], number: int, is_filled: bool) -> Bounds:
    """A written level's modifiers are rolled for that level, and again for each generated one after it."""
    higher = bisect_right(written, number)
    return number, written[higher] - 1 if is_filled and higher < len(written) else number


def is_modifier_list(shape: Shape) -> bool:
    """By the schema and not by names, which a game may use for fields of its own."""
    return shape.members is not None and shape.members.fields.keys() >= {"propertyKey", "operation", "minProperty"}
