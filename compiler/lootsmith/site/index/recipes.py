"""Expands an item's recipe into a tree, down to its raw materials and their total cost.

An ingredient whose own recipe leads back to the item counts as raw, since it has to come from somewhere else.
"""

import math
from typing import NamedTuple

from ...project.compilation import Compiled
from .catalog import Catalog
from .graph import components

_MOST_BRANCHES = 24  # Past this many, an ingredient's recipe is left to its own page.
_MOST_MATERIALS = 24  # Past this many sorts, only their total cost is given.


class Ingredient(NamedTuple):
    id: str | None
    item: Compiled | None  # None for one that is hidden or missing.
    quantity: float
    is_tool: bool


class Bill(NamedTuple):
    """What one of an item takes, in raw materials."""

    loop: Compiled  # The same for all the items whose recipes need each other.
    cost: float  # Of those materials that have a cost.
    is_priced: bool  # Whether they all have.
    materials: dict[str | None, float] | None


class Branch(NamedTuple):
    id: str | None
    quantity: float
    is_tool: bool
    cost: float | None  # Given for a raw material.
    note: str
    branches: list["Branch"]


class Recipes:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._ingredients: dict[Compiled, list[Ingredient]] = {}
        self._bills: dict[Compiled, Bill] = {}

    def ingredients(self, item: Compiled) -> list[Ingredient]:
        if item not in self._ingredients:
            crafting = item.value.get("crafting", {})
            lines = crafting.get("itemsRequired", ()) if crafting.get("isCraftable", True) else ()
            self._ingredients[item] = [
                Ingredient(
                    key := line.get("id"),
                    self._catalog.get("items", key),
                    line.get("quantity", 1),
                    not line.get("usedUp"),
                )
                for line in lines
            ]
        return self._ingredients[item]

    def bill(self, item: Compiled) -> Bill:
        if item in self._bills:
            return self._bills[item]
        for group in components(item, self._crafted_parts, self._bills):
            self._bills |= dict.fromkeys(group, Bill(group[0], 0, False, None))
            self._bills |= {member: self._add_up(member) for member in group}
        return self._bills[item]

    def tree(self, item: Compiled) -> list[Branch]:
        """For one crafting. It grows breadth first, so that what is cut is what lies deepest."""
        self.bill(item)
        top: list[Branch] = []
        growing = [(item, 1.0, top)]
        size = len(self.ingredients(item))
        for product, craftings, branches in growing:
            for part in self.ingredients(product):
                quantity = part.quantity if part.is_tool else part.quantity * craftings
                cost, note = None, ""
                below: list[Branch] = []
                if part.item is None or part.is_tool:
                    pass
                elif not self._is_made(part.item, product):
                    cost = quantity * part.item.value["cost"] if "cost" in part.item.value else None
                    note = "its recipe leads back here" if self._spends(part.item) else ""
                elif size + len(self.ingredients(part.item)) > _MOST_BRANCHES:
                    note = "see its own recipe"
                else:
                    size += len(self.ingredients(part.item))
                    growing.append((part.item, quantity / batch(part.item), below))
                branches.append(Branch(part.id, quantity, part.is_tool, cost, note, below))
        return top

    def _spends(self, item: Compiled) -> bool:
        return not all(part.is_tool for part in self.ingredients(item))

    def _crafted_parts(self, item: Compiled) -> list[Compiled]:
        return [
            part.item
            for part in self.ingredients(item)
            if part.item and not part.is_tool and self.ingredients(part.item)
        ]

    def _is_made(self, part: Compiled, product: Compiled) -> bool:
        return part in self._bills and self._bills[part].loop is not self._bills[product].loop and self._spends(part)

    def _add_up(self, item: Compiled) -> Bill:
        cost, is_priced, is_listed = 0.0, True, True
        materials: dict[str | None, float] = {}
        for part in self.ingredients(item):
            if part.is_tool:
                continue
            if part.item and self._is_made(part.item, item):
                bill = self._bills[part.item]
            else:
                price = part.item.value.get("cost") if part.item else None
                bill = Bill(item, price or 0, price is not None, {part.id: 1})
            share = part.quantity / batch(item)
            cost += share * bill.cost
            is_priced &= bill.is_priced
            is_listed &= bill.materials is not None
            for key, quantity in (bill.materials or {}).items():
                materials[key] = materials.get(key, 0) + share * quantity
        is_listed &= len(materials) <= _MOST_MATERIALS and all(map(math.isfinite, materials.values()))
        if not math.isfinite(cost):
            cost, is_priced = 0, False
        return Bill(self._bills[item].loop, cost, is_priced, materials if is_listed else None)


def batch(item: Compiled) -> int:
    """How many one crafting makes."""
    made: int = item.value["crafting"].get("quantityCreated", 1)
    return made
