"""The pages of items: their figures, attack, use and recipe, and where they can be found."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from markupsafe import Markup

from ....analysis.attacks import Attack
from ....analysis.drops import likeliest_first
from ....analysis.references import is_row_id
from ....base.model import Steps
from ....base.wording import count
from ....project.compilation import Compiled
from ....runtime._data.paths import KEYED_BY_ID
from ....runtime._items.recipes import spells_taught
from ....runtime._items.uses import use_of
from ...index.catalog import CategoryField
from ...render.context import Context
from ...render.effects import attack_rows, effect_rows
from ...render.text import caveat, drop_chance, duration, html, number, span
from ..card import Card
from ..designers.balance import balance_values
from ..kind_page import DesignerPage, KindPage
from ..relations import Heading, Relation, bonus_note, value_note
from . import _headings as headings
from ._item_comparison import comparison_script
from ._item_lists import item_columns, type_sizes
from ._item_text import HANDEDNESS, bonus_text, slot_text
from ._recipe import recipe_section

_MAX_DROPPERS = 200  # A treasure's own page lists them all. Repeating that for each of its items is quadratic.
_WHEN = {"combat": "In combat only", "non-combat": "Outside combat only", "both": "At any time"}
_USE_FIELDS = frozenset({"useWhen", "uses", "usesPerDay", "effects"})
_RECIPE_FIELDS = frozenset({"isCraftable", "skills", "spellsRequired", "itemsRequired", "quantityCreated"})


def _fill_card(card: Card) -> None:
    context, links = card.context, card.links
    if (type_id := card.take("type")) is not None:
        card.subtitle.append(links.mention("itemTypes", type_id))
    if subtype := card.take("subtype"):
        card.subtitle.append(links.text(subtype, context.shape("items").child("subtype")))
    if handedness := card.take("handedness"):
        card.subtitle.append(html(HANDEDNESS[handedness]))
    for key in ("slot", "isEquipable", "isTwoHanded"):
        card.take(key)

    attack = context.attack(card.entry)
    if damage := attack.damage:
        card.stats += [("Damage", span(damage.low, damage.high)), ("Mean damage", number(damage.mean))]
    for kind in KEYED_BY_ID:
        for key, bonus in card.take(kind, {}).items():
            if bonus:
                card.stats.append((links.mention(kind, key), bonus_text(key, bonus)))
    if (cost := card.take("cost")) is not None:
        card.stats.append(("Cost", links.price(cost)))

    card.requirements()
    if slot := slot_text(context, card.entry):
        card.facts.append(("Slot", slot))
    card.mentions("Wielded with", "skills", "skillsUsed")
    if (usual := card.take("standardQuantity", 1)) > 1:
        card.facts.append(("Comes in lots of", number(usual)))

    if card.take("onAttack"):
        caption = f"Chance of each damage total on a hit{max(map(caveat, damage.amounts)) if damage else ''}"
        card.section(
            "Attack", _attack(context, attack), context.distribution(caption, damage.chances() if damage else None)
        )
    card.take("isUsable")
    if card.take("onUse") and (use := use_of(card.entry.value)):
        card.section("When used", context.cached_by_value(_use, use))
        card.keep_unused("onUse", use, _USE_FIELDS if context.project.game is None else _USE_FIELDS | {"cooldown"})
    if effects := card.take("effects"):
        card.section("While worn", context.macro("effects", "", effect_rows(context, effects)))
    if (crafting := card.take("crafting")) and card.entry.id in context.bills.graph.recipes:
        card.section("Crafted from", recipe_section(context, card.entry))
        card.keep_unused("crafting", crafting, _RECIPE_FIELDS)
    name, description = card.take("unidentifiedName"), card.take("unidentifiedDescription")
    skill = card.take("assayingValue", 0)
    if name or description:
        card.section("Before it is identified", context.cached(_unidentified, name, description, skill))
    elif skill:
        card.facts.append(("Assaying to identify", number(skill)))


def _attack(context: Context, attack: Attack) -> Markup:
    lead = "The effects under 100% never happen together." if attack.alternatives > 1 else ""
    return context.macro("effects", lead, attack_rows(context, attack))


def _use(context: Context, use: Any) -> Markup:
    terms = [_WHEN[use.get("useWhen", "both")]]
    if "uses" in use:
        terms.append("Gone after " + count(use["uses"], "use"))
    if "usesPerDay" in use:
        terms.append(count(use["usesPerDay"], "use") + " a day")
    if context.project.game is not None and use.get("cooldown"):
        terms.append("Ready again after " + duration(use["cooldown"]))
    return context.macro("effects", " \N{MIDDLE DOT} ".join(terms), effect_rows(context, use.get("effects", ())))


def _unidentified(context: Context, name: str | None, description: str | None, skill: float) -> Markup:
    return context.macro("unidentified", name or "", description or "", number(skill) if skill else "")


def _ingredient_note(context: Context, holder: Compiled, _path: Steps, target: Compiled) -> str:
    used_up = context.bills.graph.materials[holder.id].get(target.id)
    return "tool" if used_up is None else f"&times;{number(used_up)}" if used_up > 1 else ""


def _drop_backlinks(context: Context, item: Compiled) -> Iterator[tuple[Heading, Compiled, str]]:
    """The monsters, encounters and treasures that can drop an item, likeliest first."""
    tables = likeliest_first(list(context.drops.sources(item).items()))
    droppers = ((holder, chance) for table, chance in tables for holder in context.cached(_droppers, table))
    for holder, chance in islice(droppers, _MAX_DROPPERS):
        scope = " from its treasure" if holder.kind == "encounters" else ""
        yield headings.DROPPED_BY, holder, drop_chance(chance) + scope
    for table, chance in tables:
        if context.catalog.get("treasures", table.id):
            yield headings.FOUND_IN, table, drop_chance(chance)


def _droppers(context: Context, table: Compiled) -> list[Compiled]:
    holders = (holder for holder, reference in context.backlinks.to(table) if reference.path == ("treasure",))
    return sorted(holders, key=context.catalog.sort_key)


PAGE = KindPage(
    "items",
    menu_position=10,
    category=CategoryField("type", "itemTypes"),
    fill_card=_fill_card,
    columns=item_columns,
    can_compare=True,
    list_links=lambda context: [context.links.icon_link(each) for each, _ in type_sizes(context)],
    relations=(
        Relation(headings.TAUGHT_BY, ("spellsRequired",), when=lambda item, _: bool(spells_taught(item.value))),
        Relation(Heading(80, "Used in"), ("itemsRequired",), _ingredient_note, when=lambda _, path: is_row_id(path)),
        Relation(Heading(100, "Needed to craft"), ("crafting",), value_note),
        Relation(headings.CAUSED_BY, ("onAttack", "effects")),
        Relation(headings.CHANGED_BY, ("attributes", "skills"), bonus_note),
        Relation(headings.USED_WITH, ("skillsUsed", "spellSkill")),
    ),
    omits_backlink=lambda fields, _is_source: fields == ("type",),  # A type's page has its own list of items.
    extra_backlinks=_drop_backlinks,
    files={"assets/item-stats.js": comparison_script},
    designer_pages=(DesignerPage("Balance", "Damage against cost", "balance.html", balance_values),),
)
