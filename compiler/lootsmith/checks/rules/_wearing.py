"""Which items no creature can ever equip."""

from ...analysis.content import ContentView
from ...analysis.effects import EffectUse
from ...project.compilation import Compilation, Compiled
from ...runtime._game.spawning import CREATURE_KINDS
from ...runtime._items import slots
from ._records import records


def is_never_worn(game: Compilation, entry: Compiled) -> bool:
    item = slots.in_game(entry.value, game.cached(ContentView))
    types = game.entries.get("itemTypes")
    if slots.wearable(item) or (types and "type" in item and item["type"] not in types):
        return False  # A misspelt type has its own finding, and the right one may have slots.
    names, placed = game.cached(_slots_and_placed_items)
    fits = item.get("isEquipable", True) and any(slot.casefold() in names for slot in slots.fitting(item))
    return not fits and entry.id not in placed


def needs_unworn_item(game: Compilation, use: EffectUse) -> bool:
    """Such an effect never happens. The whole list has a finding, so its rows need none."""
    return use.holder.kind == "items" and use.path[0] != "onUse" and is_never_worn(game, use.holder)


def _slots_and_placed_items(game: Compilation) -> tuple[set[str], set[str]]:
    """Every slot that a creature can have, and the items that one starts with in a named slot."""
    names, placed = set(slots.all_slots(game.cached(ContentView))), set()
    for kind in CREATURE_KINDS:
        for creature in game.entries.get(kind, {}).values():
            names.update(creature.value.get("slots", ()))
            placed |= {row.get("id", "") for row, _ in records(creature, "equipment/*") if "slot" in row}
    return {name.casefold() for name in names}, placed
