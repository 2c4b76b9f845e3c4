"""Rolls to hit, and for a critical, and then rolls the effects that hit."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import TYPE_CHECKING, Any

from .._core.formulas import Scene
from .._data.entries import Entry
from .._effects.resolve import Aimed, rolled_amounts
from ..chance import happens, percent_of
from ..dice import Roll
from ..skills import Result
from . import landing
from .declarations import path_to
from .definitions import Type, definition_of
from .landing import NO_BLOW, Blow, Landing

if TYPE_CHECKING:
    from .creature import Creature


class HitRolls:
    """One action's rolls against one target. `table` is `[game.attack]` for a weapon, and otherwise empty.

    Effects share a roll, unless one has a `roll` or an `against` of its own.
    """

    def __init__(self, user: Creature, target: Creature, table: Mapping[str, Any], uses: Sequence[Entry]) -> None:
        self.roll: Roll | None = None  # The first that was made.
        self._scene = Scene(user, target)
        self._game, self._table, self._uses = user.game, table, uses
        self._totals: dict[float | str, tuple[float, Roll | None]] = {}
        self._blows: dict[tuple[Any, Any], Blow | None] = {}
        self._is_lucky: bool | None = None

    def blow(self, effect: Entry) -> Blow | None:
        """None for a miss."""
        key = effect.get("roll", self._table.get("roll")), effect.get("against", self._table.get("against"))
        if key not in self._blows:
            self._blows[key] = self._test(*key)
        return self._blows[key]

    def _test(self, formula: float | str | None, against: float | str | None) -> Blow | None:
        table, formulas, is_critical = self._table, self._game._formulas, False
        if formula is not None:
            if formula not in self._totals:
                self._totals[formula] = formulas.roll(formula, self._with_to_hit(), True)
            total, roll = self._totals[formula]
            self.roll = self.roll or roll
            if roll and "critical_on" in table:
                is_critical = _natural(roll) >= formulas.amount(table["critical_on"], self._scene, True)
            needed = None if is_critical or against is None else formulas.amount(against, self._scene, True)
            if needed is not None and not self._game.hits(total, needed):
                return None
        if not is_critical and "critical_chance" in table:
            if self._is_lucky is None:
                self._is_lucky = happens(formulas.amount(table["critical_chance"], self._scene, True), formulas.rng)
            is_critical = self._is_lucky
        multiplier = formulas.amount(table.get("critical_multiplier", 2), self._scene, True) if is_critical else 1
        return Blow(table.get("damage"), multiplier, is_critical)

    def _with_to_hit(self) -> Scene:
        """`toHit` raises the user's attributes for this roll. Of two effects that name one, the first counts."""
        bonuses: dict[str, float] = {}
        for use in self._uses:
            if "toHit" in use:
                bonuses = {path_to(key): bonus for key, bonus in use["toHit"].items()} | bonuses
        if not bonuses:
            return self._scene
        formulas = self._game._formulas
        raised = {name: bonuses[path] for name, path in formulas.names.items() if path in bonuses}
        return self._scene._replace(given={name: formulas.value(name, self._scene) + by for name, by in raised.items()})


def _natural(roll: Roll) -> float:
    """What the dice of the roll's first term show."""
    return sum(compress(roll.terms[0].faces, roll.terms[0].kept)) if roll.terms else 0


def roll_effects(user: Creature, aimed: Aimed, blow: Blow = NO_BLOW) -> list[Landing]:
    """For an item, a spell, a skill or a feat. An effect can miss only if it has both a `roll` and an `against`."""
    game, landings = user.game, []
    for use, targets in aimed:
        if not happens(percent_of(use), game.rng):
            continue
        effect = definition_of(use, game.content)
        if "roll" in effect and "against" in effect:
            targets = [each for each in targets if each is user or HitRolls(user, each, {}, [use]).blow(effect)]
        landings += roll_effect(user, use, targets, blow)
    return landings


def roll_effect(user: Creature, use: Entry, targets: Sequence[Creature], blow: Blow = NO_BLOW) -> list[Landing]:
    rolls = rolled_amounts(use, user, targets, user.game._formulas)
    return [landing.rolled(use, Scene(user, target), amount, roll, blow) for target, amount, roll in rolls]


def land_all(
    landings: Sequence[Landing],
    source: str | None = None,
    hit: bool | None = None,
    critical: bool = False,
    roll: Roll | None = None,
) -> Result:
    """The result's amount is the damage dealt at once, or else the healing."""
    totals: dict[str, float] = {}
    outcomes, applied = [], False
    for each in landings:
        outcomes.append(outcome := each.outcome)
        applied = applied or not outcome.negated
        if not (outcome.weapon or each.ticks):
            totals[each.type] = totals.get(each.type, 0) + (outcome.amount or 0)
        landing.land(each, source)
    amount = totals.get(Type.DAMAGE, totals.get(Type.HEALING, 0))
    hit = bool(outcomes) if hit is None else hit
    return Result(applied=applied, critical=critical, amount=amount, roll=roll, hit=hit, outcomes=tuple(outcomes))
