"""Reports a lower bound that is above its upper bound, and a starting value outside its attribute's bounds."""

from collections.abc import Iterator, Mapping

from ...analysis import modifiers
from ...analysis.creatures import PLAY_FAILURES
from ...analysis.fights.patched import spawned_and_patched
from ...analysis.fights.scenario import KIND, SIDES
from ...base.codes import warning
from ...base.findings import Finding, Note, at_value, fault
from ...base.model import Map, Steps, members
from ...base.wording import quote
from ...project.compilation import Compilation, Compiled
from ...project.settings import Project
from ...runtime._core.conditions import compare
from ...runtime._data.paths import is_number
from ...runtime._game.declarations import attribute_of
from ...runtime._game.spawning import CREATURE_KINDS
from ..rule import Rule, at_member
from ._records import may_mislead, records, shape_at

CODE = warning(
    "crossed-bounds",
    "A lower bound is above its upper one, in an encounter, a scenario or a list of conditions. With `[game]`, also a "
    "creature's attribute that is outside its `min` and `max`, or a pool above the maximum that it spawns with. "
    "An effect's two ends may come in either order.",
)
RULE = Rule(CODE)
_PAIRS: Mapping[str, str] = {"minQuantity": "maxQuantity", "partyMinLevel": "partyMaxLevel"}


@RULE.each_entry("encounters")
def check_pairs(entry: Compiled, project: Project) -> Iterator[Finding]:
    for record, path in (each for pattern in ("", "monsters/*", "loot/*") for each in records(entry, pattern)):
        for low, high in ((low, high) for low, high in _PAIRS.items() if is_number(record.get(high))):
            shape = shape_at(project.kind(entry.kind).shape, path).fields.get(low)
            if shape is None or not is_number(least := record.get(low, shape.default)) or least <= record[high]:
                continue
            message = f"{high} is {record[high]}, which is less than {low} ({least})."
            if low in record:
                notes = [Note(at_value(record.at[low]), f"This is {low}.")]
                yield at_member(CODE, record, (*path, high), message, "Swap the two, or correct one.", notes)
            elif not may_mislead(entry, path):
                yield at_member(CODE, record, (*path, high), message, f"Add {low}: {record[high]}, or raise {high}.")


@RULE.each_entry(KIND)
def check_ranges(entry: Compiled, project: Project) -> Iterator[Finding]:
    tests = [f"policy/{side}/*/when{inner}" for side in SIDES for inner in ("", "/target")]
    groups = ("expect", *tests, *(f"{each}/attributes" for each in tests))
    for group, path in (each for pattern in groups for each in records(entry, pattern)):
        for name, ends in group.items() if project.kind(KIND).is_for_designers else ():
            if isinstance(ends, Map) and {"min", "max"} <= ends.keys() and ends["min"] > ends["max"]:
                message = f"max is {ends['max']}, which is less than min ({ends['min']})."
                yield at_member(CODE, ends, (*path, name, "max"), message, "Swap the two, or correct one.")


@RULE.each_entry(*modifiers.KINDS)
def check_conditions(entry: Compiled, project: Project) -> Iterator[Finding]:
    groups: dict[tuple[Steps, str], list[tuple[Map, Steps]]] = {}
    for condition, path in modifiers.conditions_of(entry, project):
        if {"propertyKey", "conditional"} <= condition.keys() and is_number(condition.get("value")):
            groups.setdefault((path[:-1], condition["propertyKey"]), []).append((condition, path))
    for (_, name), group in groups.items():
        if len(group) > 1 and not _can_hold([condition for condition, _ in group]):
            (first, _), (last, path) = group[0], group[-1]
            message = f"No value of {quote(name)} meets all of these conditions, and they must all hold."
            notes = [Note(at_value(first.at["value"]), "This is the first of them.")]
            yield at_member(CODE, last, (*path, "value"), message, "Correct a value or a conditional.", notes)


@RULE.whole_game
def check_creatures(game: Compilation) -> Iterator[Finding]:
    if game.project.game is None:
        return
    entries = game.entries.get("attributes", {}).values()
    declared = {each.id: attribute_of(each.id, each.value, game.project.game["health"]) for each in entries}
    creatures = [(each, ()) for kind in CREATURE_KINDS for each in game.entries.get(kind, {}).values()]
    for creature, path in (*creatures, *((e.entry, e.path) for e in game.cached(spawned_and_patched) if e.path)):
        given = creature.value.get("attributes")
        for key, value, spot in members(given) if given else ():
            if (attribute := declared.get(str(key))) is None or not is_number(value):
                continue
            low, high = attribute.low, attribute.high if is_number(attribute.high) else None
            if low is not None and high is not None and low > high:
                continue  # The attribute has the finding.
            for name, bound, test in (("min", low, "lt"), ("max", high, "gt")):
                if bound is not None and compare(value, test, bound):
                    message = f"{key} is {value}, but its {name} is {bound}, so it plays as {bound}."
                    hint = f"Correct the value, or change the attribute's {name}."
                    yield fault(CODE, at_value(spot), message, hint, path=(*path, "attributes", key))


def _can_hold(conditions: list[Map]) -> bool:
    """Try the tightest bounds, and the number halfway between them. `ne` rules out too little to count."""
    bounds = [each for each in conditions if each["conditional"] != "ne"]
    lows = [each["value"] for each in bounds if each["conditional"] in ("gt", "ge", "eq")]
    highs = [each["value"] for each in bounds if each["conditional"] in ("lt", "le", "eq")]
    if not lows or not highs:
        return True
    tried = (max(lows), min(highs), max(lows) / 2 + min(highs) / 2)
    return any(all(compare(value, each["conditional"], each["value"]) for each in bounds) for value in tried)


@RULE.whole_game
def check_pools(game: Compilation) -> Iterator[Finding]:
    """A creature that is down is left to `no-health`."""
    for entry, creature, path, _ in (each for each in game.cached(spawned_and_patched) if each.is_in_play):
        given = entry.value.get("attributes", {})
        for pool in creature.game._declared.pools:
            if not isinstance(pool.high, str) or not is_number(amount := given.get(pool.id)):
                continue
            try:
                most, is_down = creature._sheet.limits(pool)[1], creature.is_down
            except PLAY_FAILURES:
                continue
            if amount > most and not is_down:
                message = f"This is spawned with {most:g} {quote(pool.id)}, not {amount}, since that is its maximum."
                limit = pool.high.removeprefix("attributes/")
                hint = f"Write {limit}: {amount} in its place. A creature starts with its pools full."
                yield fault(CODE, at_value(given.at[pool.id]), message, hint, path=(*path, "attributes", pool.id))
