"""Rolls a treasure table: its entry goes in, and new items come out."""

from collections import Counter, deque
from random import Random
from typing import Any

from . import chance, items
from ._core.formulas import Formulas
from ._data import entries
from ._data.entries import Catalog, Entry
from ._data.errors import LootsmithError

__all__ = ["TreasureError", "roll"]

MAX_DRAWS = 100_000


class TreasureError(LootsmithError):
    """The tables keep rolling each other, or ask for too many draws."""


def roll(entry: Entry, content: Catalog, finder: Any = None, *, rng: Random | None = None) -> list[dict[str, Any]]:
    """One stack for each item that drops. Formulas read the `finder`."""
    formulas = Formulas(rng, entries.variables(content))
    found: Counter[str] = Counter()
    waiting = deque([entry])  # A queue, not recursion, because a table may say "roll again".
    allowance = MAX_DRAWS

    def count(formula: float | str, *, draws: bool) -> int:
        nonlocal allowance
        number = max(0, int(formulas.amount(formula, finder)))
        allowance -= number if draws else 0
        if allowance < 0:
            raise TreasureError(f"The treasure {entries.title(entry)} takes more than {MAX_DRAWS:,} draws.")
        return number

    while waiting:
        table = waiting.popleft()
        drops = [drop for drop in _rows(table, "always") if chance.happens(drop.get("percent", 100), formulas.rng)]
        if rows := _rows(table, "entries"):
            weights = [row.get("weight", 1) for row in rows]
            drops += formulas.rng.choices(rows, weights, k=count(table.get("rolls", 1), draws=True))
        for drop in drops:
            quantity = count(drop.get("quantity", 1), draws="treasure" in drop)
            if "treasure" in drop:
                waiting += [entries.get(content, "treasures", drop["treasure"])] * quantity
            elif item_id := drop.get("item", drop.get("id")):
                found[item_id] += quantity
    return [items.create(content, item_id, quantity) for item_id, quantity in found.items() if quantity]


def _rows(table: Entry, section: str) -> list[Entry]:
    return [{"item": row} if isinstance(row, str) else row for row in table.get(section, ())]
