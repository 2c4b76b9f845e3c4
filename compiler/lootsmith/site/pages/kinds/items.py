"""The pages of items: their figures, attack, use and recipe, and where they can be found."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from ....analysis.amounts import depends_on_level
from ....analysis.attacks import Attack, OverTime
from ....base.model import Steps
from ....project.compilation import Compiled
from ....runtime._data.paths import KEYED_BY_ID
from ....runtime._effects.amounts import Ends
from ....runtime._items.recipes import spells_taught
from ...index.catalog import CategoryField
from ...render.context import Context
from ...render.distribution import distribution
from ...render.effects import attack_rows, effect_rows
from ...render.formulas import assuming, by_level, levels_of
from ...render.text import DASH, amount, join, number, span
from ...render.words import all_of, say, word
from ..card import Card
from ..designers.balance import balance_values
from ..kind_page import DesignerPage, KindPage
from ..relations import Heading, Relation, bonus_note, value_note
from . import _headings as headings
from ._abilities import add_effects
from ._drops import drop_backlinks
from ._item_comparison import comparison_script
from ._item_lists import item_columns, type_sizes
from ._item_text import HANDEDNESS, bonus_text, slot_text, use_terms
from ._recipe import recipe_section

_USE_FIELDS = frozenset({"useWhen", "uses", "usesPerDay", "effects"})
_RECIPE_FIELDS = frozenset({"isCraftable", "skills", "spellsRequired", "itemsRequired", "quantityCreated"})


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

    attack = context.attack(card.entry) if card.take("onAttack") else None
    if attack:
        card.stats += context.cached(_damage_figures, attack)
    if attack and attack.over_time and attack.over_time.mean() is not None:
        card.stats.append(_over_time_figure(context, attack.over_time))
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
    if taught := spells_taught(card.entry.value):
        card.facts.append(("Teaches", all_of(links.mention("spells", each) for each in taught)))
    card.mentions("Wielded with", "skills", "skillsUsed")
    if (usual := card.take("standardQuantity", 1)) > 1:
        card.facts.append(("Comes in lots of", number(usual)))

    if attack:
        card.section("Attack", context.cached(_attack_section, attack))
    card.take("isUsable")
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


def _damage_figures(context: Context, attack: Attack) -> list[tuple[str, str]]:
    if not (damage := attack.damage):
        return []
    names = context.cached(_damage_names, *damage.amounts)
    if not any(map(depends_on_level, damage.amounts)):
        return [(names[0], span(damage.low, damage.high)), (names[1], number(damage.mean))]
    at = {level: damage.at(level) for level in levels_of(context)}
    ranges = by_level(context, lambda level: span(each.low, each.high) if (each := at[level]) else DASH.unescape())
    means = by_level(context, lambda level: number(each.mean) if (each := at[level]) else DASH.unescape())
    return [(names[0], ranges), (names[1], means)]


def _over_time_figure(context: Context, over_time: OverTime) -> tuple[str, str]:
    def mean(level: int) -> str:
        return DASH.unescape() if (total := over_time.mean(level)) is None else number(total)

    figure = by_level(context, mean) if any(map(depends_on_level, over_time.amounts)) else mean(1)
    return assuming(word("Mean damage over time"), *over_time.amounts), figure


def _damage_names(_context: Context, *amounts: Ends) -> tuple[Markup, Markup, str]:
    """The labels of the range and the mean, and the chart's caption."""
    caption = assuming(word("Chance of each damage total on a hit"), *amounts, level="1").unescape()
    return assuming(word("Damage"), *amounts), assuming(word("Mean damage"), *amounts), caption


def _attack_section(context: Context, attack: Attack) -> Markup:
    damage = attack.damage
    parts = [context.macro("effects", _attack_lead(context, attack), attack_rows(context, attack))]
    if damage:
        parts.append(distribution(context, context.cached(_damage_names, *damage.amounts)[2], damage.chances()))
    return join(parts, "")


def _attack_lead(context: Context, attack: Attack) -> Markup:
    sentences = [say("The effects under 100% never happen together.")] if attack.alternatives > 1 else []
    if attack.damage and context.project.game:
        sentences.append(say("Damage is before the wielder's bonuses, criticals and the target's defenses."))
        sentences += [say("It leaves out damage over time.")] if attack.over_time else []
        sentences += [say("An amount that is still under 0 after those deals none.")] if attack.damage.low < 0 else []
    return join(sentences, " ")


def _add_recipe(card: Card) -> None:
    if crafting := card.take("crafting"):
        if card.entry.id in card.context.bills.graph.recipes:
            card.section("Crafted from", recipe_section(card, crafting.get("itemsRequired", ())))
        card.keep_unused("crafting", crafting, _RECIPE_FIELDS)


def _use(context: Context, use: Any) -> Markup:
    return context.macro("effects", use_terms(context, use), effect_rows(context, use.get("effects", ())))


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
