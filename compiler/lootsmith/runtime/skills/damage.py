"""The damage formula. The order of each float operation is part of the rule, so none is rearranged."""

import math

from .._data.entries import Entry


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


def critical_amount(skill: Entry, amount: float) -> float:
    """What an amount becomes on a critical."""
    raised: float = amount * skill.get("criticalMultiplier", 1) + skill.get("criticalFixedValue", 0)
    return raised
