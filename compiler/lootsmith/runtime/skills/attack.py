"""A skill that lowers one of its target's properties."""

from typing import Any

from .._core import stats
from .._core.operations import calculate, tidy
from .._data import paths
from ..events import Event
from . import damage
from .base import Skill
from .results import Result


class Attack(Skill):
    _needs_target = True
    _required: tuple[str, ...] = ("affectedProperty",)

    def run_logic(self, target: Any) -> Result:
        entry = self.entry
        attack, aim, defense, dodge, current = self._read(target)
        if entry.get("dodgeFullEnabled", True) and dodge > aim * entry.get("dodgeOverAimSuccess", 1):
            return Result(dodged=True)
        stops_at_zero = not entry.get("allowEffectBelowZero")
        if current <= 0 and stops_at_zero:
            return Result()
        amount, roll = self._formulas.roll(entry.get("hitDamage", 0), self.owner)
        share = damage.dodge_share(aim, dodge)
        if not entry.get("applyDirectDamage"):
            amount = damage.weighed(amount, attack, defense)
            amount = damage.reduced(amount, share if entry.get("damageAffected") else 0)
        critical = self._roll_critical()
        if critical:
            amount += damage.reduced(self.critical_bonus(amount), share if entry.get("criticalAffected") else 0)
        amount = tidy(amount)
        new_value = tidy(max(0, current - amount) if stops_at_zero else current - amount)
        stats.set_base(target, entry["affectedProperty"], new_value)
        self._fire(Event.DAMAGE, target, amount, new_value)
        return Result(applied=True, critical=critical, amount=amount, new_value=new_value, roll=roll)

    def _foresee(self, target: Any) -> None:
        self._formulas.foresee(self.entry.get("hitDamage", 0), self.owner)
        if target is not None:
            self._read(target)

    def _read(self, target: Any) -> tuple[float, float, float, float, float]:
        affected = self.entry["affectedProperty"]
        return (
            self._total(self.owner, "attackProperties"),
            self._total(self.owner, "aimProperties"),
            self._total(target, "defenseProperties"),
            self._total(target, "dodgeProperties"),
            paths.numeric(stats.base(target, affected), affected),
        )

    def _total(self, character: Any, field: str) -> float:
        operators = self.entry.get("propertiesTotalOperators", {})
        total: float = 0
        for path in self.entry.get(field, ()):
            total = calculate(operators.get(path, "inc"), total, stats.number(character, path), path)
        return total
