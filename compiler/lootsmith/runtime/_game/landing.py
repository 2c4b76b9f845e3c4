"""Plays one effect on one target, in two steps: all that is rolled, and then all that changes.

Rolling can fail, as by dividing by a stat that is 0. So an action rolls all of its effects first, and can still refuse.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from .._core import changes
from .._core.changes import Change
from .._core.formulas import AMOUNT, Formulas, Scene, names_in
from .._core.operations import ARITHMETIC, calculate
from .._data.entries import Entry
from .._data.errors import LootsmithError, NoAnswerError
from .._effects import amounts
from .._effects.resolve import halved, saving_throw, thrown_save
from .._items import slots, stacks
from ..dice import Roll
from ..dice.syntax import TARGET
from ..effects import Outcome
from . import damage
from .active import Active
from .definitions import (
    HEALTH_TYPES,
    Type,
    definition_of,
    reaches_the_fallen,
    seconds_of,
    stat_of,
    stays,
    ticks,
    type_of,
)

if TYPE_CHECKING:
    from .creature import Creature


class Blow(NamedTuple):
    """What an attack or a skill adds to the damage that its effects deal at once."""

    formula: float | str | None = None
    multiplier: float = 1
    is_critical: bool = False
    extra: float = 0  # What a skill's critical adds.


class Landing(NamedTuple):
    """An effect with all of its dice rolled. The outcome of damage has its final amount."""

    outcome: Outcome
    effect: Entry
    type: str
    ticks: bool = False
    changes: Sequence[Change] = ()
    given: Mapping[str, float] = {}  # For a tick, its user's stats.


NO_BLOW = Blow()


def rolled(
    use: Entry,
    scene: Scene,
    amount: float | None,
    roll: Roll | None,
    blow: Blow = NO_BLOW,
    *,
    is_held: bool = False,
    may_save: bool = True,
) -> Landing:
    """From the effect's amount on: a critical, the `damage` formula, a saving throw and resistance."""
    user, target, _ = scene
    game = target.game
    effect, formulas = definition_of(use, game.content), game._formulas
    kind = type_of(effect)
    weapon = slots.weapon_slot(stacks.worn(user)) if use.get("target") == "weapon" else None
    if weapon and kind != Type.BONUS:
        return Landing(Outcome(use, amount, roll, user, target, weapon), effect, kind)
    written, does_tick = amount, ticks(use, effect, is_held)
    is_damage = kind == Type.DAMAGE and not does_tick
    if is_damage:
        shares = damage.shares_of(roll, effect.get("damageType"))
        formula = effect.get("damage", blow.formula)
        amount, shares = damage.by_formula((amount or 0) * blow.multiplier + blow.extra, shares, formula, scene)
    save = thrown_save(use, scene, formulas, game) if may_save and "savingThrows" in use else None
    if save == "negate":
        return Landing(Outcome(use, amount and 0, roll, user, target, weapon, True, True), effect, kind)
    if does_tick:
        amount, roll = _usual_amount(use, scene, formulas), None
    if save and amount is not None:
        amount = amount / 2 if is_damage or does_tick else halved(amount)
    if is_damage:
        amount = damage.after_resistance(user, target, amount or 0, shares, use)
    outcome = Outcome(use, amount, roll, user, target, weapon, bool(save), False, blow.is_critical and is_damage)
    made = changes_of(effect, written if is_damage or does_tick else amount, scene, formulas)
    return Landing(
        outcome, effect, kind, does_tick, made, _stats_for_ticks(use, effect, scene, formulas) if does_tick else {}
    )


def foresee(use: Entry, scene: Scene) -> None:
    """Raise now, with no dice thrown, what rolling the effect could raise."""
    game = scene.target.game
    effect, formulas = definition_of(use, game.content), game._formulas
    for formula in (*amounts.ends_of(use), (saving_throw(use) or {}).get("value", 0)):
        formulas.foresee(formula, scene)
    for name in ("damage", "roll", "against"):
        formulas.foresee(effect.get(name, 0), scene, True)
    for modifier in effect.get("modifiers", ()):
        if modifier["operation"] in ARITHMETIC:
            for end in formulas.foresee(modifier["value"], scene, True) or ():
                calculate(modifier["operation"], 1, end, modifier["propertyKey"])


