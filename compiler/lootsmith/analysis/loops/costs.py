"""The cheapest way to get each item, which is the one calculation behind both sorts of loop. Tools cost nothing."""

from collections.abc import Callable
from dataclasses import dataclass

from ..recipes import RecipeGraph

LONGEST_PLAN = 10  # In crafting steps. A longer loop is found, but not spelt out.
SLIGHTLY_LESS = 1 - 1e-9  # Costs are floats, and a third of 3 must not pass for a gain.
_SWEEPS = 100  # Times round a circle of recipes. A circle that gains shows it in two or three.
_CRAFTS_TO_CONVERGE = 5_000  # Enough for the cost of a small circle that gains 1% a round.


@dataclass(eq=False, slots=True)
class Way:
    """One way to get an item: bought, or crafted from items that were got in earlier ways."""

    id: str
    cost: float  # For each.
    order: int = 0  # Larger than that of its parts.
    parts: tuple["Way", ...] | None = None  # None if it is bought.


def find_cheaper_ways(
    graph: RecipeGraph, group: list[str], ways: dict[str, Way], on_found: Callable[[Way], object]
) -> None:
    """Put crafted ways in place of dearer ones. `on_found` sees each, and may return True to stop the search."""
    for _ in range(_SWEEPS if graph.is_circle(group) else 1):
        changed = False
        for item in group:
            materials = graph.materials[item]
            if not materials.keys() <= ways.keys():
                continue
            # As floats, which become infinite where whole numbers would overflow in the division.
            total = sum([float(ways[part].cost) * quantity for part, quantity in materials.items()])
            cost = total / graph.recipes[item].makes
            if item not in ways or cost < ways[item].cost * SLIGHTLY_LESS:
                parts = tuple([ways[part] for part in materials])
                earlier = ways.get(item)
                ways[item] = Way(item, cost, 1 + max([part.order for part in parts], default=0), parts)
                if on_found(ways[item]):
                    return
                changed = changed or earlier is None or ways[item].cost < earlier.cost
        if not changed:
            return


def is_gaining(graph: RecipeGraph, group: list[str], ways: dict[str, Way]) -> bool:
    """Whether a circle makes more than it uses: with each member at 1 in `ways`, all can be crafted for less."""
    remaining = set(group)

    def is_last(way: Way) -> bool:
        remaining.discard(way.id)
        return not remaining

    find_cheaper_ways(graph, group, ways, is_last)
    return not remaining


def cost_of_multiplying(graph: RecipeGraph, group: list[str], ways: dict[str, Way]) -> dict[str, float]:
    """What one more of each member costs a player who has some, and spends on the other materials.

    Empty unless the circle gains. One that needs no other material is a material loop, and is left to that search.
    """
    costs = dict.fromkeys(group, 0.0)
    others = {part for item in group for part in graph.materials[item] if part not in costs}
    trial = {part: Way(part, 1 if part in costs else 0) for part in (*group, *others)}
    if not others or not others <= ways.keys() or not is_gaining(graph, group, trial):
        return {}
    costs |= {part: ways[part].cost for part in others}
    for _ in range(max(_SWEEPS, _CRAFTS_TO_CONVERGE // len(group))):
        has_converged = True
        for item in group:
            cost = sum([costs[part] * each for part, each in graph.materials[item].items()]) / graph.recipes[item].makes
            has_converged = has_converged and cost <= costs[item]
            costs[item] = cost
        if has_converged:
            return {item: costs[item] for item in group}
    return {}
