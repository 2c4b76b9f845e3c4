"""The balance page: what each type of weapon and armor gives for its cost, and how the scenarios go."""

import math
from collections import Counter, defaultdict
from typing import Any

from ....analysis.amounts import depends_on_level
from ....analysis.balance import FEWEST, Priced, main_attribute, outliers_of, trend_of, worn_bonuses
from ....project.compilation import Compiled
from ...index.catalog import name_of
from ...render import charts
from ...render.context import Context
from ...render.text import amount, html, label, number
from ...render.words import phrase, word
from .scenarios import scenario_values

_TYPES_NAMED = 3


def balance_values(context: Context) -> dict[str, Any]:
    """The variables of balance.html."""
    return _weapon_values(context) | _armor_values(context) | scenario_values(context)


def _priced(item: Compiled, power: float) -> Priced:
    return Priced(math.log10(item.value["cost"]), power, item)


def _weapon_values(context: Context) -> dict[str, Any]:
    groups: dict[str, list[Priced]] = defaultdict(list)
    left_out, has_formulas = [], False
    for item in context.catalog.entries.get("items", {}).values():
        damage = context.attack(item).damage
        if damage and item.value.get("cost"):
            groups[_weapon_type(context, item)].append(_priced(item, damage.mean))
            has_formulas |= any(map(depends_on_level, damage.amounts))
        elif context.attack(item).effects:
            left_out.append(context.links.icon_link(item))
    ordered = sorted(groups.items(), key=lambda pair: (-len(pair[1]), pair[0]))
    return {
        "groups": [_group(context, name, weapons, "Weapon", word("Mean damage")) for name, weapons in ordered],
        "left_out": context.link_list(left_out) if left_out else "",
        "has_formulas": has_formulas,
    }


def _weapon_type(context: Context, item: Compiled) -> str:
    if subtype := item.value.get("subtype"):
        return label(subtype)
    if skills := item.value.get("skillsUsed"):
        return context.links.title("skills", skills[0])
    if "type" in item.value:
        return phrase("{type} (other)", type=context.links.title("itemTypes", item.value["type"]))
    return phrase("Other")


def _armor_values(context: Context) -> dict[str, Any]:
    """A type is measured by its main attribute. Types too small for a trend share a chart, if they share that."""
    bonuses = {item: row for item, row in worn_bonuses(context.catalog.compilation).items() if row}
    in_game = Counter(key for row in bonuses.values() for key in row)
    types: dict[str, list[Compiled]] = defaultdict(list)
    for item in (item for item in bonuses if item.value.get("cost")):
        types[_armor_type(context, item)].append(item)
    groups: dict[tuple[str, str], list[Priced]] = defaultdict(list)
    for name, items in types.items():
        attribute = main_attribute(map(bonuses.__getitem__, items), in_game)
        priced = [_priced(item, bonuses[item][attribute]) for item in items if attribute in bonuses[item]]
        groups[name if len(priced) >= FEWEST else "", attribute] += priced
    ordered = sorted((pair for pair in groups.items() if len(pair[1]) > 1), key=lambda pair: (-len(pair[1]), pair[0]))
    plotted = {each.item for _, group in ordered for each in group}
    left_out = [context.links.icon_link(item) for item in bonuses if item not in plotted]
    return {
        "armor": [
            _group(context, _type_names(context, group), group, "Item", context.links.title("attributes", attribute))
            for (_, attribute), group in ordered
        ],
        "armor_left_out": context.link_list(left_out) if left_out else "",
    }


def _armor_type(context: Context, item: Compiled) -> str:
    value = item.value
    return context.links.title("itemTypes", value["type"]) if "type" in value else label(value.get("slot") or "Other")


def _type_names(context: Context, group: list[Priced]) -> str:
    names = [name for name, _ in Counter(_armor_type(context, each.item) for each in group).most_common()]
    named = ", ".join(names[:_TYPES_NAMED])
    return phrase("{types} and others", types=named) if len(names) > _TYPES_NAMED else named


def _group(context: Context, name: str, group: list[Priced], noun: str, measure: str) -> dict[str, Any]:
    group = sorted(group, key=lambda each: each[:2])
    catalog, links, trend = context.catalog, context.links, trend_of(group)
    outliers = outliers_of(group, trend) if trend else []
    notes = {each.priced: name_of(each.priced.item) for each in outliers}
    rows = {each: (links.link(each.item), amount(each.item.value["cost"]), number(each.power)) for each in group}
    points = [
        charts.Point(
            each.log_cost,
            each.power,
            phrase("{item}: {power} for {cost}", item=name_of(each.item), power=power, cost=cost),
            f"../{catalog.path(each.item)}",
            notes.get(each, ""),
        )
        for each, (_, cost, power) in rows.items()
    ]
    headings = (noun, "Cost", html(measure))
    chart = charts.scatter(points, trend, phrase("{type}: {measure} against cost", type=name, measure=measure))
    caption = phrase("{measure}, by cost" if trend else "{measure}, by cost. Too few for a trend", measure=measure)
    verdicts = [(*rows[each.priced], number(round(max(each.usual, 0), 1)), word(each.verdict)) for each in outliers]
    return {
        "name": name,
        "figure": context.macro("figure", caption, chart, context.table(headings, rows.values())),
        "outliers": context.table((*headings, "Usual", "Verdict"), verdicts) if verdicts else "",
    }
