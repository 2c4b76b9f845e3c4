"""Items in play: making one from its entry, attacking with it, using it and identifying it.

An item is a dict of its entry's fields plus its own state: `quantity`, `identified`, `usesLeft` and `usesToday`.
`where` is an inventory index or the name of a slot.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

from ._core import stats
from ._core.formulas import Formulas, Scene
from ._data import entries
from ._data.entries import Catalog, Entry, Variables
from ._data.frozen import FrozenDict, freeze
from ._effects import amounts, attacks
from ._effects.resolve import resolve
from ._items import slots, stacks, uses
from ._items.appearance import description, is_identified, name
from ._items.uses import NotUsableError, NoUsesLeftError, WrongTimeError
from .effects import Outcome, Rules

__all__ = [
    "NoUsesLeftError",
    "NotUsableError",
    "WrongTimeError",
    "attack",
    "create",
    "description",
    "identify",
    "name",
    "new_day",
    "use",
]


def create(content: Catalog, item_id: str, quantity: int = 1, *, identified: bool = False) -> dict[str, Any]:
    """A new stack of an item. One that needs no assaying is identified from the start."""
    stacks.check_quantity(quantity)
    entry = entries.get(content, "items", item_id)
    item = slots.in_game(entry, content)
    state = {"id": item_id, "quantity": quantity, "identified": identified or is_identified(entry)}
    return {**(item if isinstance(entry, FrozenDict) else freeze(item)), **state}


def identify(character: Any, where: int | str, skill: str | float = "assaying") -> bool:
    """Try to identify a stack with one of the character's skills, or with a number such as a sage's skill."""
    item = stacks.locate(character, where)
    rating = stats.rating(character, "skills", skill) if isinstance(skill, str) else skill
    if not is_identified(item) and rating < item.get("assayingValue", 0):
        return False
    stacks.replace(character, where, {**item, "identified": True})
    return True


def attack(
    item: Entry, user: Any = None, target: Any = None, *, rng: Random | None = None, variables: Variables | None = None
) -> list[Outcome]:
    """Every `onAttack` effect at 100 percent, and at most one of the others. Hitting and harming are the game's."""
    formulas = Formulas(item, rng, variables)
    effects = attacks.draw(item.get("onAttack", ()), formulas.rng)
    return [Outcome(effect, *amounts.roll(effect, Scene(user, target), formulas), user, target) for effect in effects]


def use(
    character: Any,
    where: int | str,
    *,
    allies: Sequence[Any] = (),
    enemies: Sequence[Any] = (),
    in_combat: bool = False,
    rules: Rules | None = None,
    rng: Random | None = None,
    variables: Variables | None = None,
) -> list[Outcome]:
    """Use one of a stack on the allies and enemies that the player chose. A refusal spends nothing."""
    item, rules = stacks.locate(character, where), rules or Rules()
    on_use = uses.allowed_use(character, item, in_combat)
    outcomes = resolve(on_use.get("effects", ()), character, allies, enemies, Formulas(item, rng, variables), rules)
    uses.spend(character, where, item, on_use)
    for outcome in outcomes:
        rules.apply(outcome)
    return outcomes


def new_day(character: Any) -> None:
    """Renew the daily uses of everything that the character carries and wears."""
    places: list[tuple[int | str, Any]] = [*enumerate(stacks.carried(character)), *stacks.worn(character).items()]
    for where, item in places:
        if item and "usesToday" in item:
            stacks.replace(character, where, {key: value for key, value in item.items() if key != "usesToday"})
