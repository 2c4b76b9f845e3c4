"""How often each effect of a weapon's attack happens, and how much damage the attack deals."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from ..base.names import fold
from ..project.compilation import Compilation, Compiled
from ..runtime._core.formulas import AMOUNT
from ..runtime._data.entries import Entry
from ..runtime._data.numbers import round_down
from ..runtime._effects.amounts import Ends
from ..runtime._effects.attacks import Pick, pick_of
from ..runtime._game.declarations import path_to
from ..runtime._game.definitions import Type, definition_of, seconds_of, stat_of, ticks, type_of
from ..runtime.dice import DiceError
from . import odds
from .amounts import LARGEST, MOST_PAIRS, Chances, Spread, ends_with_constants, spread, summary, with_constants

_NOT_DAMAGE = re.compile("reduc|resist|immun|absor|shield|protect|vulnerab|heal")
_NO_AMOUNT = Spread(0, 0, 0, {0: 1})
_MOST_TOTALS_THROUGH_A_FORMULA = 1_000


class Hit(NamedTuple):
    """The damage of one effect."""

    ends: Ends  # Its amount as written. Empty if it deals none.
    formula: float | str | None = None  # The effect's own `damage`, which that amount goes through.

    @property
    def amounts(self) -> list[Ends]:
        return [self.ends] if self.formula is None else [self.ends, (self.formula,)]

    def at(self, level: int, measure: Callable[[Ends, int], Spread | None] = summary) -> Spread | None:
        if self.formula is not None:
            return _through_formula(self.ends or (0,), self.formula, level)
        return measure(self.ends, level) if self.ends else _NO_AMOUNT


class Damage(NamedTuple):
    """What one attack deals: all of the certain amounts, and one of the drawn."""

    mean: float
    low: float
    high: float
    hits: list[Hit]
    certain: list[Spread]
    drawn: list[tuple[float, Spread]]
    pick: Pick

    @property
    def amounts(self) -> list[Ends]:
        """All that it is worked out from, as written."""
        return [ends for hit in self.hits for ends in hit.amounts]

    def at(self, level: int) -> "Damage | None":
        """Its mean and range for a user of that level."""
        return _damage(self.hits, self.pick, level, summary)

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


class OverTime(NamedTuple):
    """The damage that one attack goes on dealing in ticks."""

    hits: list[tuple[Hit, float]]  # Each with the mean number of times that it is dealt, which may be infinite.

    @property
    def amounts(self) -> list[Ends]:
        return [ends for hit, _ in self.hits for ends in hit.amounts]

    def mean(self, level: int = 1) -> float | None:
        """If every tick comes. None where they never stop, or one cannot be worked out."""
        total = sum(times * part.mean if (part := hit.at(level)) else math.nan for hit, times in self.hits)
        return total if math.isfinite(total) else None


@dataclass(frozen=True, eq=False, slots=True)
class Attack:
    effects: list[tuple[Entry, Ends, float]]  # Each with its amount as written, and how often it happens.
    alternatives: int  # How many of them share the one draw.
    damage: Damage | None  # None if it deals none, or that cannot be worked out.
    over_time: OverTime | None = None


_NO_ATTACK = Attack([], 0, None)


class Weapons:
    """The attacks of a game's items."""

    def __init__(self, game: Compilation, fields_of: Callable[[Compiled], Entry] = attrgetter("value")) -> None:
        self._fields_of = fields_of
        self._effects = {"effects": {key: effect.value for key, effect in game.entries.get("effects", {}).items()}}
        self._project = game.project
        self._attacks: dict[Compiled, Attack] = {}
        self._by_rows: dict[str, Attack] = {}

    def attack(self, item: Compiled) -> Attack:
        """With its damage at level 1. Items with the same rows, as those of a family have, get the same object."""
        if item not in self._attacks:
            effects = self._fields_of(item).get("onAttack")
            if (rows := repr(effects)) not in self._by_rows:
                self._by_rows[rows] = self._attack(effects) if effects else _NO_ATTACK
            self._attacks[item] = self._by_rows[rows]
        return self._attacks[item]

    def _attack(self, effects: Sequence[Entry]) -> Attack:
        pick = pick_of(effects)
        chances = _chances(pick)
        rows = [(use, ends_with_constants(use, self._project), chances.get(at, 0)) for at, use in enumerate(effects)]
        at_once, over_time = [], []
        for use, ends, chance in rows:
            effect = definition_of(use, self._effects)
            hit = self._hit(use, effect, ends)
            does_tick = self._project.game is not None and ticks(use, effect)
            at_once.append(Hit(()) if does_tick else hit)
            if does_tick and chance and any(hit.amounts):
                over_time.append((hit, chance * _tick_count(use, effect)))
        damage = _damage(at_once, pick, 1, spread)
        return Attack(rows, len(pick.weights), damage, OverTime(over_time) if over_time else None)

    def _hit(self, use: Entry, effect: Entry, ends: Ends) -> Hit:
        """What an effect takes off the target's health."""
        if use.get("range") == "self" or use.get("target") == "weapon":
            return Hit(())
        if (game := self._project.game) is None:
            return Hit(ends if _reads_as_damage(effect) else ())
        health = path_to(game["health"])
        if type_of(effect) != Type.DAMAGE or stat_of(effect, health) != health:
            return Hit(())
        return Hit(ends, with_constants(effect.get("damage"), self._project))


