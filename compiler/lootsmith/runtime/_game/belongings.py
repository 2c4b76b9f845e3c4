"""Finds a creature's items by id, and gives, equips and trades them through the inventory's own rules."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from .. import crafting, inventory, items, spells
from .._data import entries
from .._data.entries import Entry
from .._data.frozen import freeze
from .._data.patches import patched
from .._data.phrases import say
from .._items import appearance, slots, stacks
from ..requirements import demand
from ..skills import Refusal, Result
from .declarations import GameError
from .readiness import demand_standing
from .refusals import Refused

if TYPE_CHECKING:
    from .creature import Creature

Item: TypeAlias = str | Entry  # An id, a whole item, or an id with the fields that differ.
LEARNED_KINDS = ("skills", "spells", "feats")
_DONE = Result(applied=True)


def whole_item(owner: Creature, item: Item) -> dict[str, Any]:
    if isinstance(item, str):
        return items.create(owner.game.content, item, identified=True)
    if not isinstance(item, Mapping) or "id" not in item:
        raise GameError(f"An item is an id, or a dict that has one, not {item!r}.")
    return dict(freeze(patched(items.create(owner.game.content, item["id"], identified=True), item)))


def places_of(owner: Creature, wanted: Item, *, worn_too: bool = False) -> list[int | str]:
    """The inventory indexes and slots that hold it. Raises if there are none."""
    item = whole_item(owner, wanted)
    held = [*enumerate(stacks.carried(owner)), *(stacks.worn(owner).items() if worn_too else ())]
    alike = [(place, each) for place, each in held if each and each.get("id") == item["id"]]
    if not isinstance(wanted, str):
        same = [(place, each) for place, each in alike if {**each, "quantity": 1} == {**item, "quantity": 1}]
        alike = same or [
            pair for pair in alike if all(pair[1].get(key) == item.get(key) for key in wanted.keys() - {"quantity"})
        ]
    if not alike:
        raise Refused(Refusal.MISSING, say("{who} has no {name}.", who=owner.name, name=appearance.name(item)))
    return [place for place, _ in alike]


def _index(owner: Creature, wanted: Item) -> int:
    demand_standing(owner)
    return int(places_of(owner, wanted)[0])


def give(owner: Creature, item: Item, quantity: int | None) -> Result:
    stacks.add(owner, whole_item(owner, item) | ({} if quantity is None else {"quantity": quantity}))
    return _DONE


def take(owner: Creature, item: Item, quantity: int) -> Result:
    if isinstance(item, str):
        stacks.spend(owner, item, quantity)
    else:
        stacks.take(owner, int(places_of(owner, item)[0]), quantity)
    return _DONE


def equip(owner: Creature, item: Item, slot: str | None) -> Result:
    inventory.equip_from_inventory(owner, _index(owner, item), slot)
    return _DONE


def unequip(owner: Creature, wanted: Item) -> Result:
    """An item's id comes before a slot of the same name."""
    demand_standing(owner)
    worn = stacks.worn(owner)
    slot = slots.match(worn, wanted) if isinstance(wanted, str) else None
    if slot is None or any(item and item.get("id") == wanted for item in worn.values()):
        slot = next((place for place in places_of(owner, wanted, worn_too=True) if isinstance(place, str)), None)
    if slot is None:
        name = appearance.name(whole_item(owner, wanted))
        raise Refused(Refusal.MISSING, say("{who} is not wearing {name}.", who=owner.name, name=name))
    inventory.unequip(owner, slot)
    return _DONE


def craft(owner: Creature, item_id: str) -> Result:
    demand_standing(owner)
    return Result(applied=True, amount=stacks.quantity_of(crafting.craft(owner, owner.game.content, item_id)))


def buy(owner: Creature, shop_id: str, item_id: str, quantity: int) -> Result:
    demand_standing(owner)
    return Result(applied=True, amount=owner.game.shop(shop_id).buy(owner, item_id, quantity))


def sell(owner: Creature, shop_id: str, item: Item, quantity: int) -> Result:
    return Result(applied=True, amount=owner.game.shop(shop_id).sell(owner, _index(owner, item), quantity))


def read_scroll(owner: Creature, item: Item) -> Result:
    spells.learn(owner, owner.game.content, _index(owner, item))
    return _DONE


def identify(owner: Creature, item: Item, skill: str | float) -> Result:
    demand_standing(owner)
    places = places_of(owner, item, worn_too=True)
    where = min(places, key=lambda place: appearance.is_identified(stacks.locate(owner, place)))
    if not items.identify(owner, where, skill):
        raise Refused(Refusal.REQUIREMENTS, say("{who} cannot tell what this is.", who=owner.name))
    return _DONE


def learn(owner: Creature, kind: str, entry: Entry, entry_id: str) -> Result:
    if entry_id in owner[kind]:
        raise Refused(Refusal.UNSUITABLE, say("{who} knows {name} already.", who=owner.name, name=entries.title(entry)))
    demand(owner, entry.get("requirements"), say("learn {name}", name=entries.title(entry)))
    with owner._sheet.changing():
        known = owner._sheet.fields[kind]
        owner._sheet.fields[kind] = {**known, entry_id: 1} if kind == "skills" else [*known, entry_id]
    return _DONE


def forget(owner: Creature, kind: str, entry: Entry, entry_id: str) -> Result:
    known = owner._sheet.fields[kind]
    if entry_id not in known:
        raise Refused(Refusal.MISSING, say("{who} has not learned {name}.", who=owner.name, name=entries.title(entry)))
    with owner._sheet.changing():
        if kind == "skills":
            del known[entry_id]
        else:
            known.remove(entry_id)
    return _DONE
