"""Makes a character or a monster from its entry, as a plain dict that the other rules work on."""

from copy import deepcopy
from typing import Any

from . import inventory, items
from ._core.levels import starting_class
from ._data import entries
from ._data.bundles import derived
from ._data.entries import Catalog, Entry
from ._data.paths import is_number
from ._items import slots, stacks

__all__ = ["create"]

_NOT_COPIED = ("equipment", "items", "slots", "formerIds")


def create(entry: Entry, content: Catalog, *, id: Any = None) -> dict[str, Any]:
    """A new creature with its belongings. Give each of several from one entry its own `id`, for its events."""
    creature = {key: deepcopy(value) for key, value in entry.items() if key not in _NOT_COPIED}
    class_id, creature["level"] = starting_class(entry)
    if class_id is not None:
        creature["class"] = class_id
    defaults: dict[str, Any] = {"attributes": {}, "skills": {}, "feats": [], "spells": [], "money": 0}
    own_slots = entry["slots"] if "slots" in entry else derived(content, slots.all_slots)
    creature = {**defaults, **creature, "equipped": dict.fromkeys(own_slots), "inventory": [], "missing": []}
    if id is not None:
        creature["id"] = id
    for section in ("equipment", "inventory", "items"):
        for stack in entry.get(section, ()):
            _give(creature, content, {"id": stack} if isinstance(stack, str) else stack, worn=section == "equipment")
    money_to_coins(creature, content)
    return creature


def money_to_coins(creature: dict[str, Any], content: Catalog) -> int:
    """In a game with a currency, turn whole units of `money` into that item. Returns how many."""
    currency, money = entries.currency(content), creature.get("money")
    if not (currency and is_number(money) and money >= 1):
        return 0
    creature["money"] -= int(money)
    _give(creature, content, {"id": currency, "quantity": int(money)}, worn=False)
    return int(money)


def _give(creature: dict[str, Any], content: Catalog, stack: Entry, *, worn: bool) -> None:
    quantity = stacks.quantity_of(stack)
    if stack.get("id") not in content.get("items", {}):
        state = {"quantity": quantity, "identified": True}
        creature["missing"].append({"kind": "items", "id": stack.get("id", ""), "state": state})
        return
    one, rest = stacks.split(items.create(content, stack["id"], quantity, identified=True), 1)
    slot = _free_slot(creature, one, stack.get("slot")) if worn else None
    if slot:
        creature["equipped"][slot] = one
    else:
        stacks.add(creature, one)
    if rest:
        stacks.add(creature, rest)


def _free_slot(creature: dict[str, Any], item: Entry, slot: str | None) -> str | None:
    """The author's word stands: starting equipment skips requirements, and a slot that is named exists."""
    equipped = creature["equipped"]
    if slot and not slots.is_two_handed(item):
        slot = slots.match(equipped, slot) or slot
        equipped.setdefault(slot, None)
    else:
        try:
            slot = inventory.choose_slot(creature, item, None)
        except inventory.InventoryError:
            return None
    return None if inventory.in_the_way(equipped, item, slot) else slot
