"""Adds up what happened in many fights. Tallies are added in the order of their fights, so any split gives one sum."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from .actions import Action
from .fight import STALEMATE, WIN, Fight, Policies
from .lineup import Role
from .scenario import PARTY


@dataclass
class RoleTally:
    """Steps are known by their place in the policy."""

    spawned: int = 0
    fallen: int = 0
    taken: Counter[int] = field(default_factory=Counter)
    refusals: dict[int, str] = field(default_factory=dict)
    damage: dict[Action, float] = field(default_factory=lambda: defaultdict(float))
    spent: Counter[str] = field(default_factory=Counter)

    def add(self, later: "RoleTally") -> None:
        self.spawned += later.spawned
        self.fallen += later.fallen
        self.taken.update(later.taken)
        self.refusals = later.refusals | self.refusals
        self.spent.update(later.spent)
        for source, amount in later.damage.items():
            self.damage[source] += amount


@dataclass
class Tally:
    outcomes: Counter[str] = field(default_factory=Counter)
    first_fights: dict[str, int] = field(default_factory=dict)  # The number of the first with each outcome.
    seconds: Counter[float] = field(default_factory=Counter)  # How many fights ended at each time.
    health: Counter[float] = field(default_factory=Counter)  # How many wins left the party each percent of its health.
    cut_short: int = 0  # How many of the stalemates were stopped before their time.
    roles: dict[str, dict[str, RoleTally]] = field(default_factory=dict)  # By side, and then name.

    def of(self, role: Role) -> RoleTally:
        by_name = self.roles.setdefault(role.side, {})
        return by_name.get(role.name) or by_name.setdefault(role.name, RoleTally())

    def count(self, number: int, fight: Fight, policies: Policies) -> None:
        outcome, party = fight.outcome, fight.sides[PARTY].all
        self.outcomes[outcome] += 1
        self.first_fights.setdefault(outcome, number)
        if outcome != STALEMATE:
            self.seconds[round(fight.game.time, 3)] += 1
        else:
            self.cut_short += fight.is_cut_short
        if outcome == WIN:
            left, full = sum([max(0, each.health) for each in party]), sum([each.full_health for each in party])
            self.health[round(100 * left / full, 1)] += 1
        for fighter in fight.fighters.values():
            tally, steps = self.of(fighter.role), policies[fighter.role]
            tally.spawned += 1
            tally.fallen += fighter not in fighter.friends.standing
            tally.spent.update(fighter.spent())
            for step, times in fighter.taken.items():
                tally.taken[steps.index(step)] += times
            for step, reason in fighter.refusals.items():
                tally.refusals.setdefault(steps.index(step), reason)
            for source, amount in fighter.damage.items():
                tally.damage[source] += amount

    def add(self, later: "Tally") -> None:
        self.outcomes.update(later.outcomes)
        self.first_fights = later.first_fights | self.first_fights
        self.seconds.update(later.seconds)
        self.health.update(later.health)
        self.cut_short += later.cut_short
        for side, by_name in later.roles.items():
            for name, tally in by_name.items():
                self.roles.setdefault(side, {}).setdefault(name, RoleTally()).add(tally)
