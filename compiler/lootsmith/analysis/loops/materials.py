"""Finds circles of recipes that give back all that they use up, and more."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..recipes import RecipeGraph
from .costs import LONGEST_PLAN, Way, is_gaining

_PLANNING_SWEEPS = 1_000
_MOST_CRAFTS = 10**9


class Plan(NamedTuple):
    crafts: Counter[str]  # How often to craft each item.
    gains: list[tuple[str, int]]


class MaterialLoop(NamedTuple):
    item: str  # The one whose recipe gives most for what it uses up.
    circle: list[str]
    plan: Plan | None  # None where it would be too long.


def material_loops(graph: RecipeGraph) -> Iterator[MaterialLoop]:
    free: dict[str, Way] = {}  # What is crafted without using anything up, as water is with a bucket.
    for group in graph.groups if graph.has_circles else ():
        needs = {part for item in group for part in graph.materials[item]}
        if not all(part in free for part in needs.difference(group)):
            continue
        if not graph.is_circle(group):
            free[group[0]] = Way(group[0], 0)
        elif is_gaining(graph, group, {part: free.get(part) or Way(part, 1) for part in needs}):
            best = max(sorted(group), key=lambda item: graph.recipes[item].makes / sum(graph.materials[item].values()))
            yield MaterialLoop(best, group, _plan(graph, group, best) if len(group) <= LONGEST_PLAN else None)


def _plan(graph: RecipeGraph, group: list[str], wanted: str) -> Plan | None:
    """The fewest crafts that leave one more of an item and no less of any other."""
    crafts: Counter[str] = Counter()
    held = dict.fromkeys(group, 0) | {wanted: -1}
    for _ in range(_PLANNING_SWEEPS):
        for item in reversed(group):
            makes, materials = graph.recipes[item].makes, graph.materials[item]
            times = max(0, -(held[item] // makes))
            crafts[item] += times
            held[item] += times * makes
            for part in materials.keys() & held.keys():
                held[part] -= times * materials[part]
        if crafts.total() > _MOST_CRAFTS:
            break
        if min(held.values()) >= 0:
            held[wanted] += 1
            return Plan(crafts, [(item, number) for item, number in held.items() if number])
    return None
