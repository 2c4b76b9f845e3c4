"""A skill that applies modifiers to its target, for good or for a time."""

from typing import Any

from .._core import changes
from .._core.buffs import Buff
from ..events import Event
from .base import Skill
from .results import Result


class Effect(Skill):
    _needs_target = True

    def run_logic(self, target: Any) -> Result:
        critical = self._roll_critical()
        bonus = self.critical_bonus if critical else None
        made = changes.make(self.entry.get("targetEffects", ()), target, self.owner, self._formulas, bonus)
        if made and (seconds := self.entry.get("duration")):
            buff = Buff(target, self.id, made, lambda: self._fire(Event.BUFF_ENDED, target))
            self.events._timers.start(buff, self.clock, seconds)
        self._fire(Event.EFFECT_MODIFIERS, target)
        return Result(applied=bool(made), critical=critical)

    def _foresee(self, target: Any) -> None:
        if target is not None:
            changes.foresee(self.entry.get("targetEffects", ()), target, self.owner, self._formulas)