def changes_of(effect: Entry, amount: float | None, scene: Scene, formulas: Formulas) -> list[Change]:
    """An effect's bonus and its modifiers."""
    modifiers = effect.get("modifiers", [])
    if type_of(effect) == Type.BONUS and amount is not None and (path := stat_of(effect)):
        modifiers = [{"propertyKey": path, "operation": "inc", "value": amount}, *modifiers]
    if not modifiers:
        return []
    scene = scene._replace(given={**scene.given, AMOUNT: amount or 0})
    return changes.workable(changes.planned(modifiers, scene.target, scene, formulas, exact=True), scene.target)


def land(landing: Landing, source: str | None = None, holding: str | None = None) -> None:
    """`source` is the game's name for it, and `holding` the item or feat that it lasts with."""
    outcome, effect, kind, does_tick, made, given = landing
    use, user, target = outcome.effect, outcome.user, outcome.target
    is_held = source is not None or holding is not None
    if outcome.negated or target._is_removed or (target.is_down and not (is_held or reaches_the_fallen(effect))):
        return
    if outcome.weapon and kind != Type.BONUS:
        weapon = stacks.worn(target)[outcome.weapon] or {}
        active = Active(
            target, use, effect, [], outcome.amount, user.id, {}, False, source, holding, weapon.get("id", "")
        )
        target._effects.start(active, None if holding else seconds_of(use, effect))
        return
    if removes := effect.get("removes"):
        target._effects.end_where(lambda active: active.id in removes and active.is_curable)
    changes_health = kind in HEALTH_TYPES
    if changes_health and not does_tick and holding is None:
        _change_health(outcome, effect, user)
    if effect.get("revives") and holding is None and target.is_down:
        damage.heal(outcome, user, target, target.game._declared.health.path, 1)
    is_done = changes_health and not (does_tick or made or holding or "blocks" in effect)
    if not is_done and stays(use, effect, is_held):
        active = Active(target, use, effect, list(made), outcome.amount, user.id, given, outcome.saved, source, holding)
        target._effects.start(active, None if holding else seconds_of(use, effect), does_tick)
        if target._effects.blocking("skills"):
            target._cancel_cast()
        return
    if made:
        with suppress(NoAnswerError):  # Each was tried alone, but together they may overflow.
            changes.make(made, target)
    target.game._handle(outcome)


def tick(active: Active) -> None:
    """Roll the amount anew. A tick that has no answer does nothing."""
    target, use, effect = active.holder, active.use, active.effect
    user = target.game.creatures.get(active.user or "", target)
    scene = Scene(user, target, active.given)
    try:
        amount, roll = amounts.roll(use, scene, target.game._formulas)
        amount = amount or 0
        if type_of(effect) == Type.DAMAGE:
            shares = damage.shares_of(roll, effect.get("damageType"))
            amount, shares = damage.by_formula(amount, shares, effect.get("damage"), scene)
            amount = damage.after_resistance(user, target, amount / 2 if active.saved else amount, shares, use)
        elif active.saved:
            amount = halved(amount)
    except LootsmithError:
        return
    _change_health(Outcome(use, amount, roll, user, target, saved=active.saved), effect, user)


def _change_health(outcome: Outcome, effect: Entry, user: Creature) -> None:
    """Or the attribute that the effect names in its place."""
    target = outcome.target
    path = stat_of(effect, target.game._declared.health.path)
    if effect["type"] == Type.DAMAGE:
        if not target.is_down:
            damage.deal(outcome, user, target, path, outcome.amount or 0)
    elif effect.get("revives") or not target.is_down:
        damage.heal(outcome, user, target, path, max(0, outcome.amount or 0))


def _usual_amount(use: Entry, scene: Scene, formulas: Formulas) -> float:
    """What `strongest` compares ticks by, so that a lucky roll cannot put a weak poison over a strong one."""
    ends = [end for formula in amounts.ends_of(use) for end in formulas.foresee(formula, scene) or ()]
    return (min(ends) + max(ends)) / 2 if ends else 0


def _stats_for_ticks(use: Entry, effect: Entry, scene: Scene, formulas: Formulas) -> dict[str, float]:
    """They are kept, since a poison outlives the one who caused it."""
    names = {name for formula in (*amounts.ends_of(use), effect.get("damage", 0)) for name in names_in(formula)}
    return {name: formulas.value(name, scene) for name in sorted(names - {AMOUNT}) if not name.startswith(TARGET)}
