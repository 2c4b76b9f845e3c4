"""The pages of items: their figures, attack, use and recipe, and where they can be found."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from ....analysis.amounts import depends_on_level
from ....analysis.attacks import Attack, Damage
from ....base.model import Steps
from ....project.compilation import Compiled
from ....runtime._data.paths import KEYED_BY_ID
from ....runtime._effects.amounts import Ends
from ....runtime._items.recipes import spells_taught
from ....runtime._items.uses import use_of
from ...index.catalog import CategoryField
from ...render.context import Context
from ...render.effects import attack_rows, effect_rows
from ...render.formulas import assuming, by_level, levels_of, worked_out
from ...render.text import DASH, amount, duration, join, number, span
from ...render.words import all_of, say, say_count, word
from ..card import Card
from ..designers.balance import balance_values
from ..kind_page import DesignerPage, KindPage
from ..relations import Heading, Relation, bonus_note, value_note
from . import _headings as headings
from ._abilities import add_effects
from ._item_comparison import comparison_script
from ._item_lists import item_columns, type_sizes
from ._item_text import HANDEDNESS, bonus_text, slot_text
from ._loot import drop_backlinks
from ._recipe import recipe_section

_WHEN = {"combat": "In combat only", "non-combat": "Outside combat only", "both": "At any time"}
_USE_FIELDS = frozenset({"useWhen", "uses", "usesPerDay", "effects"})
_IDLE_UNLESS_CRAFTED = ("skills", "spellsRequired", "itemsRequired", "quantityCreated")
_RECIPE_FIELDS = frozenset({"isCraftable", *_IDLE_UNLESS_CRAFTED})


def _fill_card(card: Card) -> None:
    context, links = card.context, card.links
    if (type_id := card.take("type")) is not None:
        card.subtitle.append(links.mention("itemTypes", type_id))
    if subtype := card.take("subtype"):
        card.subtitle.append(links.term(subtype))
    if handedness := card.take("handedness"):
        card.subtitle.append(say(HANDEDNESS[handedness]))
    card.take("isEquipable")
    card.take("isTwoHanded")

    attack = _played_attack(card)
    if attack and attack.damage:
        card.stats += _damage_figures(context, attack.damage)
    for kind in KEYED_BY_ID:
        for key, bonus in card.take(kind, {}).items():
            if bonus:
                card.stats.append((links.mention(kind, key), bonus_text(key, bonus)))
    if (cost := card.take("cost")) is not None:
        card.stats.append(("Cost", links.price(cost)))

    card.requirements()
    if slot := slot_text(context, card.entry):
        card.facts.append(("Slot", slot))
        if card.entry.value.get("isTwoHanded"):
            card.footnote("slot")
        card.take("slot")
    card.set_aside("slot")
    if taught := spells_taught(card.entry.value):
        card.facts.append(("Teaches", all_of(links.mention("spells", each) for each in taught)))
    card.mentions("Wielded with", "skills", "skillsUsed")
    if (usual := card.take("standardQuantity", 1)) > 1:
        card.facts.append(("Comes in lots of", number(usual)))

    if attack:
        card.section("Attack", context.cached(_attack_section, attack))
    card.take("isUsable")
    if use_of(card.entry.value) is None:
        card.set_aside("onUse")
    if use := card.take("onUse"):
        card.section("When used", context.cached_by_value(_use, use))
        card.keep_unused("onUse", use, _USE_FIELDS if context.project.game is None else _USE_FIELDS | {"cooldown"})
    add_effects(card, "While worn")
    _add_recipe(card)
    name, description = card.take("unidentifiedName"), card.take("unidentifiedDescription")
    skill = card.take("assayingValue", 0)
    if name or description:
        card.section("Before it is identified", context.cached(_unidentified, name, description, skill))
    elif skill:
        card.facts.append(("Assaying to identify", amount(skill)))


def _played_attack(card: Card) -> Attack | None:
    """With its rows less any field that was set aside."""
    if not (rows := card.take("onAttack")):
        return None
    attack = card.context.attack(card.entry)
    if rows is card.entry.value["onAttack"]:
        return attack
    pairs = zip(rows, attack.effects, strict=True)
    return replace(attack, effects=[(row, ends, chance) for row, (_, ends, chance) in pairs])


def _damage_figures(context: Context, damage: Damage) -> list[tuple[str, str]]:
    names = context.cached(_damage_names, *damage.amounts)
    if not any(map(depends_on_level, damage.amounts)):
        return [(names[0], span(damage.low, damage.high)), (names[1], number(damage.mean))]
    at = {level: damage.at(level) for level in levels_of(context)}
    ranges = by_level(context, lambda level: span(each.low, each.high) if (each := at[level]) else DASH.unescape())
    means = by_level(context, lambda level: number(each.mean) if (each := at[level]) else DASH.unescape())
    return [(names[0], ranges), (names[1], means)]


def _damage_names(_context: Context, *amounts: Ends) -> tuple[Markup, Markup, str]:
    """The labels of the range and the mean, and the chart's caption."""
    caption = assuming(word("Chance of each damage total on a hit"), *amounts, level="1").unescape()
    return assuming(word("Damage"), *amounts), assuming(word("Mean damage"), *amounts), caption


