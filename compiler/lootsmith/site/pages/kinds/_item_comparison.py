"""The data behind the side-by-side comparison of items."""

from typing import Any

from markupsafe import Markup

from ....analysis.amounts import ends_with_constants
from ....analysis.attacks import Attack
from ....project.compilation import Compiled
from ....runtime._data.paths import KEYED_BY_ID
from ....runtime._effects.amounts import Ends
from ....runtime._items.uses import use_of
from ...render.context import Context
from ...render.effects import effect_amount
from ...render.requirements import requirement_phrases
from ...render.text import number, percent, span
from ..scripts import data_script
from ._item_text import HANDEDNESS, bonus_text, slot_text


def comparison_script(context: Context) -> str:
    stems, items = context.catalog.stems("items"), context.catalog.entries["items"]
    return data_script("stats", {stems.stem_of(key): _stats(context, item) for key, item in items.items()})


def _stats(context: Context, item: Compiled) -> list[tuple[Any, ...]]:
    """Each row's label and text, then a score by which the best is marked."""
    links, value = context.links, item.value
    rows: list[tuple[Any, ...]] = []
    if "type" in value:
        rows.append(("Type", links.title("itemTypes", value["type"])))
    if slot := slot_text(context, item):
        rows.append(("Slot", slot))
    if "handedness" in value:
        rows.append(("Grip", HANDEDNESS[value["handedness"]]))
    if "cost" in value:
        rows.append(("Cost", number(value["cost"]), -value["cost"]))
    attack = context.attack(item)
    if damage := attack.damage:
        rows += [("Damage", span(damage.low, damage.high)), ("Mean damage", number(damage.mean), round(damage.mean, 2))]
    for kind in KEYED_BY_ID:
        for key, bonus in value.get(kind, {}).items():
            if bonus:
                rows.append((links.title(kind, key), bonus_text(key, bonus), -bonus if key == "weight" else bonus))
    if attack.effects:
        rows.append(("Attack", _attack(context, attack)))
    for name, effects in (("When used", (use_of(value) or {}).get("effects")), ("While worn", value.get("effects"))):
        if effects:
            rows.append(
                (
                    name,
                    "\n".join(
                        _effect(context, effect, ends_with_constants(effect, context.project)) for effect in effects
                    ),
                )
            )
    if value.get("requirements") and (needs := context.cached_by_value(_requirements, value["requirements"])):
        rows.append(("Requires", needs))
    return rows


def _effect(context: Context, effect: Any, ends: Ends) -> str:
    return context.cached(_amount_of, effect.get("id", ""), ends)


def _amount_of(context: Context, effect_id: str, ends: Ends) -> str:
    return f"{effect_amount(ends)} {context.links.title('effects', effect_id)}".strip()


def _attack(context: Context, attack: Attack) -> str:
    return "\n".join([f"{percent(chance)}: {_effect(context, each, ends)}" for each, ends, chance in attack.effects])


def _requirements(context: Context, needs: Any) -> str:
    shape = context.shape("items").child("requirements")
    return "\n".join(map(Markup.striptags, requirement_phrases(context.links, needs, shape)))
