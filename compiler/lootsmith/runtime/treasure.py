"""Rolls a treasure table for the items that it drops."""

from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any

from . import items
from ._core.formulas import Formulas, Scene
from ._data import entries
from ._data.entries import Catalog, Entry
from ._data.errors import LootsmithError
from ._items.treasure_rows import MAX_DRAWS, table_of, times
from .chance import happens

__all__ = ["TreasureError", "roll"]


class TreasureError(LootsmithError):
    """The tables keep rolling each other, or ask for too many draws."""


def roll(entry: Entry, content: Catalog, finder: Any = None, *, rng: Random | None = None) -> list[dict[str, Any]]:
    """One stack for each item that drops. Formulas read the `finder`."""
    formulas = Formulas(content, rng)
    found: Counter[str] = Counter()
    _draw(entry, content, lambda formula: formulas.amount(formula, Scene(finder)), formulas.rng, found)
    return _stacks(content, found)


def _roll_in_game(entry: Entry, content: Catalog, finder: Any, formulas: Formulas) -> list[dict[str, Any]]:
    """Loot cannot be refused. So a formula with no answer counts as 0, and tables that run away stop at the limit."""
    found: Counter[str] = Counter()
    with suppress(TreasureError):
        _draw(entry, content, lambda formula: formulas.amount_or_zero(formula, Scene(finder)), formulas.rng, found)
    return _stacks(content, found)


def _draw(
    entry: Entry, content: Catalog, amount: Callable[[float | str], float], rng: Random, found: Counter[str]
) -> None:
    """Add the items that drop to `found`."""
    waiting = deque([table_of(entry)])  # A queue, not recursion, because a table may say "roll again".
    allowance = MAX_DRAWS

    def count(formula: float | str, *, draws: bool) -> int:
        nonlocal allowance
        number = times(amount(formula))
        allowance -= number if draws else 0
        if allowance < 0:
            raise TreasureError(f"The treasure {entries.title(entry)} takes more than {MAX_DRAWS:,} draws.")
        return number

    while waiting:
        table = waiting.popleft()
        rows = [row for row in table.always if happens(row.odds, rng)]
        if table.entries:
            weights = [row.odds for row in table.entries]
            rows += rng.choices(table.entries, weights, k=count(table.rolls, draws=True))
        for row in rows:
            quantity = count(row.quantity, draws=row.kind == "treasures")
            if row.kind == "treasures":
                waiting += [table_of(entries.get(content, "treasures", row.id))] * quantity
            elif row.kind:
                found[row.id] += quantity


def _stacks(content: Catalog, found: Counter[str]) -> list[dict[str, Any]]:
    return [items.create(content, item_id, quantity) for item_id, quantity in found.items() if quantity]
