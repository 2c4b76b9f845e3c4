"""An item's stat card: its figures, attack, use, recipe, and how it looks unidentified."""

from collections.abc import Iterable
from typing import Any

from markupsafe import Markup

from ....base.wording import count
from ....project.compilation import Compiled
from ....runtime._data.paths import KEYED_BY_ID
from ....runtime._items import slots
from ...index.recipes import Branch, batch
from ...render.context import Context
from ...render.effects import attack_rows, effect_rows
from ...render.text import NOTHING, html, join, label, number, signed, span
from ..card import Card

HANDEDNESS = {
    "onehanded": "One-handed",
    "twohanded": "Two-handed",
    "bastard": "One or two hands",
    "offhand": "Off-hand",
}
_WHEN = {"combat": "In combat only", "non-combat": "Outside combat only", "both": "At any time"}
_SLOT_FIELDS = ("type", "slot", "isEquipable", "isTwoHanded")
_USE_FIELDS = frozenset({"useWhen", "uses", "usesPerDay", "effects"})
_RECIPE_FIELDS = frozenset({"isCraftable", "skills", "spellsRequired", "itemsRequired", "quantityCreated"})


def item(card: Card) -> None:
    context, catalog = card.context, card.catalog
    if (type_id := card.take("type")) is not None:
        card.subtitle.append(catalog.mention("itemTypes", type_id))
    if subtype := card.take("subtype"):
        card.subtitle.append(catalog.text(subtype, context.shape("items").child("subtype")))
    if handedness := card.take("handedness"):
        card.subtitle.append(html(HANDEDNESS[handedness]))
    for key in ("slot", "isEquipable", "isTwoHanded"):
        card.take(key)

    if damage := context.damage(card.entry):
        card.stats += [("Damage", span(damage.low, damage.high)), ("Mean damage", number(damage.mean))]
    for kind in KEYED_BY_ID:
        for key, bonus in card.take(kind, {}).items():
            if bonus:
                card.stats.append((catalog.mention(kind, key), bonus_text(key, bonus)))
    if (cost := card.take("cost")) is not None:
        card.stats.append(("Cost", catalog.price(cost)))

    card.requirements()
    if slot := slot_text(context, card.entry):
        card.facts.append(("Slot", slot))
    card.mentions("Wielded with", "skills", "skillsUsed")
    if (usual := card.take("standardQuantity", 1)) > 1:
        card.facts.append(("Comes in lots of", number(usual)))

    if attack := card.take("onAttack"):
        caption = f"Chance of each damage total on a hit{damage.caveat if damage else ''}"
        card.section(
            "Attack", _attack(context, attack), context.distribution(caption, damage.chances() if damage else None)
        )
    is_usable = card.take("isUsable", True)
    if (use := card.take("onUse")) and is_usable:
        card.section("When used", context.shared(_use, use))
        card.leave("onUse", use, _USE_FIELDS)
    if effects := card.take("effects"):
        card.section("While worn", context.part("effects", "", effect_rows(context, effects)))
    if (crafting := card.take("crafting")) and crafting.get("isCraftable", True):
        card.section("Crafted from", _recipe(context, card.entry))
        card.leave("crafting", crafting, _RECIPE_FIELDS)
    name, description = card.take("unidentifiedName"), card.take("unidentifiedDescription")
    skill = card.take("assayingValue", 0)
    if name or description:
        card.section("Before it is identified", context.once(_unidentified, name, description, skill))
    elif skill:
        card.facts.append(("Assaying to identify", number(skill)))


def item_type(card: Card) -> None:
    if names := _slot_names(card.context, card.take("slots", ())):
        card.facts.append(("Slot", " or ".join(names).capitalize()))


def bonus_text(key: str, bonus: float) -> str:
    """A weight adds to its bearer's like any attribute, but nobody reads it as a bonus."""
    return number(bonus) if key == "weight" else signed(bonus)


def slot_text(context: Context, entry: Compiled) -> str:
    """Where an item is worn, by the runtime's rule. Empty for one that cannot be equipped."""
    return context.once(_slot_text, *map(entry.value.get, _SLOT_FIELDS))


