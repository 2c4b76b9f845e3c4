"""Plays the released skills in a `Game`, adding their costs, their effects, resistance and time."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from .. import skills
from .._core.formulas import Scene
from .._data import entries, paths
from .._data.entries import Entry
from .._data.errors import LootsmithError
from .._data.phrases import say
from .._effects.resolve import Aimed
from ..dice import Roll
from ..skills import Attack, Effect, Refusal, Result, Skill
from ..skills.host import Host
from . import damage, landing, readiness
from .hitting import land_all, roll_effects
from .holdings import is_passive
from .landing import NO_BLOW, Blow
from .readiness import Named
from .refusals import Refused, refusal_for

if TYPE_CHECKING:
    from .creature import Creature


class GameHost(Host):
    """The host of one creature's copy of one skill."""

    def __init__(self, owner: Creature) -> None:
        self.owner = owner
        self.named = Named()  # In the use that is under way.
        self.begun = 0  # How many uses have been paid for.
        self.seconds = 0.0
        self._spent: list[str] = []

    @property
    def has_physics(self) -> bool:
        return callable(self.owner.get("execute_physical_skill"))

    def costs(self, skill: Skill, target: Any) -> Sequence[Entry]:
        self._spent = readiness.ammunition(self.owner, skill.entry.get("effects", ()))
        return readiness.payment(self.owner, skill.entry, target)

    def foresee(self, skill: Skill, target: Any) -> None:
        for use, targets in self._aimed(skill, target):
            for each in targets:
                landing.foresee(use, Scene(self.owner, each))

    def began(self, skill: Skill, target: Any) -> None:
        self.begun += 1
        readiness.begin(self.owner, self.seconds, self._spent)
        if skill.entry.get("castTime"):
            self.owner.game._casters[self.owner] = None

    def land(self, skill: Skill, target: Any, logic: Callable[[Any], Result]) -> Result:
        """The skill's effects follow its logic, unless it was dodged, and share its critical."""
        try:
            readiness.standing(self.owner, [] if target is None else [target], skill.entry.get("effects", ()))
            aimed = self._aimed(skill, target)
        except LootsmithError as error:
            return refusal_for(error)
        result = logic(target)
        if result.dodged or not result or not aimed:
            return replace(result, hit=result.applied)
        blow = NO_BLOW
        if result.critical if isinstance(skill, Attack | Effect) else skill._roll_critical(target):
            times, extra = skill._number("criticalMultiplier", target), skill._number("criticalFixedValue", target)
            blow = Blow(None, times, True, extra)
        landed = land_all(roll_effects(self.owner, aimed, blow))
        return replace(
            result,
            hit=result.hit or landed.hit,
            applied=result.applied or landed.applied,
            critical=blow.is_critical,
            amount=(result.amount or 0) + (landed.amount or 0),
            outcomes=landed.outcomes,
        )

    def damage(self, skill: Skill, target: Any, amount: float, roll: Roll | None) -> tuple[float, float]:
        path = skill.entry["affectedProperty"]
        amount = damage.after_resistance(self.owner, target, amount, damage.shares_of(roll, None), {})
        most = math.inf if skill.entry.get("allowEffectBelowZero") else target._sheet.base(path)
        return amount, damage.deal(skill, self.owner, target, path, amount, most)

    def _aimed(self, skill: Skill, target: Creature | None) -> Aimed:
        """A projectile may hit someone other than those who were named."""
        named = self.named if target is None or target in self.named.targets else Named([target], self.named.allies)
        effects = skill.entry.get("effects")
        return readiness.aimed(self.owner, effects, named, isinstance(skill, Attack)) if effects else []


def skill_of(owner: Creature, skill_id: str) -> Skill:
    """The creature's own copy, which is made when it is first needed."""
    if skill_id not in owner._skills:
        game, entry = owner.game, entries.get(owner.game.content, "skills", skill_id)
        entry = {"type": "passive" if is_passive(entry) else "base", **entry, "id": skill_id}
        variables = entries.variables(game.content)
        skill = skills.create(
            entry,
            owner,
            rng=game.rng,
            clock=game.clock,
            events=game.events,
            variables=variables,
            types=game.skill_types,
        )
        skill._host = GameHost(owner)
        owner._skills[skill_id] = skill
    return owner._skills[skill_id]


def host_of(skill: Skill) -> GameHost:
    assert isinstance(skill._host, GameHost)
    return skill._host


def use_skill(user: Creature, skill_id: str, named: Named) -> Result:
    """The skill's own steps decide and change by turns, so this cannot be a plan and a commit as other actions are."""
    rng = user.game.rng
    state = rng.getstate()
    try:
        seconds = readiness.time_taken(user, "skills")
        skill, named = _ready_skill(user, skill_id, named)
    except LootsmithError as error:
        rng.setstate(state)
        return refusal_for(error)
    host = host_of(skill)
    earlier, begun = host.named, host.begun  # A listener may try the skill again while it runs.
    host.named, host.seconds = named, seconds
    try:
        result = skill.use(named.first or (user if isinstance(skill, Effect) else None))
    except LootsmithError as error:
        if host.begun != begun:
            raise  # From a game's own listener or hook.
        result = refusal_for(error)
    if host.begun != begun:
        return result if result else replace(result, refused=None)  # It was paid for, and came to nothing.
    host.named = earlier
    rng.setstate(state)
    return result


def _ready_skill(user: Creature, skill_id: str, named: Named) -> tuple[Skill, Named]:
    entry = entries.get(user.game.content, "skills", skill_id)
    if user._sheet.value(f"skills/{skill_id}") is paths.MISSING:
        raise Refused(Refusal.MISSING, say("{who} does not have {name}.", who=user.name, name=entries.title(entry)))
    skill, targets = skill_of(user, skill_id), readiness.standing(user, named.targets, entry.get("effects", ()))
    if not targets and isinstance(skill, Attack) and not host_of(skill).has_physics:
        raise Refused(Refusal.NO_TARGET, say("{name} needs a target.", name=entries.title(entry)))
    return skill, Named(targets, named.allies)
