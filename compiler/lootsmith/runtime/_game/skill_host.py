"""Plays the released skills in a `Game`, adding their costs, their effects, resistance and time."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from .. import skills
from .._data import entries, paths
from .._data.entries import Entry
from .._data.errors import LootsmithError
from ..dice import Roll
from ..skills import Attack, Effect, Refusal, Result, Skill
from ..skills.host import Host
from . import damage, readiness
from .hitting import land_all, roll_effects
from .holdings import is_passive
from .readiness import Named
from .refusals import Refused, refusal_for

if TYPE_CHECKING:
    from .creature import Creature


class GameHost(Host):
    """The host of one creature's copy of one skill."""

    def __init__(self, owner: Creature) -> None:
        self.owner = owner
        self.named = Named()  # In the use that is under way.
        self.has_begun = False
        self.seconds = 0.0
        self._spent: list[str] = []

    @property
    def has_physics(self) -> bool:
        return callable(self.owner.get("execute_physical_skill"))

    def costs(self, skill: Skill, target: Any) -> Sequence[Entry]:
        effects = skill.entry.get("effects", ())
        readiness.aimed(self.owner, effects, self._reached(target), isinstance(skill, Attack))
        self._spent = readiness.ammunition(self.owner, effects)
        return readiness.payment(self.owner, skill.entry, target)

    def began(self, skill: Skill, target: Any) -> None:
        self.has_begun = True
        readiness.begin(self.owner, self.seconds, self._spent)

    def land(self, skill: Skill, target: Any, logic: Callable[[Any], Result]) -> Result:
        """The skill's effects follow its logic, unless it was dodged."""
        effects = skill.entry.get("effects", ())
        try:
            readiness.standing(self.owner, [] if target is None else [target], effects)
            aimed = readiness.aimed(self.owner, effects, self._reached(target), isinstance(skill, Attack))
            landings = roll_effects(self.owner, aimed)
        except LootsmithError as error:
            return refusal_for(error)
        result = logic(target)
        if result.dodged or not result or not effects:
            return replace(result, hit=result.applied)
        landed = land_all(landings)
        amount = (result.amount or 0) + (landed.amount or 0)
        hit, applied = result.hit or landed.hit, result.applied or landed.applied
        return replace(result, hit=hit, applied=applied, amount=amount, outcomes=landed.outcomes)

    def damage(self, skill: Skill, target: Any, amount: float, roll: Roll | None) -> tuple[float, float]:
        path = skill.entry["affectedProperty"]
        amount = damage.after_resistance(self.owner, target, amount, damage.shares_of(roll, None), {})
        most = math.inf if skill.entry.get("allowEffectBelowZero") else target._sheet.base(path)
        return amount, damage.deal(skill, self.owner, target, path, amount, most)

    def _reached(self, target: Creature | None) -> Named:
        """A projectile may hit someone other than those who were named."""
        return self.named if target is None or target in self.named.targets else Named([target], self.named.allies)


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
    game, host = user.game, None
    state = game.rng.getstate()
    try:
        seconds = readiness.time_taken(user, "skills")
        entry = entries.get(game.content, "skills", skill_id)
        if user._sheet.value(f"skills/{skill_id}") is paths.MISSING:
            raise Refused(Refusal.MISSING, f"{user.name} does not have {entries.title(entry)}.")
        skill = skill_of(user, skill_id)
        named = named._replace(targets=readiness.standing(user, named.targets, entry.get("effects", ())))
        target = named.first or (user if isinstance(skill, Effect) else None)
        host = host_of(skill)
        host.named, host.seconds, host.has_begun = named, seconds, False
        if target is None and isinstance(skill, Attack) and not host.has_physics:
            raise Refused(Refusal.NO_TARGET, f"{entries.title(entry)} needs a target.")
        result = skill.use(target)
    except LootsmithError as error:
        if host and host.has_begun:
            raise  # From a game's own listener or hook.
        result = refusal_for(error)
    if not (host and host.has_begun):
        game.rng.setstate(state)
    return result