def _slot_text(context: Context, *settings: Any) -> str:
    catalog = context.catalog
    value = {key: setting for key, setting in zip(_SLOT_FIELDS, settings, strict=True) if setting is not None}
    its_type = catalog.compilation.find("itemTypes", value.get("type", ""))
    type_slots = its_type.value.get("slots") if its_type else None
    if not value.get("isEquipable", True) or not (value.get("isEquipable") or slots.named(value, type_slots)):
        return ""
    if slots.is_two_handed(value):
        return "Both hands"
    fitting = slots.fitting(value, type_slots)
    if catalog.secrets.covers_reference(("itemTypes",), value.get("type", "")):
        fitting = [name for name in fitting if name != value["type"]]  # A type without slots lends its id to one.
    names = _slot_names(context, fitting)
    if len(names) == 2 and (place := names[0].removeprefix("Right ").removeprefix("Left ")) != names[0]:
        names = [f"Either {place}"] if set(names) == {f"Right {place}", f"Left {place}"} else names
    return " or ".join(names).capitalize()


def _slot_names(context: Context, names: Iterable[str]) -> list[str]:
    covers = context.catalog.secrets.covers_in
    return [label(name) for name in names if not (covers("items", "slot", name) or covers("itemTypes", "slots", name))]


def _attack(context: Context, effects: Any) -> Markup:
    is_drawn = sum(effect.get("percent", 100) < 100 for effect in effects) > 1
    lead = "The effects under 100% never happen together." if is_drawn else ""
    return context.part("effects", lead, attack_rows(context, effects))


def _use(context: Context, use: Any) -> Markup:
    terms = [_WHEN[use.get("useWhen", "both")]]
    if "uses" in use:
        terms.append("Gone after " + count(use["uses"], "use"))
    if "usesPerDay" in use:
        terms.append(count(use["usesPerDay"], "use") + " a day")
    return context.part("effects", " \N{MIDDLE DOT} ".join(terms), effect_rows(context, use.get("effects", ())))


def _unidentified(context: Context, name: str | None, description: str | None, skill: float) -> Markup:
    return context.part("unidentified", name or "", description or "", number(skill) if skill else "")


def _recipe(context: Context, entry: Compiled) -> Markup:
    catalog, crafting, made = context.catalog, entry.value["crafting"], batch(entry)
    needs = [
        Markup(f"{catalog.mention('skills', key)} {number(level)}") for key, level in crafting.get("skills", {}).items()
    ]
    needs += [
        Markup("the spell {}").format(catalog.mention("spells", key)) for key in crafting.get("spellsRequired", ())
    ]
    lead = (f"Needs {join(needs, ' and ')}. " if needs else "") + (f"Makes {number(made)}." if made > 1 else "")
    branches = context.recipes.tree(entry)
    if not branches and not lead:
        return NOTHING
    bill = context.recipes.bill(entry)
    materials = ", ".join(
        f"{catalog.mention('items', key)}&nbsp;&times;{number(each * made)}"
        for key, each in (bill.materials or {}).items()
    )
    total = ""
    if bill.materials != {}:
        price = catalog.price(bill.cost * made)
        total = price if bill.is_priced else f"at least {price}" if bill.cost else "cost unknown"
    return context.part("recipe", Markup(lead), _branches(context, branches), Markup(materials), Markup(total))


def _branches(context: Context, branches: list[Branch]) -> Markup:
    return join(
        [
            context.once(_branch, *branch[:-1], _branches(context, branch.branches) if branch.branches else NOTHING)
            for branch in branches
        ],
        "",
    )


def _branch(
    context: Context, link: Markup, quantity: float, is_tool: bool, cost: float | None, note: str, below: Markup
) -> Markup:
    shown = "" if is_tool and quantity == 1 else number(quantity)
    price = "" if cost is None else context.catalog.price(cost)
    return context.part("branch", link, shown, "tool, not used up" if is_tool else note, price, below)
