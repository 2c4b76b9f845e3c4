"""Works out damage, from its amount to what is left after resistance, and deals damage and healing."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from .._core.formulas import AMOUNT, Scene
from .._data.entries import Entry
from .._data.numbers import round_down
from ..dice import Roll
from ..dice.results import UNTYPED
from ..events import Event

if TYPE_CHECKING:
    from .creature import Creature

Shares = Mapping[str, float]  # Of each damage type. They add up to 1.


def shares_of(roll: Roll | None, damage_type: str | None) -> Shares:
    """A term with no label takes the effect's type, or else the roll's only label."""
    if roll is None or _is_plain(roll):
        return {damage_type.lower() if damage_type else UNTYPED: 1}
    parts = dict(roll.by_type)
    plain = parts.pop(UNTYPED, 0)
    usual = damage_type.lower() if damage_type else next(iter(parts)) if len(parts) == 1 else UNTYPED
    parts[usual] = parts.get(usual, 0) + plain
    return _normalised(parts) or {usual: 1}


def by_formula(amount: float, shares: Shares, formula: float | str | None, scene: Scene) -> tuple[float, Shares]:
    """Put the amount through a `damage` formula. A term that has a label there is damage of that type."""
    if formula is None:
        return amount, shares
    scene = Scene(scene.user, scene.target, {**scene.given, AMOUNT: amount})
    total, roll = scene.target.game._formulas.roll(formula, scene, True)
    if roll is None or _is_plain(roll):
        return total, shares
    parts = dict(roll.by_type)
    plain = parts.pop(UNTYPED, 0)
    for damage_type, share in shares.items():
        parts[damage_type] = parts.get(damage_type, 0) + plain * share
    return total, _normalised(parts) or shares


def after_resistance(user: Creature, target: Creature, amount: float, shares: Shares, use: Entry) -> int:
    """The last steps: each type meets its own resistance, and the sum rounds down. Damage never heals."""
    game, amount = target.game, max(0, amount)
    if use.get("canBeResisted", True):
        amount *= sum([share * max(0, 100 - game.resistance(target, name)) for name, share in shares.items()]) / 100
    return max(0, round_down(game.adjust_damage(user, target, amount)))


def deal(cause: Any, user: Creature, target: Creature, path: str, amount: float, most: float = math.inf) -> float:
    """Lower a stat by the amount, or by `most`, and return its new value. `cause` is the skill or the outcome."""
    game = target.game
    new_value = target._sheet.add(path, -min(amount, most))
    if amount > 0 and target._effects.fragile and path == game._declared.health.path:
        target._effects.end_where(target._effects.fragile.__contains__)
    game.events._fire(user.id, Event.DAMAGE, (cause, target, amount, new_value))
    target._announce_health()
    return new_value


def heal(cause: Any, user: Creature, target: Creature, path: str, amount: float) -> None:
    new_value = target._sheet.add(path, amount)
    target.game.events._fire(user.id, Event.HEALING, (cause, target, amount, new_value))
    target._announce_health()


def _is_plain(roll: Roll) -> bool:
    return len(roll.by_type) == 1 and UNTYPED in roll.by_type


def _normalised(parts: Mapping[str, float]) -> Shares:
    whole = sum(part for part in parts.values() if part > 0)
    return {name: part / whole for name, part in parts.items() if part > 0}
