"""A skill that applies modifiers to its target, for good or for a time."""

from typing import Any

from .._core import changes
from .._core.formulas import Scene
from ..events import Event
from .base import Skill
from .host import change_for_good
from .results import Result


class Effect(Skill):
    _needs_target = True

    def run_logic(self, target: Any) -> Result:
        critical, seconds = self._roll_critical(target), self._number("duration", target)
        bonus = self.critical_bonus if critical else None
        modifiers = self.entry.get("targetEffects", ())
        planned = changes.planned(modifiers, target, Scene(self.owner, target), self._formulas, bonus)
        applied = self._host.buff(self, target, planned, seconds) if seconds else change_for_good(planned, target)
        self._fire(Event.EFFECT_MODIFIERS, target)
        return Result(applied=bool(applied), critical=critical)

    def _foresee(self, target: Any) -> None:
        if target is not None:
            changes.foresee(self.entry.get("targetEffects", ()), target, Scene(self.owner, target), self._formulas)
