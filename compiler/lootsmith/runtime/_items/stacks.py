"""Counts, adds and takes the stacks in a character's `inventory`.

An item is never changed in place: a new dict takes its place. So the same dict, or a read-only entry, can safely sit
in several inventories.
"""

from collections.abc import Mapping
from typing import Any

from .._core import stats
from .._data import paths
from .._data.entries import Entry
from .._data.errors import LootsmithError
from .._data.phrases import mention, say
from . import slots
from .appearance import name

ITEM_STATE = (
    "handSlots",
    "typeSlots",
    "usesLeft",
    "usesToday",
)  # Fields that only the runtime sets on an item in play.


class InventoryError(LootsmithError):
    """The base of the errors about carrying and wearing."""


class InvalidIndexError(InventoryError, IndexError):
    """The inventory has nothing at this index."""


class NoSuchSlotError(InventoryError):
    """The character does not have the slot."""


class EmptySlotError(InventoryError):
    """Nothing is equipped in the slot."""


class QuantityError(InventoryError):
    """A quantity is not a whole number from 1, or is more than there is."""


def carried(character: Any) -> list[Any]:
    inventory: list[Any] = paths.present(paths.field(character, "inventory"), "inventory")
    return inventory


def worn(character: Any) -> dict[str, Any]:
    return paths.field(character, "equipped", None) or {}


def quantity_of(item: Entry) -> int:
    quantity: int = item.get("quantity", 1)
    return quantity


def quantity_range(row: Entry) -> tuple[int, int]:
    """The fewest and the most of a row in content, which has a `quantity` or else two bounds."""
    one = row.get("quantity", row.get("minQuantity", 1))
    other = row.get("maxQuantity", one)
    is_reversed = type(one) is int and type(other) is int and other < one
    return (other, one) if is_reversed else (one, other)


def check_quantity(quantity: int) -> None:
    if type(quantity) is not int or quantity < 1:
        raise QuantityError(f"A quantity is a whole number from 1, not {quantity!r}.")


def at(character: Any, index: int) -> Entry:
    inventory = carried(character)
    if type(index) is not int or not 0 <= index < len(inventory) or not isinstance(inventory[index], Mapping):
        raise InvalidIndexError(f"There is no item at index {index!r} of an inventory of {len(inventory)}.")
    item: Entry = inventory[index]
    return item


def own_slot(character: Any, slot: str) -> str:
    """The slot as the character spells it."""
    found = slots.match(worn(character), slot)
    if found is None:
        raise NoSuchSlotError(say("The character has no '{slot}' slot.", slot=slot))
    return found


def filled_slot(character: Any, slot: str) -> str:
    """Where the item that takes up this slot is kept."""
    found = slots.holder(worn(character), own_slot(character, slot))
    if found is None:
        raise EmptySlotError(say("Nothing is equipped in the '{slot}' slot.", slot=slot))
    return found


def locate(character: Any, where: int | str) -> Entry:
    """The item at an inventory index or in a slot."""
    return worn(character)[filled_slot(character, where)] if isinstance(where, str) else at(character, where)


def replace(character: Any, where: int | str, item: Entry | None) -> None:
    """Put another item in the place of one, or with None remove it."""
    if isinstance(where, str):
        with stats.changing(character):
            worn(character)[filled_slot(character, where)] = item
    elif item is None:
        del carried(character)[where]
    else:
        carried(character)[where] = item


def count(character: Any, item_id: str) -> int:
    """How many of an item are in the inventory. Equipped ones do not count."""
    return sum(quantity_of(item) for item in carried(character) if item.get("id") == item_id)


def add(character: Any, item: Entry) -> int:
    """Add an item, on a stack that differs only in quantity if there is one. Returns its index."""
    check_quantity(quantity_of(item))
    inventory = carried(character)
    for index, held in enumerate(inventory):
        if "id" in item and held.get("id") == item["id"] and {**held, "quantity": 1} == {**item, "quantity": 1}:
            inventory[index] = {**held, "quantity": quantity_of(held) + quantity_of(item)}
            return index
    inventory.append(item)
    return len(inventory) - 1


def split(item: Entry, quantity: int) -> tuple[Entry, Entry | None]:
    """Some of a stack, and what is left of it."""
    check_quantity(quantity)
    rest = quantity_of(item) - quantity
    if rest < 0:
        facts = {"quantity": quantity, "name": name(item), "held": quantity_of(item)}
        raise QuantityError(say("Cannot take {quantity} of {name} from a stack of {held}.", **facts))
    return ({**item, "quantity": quantity}, {**item, "quantity": rest}) if rest else (item, None)


def take(character: Any, index: int, quantity: int = 1) -> Entry:
    """Remove some of the stack at an index, and return them."""
    taken, rest = split(at(character, index), quantity)
    replace(character, index, rest)
    return taken


def spend(character: Any, item_id: str, quantity: int = 1) -> None:
    """Remove some of an item from the inventory, from however many stacks it takes."""
    check_quantity(quantity)
    if (held := count(character, item_id)) < quantity:
        facts = {"quantity": quantity, "name": mention("items", item_id), "held": held}
        raise QuantityError(say("Cannot spend {quantity} of '{name}': the character has {held}.", **facts))
    while quantity:
        index, item = next(pair for pair in enumerate(carried(character)) if pair[1].get("id") == item_id)
        quantity -= quantity_of(take(character, index, min(quantity, quantity_of(item))))
