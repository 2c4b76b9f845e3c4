"""Which slots an item goes in. Names are compared without regard to case."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from .._data.entries import Catalog, Entry

HANDS = ("rightHand", "leftHand")
_BY_TYPE: Mapping[str, Sequence[str]] = {
    "weapon": HANDS,
    "shield": ("leftHand",),
    "ring": ("leftRing", "rightRing"),
    "helmet": ("head",),
    "hand": ("hands",),
    "foot": ("feet",),
    "amulet": ("neck",),
}
_USUAL = tuple(slot for names in _BY_TYPE.values() for slot in names)


def of_type(content: Catalog, item: Entry) -> Sequence[str] | None:
    """The slots that the item's type declares."""
    return content.get("itemTypes", {}).get(item.get("type", ""), {}).get("slots")


def is_two_handed(item: Entry | None) -> bool:
    return item is not None and bool(item.get("isTwoHanded") or item.get("handedness") == "twohanded")


def named(item: Entry, type_slots: Sequence[str] | None = None) -> Sequence[str]:
    """The slots that mark an item as something to wear. A potion has none."""
    if is_two_handed(item):
        return HANDS
    if own := item.get("slot") or item.get("slotName"):
        return (own,)
    return type_slots or item.get("typeSlots") or _BY_TYPE.get(str(item.get("type")).lower(), ())


def fitting(item: Entry, type_slots: Sequence[str] | None = None) -> Sequence[str]:
    """The slots that an item goes in: those named, or else its type's id."""
    return named(item, type_slots) or ((item["type"],) if item.get("type") else ())


def match(names: Iterable[str], name: Any) -> str | None:
    """The one of `names` that is `name`, in their spelling."""
    wanted = str(name).casefold()
    return next((known for known in names if known.casefold() == wanted), None)


def holder(equipped: Mapping[str, Any], slot: str) -> str | None:
    """The slot of the item that takes up this one: itself, or the other hand for a two-handed item."""
    if equipped[slot] is not None:
        return slot
    if match(HANDS, slot):
        return next((hand for hand in equipped if match(HANDS, hand) and is_two_handed(equipped[hand])), None)
    return None


def weapon_hand(equipped: Mapping[str, Any]) -> str | None:
    """The first hand that holds a weapon."""
    held = [(slot, equipped[slot] or {}) for hand in HANDS if (slot := match(equipped, hand))]
    return next((slot for slot, item in held if item.get("type") == "weapon" or item.get("onAttack")), None)


def wearable(item: Entry, type_slots: Sequence[str] | None) -> Sequence[str]:
    """The slots of an item that is meant to be worn or held. Any other has none."""
    return fitting(item, type_slots) if item.get("isEquipable", named(item, type_slots)) else ()


def all_slots(content: Catalog) -> list[str]:
    """Every slot that a game's items use."""
    found: dict[str, str] = {}
    for item in content.get("items", {}).values():
        for slot in wearable(item, of_type(content, item)):
            found.setdefault(slot.casefold(), match(_USUAL, slot) or slot)
    return list(found.values())
