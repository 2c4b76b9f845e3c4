"""What the id of an item type decides in play: the runtime knows some by name, and one with no slots is its own."""

from collections.abc import Iterator

from ...analysis.content import ContentView
from ...project.compilation import Compilation
from ...runtime._data.entries import Entry
from ...runtime._items import slots
from ...runtime._items.recipes import spells_taught
from .target import Target


def lends_its_id_to_a_slot(game: Compilation, target: Target) -> bool:
    items = _items_of(game, target.old).values() if target.kind == "itemTypes" else ()
    return any(slots.wearable(item) and not slots.named(item) for item in items)


def changes_in_play(before: Compilation, after: Compilation, target: Target) -> Iterator[tuple[str, str]]:
    """A message and a hint for each way in which an item would play otherwise."""
    if target.kind != "itemTypes":
        return
    is_slot, renamed = lends_its_id_to_a_slot(before, target), _items_of(after, target.new)
    for item_id, old in _items_of(before, target.old).items():
        new = renamed[item_id]
        was = [target.new if is_slot and each == target.old else each for each in slots.wearable(old)]
        if was != list(slots.wearable(new)):
            yield "be worn in other slots", "Give the type its 'slots' first."
        if bool(spells_taught(old)) != bool(spells_taught(new)):
            yield "differ in whether they teach their spells", "The tag 'scroll' also makes an item teach them."
        if slots.weapon_slot({"hand": old}) != slots.weapon_slot({"hand": new}):
            yield "differ in whether they are weapons", "An item with 'onAttack' is a weapon whatever its type."


def _items_of(game: Compilation, item_type: str) -> dict[str, Entry]:
    content = game.cached(ContentView)
    items = content.get("items", {}).items()
    return {key: slots.in_game(item, content) for key, item in items if item.get("type") == item_type}
