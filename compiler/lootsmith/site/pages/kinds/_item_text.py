"""Words for an item's slot, grip, bonuses and use, shared by its card, the lists and the comparison."""

from collections.abc import Iterable
from typing import Any

from markupsafe import Markup

from ....analysis.content import ContentView
from ....analysis.usual_names import is_burden
from ....project.compilation import Compiled
from ....runtime._items import slots
from ...index.aliases import is_alias
from ...render.context import Context
from ...render.formulas import with_figure
from ...render.text import amount, as_words, duration, join, signed
from ...render.words import say, say_count, word

HANDEDNESS = {
    "onehanded": "One-handed",
    "twohanded": "Two-handed",
    "bastard": "One or two hands",
    "offhand": "Off-hand",
}
_WHEN = {"combat": "In combat only", "non-combat": "Outside combat only", "both": "At any time"}
_SLOT_FIELDS = ("type", "slot", "isEquipable", "isTwoHanded")


def bonus_text(key: str, bonus: float) -> str:
    """A bonus with its sign. A weight has none, since nobody reads it as a bonus."""
    return amount(bonus) if is_burden(key) else signed(bonus)


def slot_text(context: Context, entry: Compiled) -> str:
    """Where an item is worn, by the runtime's rule. Empty for one that cannot be equipped."""
    return context.cached(_slot_text, *map(entry.value.get, _SLOT_FIELDS))


def _slot_text(context: Context, *settings: Any) -> str:
    catalog = context.catalog
    value = {key: setting for key, setting in zip(_SLOT_FIELDS, settings, strict=True) if setting is not None}
    fitting = slots.wearable(slots.in_game(value, catalog.compilation.cached(ContentView)))
    if fitting and slots.is_two_handed(value):
        return word("Both hands")
    names = slot_names(fitting)
    if len(names) == 2 and (place := names[0].removeprefix("Right ").removeprefix("Left ")) != names[0]:
        names = [f"Either {place}"] if set(names) == {f"Right {place}", f"Left {place}"} else names
    return slot_choice(names)


def slot_choice(names: Iterable[str]) -> str:
    """Translated whole, since a game has few of these, and their grammar differs between languages."""
    return word(" or ".join(names).capitalize())


def slot_names(names: Iterable[str]) -> list[str]:
    return [as_words(name) for name in names if not is_alias(name)]


def use_terms(context: Context, use: Any) -> Markup:
    """When and how often an item can be used."""
    terms = [say(_WHEN[use.get("useWhen", "both")])]
    if "uses" in use:
        terms.append(say_count("Gone after {count} use", "Gone after {count} uses", use["uses"]))
    if "usesPerDay" in use:
        terms.append(say_count("{count} use a day", "{count} uses a day", use["usesPerDay"]))
    if context.project.game is not None and (wait := use.get("cooldown")):
        time = duration(with_figure(context, wait, exact=True) if isinstance(wait, str) else wait)
        terms.append(say("Ready again after {time}", time=time))
    return join(terms, " &middot; ")
