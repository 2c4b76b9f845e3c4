"""The raw materials behind a crafted item, through every step of its recipe, and what they cost.

A material whose own recipe leads back to the item counts as raw, since it has to come from somewhere else.
"""

import math
from collections.abc import Mapping
from typing import Literal, NamedTuple

from ..project.compilation import Compilation, Compiled
from .recipes import RecipeGraph, item_recipes

_MOST_MATERIALS = 24  # Past this many sorts, only their total cost is kept.


class Bill(NamedTuple):
    """What one of an item takes."""

    cost: float  # Of those materials that have a cost.
    is_priced: bool  # Whether they all have.
    materials: dict[str, float] | None


Role = Literal["tool", "raw", "circular", "crafted", "cut"]  # A circular part counts as raw. A cut one is not expanded.


class Branch(NamedTuple):
    """One part in the tree of a recipe."""

    id: str
    quantity: float
    role: Role
    cost: float | None  # Given for a raw material that has one.
    branches: list["Branch"]


class Bills:
    """Anything that is not among `items` is a raw material with no cost."""

    def __init__(self, game: Compilation, items: Mapping[str, Compiled]) -> None:
        self._items = items
        self.graph = RecipeGraph({key: recipe for key, recipe in game.cached(item_recipes).items() if key in items})
        self._group = {key: number for number, group in enumerate(self.graph.groups) for key in group}
        self._bills: dict[str, Bill] = {}

    def of(self, item: str) -> Bill:
        waiting = [item]  # Not recursion, because a chain of recipes may be thousands long.
        while waiting:
            key = waiting.pop()
            if key in self._bills:
                continue
            parts = self.graph.materials[key]
            if unknown := [part for part in parts if part not in self._bills and self._is_crafted_for(part, key)]:
                waiting += [key, *unknown]
            else:
                self._bills[key] = self._add_up(key)
        return self._bills[item]

    def tree(self, item: str, most: int) -> list[Branch]:
        """The parts of one crafting. It grows breadth first to `most` branches, so the deepest are cut."""
        recipes = self.graph.recipes
        top: list[Branch] = []
        growing = [(item, 1.0, top)]
        size = len(recipes[item].parts)
        for product, craftings, branches in growing:
            for part, each, is_tool in recipes[product].parts:
                quantity = each * craftings
                if is_tool:
                    branch = Branch(part, each, "tool", None, [])
                elif not self._is_crafted_for(part, product):
                    cost = None if (price := self._raw_cost(part)) is None else quantity * price
                    branch = Branch(part, quantity, "circular" if self.graph.materials.get(part) else "raw", cost, [])
                elif size + len(recipes[part].parts) > most:
                    branch = Branch(part, quantity, "cut", None, [])
                else:
                    branch = Branch(part, quantity, "crafted", None, [])
                    size += len(recipes[part].parts)
                    growing.append((part, quantity / recipes[part].makes, branch.branches))
                branches.append(branch)
        return top

    def _is_crafted_for(self, part: str, product: str) -> bool:
        """Whether a material is made from others on the way to the product, and so is not raw."""
        return bool(self.graph.materials.get(part)) and self._group[part] != self._group[product]

    def _raw_cost(self, item: str) -> float | None:
        return self._items[item].value.get("cost") if item in self._items else None

    def _add_up(self, item: str) -> Bill:
        cost, is_priced, is_listed = 0.0, True, True
        materials: dict[str, float] = {}
        for part, quantity in self.graph.materials[item].items():
            if self._is_crafted_for(part, item):
                bill = self._bills[part]
            else:
                price = self._raw_cost(part)
                bill = Bill(price or 0, price is not None, {part: 1})
            share = quantity / self.graph.recipes[item].makes
            cost += share * bill.cost
            is_priced &= bill.is_priced
            is_listed &= bill.materials is not None
            for key, each in (bill.materials or {}).items():
                materials[key] = materials.get(key, 0) + share * each
        is_listed &= len(materials) <= _MOST_MATERIALS and all(map(math.isfinite, materials.values()))
        if not math.isfinite(cost):
            cost, is_priced = 0, False
        return Bill(cost, is_priced, materials if is_listed else None)
