"""Makes a character or a monster: its entry goes in, and a plain dict that the other rules work on comes out."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from . import inventory, items
from ._data import entries
from ._data.entries import Catalog, Entry
from ._data.frozen import FrozenDict
from ._items import slots, stacks

__all__ = ["create"]

_NOT_COPIED = ("equipment", "items", "slots", "formerIds")
_last_slots: tuple[object, list[str]] = None, []


def create(entry: Entry, content: Catalog, *, id: Any = None) -> dict[str, Any]:
    """A new creature with its belongings. Give each of several from one entry its own `id`, for its events."""
    creature = {key: deepcopy(value) for key, value in entry.items() if key not in _NOT_COPIED}
    classes = [{"id": one} if isinstance(one, str) else one for one in entry.get("classes", ())]
    current = next((one for one in classes if one.get("isCurrent")), classes[0] if classes else {})
    if "id" in current:
        creature.setdefault("class", current["id"])
    creature.setdefault("level", current.get("level", 1))
    defaults: dict[str, Any] = {"attributes": {}, "skills": {}, "feats": [], "spells": [], "money": 0}
    own_slots = entry["slots"] if "slots" in entry else _game_slots(content)
    creature = {**defaults, **creature, "equipped": dict.fromkeys(own_slots), "inventory": [], "missing": []}
    if id is not None:
        creature["id"] = id
    for section in ("equipment", "inventory", "items"):
        for stack in entry.get(section, ()):
            _give(creature, content, {"id": stack} if isinstance(stack, str) else stack, worn=section == "equipment")
    if (currency := entries.currency(content)) and creature["money"] >= 1:
        coins = int(creature["money"])
        creature["money"] -= coins
        _give(creature, content, {"id": currency, "quantity": coins}, worn=False)
    return creature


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


def _game_slots(content: Catalog) -> list[str]:
    """Every slot that the game's items use. The last read-only content's are kept, as monsters come in crowds."""
    global _last_slots
    all_items: Mapping[str, Entry] = content.get("items", {})
    known_items, known_slots = _last_slots
    if all_items is known_items:
        return known_slots
    found: dict[str, str] = {}
    for item in all_items.values():
        type_slots = slots.of_type(content, item)
        if item.get("isEquipable", slots.named(item, type_slots)):
            for slot in slots.fitting(item, type_slots):
                found.setdefault(slot.casefold(), slots.match(slots.USUAL, slot) or slot)
    if isinstance(all_items, FrozenDict):
        _last_slots = all_items, list(found.values())
    return list(found.values())
