"""How often each effect of a weapon's attack happens, and how much damage the attack deals."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ..base.names import fold
from ..project.compilation import Compilation, Compiled
from ..runtime._data.entries import Entry
from ..runtime._effects.amounts import Ends
from ..runtime._effects.attacks import Pick, pick_of
from ..runtime._game.declarations import path_to
from ..runtime._game.definitions import Type, definition_of, stat_of, ticks, type_of
from .amounts import MOST_PAIRS, Chances, Spread, ends_with_constants, spread, summary

_NOT_DAMAGE = re.compile("reduc|resist|immun|absor|shield|protect|vulnerab|heal")
_NO_AMOUNT = Spread(0, 0, 0, {0: 1})


class Damage(NamedTuple):
    """What one attack deals: all of the certain amounts, and one of the drawn."""

    mean: float
    low: float
    high: float
    amounts: list[Ends]  # As written.
    certain: list[Spread]
    drawn: list[tuple[float, Spread]]
    pick: Pick

    def at(self, level: int) -> "Damage | None":
        """Its mean and range for a user of that level."""
        return _damage(self.amounts, self.pick, partial(summary, level=level))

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


@dataclass(frozen=True, eq=False, slots=True)
class Attack:
    effects: list[tuple[Entry, Ends, float]]  # Each with its amount as written, and how often it happens.
    alternatives: int  # How many of them share the one draw.
    damage: Damage | None  # None if it deals none, or that cannot be worked out.


_NO_ATTACK = Attack([], 0, None)


class Weapons:
    """The attacks of a game's items."""

    def __init__(self, game: Compilation) -> None:
        self._effects = {"effects": {key: effect.value for key, effect in game.entries.get("effects", {}).items()}}
        self._project = game.project
        self._attacks: dict[Compiled, Attack] = {}
        self._by_rows: dict[str, Attack] = {}

    def attack(self, item: Compiled) -> Attack:
        """With its damage at level 1. Items with the same rows, as those of a family have, get the same object."""
        if item not in self._attacks:
            effects = item.value.get("onAttack")
            if (rows := repr(effects)) not in self._by_rows:
                self._by_rows[rows] = self._attack(effects) if effects else _NO_ATTACK
            self._attacks[item] = self._by_rows[rows]
        return self._attacks[item]

    def _attack(self, effects: Sequence[Entry]) -> Attack:
        pick = pick_of(effects)
        chances = _chances(pick)
        rows = [(use, ends_with_constants(use, self._project), chances.get(at, 0)) for at, use in enumerate(effects)]
        amounts = [ends if self._is_damage(use) else () for use, ends, _ in rows]
        return Attack(rows, len(pick.weights), _damage(amounts, pick, spread))

    def _is_damage(self, use: Entry) -> bool:
        """Whether an effect's amount comes off the target's health at once."""
        if use.get("range") == "self" or use.get("target") == "weapon":
            return False
        effect, game = definition_of(use, self._effects), self._project.game
        if game is None:
            return _reads_as_damage(effect)
        health = path_to(game["health"])
        return type_of(effect) == Type.DAMAGE and not ticks(use, effect) and stat_of(effect, health) == health


def _reads_as_damage(effect: Entry) -> bool:
    """Without `[game]` a type is the game's own word: `fireDamage` is damage, and `damageReduction` is not."""
    name = fold(effect.get("type", Type.DAMAGE))
    return name.endswith(Type.DAMAGE) or ("damageType" in effect and not _NOT_DAMAGE.search(name))


def _chances(pick: Pick) -> dict[int, float]:
    total = pick.total
    return dict.fromkeys(pick.certain, 1.0) | {index: weight / total for index, weight in pick.weights.items()}


def _damage(amounts: list[Ends], pick: Pick, measure: Callable[[Ends], Spread | None]) -> Damage | None:
    parts = [part for ends in amounts if (part := measure(ends) if ends else _NO_AMOUNT)]
    if not any(amounts) or len(parts) < len(amounts):
        return None
    total = pick.total
    certain = [parts[index] for index in pick.certain]
    drawn = [(weight / total, parts[index]) for index, weight in pick.weights.items()]
    if pick.nothing > 1e-7:
        drawn.append((pick.nothing / total, _NO_AMOUNT))
    mean, low, high = 0.0, math.inf, -math.inf
    for chance, part in drawn:
        mean, low, high = mean + chance * part.mean, min(low, part.low), max(high, part.high)
    for part in certain:
        mean, low, high = mean + part.mean, low + part.low, high + part.high
    return Damage(mean, low, high, amounts, certain, drawn, pick)
