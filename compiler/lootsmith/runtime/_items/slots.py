"""Which slots an item goes in. Names are compared without regard to case."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from .._data import entries
from .._data.entries import DEFAULT_HANDS, Catalog, Entry

_BY_TYPE: Mapping[str, Sequence[str]] = {
    "ring": ("leftRing", "rightRing"),
    "helmet": ("head",),
    "hand": ("hands",),
    "foot": ("feet",),
    "amulet": ("neck",),
}
_USUAL = (*DEFAULT_HANDS, *(slot for names in _BY_TYPE.values() for slot in names))


def in_game(item: Entry, content: Catalog) -> dict[str, Any]:
    """The item with what its game says of slots, so that equipping it needs no content."""
    known = dict(item)
    if type_slots := content.get("itemTypes", {}).get(item.get("type", ""), {}).get("slots"):
        known["typeSlots"] = type_slots
    if (game_hands := entries.hands(content)) != DEFAULT_HANDS:
        known["handSlots"] = game_hands
    return known


def hands(item: Entry) -> Sequence[str]:
    """What the hands are called in the item's game. The first is the main one."""
    names: Sequence[str] = item.get("handSlots", DEFAULT_HANDS)
    return names


def is_two_handed(item: Entry | None) -> bool:
    return item is not None and bool(item.get("isTwoHanded") or item.get("handedness") == "twohanded")


def named(item: Entry) -> Sequence[str]:
    """The slots that mark an item as something to wear. A potion has none."""
    if is_two_handed(item):
        return hands(item)
    if own := item.get("slot") or item.get("slotName"):
        return (own,)
    usual = {**_BY_TYPE, "weapon": hands(item), "shield": hands(item)[-1:]}
    return item.get("typeSlots") or usual.get(str(item.get("type")).lower(), ())


def fitting(item: Entry) -> Sequence[str]:
    """The slots that an item goes in: those named, or else its type's id."""
    return named(item) or ((item["type"],) if item.get("type") else ())


def wearable(item: Entry) -> Sequence[str]:
    """The slots of an item that is meant to be worn or held. Any other has none."""
    return fitting(item) if item.get("isEquipable", named(item)) else ()


def all_slots(content: Catalog) -> list[str]:
    """Every slot that a game's items use."""
    found: dict[str, str] = {}
    for item in content.get("items", {}).values():
        for slot in wearable(in_game(item, content)):
            found.setdefault(slot.casefold(), match((*entries.hands(content), *_USUAL), slot) or slot)
    return list(found.values())


def match(names: Iterable[str], name: Any) -> str | None:
    """The one of `names` that is `name`, in their spelling."""
    wanted = str(name).casefold()
    return next((known for known in names if known.casefold() == wanted), None)


def holder(equipped: Mapping[str, Any], slot: str) -> str | None:
    """The slot of the item that takes up this one: itself, or the other hand for a two-handed item."""
    if equipped[slot] is not None:
        return slot
    both = ((other, hands(item)) for other, item in equipped.items() if is_two_handed(item))
    return next((other for other, taken in both if match(taken, other) and match(taken, slot)), None)


def weapon_slot(equipped: Mapping[str, Any]) -> str | None:
    """The first hand that holds a weapon, or else any other slot that does."""
    armed = [slot for slot, item in equipped.items() if item and (item.get("onAttack") or item.get("type") == "weapon")]
    if len(armed) < 2:
        return armed[0] if armed else None
    return next(filter(None, (match(armed, hand) for hand in hands(equipped[armed[0]]))), armed[0])
