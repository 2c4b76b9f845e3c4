"""Finds circles of recipes that give back all that went in, and more."""

from collections import Counter
from collections.abc import Iterator

from ...base import codes
from ...base.findings import Finding, at_key, fault
from ...base.wording import count, quote
from .recipes import STEPS_SHOWN, Recipes, Way, amounts, steps

_PLANNING_SWEEPS = 1_000
_MOST_CRAFTS = 10**9


def material_loops(recipes: Recipes) -> Iterator[Finding]:
    free: dict[str, Way] = {}  # What is crafted without using anything up, as water is with a bucket.
    for group in recipes.groups:
        needs = {part for item in group for part in recipes.by_id[item].uses}
        if not all(part in free for part in needs.difference(group)):
            continue
        if not recipes.is_circle(group):
            free[group[0]] = Way(group[0], 0)
        elif recipes.gains(group, {part: free.get(part) or Way(part, 1) for part in needs}):
            yield _finding(recipes, group)


def _finding(recipes: Recipes, group: list[str]) -> Finding:
    first = max((recipes.by_id[item] for item in sorted(group)), key=lambda each: each.makes / sum(each.uses.values()))
    planned = _plan(recipes, group, first.item.id) if len(group) <= STEPS_SHOWN else None
    if planned:
        crafts, gains = planned
        way = steps([recipes.by_id[item].step(crafts[item]) for item in group])
        message = f"Crafting makes items from nothing. {way}: you have all that you began with, plus {amounts(gains)}."
    else:
        circle = count(len(group), "recipe")
        message = (
            f"Crafting makes items from nothing. A circle of {circle} gives more {quote(first.item.id)} each time."
        )
    hint = "Make one of these recipes use up more or create fewer, or use up something from outside the circle."
    notes = [recipes.by_id[item].note() for item in group]
    place = at_key(first.item.value.at["crafting"])
    return fault(
        codes.MATERIAL_LOOP, place, message, hint, path=("crafting",), notes=notes, entry=("items", first.item.id)
    )


def _plan(recipes: Recipes, group: list[str], wanted: str) -> tuple[Counter[str], list[tuple[str, int]]] | None:
    """The fewest crafts that leave one more of an item and no less of any other, and what they gain."""
    crafts: Counter[str] = Counter()
    held = dict.fromkeys(group, 0) | {wanted: -1}
    for _ in range(_PLANNING_SWEEPS):
        for item in reversed(group):
            _, makes, uses = recipes.by_id[item]
            times = max(0, -(held[item] // makes))
            crafts[item] += times
            held[item] += times * makes
            for part in uses.keys() & held.keys():
                held[part] -= times * uses[part]
        if crafts.total() > _MOST_CRAFTS:
            break
        if min(held.values()) >= 0:
            held[wanted] += 1
            return crafts, [(item, number) for item, number in held.items() if number]
    return None
