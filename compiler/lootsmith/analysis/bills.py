"""The raw materials behind a crafted item, through every step of its recipe, and what they cost.

A material whose own recipe leads back to the item counts as raw, since it has to come from somewhere else.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

from ..project.compilation import Compiled
from .recipes import RecipeGraph

_MOST_MATERIALS = 24  # Past this many sorts, only their total cost is kept.


class Bill(NamedTuple):
    """What one of an item takes."""

    cost: float  # Of those materials that have a cost.
    is_priced: bool  # Whether they all have.
    materials: dict[str, float] | None


class Bills:
    """Anything that is not among `items` is a raw material with no cost."""

    def __init__(self, items: Mapping[str, Compiled]) -> None:
        self._items = items
        self.graph = RecipeGraph(items.values())
        self._group = {key: number for number, group in enumerate(self.graph.groups) for key in group}
        self._bills: dict[str, Bill] = {}

    def of(self, item: str) -> Bill:
        waiting = [item]  # Not recursion, because a chain of recipes may be thousands long.
        while waiting:
            key = waiting.pop()
            if key in self._bills:
                continue
            parts = self.graph.materials[key]
            if unknown := [part for part in parts if part not in self._bills and self.is_crafted_for(part, key)]:
                waiting += [key, *unknown]
            else:
                self._bills[key] = self._add_up(key)
        return self._bills[item]

    def is_crafted_for(self, part: str, product: str) -> bool:
        """Whether a material is made from others on the way to the product, and so is not raw."""
        return bool(self.graph.materials.get(part)) and self._group[part] != self._group[product]

    def raw_cost(self, item: str) -> float | None:
        return self._items[item].value.get("cost") if item in self._items else None

    def _add_up(self, item: str) -> Bill:
        cost, is_priced, is_listed = 0.0, True, True
        materials: dict[str, float] = {}
        for part, quantity in self.graph.materials[item].items():
            if self.is_crafted_for(part, item):
                bill = self._bills[part]
            else:
                price = self.raw_cost(part)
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
