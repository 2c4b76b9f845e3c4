"""Works out the lowest and highest total of a roll without rolling it."""

import math
from collections.abc import Mapping

from .syntax import (
    FUNCTIONS,
    MAX_DICE,
    MAX_NUMBER,
    Bounds,
    Call,
    Counted,
    Labelled,
    Node,
    NoTotalError,
    Number,
    Pool,
    Product,
    Sum,
)

Ranges = Mapping[str, Bounds]  # Of those variables that something is known about.


def bounds(root: Sum, text: str, ranges: Ranges) -> Bounds | None:
    """A range that holds every total, or None if an unknown variable decides it. Refuses a divisor that spans 0."""
    try:
        return _bounds(root, text, ranges)
    except OverflowError:
        raise NoTotalError("The total would be too large a number.", text) from None


def _bounds(node: Node, text: str, ranges: Ranges) -> Bounds | None:
    found: Bounds | None
    if isinstance(node, Number):
        found = node.value, node.value
    elif isinstance(node, Pool):
        found = _pool(node)
    elif isinstance(node, Labelled):
        found = _bounds(node.node, text, ranges)
    elif isinstance(node, Sum):
        found = _sum(node, text, ranges)
    elif isinstance(node, Product):
        found = _product(node, text, ranges)
    elif isinstance(node, Call):
        found = _call(node, text, ranges)
    elif isinstance(node, Counted):
        found = _counted(node, text, ranges)
    else:
        found = ranges.get(node.name)
    return _limited(found)


def dice_needed(pool: Pool) -> float:
    """The dice that a pool may throw. Explosions count ten standard deviations above their mean."""
    count = sum(count for count, _ in pool.groups)
    if count > MAX_DICE or not any(suffix.action in ("explode", "open") for suffix in pool.suffixes):
        return count
    extra = sum(count / (sides - 1) for count, sides in pool.groups)
    return count + extra + 10 * math.sqrt(2 * extra)


def _limited(found: Bounds | None) -> Bounds | None:
    if found and not -MAX_NUMBER < found[0] <= found[1] < MAX_NUMBER:
        raise OverflowError
    return found


def _sum(node: Sum, text: str, ranges: Ranges) -> Bounds | None:
    parts = [(addend.sign, _bounds(addend.node, text, ranges)) for addend in node.addends]
    ends = [sorted((sign * part[0], sign * part[1])) for sign, part in parts if part]
    return (sum(low for low, _ in ends), sum(high for _, high in ends)) if len(ends) == len(parts) else None


def _product(node: Product, text: str, ranges: Ranges) -> Bounds | None:
    left = _bounds(node.first, text, ranges)
    for factor in node.factors:
        right = _bounds(factor.node, text, ranges)
        if factor.divides and right and right[0] <= 0 <= right[1]:
            reason = "This divides by zero." if right[0] == right[1] else "This divides by a roll that can reach zero."
            raise NoTotalError(reason, text, factor.column)
        if left and right:
            corners = [factor.apply(a, b) for a in left for b in right]
            left = _limited((min(corners), max(corners)))
        else:
            left = None
    return left


def _call(node: Call, text: str, ranges: Ranges) -> Bounds | None:
    known = [found for argument in node.arguments if (found := _bounds(argument, text, ranges))]
    if len(known) < len(node.arguments):
        return None
    low, high = sorted(FUNCTIONS[node.name](*ends) for ends in zip(*known, strict=True))
    return (0 if node.name == "abs" and known[0][0] < 0 < known[0][1] else low), high


def _counted(node: Counted, text: str, ranges: Ranges) -> Bounds | None:
    counts = _bounds(node.count, text, ranges)
    if counts is None:
        return None
    fewest, most = map(node.pool, counts)
    demand_dice(fewest, MAX_DICE, text)
    return _pool(fewest)[0], _pool(most)[1]


def demand_dice(pool: Pool, allowance: int, text: str) -> None:
    if dice_needed(pool) > allowance:
        raise NoTotalError(f"A roll may throw at most {MAX_DICE:,} dice, explosions included.", text, pool.column)


def _pool(pool: Pool) -> Bounds:
    fewest = most = sum(count for count, _ in pool.groups)
    low, high = 1, max(sides for _, sides in pool.groups)
    for suffix in pool.suffixes:
        if suffix.action == "reroll":
            low = max(low, suffix.number)
        elif suffix.action == "explode":
            most, low = MAX_DICE, 1
        elif suffix.action == "open":
            high *= MAX_DICE
        else:
            fewest, most = (len(range(count)[suffix.survivors(count)]) for count in (fewest, most))
    return fewest * min(pool.score(low), pool.score(high)), most * max(pool.score(low), pool.score(high))
