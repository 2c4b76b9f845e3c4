"""Combines the changes that are active on a stat, so that the order in which they began does not matter."""

import math
from collections.abc import Sequence
from typing import Any

from .._core import changes
from .._core.changes import Change
from .._data.numbers import snap
from .._data.paths import MISSING, is_number


def combined(value: Any, active: Sequence[Change], holder: Any) -> Any:
    """(value + flat bonuses) x (1 + the percentages) x the multipliers, then the newest `set`, then the clamps."""

    def operands(operation: str) -> list[Any]:
        return [change["value"] for change in active if change["modifier"]["operation"] == operation]

    def total(up: str, down: str) -> float:
        return math.fsum([*operands(up), *(-each for each in operands(down))])

    value = 0 if value is MISSING else value
    if is_number(value):
        value = (value + total("inc", "dec")) * (1 + total("inc_p", "dec_p") / 100)
        value = snap(value * math.prod(sorted(operands("mul"))) / math.prod(sorted(operands("div"))))
    for change in active:
        if change["modifier"]["operation"] == "method":
            value = changes.applied(change, holder, value)
    value = [value, *operands("set")][-1]
    if not is_number(value):
        return value
    lows = [changes.clamped(change["modifier"], holder, -math.inf) for change in active]
    highs = [changes.clamped(change["modifier"], holder, math.inf) for change in active]
    return min(max(value, *lows), *highs)
