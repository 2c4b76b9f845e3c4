"""Formats the odds of a roll for `lootsmith roll --odds`, as a histogram or as JSON."""

import json
import math
from collections.abc import Mapping
from fractions import Fraction

from ..analysis import odds

_BAR_WIDTH = 40
_ROWS = 60


def render_odds(expression: str, variables: Mapping[str, float], as_json: bool) -> str:
    chances = odds.distribution(expression, variables)
    low, mean, high = min(chances), float(odds.mean(chances)), max(chances)
    depth = odds.EXPLOSION_DEPTH if odds.is_cut_off(expression) else None
    if as_json:
        rows = [{"total": total, "chance": float(chance), "exact": str(chance)} for total, chance in chances.items()]
        summary = {"expression": expression, "min": low, "mean": mean, "max": high, "explosionDepth": depth}
        return json.dumps({**summary, "odds": rows})
    lines = [*_histogram(chances), "", f"minimum {low}, mean {round(mean, 3):.12g}, maximum {high}"]
    if depth:
        lines.append(f"Exploding dice are cut off after {depth} explosions each. A real roll can go further.")
    return "\n".join(lines)


def _histogram(chances: Mapping[float, Fraction]) -> list[str]:
    """A row for each total. If there are too many, each unlikely tail gets one row, and neighbours share rows."""
    totals = list(chances)
    head: list[float] = []
    tail: list[float] = []
    if len(totals) > _ROWS:
        peak = max(chances.values())
        visible = [index for index, total in enumerate(totals) if chances[total] * 1000 >= peak]
        head, totals, tail = totals[: visible[0]], totals[visible[0] : visible[-1] + 1], totals[visible[-1] + 1 :]
    size = 1 if len(totals) <= 2 * _ROWS else math.ceil(len(totals) / _ROWS)
    groups = filter(None, [head, *(totals[start : start + size] for start in range(0, len(totals), size)), tail])
    rows = [
        (f"{group[0]} to {group[-1]}" if len(group) > 1 else str(group[0]), sum(chances[total] for total in group))
        for group in groups
    ]
    width, tallest = max(len(label) for label, _ in rows), max(chance for _, chance in rows)
    return [
        f"{label:>{width}} {_percent(float(chance)):>7} {'#' * round(chance / tallest * _BAR_WIDTH)}".rstrip()
        for label, chance in rows
    ]


def _percent(chance: float) -> str:
    return "<0.01%" if chance < 0.0001 else f"{chance:.2%}"