def _tick_count(use: Entry, effect: Entry) -> float:
    seconds = seconds_of(use, effect)
    return math.inf if seconds is None else round_down(seconds / effect["every"])


@lru_cache(4096)
def _through_formula(ends: Ends, formula: float | str, level: int) -> Spread | None:
    """As play has it, this rounds down and is never under 0. None where the formula reads a stat."""
    before = spread(ends, level)
    if not (before and before.chances) or len(before.chances) > _MOST_TOTALS_THROUGH_A_FORMULA:
        return None
    chances: Chances = defaultdict(float)
    for amount, share in before.chances.items():
        results = _results(formula, {AMOUNT: amount, "LVL": level})
        if not results or len(results) * len(before.chances) > MOST_PAIRS or max(map(abs, results)) > LARGEST:
            return None
        for total, chance in results.items():
            chances[max(0, round_down(total))] += share * chance
    return Spread(sum(total * chance for total, chance in chances.items()), min(chances), max(chances), dict(chances))


def _results(formula: float | str, known: dict[str, float]) -> Chances | None:
    if not isinstance(formula, str):
        return {formula: 1}
    try:
        _, low, high = odds.mean_and_range(formula, known, exact=True)
        if low == high:
            return {low: 1}
        if "/" in formula:  # A distribution would round each division, which this formula does not.
            return None
        return {total: float(chance) for total, chance in odds.distribution(formula, known).items()}
    except DiceError:
        return None


def _reads_as_damage(effect: Entry) -> bool:
    """Without `[game]` a type is the game's own word: `fireDamage` is damage, and `damageReduction` is not."""
    name = fold(effect.get("type", Type.DAMAGE))
    return name.endswith(Type.DAMAGE) or ("damageType" in effect and not _NOT_DAMAGE.search(name))


def _chances(pick: Pick) -> dict[int, float]:
    total = pick.total
    return dict.fromkeys(pick.certain, 1.0) | {index: weight / total for index, weight in pick.weights.items()}


def _damage(hits: list[Hit], pick: Pick, level: int, measure: Callable[[Ends, int], Spread | None]) -> Damage | None:
    parts = [part for hit in hits if (part := hit.at(level, measure))]
    if all(hit == Hit(()) for hit in hits) or len(parts) < len(hits):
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
    return Damage(mean, low, high, hits, certain, drawn, pick)