def _attack_section(context: Context, attack: Attack) -> Markup:
    damage = attack.damage
    lead = context.cached(_attack_lead, attack.alternatives > 1, damage is not None)
    parts = [context.macro("effects", lead, attack_rows(context, attack))]
    if damage:
        parts.append(context.distribution(context.cached(_damage_names, *damage.amounts)[2], damage.chances()))
    return join(parts, "")


def _attack_lead(context: Context, has_alternatives: bool, has_damage: bool) -> Markup:
    sentences = [say("The effects under 100% never happen together.")] if has_alternatives else []
    if has_damage and context.project.game:
        sentences.append(say("Damage is before the wielder's bonuses, criticals and the target's defenses."))
    return join(sentences, " ")


def _add_recipe(card: Card) -> None:
    is_crafted = card.entry.id in card.context.bills.graph.recipes
    for key in () if is_crafted else _IDLE_UNLESS_CRAFTED:
        if key != "spellsRequired" or not spells_taught(card.entry.value):
            card.set_aside("crafting", key)
    if crafting := card.take("crafting"):
        if is_crafted:
            card.section("Crafted from", recipe_section(card, crafting.get("itemsRequired", ())))
        card.keep_unused("crafting", crafting, _RECIPE_FIELDS)


def _use(context: Context, use: Any) -> Markup:
    terms = [say(_WHEN[use.get("useWhen", "both")])]
    if "uses" in use:
        terms.append(say_count("Gone after {count} use", "Gone after {count} uses", use["uses"]))
    if "usesPerDay" in use:
        terms.append(say_count("{count} use a day", "{count} uses a day", use["usesPerDay"]))
    if context.project.game is not None and (wait := use.get("cooldown")):
        time = duration(worked_out(context, wait, exact=True) if isinstance(wait, str) else wait)
        terms.append(say("Ready again after {time}", time=time))
    return context.macro("effects", join(terms, " &middot; "), effect_rows(context, use.get("effects", ())))


def _unidentified(context: Context, name: str | None, description: str | None, skill: float) -> Markup:
    return context.macro("unidentified", name or "", description or "", amount(skill) if skill else "")


def _ingredient_note(context: Context, holder: Compiled, _paths: Sequence[Steps], target: Compiled) -> str:
    used_up = context.bills.graph.materials[holder.id].get(target.id)
    return say("tool") if used_up is None else f"&times;{number(used_up)}" if used_up > 1 else ""


PAGE = KindPage(
    "items",
    menu_position=10,
    category=CategoryField("type", "itemTypes"),
    fill_card=_fill_card,
    columns=item_columns,
    can_compare=True,
    list_links=lambda context: [context.links.icon_link(each) for each, _ in type_sizes(context)],
    relations=(
        Relation(
            headings.TAUGHT_BY, ("crafting.spellsRequired",), when=lambda item, _: bool(spells_taught(item.value))
        ),
        Relation(Heading(80, "Used in"), ("crafting.itemsRequired",), _ingredient_note),
        Relation(Heading(100, "Needed to craft"), ("crafting.skills", "crafting.spellsRequired"), value_note),
        Relation(headings.CHANGED_BY, ("attributes", "skills"), bonus_note),
        Relation(headings.USED_WITH, ("skillsUsed",)),
    ),
    omits_backlink=lambda fields, _is_source: fields == ("type",),  # A type's page has its own list of items.
    extra_backlinks=drop_backlinks,
    files={"assets/item-stats.js": comparison_script},
    designer_pages=(DesignerPage("Balance", "Damage against cost", "balance.html", balance_values),),
)
