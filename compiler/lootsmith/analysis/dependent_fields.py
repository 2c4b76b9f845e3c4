"""Finds the fields that count only beside another, where that other is absent or rules them out.

Unlike those that `misplaced-field` reports, they need not be mistakes, and play ignores them with or without `[game]`.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ..base.model import Steps
from ..project.compilation import Compilation
from ..runtime._core.defaults import setting
from ..runtime._data.entries import Entry
from ..runtime._data.paths import is_number
from ..runtime._effects.amounts import ends_of
from ..runtime._effects.resolve import saving_throw
from ..runtime._items import prices, recipes, slots, uses
from ..schema.shape import Shape
from .content import ContentView
from .effects import is_effect_list
from .stat_changes import starting_level

_TOTALS = ("attackProperties", "defenseProperties", "aimProperties", "dodgeProperties")
_PROJECTILE = ("magnitude", "objectWidth", "objectHeight")
# None of these depends on another, so `_in_an_effect` finds nothing in a row that has no others.
_PLAIN_ROW = frozenset({"id", "percent", "range", "minValue", "maxValue"})


def dependent_fields(game: Compilation, kind: str, fields: Entry) -> Iterator[Steps]:
    """The path to each, in the fields of one entry."""
    if kind in _BY_KIND:
        yield from _BY_KIND[kind](game, fields)
    lists: dict[Steps, Any] = {(key,): fields[key] for key in game.cached(_effect_fields)[kind] if key in fields}
    if kind == "items" and "onUse" in fields:
        lists["onUse", "effects"] = fields["onUse"].get("effects")
    for path, rows in lists.items():
        for index, row in enumerate(rows if isinstance(rows, list) else ()):
            if isinstance(row, dict) and not _PLAIN_ROW.issuperset(row):
                yield from ((*path, index, key) for key in _in_an_effect(row))


def _effect_fields(game: Compilation) -> dict[str, list[str]]:
    def lists(shape: Shape) -> list[str]:
        return [key for key, inner in shape.fields.items() if is_effect_list(inner)]

    return {kind: lists(game.project.kind(kind).shape) for kind in game.entries}


def _among(record: Entry, *keys: str) -> list[Steps]:
    return [(key,) for key in keys if key in record]


def _in_an_effect(row: Entry) -> Iterator[str]:
    """A second way of giving the amount, a choice of targets where there is none, and a save that is never made."""
    used = ends_of(row)
    yield from (key for key in ("minValue", "maxValue") if row.get(key) and row[key] not in used)
    if is_number(row.get("value")) and row["value"] and row["value"] not in used:
        yield "value"
    if row.get("target") == "weapon" or row.get("range") == "self":
        usual = {"group": "any", "target": "weapon" if row.get("target") == "weapon" else "single"}
        yield from (key for key, value in usual.items() if row.get(key, value) != value)
    save = row.get("savingThrows", {})
    if saving_throw(row) is None and any(save[key] for key in save.keys() - {"allowed", "saveEffect"}):
        yield "savingThrows"


def _in_an_item(game: Compilation, item: Entry) -> Iterator[Steps]:
    if "slot" in item and not slots.wearable(slots.in_game(item, game.cached(ContentView))):
        yield ("slot",)
    if "onUse" in item and uses.use_of(item) is None:
        yield ("onUse",)
    if "crafting" in item and not recipes.is_craftable(item):
        spells = () if recipes.spells_taught(item) else ("spellsRequired",)
        found = _among(item["crafting"], "skills", *spells, "itemsRequired", "quantityCreated")
        yield from (("crafting", *path) for path in found)


def _in_a_skill(_game: Compilation, skill: Entry) -> Iterator[Steps]:
    is_direct, can_be_dodged = skill.get("applyDirectDamage"), skill.get("dodgeProperties")
    for counts, keys in (
        (skill.get("criticalChance"), ("criticalMultiplier", "criticalFixedValue")),
        (skill.get("targetEffects"), ("duration",)),
        (skill.get("affectedProperty"), ("allowEffectBelowZero",)),
        (can_be_dodged and setting(skill, "dodgeFullEnabled"), ("dodgeOverAimSuccess",)),
        (can_be_dodged, ("dodgeFullEnabled", "damageAffected", "criticalAffected")),
        (not is_direct, _TOTALS[:2]),
        (all(map(skill.get, _PROJECTILE)), (*_PROJECTILE, "validateTargetOnHit")),
    ):
        yield from () if counts else _among(skill, *keys)
    totals = {path for key in _TOTALS[2 if is_direct else 0 :] for path in skill.get(key, ())}
    operators = skill.get("propertiesTotalOperators", ())
    yield from (("propertiesTotalOperators", path) for path in operators if path not in totals)


def _in_a_class_path(_game: Compilation, class_path: Entry) -> Iterator[Steps]:
    start = starting_level(class_path)
    for index, level in enumerate(class_path.get("levels", ())):
        if level.get("level") == start and "modifiers" in level:
            yield "levels", index, "modifiers"
    yield from () if class_path.get("autoFillRanges") else _among(class_path, "autoFillExperienceMultiplier")


def _in_a_shop(_game: Compilation, shop: Entry) -> Iterator[Steps]:
    counted = prices.stock(shop)
    return (("stock", row.place) for row in prices.stock_rows(shop) if counted[row.id] != row)


def _in_a_treasure(_game: Compilation, treasure: Entry) -> Iterator[Steps]:
    yield from () if treasure.get("entries") else _among(treasure, "rolls")


_BY_KIND: Mapping[str, Callable[[Compilation, Entry], Iterator[Steps]]] = {
    "items": _in_an_item,
    "skills": _in_a_skill,
    "classPaths": _in_a_class_path,
    "shops": _in_a_shop,
    "treasures": _in_a_treasure,
}
