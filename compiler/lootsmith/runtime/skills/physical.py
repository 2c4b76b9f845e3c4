"""Skills that launch something in the game's physics, and take effect on whatever it hits."""

from collections.abc import Callable
from typing import Any

from .._data import paths
from .._data.phrases import say
from ..events import Event, scope_of
from .attack import Attack
from .base import Skill
from .effect import Effect
from .results import Refusal, Result, SkillError

_SIZE = ("magnitude", "objectWidth", "objectHeight")


class _Physical(Skill):
    """Comes before Attack or Effect among the bases, so `super().run_logic` is what happens on a hit."""

    _needs_target = False
    _aimed_at: Any = None

    def _land(self, target: Any, logic: Callable[[Any], Result]) -> Result:
        return logic(target)  # Launching lands nothing.

    def run_logic(self, target: Any) -> Result:
        self._aimed_at = target
        if not self._host.has_physics:
            return self.execute_on_hit(target)
        paths.field(self.owner, "execute_physical_skill")(target, self)
        return Result(pending=True)

    def execute_on_hit(self, hit: Any, intended: Any = None) -> Result:
        """Call this on a collision. With several projectiles in the air, pass the target that this one was for."""
        self._fire(Event.PHYSICAL_HIT, hit)
        intended = self._aimed_at if intended is None else intended
        is_intended = scope_of(hit, self._id_property) == scope_of(intended, self._id_property)
        if self.entry.get("validateTargetOnHit") and not is_intended:
            return Result(Refusal.WRONG_TARGET, say("{name} hit something other than its target.", name=self._title))
        return super()._land(hit, super().run_logic)

    def _foresee(self, target: Any) -> None:
        has_physics = self._host.has_physics
        if has_physics and not callable(paths.field(self.owner, "execute_physical_skill")):
            raise SkillError(f"The owner of {self.id!r} needs an execute_physical_skill(target, skill).")
        super()._foresee(None if has_physics else target)  # With physics, the target may be a point to aim at.


class PhysicalAttack(_Physical, Attack):
    _required = ("affectedProperty", *_SIZE)


class PhysicalEffect(_Physical, Effect):
    _required = _SIZE
