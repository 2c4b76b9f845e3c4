"""A skill that lowers one of its target's properties."""

from typing import Any

from .._core import stats
from .._core.defaults import TOTAL_OPERATOR, setting
from .._core.formulas import Scene
from .._core.operations import calculate
from .._data import paths
from .._data.numbers import tidy
from ..dice.syntax import TARGET
from . import damage
from .base import Skill
from .results import Result


class Attack(Skill):
    _needs_target = True
    _required: tuple[str, ...] = ("affectedProperty",)

    def run_logic(self, target: Any) -> Result:
        entry = self.entry
        attack, aim, defense, dodge, current = self._read(target)
        if setting(entry, "dodgeFullEnabled") and dodge > aim * self._number("dodgeOverAimSuccess", target):
            return Result(dodged=True)
        if current <= 0 and not entry.get("allowEffectBelowZero"):
            return Result()
        amount, roll = self._formulas.roll(setting(entry, "hitDamage"), Scene(self.owner, target))
        share = damage.dodge_share(aim, dodge)
        if not entry.get("applyDirectDamage"):
            amount = damage.weighed(amount, attack, defense)
            amount = damage.reduced(amount, share if entry.get("damageAffected") else 0)
        critical = self._roll_critical(target)
        if critical:
            amount += damage.reduced(self.critical_bonus(amount), share if entry.get("criticalAffected") else 0)
        amount, new_value = self._host.damage(self, target, tidy(amount), roll)
        return Result(applied=True, critical=critical, amount=amount, new_value=new_value, roll=roll, hit=True)

    def _foresee(self, target: Any) -> None:
        amount = setting(self.entry, "hitDamage")
        if isinstance(amount, str) and (target is not None or TARGET not in amount):
            self._formulas.foresee(amount, Scene(self.owner, target))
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
            total = calculate(operators.get(path, TOTAL_OPERATOR), total, stats.number(character, path), path)
        return total
