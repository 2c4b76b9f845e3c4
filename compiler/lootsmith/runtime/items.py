"""Items in play: making one from its entry, attacking with it, using it and identifying it.

An item is a dict of its entry's fields plus its own state: `quantity`, `identified`, `usesLeft` and `usesToday`.
`where` is an inventory index or the name of a slot.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from . import effects
from ._core import effective
from ._core.formulas import Formulas
from ._data import entries
from ._data.entries import Catalog, Entry
from ._data.errors import LootsmithError
from ._data.frozen import FrozenDict, freeze
from ._items import slots, stacks
from ._items.appearance import description, is_identified, name
from .effects import Outcome, Rules
from .requirements import demand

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


class NotUsableError(LootsmithError):
    """The item is not something to use."""


class WrongTimeError(LootsmithError):
    """The item works only in combat, or only outside it."""


class NoUsesLeftError(LootsmithError):
    """The item's uses for today are spent."""


def create(content: Catalog, item_id: str, quantity: int = 1, *, identified: bool = False) -> dict[str, Any]:
    """A new stack of an item. One that needs no assaying is identified from the start."""
    stacks.check_quantity(quantity)
    entry = entries.get(content, "items", item_id)
    item = {**(entry if isinstance(entry, FrozenDict) else freeze(dict(entry))), "id": item_id, "quantity": quantity}
    item["identified"] = identified or is_identified(entry)
    if type_slots := slots.of_type(content, entry):
        item["typeSlots"] = freeze(type_slots)  # So that equipping needs no content.
    return item


def identify(character: Any, where: int | str, skill: str | float = "assaying") -> bool:
    """Try to identify a stack with one of the character's skills, or with a number such as a sage's skill."""
    item = stacks.locate(character, where)
    rating = effective.rating(character, "skills", skill) if isinstance(skill, str) else skill
    if not is_identified(item) and rating < item.get("assayingValue", 0):
        return False
    stacks.replace(character, where, {**item, "identified": True})
    return True


def attack(
    item: Entry, user: Any = None, *, rng: Random | None = None, variables: Mapping[str, str] | None = None
) -> list[Outcome]:
    """Every `onAttack` effect at 100 percent, and at most one of the others. Hitting and harming are the game's."""
    formulas = Formulas(rng, variables)
    happening = [effect for effect in item.get("onAttack", ()) if effect.get("percent", 100) >= 100]
    chancy = [effect for effect in item.get("onAttack", ()) if 0 < effect.get("percent", 100) < 100]
    if chancy:
        weights = [effect["percent"] for effect in chancy]
        chosen = formulas.rng.choices([*chancy, None], [*weights, max(0, 100 - sum(weights))])
        happening += filter(None, chosen)
    return [effects.rolled(effect, user, formulas) for effect in happening]


def use(
    character: Any,
    where: int | str,
    *,
    allies: Sequence[Any] = (),
    enemies: Sequence[Any] = (),
    in_combat: bool = False,
    rules: Rules | None = None,
    rng: Random | None = None,
    variables: Mapping[str, str] | None = None,
) -> list[Outcome]:
    """Use one of a stack on the allies and enemies that the player chose. A refusal spends nothing."""
    item, rules = stacks.locate(character, where), rules or Rules()
    on_use = item.get("onUse") or {}
    if not item.get("isUsable", "onUse" in item):
        raise NotUsableError(f"{name(item)} cannot be used.")
    if on_use.get("useWhen") == ("non-combat" if in_combat else "combat"):
        raise WrongTimeError(f"{name(item)} can be used only {'outside' if in_combat else 'in'} combat.")
    if "usesPerDay" in on_use and item.get("usesToday", 0) >= on_use["usesPerDay"]:
        raise NoUsesLeftError(f"{name(item)} has no uses left today.")
    demand(character, item.get("requirements"), f"use {name(item)}")
    outcomes = effects.resolve(on_use.get("effects", ()), character, allies, enemies, Formulas(rng, variables), rules)
    if "uses" in on_use or "usesPerDay" in on_use:
        _spend_use(character, where, item)
    for outcome in outcomes:
        rules.apply(outcome)
    return outcomes


def new_day(character: Any) -> None:
    """Renew the daily uses of everything that the character carries and wears."""
    places: list[tuple[int | str, Any]] = [*enumerate(stacks.carried(character)), *stacks.worn(character).items()]
    for where, item in places:
        if item and "usesToday" in item:
            stacks.replace(character, where, {key: value for key, value in item.items() if key != "usesToday"})


def _spend_use(character: Any, where: int | str, item: Entry) -> None:
    """The one that was used keeps its place, and the untouched rest of its stack moves to the end."""
    one, rest = stacks.split(item, 1)
    used, on_use = dict(one), item["onUse"]
    if "usesPerDay" in on_use:
        used["usesToday"] = used.get("usesToday", 0) + 1
    if "uses" in on_use:
        used["usesLeft"] = used.get("usesLeft", on_use["uses"]) - 1
    if used.get("usesLeft", 1) <= 0:
        stacks.replace(character, where, rest)
        return
    stacks.replace(character, where, used)
    if rest:
        stacks.carried(character).append(rest)
