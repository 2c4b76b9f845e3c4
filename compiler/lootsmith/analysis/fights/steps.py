"""One step of a policy: an action, whom it is aimed at, and when it is taken."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ...runtime import requirements
from ...runtime._data.entries import Entry
from ...runtime.game import Creature
from ...runtime.skills import Result
from .actions import ATTACK, KIND_OF_VERB, WAIT, Action, Purpose
from .scenario import is_within

if TYPE_CHECKING:
    from .fighter import Fighter

SELF, WEAKEST_ALLY, FALLEN_ALLY, WEAKEST_ENEMY = "self", "weakest-ally", "fallen-ally", "weakest-enemy"
VERBS = ("do", *KIND_OF_VERB)
_CALLS: dict[str, Callable[..., Result]] = {
    "use": Creature.use,
    "skill": Creature.use_skill,
    "cast": Creature.cast,
    "feat": Creature.use_feat,
}
_WAITED = Result()


def action_of(row: Entry) -> Action:
    verb = next((verb for verb in KIND_OF_VERB if verb in row), None)
    return Action(verb, row[verb]) if verb else Action(row.get("do", WAIT))


@dataclass(frozen=True, eq=False, slots=True)
class Step:
    action: Action
    purpose: Purpose
    target: str
    when: Entry = field(default_factory=dict)
    times: float = math.inf
    alternates: bool = False  # Once taken, it waits until its user has struck a blow or lost a turn.

    @classmethod
    def written(cls, row: Entry, purpose: Purpose) -> Step:
        when = row.get("when", {})
        friend = WEAKEST_ALLY if "target" in when and not purpose.is_for_user else SELF
        target = row.get("target", WEAKEST_ENEMY if purpose.is_hostile else friend)
        return cls(action_of(row), purpose, target, when, row.get("times", math.inf), row.get("alternate", False))

    def as_written(self) -> dict[str, object]:
        """As a scenario's policy would have it."""
        verb, entry_id = self.action
        row = {verb: entry_id} if entry_id else {"do": verb}
        times = self.times if self.times < math.inf else None
        more = {
            "target": None if verb == WAIT else self.target,
            "times": times,
            "alternate": self.alternates,
            "when": self.when,
        }
        return {**row, **{key: value for key, value in more.items() if value}}

    def choose(self, user: Fighter) -> list[Fighter]:
        """Its targets, with the chosen one first, or none if this is not the time for it."""
        verb, entry_id = self.action
        if self in user.resting or (verb == "skill" and user.creature.cooldown(entry_id)):
            return []
        if self.when and not _conditions_hold(user, self.when):
            return []
        found = _candidates(user, self.target)
        tests = self.when.get("target")
        chosen = next((each for each in found if _passes(each, tests)), None) if tests else found[0] if found else None
        if chosen is None:
            return []
        is_enemy = chosen.role.side != user.role.side
        if verb == ATTACK or is_enemy != self.purpose.is_hostile:
            return [chosen]
        return [chosen, *(each for each in (found if is_enemy else user.friends.standing) if each is not chosen)]

    def take(self, user: Fighter, targets: Sequence[Fighter]) -> Result:
        verb, entry_id = self.action
        if verb == ATTACK:
            return user.creature.attack(targets[0].creature)
        if verb == WAIT:
            return _WAITED
        is_mixed = self.purpose.is_hostile and self.purpose.reaches_allies
        allies = [each.creature for each in (user, *user.friends.standing)] if is_mixed else None
        return _CALLS[verb](user.creature, entry_id, [each.creature for each in targets], allies=allies)


def _candidates(user: Fighter, target: str) -> list[Fighter]:
    """The likeliest first. Ties keep the order of the scenario."""
    if target == SELF:
        return [user]
    if target == FALLEN_ALLY:
        return [each for each in user.friends.all if each not in user.friends.standing]
    if target == WEAKEST_ALLY:
        allies = user.friends.standing
        return allies if len(allies) == 1 else sorted(allies, key=lambda each: each.health_percent)
    enemies = user.enemies.standing
    if len(enemies) == 1:
        return enemies
    if target == "random-enemy":
        return user.creature.game.rng.sample(enemies, len(enemies))
    return sorted(enemies, key=lambda each: each.health, reverse=target != WEAKEST_ENEMY)


def _conditions_hold(user: Fighter, when: Entry) -> bool:
    return (
        ("enemies" not in when or is_within(len(user.enemies.standing), when["enemies"]))
        and ("seconds" not in when or is_within(user.seconds, when["seconds"]))
        and _passes(user, when)
    )


def _passes(fighter: Fighter, tests: Entry) -> bool:
    return (
        ("health" not in tests or is_within(fighter.health_percent, tests["health"]))
        and ("attributes" not in tests or requirements.met(fighter.creature, {"attributes": tests["attributes"]}))
        and ("has" not in tests or all(map(fighter.has, tests["has"])))
        and ("lacks" not in tests or not any(map(fighter.has, tests["lacks"])))
    )
