"""How a skill's costs, damage and buffs reach the characters. A `Game` gives its skills a host of its own."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from .._core import changes, stats
from .._core.buffs import Buff, for_good
from .._core.changes import Change
from .._data.entries import Entry
from .._data.numbers import tidy
from ..dice import Roll
from ..events import Event
from .results import Result

if TYPE_CHECKING:
    from .base import Skill


class Host:
    """For plain characters, and for a game that has its own loop."""

    @property
    def has_physics(self) -> bool:
        """If not, a projectile hits its target at once."""
        return True

    def costs(self, skill: Skill, target: Any) -> Sequence[Entry]:
        """Modifiers to apply to the owner before its `ownerEffects`."""
        return ()

    def foresee(self, skill: Skill, target: Any) -> None:
        """Raise now what `land` would raise."""

    def began(self, skill: Skill, target: Any) -> None:
        """Runs once the skill is paid for."""

    def land(self, skill: Skill, target: Any, logic: Callable[[Any], Result]) -> Result:
        """Run the logic of the skill's type on what it has reached."""
        return logic(target)

    def damage(self, skill: Skill, target: Any, amount: float, roll: Roll | None) -> tuple[float, float]:
        """Lower the affected property. Returns the damage and the new value."""
        path = skill.entry["affectedProperty"]
        left = stats.base(target, path) - amount
        new_value = tidy(left if skill.entry.get("allowEffectBelowZero") else max(0, left))
        stats.set_base(target, path, new_value)
        skill._fire(Event.DAMAGE, target, amount, new_value)
        return amount, new_value

    def buff(self, skill: Skill, target: Any, planned: Iterable[Change], seconds: float) -> bool:
        """Change the target for a time. False if there was nothing to change."""
        if isinstance(target, stats.HasSheet):
            return target._buff(skill, planned, seconds)
        made = changes.make(planned, target)
        if made:
            buff = Buff(target, skill.id, made, lambda: skill._fire(Event.BUFF_ENDED, target))
            skill.events._timers.start(buff, skill.clock, seconds)
        return bool(made)


def change_for_good(planned: Iterable[Change], holder: Any) -> list[Change]:
    with for_good(holder) as made:
        made += changes.make(planned, holder)
    return made
