"""How often each effect of a weapon's attack happens, and how much damage the attack deals."""

import math
from collections.abc import Container, Sequence
from typing import NamedTuple

from ..project.compilation import Compilation, Compiled
from ..project.settings import Project
from ..runtime._data.entries import Entry
from ..runtime._effects.amounts import Ends
from ..runtime._effects.attacks import Pick, pick_of
from ..runtime._game.definitions import Type, type_of
from .amounts import MOST_PAIRS, Chances, Spread, ends_with_constants, spread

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


class Attack(NamedTuple):
    effects: list[tuple[Entry, Ends, float]]  # Each with its amount as written, and how often it happens.
    alternatives: int  # How many of them share the one draw.
    damage: Damage | None  # None if it deals none, or that cannot be worked out.


_NO_ATTACK = Attack([], 0, None)


class Weapons:
    """The attacks of a game's items."""

    def __init__(self, game: Compilation) -> None:
        self._harmless = {
            key for key, effect in game.entries.get("effects", {}).items() if not _is_damage(effect, game.project)
        }
        self._project = game.project
        self._attacks: dict[Compiled, Attack] = {}

    def attack(self, item: Compiled) -> Attack:
        if item not in self._attacks:
            effects = item.value.get("onAttack")
            self._attacks[item] = _attack(effects, self._harmless, self._project) if effects else _NO_ATTACK
        return self._attacks[item]


def _attack(effects: Sequence[Entry], harmless: Container[str], project: Project) -> Attack:
    """The amounts of the `harmless` effects are not damage."""
    pick = pick_of(effects)
    total = pick.total
    chances = dict.fromkeys(pick.certain, 1.0) | {index: weight / total for index, weight in pick.weights.items()}
    rows = [
        (effect, ends_with_constants(effect, project), chances.get(index, 0)) for index, effect in enumerate(effects)
    ]
    amounts = [() if effect.get("id") in harmless else ends for effect, ends, _ in rows]
    return Attack(rows, len(pick.weights), _damage(amounts, pick, chances))


def _damage(amounts: list[Ends], pick: Pick, chances: dict[int, float]) -> Damage | None:
    parts = [part for ends in amounts if (part := spread(ends) if ends else _NO_AMOUNT)]
    if not any(amounts) or len(parts) < len(amounts):
        return None
    certain = [parts[index] for index in pick.certain]
    drawn = [(chances[index], parts[index]) for index in pick.weights]
    if pick.nothing > 1e-7:
        drawn.append((pick.nothing / pick.total, _NO_AMOUNT))
    mean, low, high = 0.0, math.inf, -math.inf
    for chance, part in drawn:
        mean, low, high = mean + chance * part.mean, min(low, part.low), max(high, part.high)
    for part in certain:
        mean, low, high = mean + part.mean, low + part.low, high + part.high
    return Damage(mean, low, high, amounts, certain, drawn)


def _is_damage(effect: Compiled, project: Project) -> bool:
    """Without `[game]`, an attack's amounts are damage unless the effect's own entry gives it another type."""
    if project.game is not None:
        return type_of(effect.value) == Type.DAMAGE and "every" not in effect.value  # A tick is not dealt at once.
    return "damageType" in effect.value or "damage" in effect.value.get("type", "damage").lower()
