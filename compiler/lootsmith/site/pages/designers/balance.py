"""The balance page: for each type of weapon, a plot of mean damage against cost, with its outliers."""

import math
from typing import Any

from ....analysis.balance import Weapon, outliers_of, trend_of
from ....project.compilation import Compiled
from ...index.catalog import name_of
from ...render import charts
from ...render.context import Context
from ...render.text import label, number


def balance_values(context: Context) -> dict[str, Any]:
    """The variables of balance.html."""
    groups: dict[str, list[Weapon]] = {}
    left_out = []
    for item in context.catalog.entries.get("items", {}).values():
        damage = context.attack(item).damage
        if damage and item.value.get("cost"):
            weapon = Weapon(math.log10(item.value["cost"]), damage.mean, item)
            groups.setdefault(_weapon_type(context, item), []).append(weapon)
        elif item.value.get("onAttack"):
            left_out.append(context.links.icon_link(item))
    ordered = sorted(groups.items(), key=lambda pair: (-len(pair[1]), pair[0]))
    return {
        "groups": [_group(context, name, sorted(weapons, key=lambda each: each[:2])) for name, weapons in ordered],
        "left_out": context.link_list(left_out) if left_out else "",
    }


def _weapon_type(context: Context, item: Compiled) -> str:
    if subtype := item.value.get("subtype"):
        return label(subtype)
    if skills := item.value.get("skillsUsed"):
        return context.links.title("skills", skills[0])
    return context.links.title("itemTypes", item.value["type"]) + " (other)" if "type" in item.value else "Other"


def _group(context: Context, name: str, weapons: list[Weapon]) -> dict[str, Any]:
    catalog, links, trend = context.catalog, context.links, trend_of(weapons)
    outliers = outliers_of(weapons, trend) if trend else []
    notes = {each: name_of(each.item) for each in outliers}
    rows = {each: (links.link(each.item), number(each.item.value["cost"]), number(each.damage)) for each in weapons}
    points = [
        charts.Point(
            each.log_cost,
            each.damage,
            f"{name_of(each.item)}: {damage} for {cost}",
            f"../{catalog.path(each.item)}",
            notes.get(each, ""),
        )
        for each, (_, cost, damage) in rows.items()
    ]
    headings = ("Weapon", "Cost", "Mean damage")
    chart = charts.scatter(points, trend, f"{name}: mean damage against cost")
    caption = "Mean damage, by cost" + ("" if trend else ". Too few weapons for a trend")
    verdicts = [
        (
            *rows[each],
            number(round(max(trend(each.log_cost), 0), 1)),
            "Strong" if each.damage > trend(each.log_cost) else "Weak",
        )
        for each in outliers
        if trend
    ]
    return {
        "name": name,
        "figure": context.macro("figure", caption, chart, context.table(headings, rows.values())),
        "outliers": context.table((*headings, "Usual", "Verdict"), verdicts) if verdicts else "",
    }
