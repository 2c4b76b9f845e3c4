"""Fits a saved character to content that has been updated since, and says what that changed."""

from collections.abc import Iterator, Sequence
from typing import Any

from .. import creatures, inventory
from .._core import levels
from .._data import entries
from .._data.bundles import derived
from .._data.entries import DEFAULT_HANDS, Catalog, Entry
from .._data.languages import in_source_language
from .._items import appearance, slots, stacks

_Record = dict[str, Any]


def is_from_entry(character: _Record) -> bool:
    """Whether it has what `creatures.create` gives everyone. A game that makes its own decides what they have."""
    return character.keys() >= {"feats", "spells", "money"}


def entry_of(character: _Record, content: Catalog) -> Entry:
    """The entry that a character was made from, by its id or else its name. Empty if there is none."""
    kinds = [(kind, content[kind]) for kind in ("characters", "monsters") if kind in content]
    for kind, known in kinds if isinstance(character.get("id"), str) else ():
        if current := entries.current_id(content, kind, character["id"]):
            return known[current]
    name = character.get("name", ())
    named = [each for _, known in kinds for each in known.values() if in_source_language(each.get("name")) == name]
    return named[0] if len(named) == 1 else {}


def update(character: _Record, save: _Record, content: Catalog, entry: Entry, path: Entry | None) -> Iterator[str]:
    if isinstance(character.get("attributes"), dict):
        given = entry.get("attributes", {}) if is_from_entry(character) else {}
        needed = {} if "gains" in save or path is None else _changed_by_levels(path, content)  # A Game has defaults.
        for name, value in (needed | given).items():
            if (entries.current_id(content, "attributes", name) or name) not in character["attributes"]:
                character["attributes"][name] = value
                yield f"It gained the attribute {name}, at {value}."
    yield from _rename_hands(character, save.get("hands") or DEFAULT_HANDS, content)
    if is_from_entry(character):
        for slot in entry["slots"] if "slots" in entry else derived(content, slots.all_slots):
            was_left_out = "slots" not in entry and slots.match(save.get("lackedSlots") or (), slot)
            if not was_left_out and not slots.match(character["equipped"], slot):
                character["equipped"][slot] = None
                yield f"It gained the slot {slot}."
    yield from _free_both_hands(character)
    if not save.get("currency") and (coins := creatures.money_to_coins(character, content)):
        yield f"Its money became {coins} of {entries.currency(content)}."


def _changed_by_levels(path: Entry, content: Catalog) -> dict[str, Any]:
    """The attributes that a class path's levels change, each with the value to start from."""
    changed = (each["propertyKey"].split("/") for level in levels.written(path) for each in level.get("modifiers", ()))
    declared = content.get("attributes", {}) if getattr(content, "game", None) else {}
    return {steps[1]: declared.get(steps[1], {}).get("default", 0) for steps in changed if steps[:-1] == ["attributes"]}


def _rename_hands(character: _Record, former: Sequence[str], content: Catalog) -> Iterator[str]:
    """What was in each hand goes to the hand's new name, or to the inventory if that holds something already."""
    equipped, hands = character["equipped"], entries.hands(content)
    for old, new in zip(former, hands, strict=False):
        if not slots.match(hands, old) and (slot := slots.match(equipped, old)):
            item, new = equipped.pop(slot), slots.match(equipped, new) or new
            if equipped.get(new) is None:
                equipped[new] = item
            elif item:
                character["inventory"].append(item)
            yield f"Its hand {slot} is now called {new}."


def _free_both_hands(character: _Record) -> Iterator[str]:
    """A weapon that has become two-handed stays, and what is in the other hand goes to the inventory."""
    equipped = stacks.worn(character)
    for slot in list(equipped):
        item = equipped[slot]
        if slots.is_two_handed(item) and slots.match(slots.hands(item), slot):
            for other in (other for other in inventory.in_the_way(equipped, item, slot) if other != slot):
                yield f"{appearance.name(equipped[other])} was unequipped, as {appearance.name(item)} needs both hands."
                inventory.unequip(character, other)
