"""The raw materials behind one crafting of an item, through every step of its recipe, and what they cost.

Every step is crafted a whole number of times, and what one leaves over is used before more is made. A material whose
own recipe leads back to the item counts as raw, since it has to come from somewhere else.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from functools import cache
from typing import Literal, NamedTuple

from ..project.compilation import Compilation, Compiled
from ..runtime._items.recipes import Recipe
from .graphs import breadth_first
from .recipes import RecipeGraph, item_recipes

_MOST_MATERIALS = 24  # Past this many sorts, only their total cost is kept.
_MOST_LINKS = 300  # Between recipes, followed from one item. Following all would make a long chain quadratic.


class Bill(NamedTuple):
    cost: float  # Of those materials that have a cost.
    is_priced: bool  # Whether they all have.
    materials: dict[str, float] | None
    skills: dict[str, float]  # The highest level of each that any step needs.
    spells: dict[str, None]  # Those that any step needs.
    is_exact: bool = True  # Otherwise leftovers were not counted, so it takes at least this much.

    def needs_of_parts(self, recipe: Recipe) -> tuple[dict[str, float], list[str]]:
        """The skills and spells that it needs beyond those of its last step."""
        skills = {key: level for key, level in self.skills.items() if level > recipe.skills.get(key, 0)}
        return skills, [key for key in self.spells if key not in recipe.spells]


# A circular part counts as raw. A cut one is not expanded. A spare one is left over from another branch.
Role = Literal["tool", "raw", "circular", "crafted", "cut", "spare"]


class Branch(NamedTuple):
    """One part in the tree of a recipe."""

    id: str
    quantity: int
    role: Role
    cost: float | None  # Given for a raw material that has one.
    made: int  # How many of a crafted part are made, in whole batches.
    branches: list["Branch"]


class Bills:
    """Anything that is not among `items` is a raw material with no cost."""

    def __init__(self, game: Compilation, items: Mapping[str, Compiled]) -> None:
        self._items = items
        self.graph = RecipeGraph({key: recipe for key, recipe in game.cached(item_recipes).items() if key in items})
        self._group = {key: number for number, group in enumerate(self.graph.groups) for key in group}
        self._shared: dict[str, Bill] = {}
        self._crafted_parts = cache(self._find_crafted_parts)

    def of(self, item: str) -> Bill:
        bill = self._with_shared_batches(item)
        if bill.is_exact:
            return bill
        steps, is_all = breadth_first([item], self._crafted_parts, _MOST_LINKS)
        if is_all:
            return self._with_whole_batches(item, steps, bill)
        return bill._replace(materials=bill.materials and {key: math.ceil(n) for key, n in bill.materials.items()})

    def tree(self, item: str, most: int, deepest: int) -> list[Branch]:
        """The parts of one crafting. It grows breadth first to `most` branches, in `deepest` levels at most."""
        recipes, spare = self.graph.recipes, defaultdict[str, int](int)
        top: list[Branch] = []
        growing = [(item, 1, top, 1)]
        size = len(recipes[item].parts)
        for product, craftings, branches, depth in growing:
            for part, each, is_tool in recipes[product].parts:
                quantity = each * craftings
                if is_tool:
                    branch = Branch(part, each, "tool", None, 0, [])
                elif part not in self._crafted_parts(product):
                    cost = None if (price := self._raw_cost(part)) is None else _product(quantity, price)
                    branch = Branch(
                        part, quantity, "circular" if self.graph.materials.get(part) else "raw", cost, 0, []
                    )
                elif quantity <= spare[part]:
                    branch = Branch(part, quantity, "spare", None, 0, [])
                    spare[part] -= quantity
                elif depth == deepest or size + len(recipes[part].parts) > most:
                    branch = Branch(part, quantity, "cut", None, 0, [])
                else:
                    batches = self._batches(part, quantity - spare[part])
                    branch = Branch(part, quantity, "crafted", None, batches * recipes[part].makes, [])
                    spare[part] += branch.made - quantity
                    size += len(recipes[part].parts)
                    growing.append((part, batches, branch.branches, depth + 1))
                branches.append(branch)
        return top

    def _batches(self, item: str, wanted: int) -> int:
        return -(-wanted // self.graph.recipes[item].makes)

    def _find_crafted_parts(self, product: str) -> Collection[str]:
        """The materials that are made from others on the way to the product, and so are not raw."""
        materials, group = self.graph.materials, self._group
        return {part: None for part in materials[product] if materials.get(part) and group[part] != group[product]}

    def _raw_cost(self, item: str) -> float | None:
        return self._items[item].value.get("cost") if item in self._items else None

    def _with_whole_batches(self, item: str, steps: list[str], shared: Bill) -> Bill:
        needed, raw = Counter({item: 1}), Counter[str]()
        for product in sorted(steps, key=self._group.__getitem__, reverse=True):
            batches = self._batches(product, needed[product])
            for part, quantity in self.graph.materials[product].items():
                (needed if part in self._crafted_parts(product) else raw)[part] += quantity * batches
        cost = sum(_product(quantity, self._raw_cost(part) or 0) for part, quantity in raw.items())
        materials = shared.materials and {part: _product(raw[part], 1) for part in shared.materials}
        return _finite(shared._replace(cost=cost, materials=materials, is_exact=True))

    def _with_shared_batches(self, item: str) -> Bill:
        """As if a part could take its share of a batch. That is exact where each lower step makes one at a time."""
        waiting = [item]  # Not recursion, because a chain of recipes may be thousands long.
        while waiting:
            key = waiting.pop()
            if key in self._shared:
                continue
            if unknown := [part for part in self._crafted_parts(key) if part not in self._shared]:
                waiting += [key, *unknown]
            else:
                self._shared[key] = self._add_up(key)
        return self._shared[item]

    def _add_up(self, item: str) -> Bill:
        recipe = self.graph.recipes[item]
        cost, is_priced, is_listed, is_exact = 0.0, True, True, True
        materials: dict[str, float] = {}
        skills, spells = dict(recipe.skills), dict.fromkeys(recipe.spells)
        for part, quantity in self.graph.materials[item].items():
            if part in self._crafted_parts(item):
                bill, makes = self._shared[part], self.graph.recipes[part].makes
                skills |= {key: level for key, level in bill.skills.items() if level > skills.get(key, 0)}
                spells |= bill.spells
            else:
                price = self._raw_cost(part)
                bill, makes = Bill(price or 0, price is not None, {part: 1}, {}, {}), 1
            cost += quantity / makes * bill.cost
            is_priced &= bill.is_priced
            is_listed &= bill.materials is not None
            is_exact &= bill.is_exact and makes == 1
            for key, each in (bill.materials or {}).items():
                materials[key] = materials.get(key, 0) + quantity / makes * each
        is_listed &= len(materials) <= _MOST_MATERIALS
        return _finite(Bill(cost, is_priced, materials if is_listed else None, skills, spells, is_exact))


def _product(quantity: int, each: float) -> float:
    """Quantities multiply at every step, and may outgrow a float."""
    return quantity * float(each) if quantity < 1e300 else math.inf


def _finite(bill: Bill) -> Bill:
    """Without the figures that are too large."""
    if bill.materials and not all(map(math.isfinite, bill.materials.values())):
        bill = bill._replace(materials=None)
    return bill if math.isfinite(bill.cost) else bill._replace(cost=0, is_priced=False)
