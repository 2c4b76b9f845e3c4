"""The weapons go in, and for each type of weapon out comes a plot of mean damage against cost, with its outliers.

The trend is straight in the logarithm of cost, since games tend to double a price for each step in damage. It is
fitted with medians, so that an outlier cannot pull the line towards itself and hide.
"""

import math
from collections.abc import Callable
from statistics import median
from typing import Any, NamedTuple

from ....project.compilation import Compiled
from ...index.catalog import name_of
from ...render import charts
from ...render.context import Context
from ...render.text import label, number

_FEWEST = 5  # Weapons of a type, for there to be a trend.
_DEVIATIONS = 4.5  # Times the median distance from the line, which is about three standard deviations,
_LEAST_SHARE = 0.25  # and at least this share of the usual damage.


class _Weapon(NamedTuple):
    x: float
    damage: float
    item: Compiled


def balance(context: Context) -> dict[str, Any]:
    groups: dict[str, list[_Weapon]] = {}
    left_out = []
    for item in context.catalog.entries.get("items", {}).values():
        damage = context.damage(item)
        if damage and item.value.get("cost"):
            weapon = _Weapon(math.log10(item.value["cost"]), damage.mean, item)
            groups.setdefault(_weapon_type(context, item), []).append(weapon)
        elif item.value.get("onAttack"):
            left_out.append(context.catalog.tile(item))
    ordered = sorted(groups.items(), key=lambda pair: (-len(pair[1]), pair[0]))
    return {
        "groups": [_group(context, name, sorted(weapons, key=lambda each: each[:2])) for name, weapons in ordered],
        "left_out": context.links(left_out) if left_out else "",
    }


def _weapon_type(context: Context, item: Compiled) -> str:
    if subtype := item.value.get("subtype"):
        return label(subtype)
    if skills := item.value.get("skillsUsed"):
        return context.catalog.title("skills", skills[0])
    return context.catalog.title("itemTypes", item.value["type"]) + " (other)" if "type" in item.value else "Other"


def _trend(weapons: list[_Weapon]) -> Callable[[float], float] | None:
    if len(weapons) < _FEWEST:
        return None
    pairs = zip(weapons, weapons[len(weapons) // 2 :], strict=False)
    slopes = [(dear.damage - cheap.damage) / (dear.x - cheap.x) for cheap, dear in pairs if dear.x > cheap.x]
    slope = median(slopes) if slopes else 0
    start = median(weapon.damage - slope * weapon.x for weapon in weapons)
    return lambda x: start + slope * x


def _outliers(weapons: list[_Weapon], trend: Callable[[float], float]) -> list[_Weapon]:
    """The farthest first."""
    gaps = {weapon: abs(weapon.damage - trend(weapon.x)) for weapon in weapons}
    usual = _DEVIATIONS * median(gaps.values())
    far = [weapon for weapon in weapons if gaps[weapon] > max(usual, _LEAST_SHARE * abs(trend(weapon.x)), 1e-6)]
    return sorted(far, key=lambda weapon: -round(gaps[weapon], 6))


def _group(context: Context, name: str, weapons: list[_Weapon]) -> dict[str, Any]:
    catalog, trend = context.catalog, _trend(weapons)
    outliers = _outliers(weapons, trend) if trend else []
    notes = {each: name_of(each.item) for each in outliers}
    rows = {each: (catalog.link(each.item), number(each.item.value["cost"]), number(each.damage)) for each in weapons}
    points = [
        charts.Point(
            each.x,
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
        (*rows[each], number(round(max(trend(each.x), 0), 1)), "Strong" if each.damage > trend(each.x) else "Weak")
        for each in outliers
        if trend
    ]
    return {
        "name": name,
        "figure": context.part("figure", caption, chart, context.table(headings, rows.values())),
        "outliers": context.table((*headings, "Usual", "Verdict"), verdicts) if verdicts else "",
    }
