"""The damage formula. The order of each float operation is part of the rule, so none is rearranged."""

import math
from collections.abc import Callable


def dodge_share(aim: float, dodge: float) -> float:
    """How far dodge exceeds aim, in percent, held to 0..100 so that dodging never heals."""
    if dodge <= aim:
        return 0
    return 100 if aim == 0 else min(100, max(0, (dodge - aim) * 100 / aim))


def weighed(damage: float, attack: float, defense: float) -> float:
    """Raised or lowered by the gap between attack and defense, by at most 99 percent."""
    if attack == defense:
        return damage
    gap, low = abs(attack - defense), min(attack, defense)
    percent = min(99, gap * 100 / low) if gap < low else 99
    return damage + math.ceil(percent * damage / 100) if attack > defense else reduced(damage, percent)


def reduced(amount: float, percent: float) -> float:
    return amount - math.floor(amount * percent / 100)


def critical_amount(amount: float, number: Callable[[str], float]) -> float:
    """What an amount becomes on a critical. `number` gives a field of the skill."""
    return amount * number("criticalMultiplier") + number("criticalFixedValue")
