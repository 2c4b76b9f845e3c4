"""Moves items between a character's `inventory` and its `equipped` slots. A call that fails changes nothing."""

from collections.abc import Mapping
from typing import Any, TypeVar

from ._core import stats
from ._core.stats import read as effective
from ._data.entries import Entry
from ._data.phrases import either, say
from ._items import slots, stacks
from ._items.appearance import name
from ._items.stacks import (
    EmptySlotError,
    InvalidIndexError,
    InventoryError,
    NoSuchSlotError,
    QuantityError,
    add,
    count,
    spend,
    take,
)
from .requirements import RequirementsError, demand

__all__ = [
    "EmptySlotError",
    "InvalidIndexError",
    "InventoryError",
    "NoSuchSlotError",
    "NotEquipableError",
    "QuantityError",
    "RequirementsError",
    "WrongSlotError",
    "add",
    "count",
    "effective",
    "equip_from_inventory",
    "is_wearable",
    "spend",
    "take",
    "unequip",
]

_Character = TypeVar("_Character")


class NotEquipableError(InventoryError):
    """The item is not something to wear or wield."""


class WrongSlotError(InventoryError):
    """The item does not go in the slot asked for."""


def is_wearable(character: Any, index: int, slot: str | None = None) -> str:
    """The slot that `equip_from_inventory` would use. Raises what that would raise."""
    item = stacks.at(character, index)
    chosen = choose_slot(character, item, slot)
    demand(character, item.get("requirements"), say("equip {name}", name=name(item)))
    return chosen


def equip_from_inventory(character: _Character, index: int, slot: str | None = None) -> _Character:
    """Equip one of the stack at an index. Whatever is in the way goes to the end of the inventory."""
    chosen = is_wearable(character, index, slot)
    item, equipped = take(character, index), stacks.worn(character)
    with stats.changing(character):
        for taken in in_the_way(equipped, item, chosen):
            unequip(character, taken)
        equipped[chosen] = item
    return character


def unequip(character: _Character, slot: str) -> _Character:
    """Move the item in a slot to the end of the inventory."""
    stacks.carried(character).append(stacks.locate(character, str(slot)))
    stacks.replace(character, slot, None)
    return character


def in_the_way(equipped: Mapping[str, Any], item: Entry, slot: str) -> list[str]:
    """The slots to empty before the item can go in this one."""
    hands = [hand for hand in equipped if slots.match(slots.hands(item), hand)] if slots.is_two_handed(item) else []
    return list(dict.fromkeys(filter(None, (slots.holder(equipped, needed) for needed in (slot, *hands)))))


def choose_slot(character: Any, item: Entry, slot: str | None) -> str:
    equipped, fitting = stacks.worn(character), slots.fitting(item)
    usable = [own for fit in fitting if (own := slots.match(equipped, fit))]
    if not item.get("isEquipable", slots.named(item) or usable):
        raise NotEquipableError(say("{name} cannot be equipped.", name=name(item)))
    if slot is not None:
        slot = stacks.own_slot(character, slot)
        if slot not in usable:
            slots_named = either(fitting) or say("no slot")
            raise WrongSlotError(
                say("{name} goes in {slots}, not in {slot}.", name=name(item), slots=slots_named, slot=slot)
            )
    if slots.is_two_handed(item):
        main, *_others = (stacks.own_slot(character, hand) for hand in slots.hands(item))
        return main
    if not usable:
        missing = say("The character has no {slot} slot for {name}.", slot=either(fitting), name=name(item))
        raise NoSuchSlotError(missing if fitting else say("{name} has neither a slot nor a type.", name=name(item)))
    return slot or next((own for own in usable if not slots.holder(equipped, own)), usable[0])
