"""Learning spells from scrolls, and casting them. A character knows the ids in its `spells`."""

from collections.abc import Sequence
from random import Random
from typing import Any

from . import items
from ._core.formulas import Formulas
from ._data import entries, paths
from ._data.entries import Catalog
from ._data.errors import LootsmithError
from ._data.phrases import say
from ._effects.resolve import resolve
from ._items import stacks
from ._items.recipes import spells_taught
from .effects import Outcome, Rules
from .requirements import demand

__all__ = ["NothingToLearnError", "cast", "learn"]


class NothingToLearnError(LootsmithError):
    """The item is not a scroll, or the character knows all that it teaches."""


def learn(character: Any, content: Catalog, index: int) -> list[str]:
    """Learn the spells that a scroll's recipe requires, which spends the scroll. Returns the new ones."""
    scroll = stacks.at(character, index)
    taught = spells_taught(scroll)
    if not taught:
        raise NothingToLearnError(say("{name} is not a scroll that teaches a spell.", name=items.name(scroll)))
    known = paths.field(character, "spells", None) or []
    new = [spell for spell in dict.fromkeys(taught) if spell not in known]
    if not new:
        raise NothingToLearnError(say("The character knows all that {name} teaches.", name=items.name(scroll)))
    demand(character, scroll.get("requirements"), say("read {name}", name=items.name(scroll)))
    for spell_id in new:
        spell = content.get("spells", {}).get(spell_id, {})  # A game need not describe its spells.
        demand(character, spell.get("requirements"), say("learn {name}", name=entries.title(spell)))
    paths.write(character, "spells", [*known, *new])
    stacks.take(character, index)
    return new


def cast(
    character: Any,
    content: Catalog,
    spell_id: str,
    *,
    allies: Sequence[Any] = (),
    enemies: Sequence[Any] = (),
    rules: Rules | None = None,
    rng: Random | None = None,
) -> list[Outcome]:
    """Run a known spell's effects, as using an item does. Its `cost` is the game's to spend."""
    spell, rules = entries.get(content, "spells", spell_id), rules or Rules()
    demand(character, {"spells": {"has": [spell_id]}}, say("cast {name}", name=entries.title(spell)))
    outcomes = resolve(spell.get("effects", ()), character, allies, enemies, Formulas(content, rng), rules)
    for outcome in outcomes:
        rules.apply(outcome)
    return outcomes
