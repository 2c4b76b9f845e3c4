"""A creature in a fight: its side, the steps that it has left, and what it has done."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from ...runtime._items import stacks
from ...runtime.game import Creature
from .actions import WAIT, Action
from .lineup import Role
from .steps import Step

TICK = "tick"  # As a source of damage, the verb of an effect that goes on hurting.


@dataclass(eq=False)
class Side:
    all: list["Fighter"] = field(default_factory=list)
    standing: list["Fighter"] = field(default_factory=list)


class Fighter:
    def __init__(self, creature: Creature, role: Role, steps: Sequence[Step], friends: Side, enemies: Side) -> None:
        self.creature, self.role, self.friends, self.enemies = creature, role, friends, enemies
        self.steps = steps  # Those that it may still take.
        self.first_turn = 0.0  # The game's time then.
        self.last_action = Action(WAIT)
        self.taken: dict[Step, int] = {}
        self.resting: set[Step] = set()  # Those that alternate, and have been taken since its last blow.
        self.refusals: dict[Step, str] = {}  # The first reason for each.
        self.damage: dict[Action, float] = {}
        self._pool = creature.game._declared.health
        self._first_health = self.health
        self._first_items = self._items()

    @property
    def health(self) -> float:
        value: float = self.creature._sheet.value(self._pool.path)
        return value

    @property
    def full_health(self) -> float:
        """Where health has no maximum, what it started with."""
        most = self.creature._sheet.limits(self._pool)[1]
        return most if most < math.inf else self._first_health

    @property
    def health_percent(self) -> float:
        return 100 * self.health / (self.full_health or math.inf)

    @property
    def seconds(self) -> float:
        """Since its first turn, so that a condition on time reads the same whoever won the initiative."""
        return round(self.creature.game.time - self.first_turn, 6)

    def has(self, name: str) -> bool:
        """Whether an effect, or a skill's modifiers, are on it."""
        return any(name in (active.id, active.skill) for active in self.creature._effects.all)

    def count(self, step: Step) -> None:
        """Note that it has taken a step."""
        self.taken[step] = count = self.taken.get(step, 0) + 1
        if count >= step.times:
            self.drop(step)
        if step.alternates:
            self.resting.add(step)
        elif step.purpose.hurts:
            self.resting.clear()

    def drop(self, step: Step) -> None:
        self.steps = [each for each in self.steps if each is not step]

    def spent(self) -> Counter[str]:
        """The items that it started with and no longer has."""
        return self._first_items - self._items()

    def _items(self) -> Counter[str]:
        held: Counter[str] = Counter()
        for item in filter(None, (*stacks.carried(self.creature), *stacks.worn(self.creature).values())):
            held[item["id"]] += stacks.quantity_of(item)
        return held
