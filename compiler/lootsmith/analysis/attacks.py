"""How often each effect of a weapon's attack happens, and how much damage the attack deals."""

import math
from collections.abc import Container, Sequence
from typing import NamedTuple

from ..project.compilation import Compilation, Compiled
from ..runtime._data.entries import Entry
from ..runtime._effects.amounts import Ends, ends_of
from ..runtime._effects.attacks import Pick, pick_of
from .amounts import MOST_PAIRS, Chances, Spread, spread

_NO_AMOUNT = Spread(0, 0, 0, {0: 1})


class Damage(NamedTuple):
    """What one attack deals: all of the certain amounts, and one of the drawn."""

    mean: float
    low: float
    high: float
    amounts: list[Ends]  # As written.
    certain: list[Spread]
    drawn: list[tuple[float, Spread]]

    def chances(self) -> Chances | None:
        """None where there are too many totals to list."""
        totals: Chances = {}
        for share, part in self.drawn:
            if part.chances is None:
                return None
            for total, chance in part.chances.items():
                totals[total] = totals.get(total, 0) + share * chance
        for part in self.certain:
            if part.chances is None or len(totals) * len(part.chances) > MOST_PAIRS:
                return None
            before, totals = totals, {}
            for left, first in before.items():
                for right, second in part.chances.items():
                    totals[left + right] = totals.get(left + right, 0) + first * second
        return totals


class Weapons:
    """The damage of a game's items."""

    def __init__(self, game: Compilation) -> None:
        self._harmless = {key for key, effect in game.entries.get("effects", {}).items() if not _is_damage(effect)}
        self._damages: dict[Compiled, Damage | None] = {}

    def damage(self, item: Compiled) -> Damage | None:
        """None for an item with no attack that deals damage, or one that cannot be worked out."""
        if item not in self._damages:
            self._damages[item] = attack_damage(item.value.get("onAttack", ()), self._harmless)
        return self._damages[item]


def attack_chances(effects: Sequence[Entry]) -> list[float]:
    """How often each effect of an attack happens."""
    pick = pick_of(effects)
    chances = dict.fromkeys(pick.certain, 1.0) | _shares(pick)
    return [chances.get(index, 0) for index in range(len(effects))]


def attack_damage(effects: Sequence[Entry], harmless: Container[str] = ()) -> Damage | None:
    """The amounts of the `harmless` effects are not damage."""
    amounts = [() if effect.get("id") in harmless else ends_of(effect) for effect in effects]
    parts = [part for ends in amounts if (part := spread(ends) if ends else _NO_AMOUNT)]
    if not any(amounts) or len(parts) < len(amounts):
        return None
    pick = pick_of(effects)
    certain = [parts[index] for index in pick.certain]
    drawn = [(share, parts[index]) for index, share in _shares(pick).items()]
    if pick.nothing > 1e-7:
        drawn.append((pick.nothing / pick.total, _NO_AMOUNT))
    mean, low, high = 0.0, math.inf, -math.inf
    for chance, part in drawn:
        mean, low, high = mean + chance * part.mean, min(low, part.low), max(high, part.high)
    for part in certain:
        mean, low, high = mean + part.mean, low + part.low, high + part.high
    return Damage(mean, low, high, amounts, certain, drawn)


def _shares(pick: Pick) -> dict[int, float]:
    total = pick.total
    return {index: weight / total for index, weight in pick.weights.items()}


def _is_damage(effect: Compiled) -> bool:
    """An attack's amounts are damage, unless the effect's own entry gives it another type."""
    return "damageType" in effect.value or "damage" in effect.value.get("type", "damage").lower()
