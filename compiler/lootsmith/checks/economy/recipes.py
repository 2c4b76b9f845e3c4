"""The game's recipes as a graph, and the one calculation that both loop finders use: the cheapest way to each item."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ...base.findings import Note, at_key
from ...base.names import upper_first
from ...base.wording import count, listing, quote
from ...project.compilation import Compilation, Compiled
from ...runtime import crafting

STEPS_SHOWN = 10
SLIGHTLY_LESS = 1 - 1e-9  # Costs are floats, and a third of 3 must not pass for a gain.
_SWEEPS = 100  # Times round a circle of recipes. A circle that gains shows it in two or three.
_CRAFTS_TO_SETTLE = 5_000  # Enough for the cost of a small circle that gains 1% a round.


class Recipe(NamedTuple):
    item: Compiled
    makes: int
    uses: dict[str, int]  # What is used up. Tools cost nothing per round.

    def step(self, times: int) -> str:
        return f"craft {amount(times * self.makes, self.item.id)}"

    def note(self) -> Note:
        used = amounts(self.uses.items()) if self.uses else "nothing that is used up"
        return Note(
            at_key(self.item.value.at["crafting"]), f"This makes {amount(self.makes, self.item.id)} from {used}."
        )


@dataclass(eq=False, slots=True)
class Way:
    """One way to get an item: bought, or crafted from items that were got in earlier ways."""

    id: str
    cost: float  # For each.
    order: int = 0  # Larger than that of its parts.
    parts: tuple["Way", ...] | None = None  # None if it is bought.


class Recipes:
    def __init__(self, game: Compilation) -> None:
        self.by_id: dict[str, Recipe] = {}
        for item in game.entries.get("items", {}).values():
            recipe = crafting.recipe_of(item.value)
            # With a rejected quantity left out, a sound recipe could look like a loop.
            if recipe and not item.lost("crafting"):
                uses = crafting.needed(recipe, used_up=True)
                self.by_id[item.id] = Recipe(item, recipe.get("quantityCreated", 1), uses)

    @cached_property
    def groups(self) -> list[list[str]]:
        """The crafted items, ingredients first, with those that are made from each other in one group."""
        by_id = self.by_id
        # Only a crafted ingredient needs sorting or can be in a circle, and most items are not one.
        inner = sorted({part for recipe in by_id.values() for part in recipe.uses if part in by_id})
        if not inner:
            return [[item] for item in by_id]
        import networkx

        graph: networkx.DiGraph[str] = networkx.DiGraph()
        graph.add_nodes_from(inner)
        graph.add_edges_from((item, part) for item in inner for part in by_id[item].uses if part in by_id)
        # In this order one sweep carries a cost all the way round a circle, however long.
        finished = {item: index for index, item in enumerate(networkx.dfs_postorder_nodes(graph))}
        groups = [sorted(group, key=finished.__getitem__) for group in networkx.strongly_connected_components(graph)]
        groups.sort(key=lambda group: finished[group[-1]])
        return groups + [[item] for item in by_id if item not in finished]

    def is_circle(self, group: list[str]) -> bool:
        return len(group) > 1 or group[0] in self.by_id[group[0]].uses

    def cheapen(self, group: list[str], ways: dict[str, Way], settle: Callable[[Way], bool]) -> None:
        """Put crafted ways in place of dearer ones. `settle` sees each, and returns True once it has seen enough."""
        for _ in range(_SWEEPS if self.is_circle(group) else 1):
            changed = False
            for item in group:
                _, makes, uses = self.by_id[item]
                if not uses.keys() <= ways.keys():
                    continue
                cost = sum([ways[part].cost * quantity for part, quantity in uses.items()]) / makes
                if item not in ways or cost < ways[item].cost * SLIGHTLY_LESS:
                    parts = tuple([ways[part] for part in uses])
                    earlier = ways.get(item)
                    ways[item] = Way(item, cost, 1 + max([part.order for part in parts], default=0), parts)
                    if settle(ways[item]):
                        return
                    changed = changed or earlier is None or ways[item].cost < earlier.cost
            if not changed:
                return

    def gains(self, group: list[str], ways: dict[str, Way]) -> bool:
        """`ways` starts every member at 1. The circle gains if and only if each can then be crafted for less."""
        dear = set(group)

        def settle(way: Way) -> bool:
            dear.discard(way.id)
            return not dear

        self.cheapen(group, ways, settle)
        return not dear

    def cost_of_multiplying(self, group: list[str], ways: dict[str, Way]) -> dict[str, float]:
        """What one more of each member costs a player who has some, and spends on the other ingredients.

        Empty unless the circle gains. One that needs no other ingredient is a material loop, and is left to that check.
        """
        costs = dict.fromkeys(group, 0.0)
        others = {part for item in group for part in self.by_id[item].uses if part not in costs}
        trial = {part: Way(part, 1 if part in costs else 0) for part in (*group, *others)}
        if not others or not others <= ways.keys() or not self.gains(group, trial):
            return {}
        costs |= {part: ways[part].cost for part in others}
        for _ in range(max(_SWEEPS, _CRAFTS_TO_SETTLE // len(group))):
            is_settled = True
            for item in group:
                _, makes, uses = self.by_id[item]
                cost = sum([costs[part] * quantity for part, quantity in uses.items()]) / makes
                is_settled = is_settled and cost <= costs[item]
                costs[item] = cost
            if is_settled:
                return {item: costs[item] for item in group}
        return {}


def amount(number: int, item: str) -> str:
    return f"{number:,} {quote(item)}"


def amounts(pairs: Iterable[tuple[str, int]]) -> str:
    parts = [amount(number, item) for item, number in pairs]
    more = len(parts) - STEPS_SHOWN
    return listing([*parts[:STEPS_SHOWN], count(more, "other item")] if more > 0 else parts, "and")


def steps(parts: list[str]) -> str:
    """Steps as a sentence, without its full stop."""
    return upper_first(", then ".join(parts))
