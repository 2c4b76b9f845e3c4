"""Words for an item's slot, grip and bonuses, shared by its card, the lists and the comparison."""

from collections.abc import Iterable
from typing import Any

from ....analysis.content import ContentView
from ....project.compilation import Compiled
from ....runtime._items import slots
from ...render.context import Context
from ...render.text import amount, as_words, signed
from ...render.words import word

HANDEDNESS = {
    "onehanded": "One-handed",
    "twohanded": "Two-handed",
    "bastard": "One or two hands",
    "offhand": "Off-hand",
}
_SLOT_FIELDS = ("type", "slot", "isEquipable", "isTwoHanded")


def bonus_text(key: str, bonus: float) -> str:
    """A bonus with its sign. A weight has none, since nobody reads it as a bonus."""
    return amount(bonus) if key == "weight" else signed(bonus)


def slot_text(context: Context, entry: Compiled) -> str:
    """Where an item is worn, by the runtime's rule. Empty for one that cannot be equipped."""
    return context.cached(_slot_text, *map(entry.value.get, _SLOT_FIELDS))


def _slot_text(context: Context, *settings: Any) -> str:
    catalog = context.catalog
    value = {key: setting for key, setting in zip(_SLOT_FIELDS, settings, strict=True) if setting is not None}
    fitting = slots.wearable(slots.in_game(value, catalog.compilation.cached(ContentView)))
    if fitting and slots.is_two_handed(value):
        return word("Both hands")
    if catalog.redactor.hides_reference(("itemTypes",), value.get("type", "")):
        fitting = [name for name in fitting if name != value.get("type")]  # A type without slots lends its id to one.
    names = slot_names(context, fitting)
    if len(names) == 2 and (place := names[0].removeprefix("Right ").removeprefix("Left ")) != names[0]:
        names = [f"Either {place}"] if set(names) == {f"Right {place}", f"Left {place}"} else names
    return slot_choice(names)


def slot_choice(names: Iterable[str]) -> str:
    """Translated whole, since a game has few of these, and their grammar differs between languages."""
    return word(" or ".join(names).capitalize())


def slot_names(context: Context, names: Iterable[str]) -> list[str]:
    hides = context.catalog.redactor.hides_in_field
    return [as_words(name) for name in names if not (hides("items", "slot", name) or hides("itemTypes", "slots", name))]
