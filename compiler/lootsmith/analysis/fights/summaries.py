"""How the creatures of one role start, and what one of them does in an average fight."""

from typing import Any, NamedTuple

from ...runtime._data.errors import LootsmithError
from ...runtime._items import stacks
from ...runtime.game import Creature
from .actions import Action, actions_of
from .estimates import Estimate
from .lineup import Role
from .steps import Step


class StepUse(NamedTuple):
    step: Step
    times: float
    refusal: str  # The first reason that the game gave, if it ever refused.


class RoleSummary(NamedTuple):
    role: Role
    level: int
    stats: dict[str, Any]  # By attribute id.
    equipment: list[str]
    has_default_policy: bool
    steps: list[StepUse]
    unused: list[Action]  # What it could use, and has no step for.
    fallen: float  # In percent.
    damage: dict[Action, float]  # The most first.
    spent: dict[str, float]


def summaries(estimate: Estimate) -> list[RoleSummary]:
    return [_summary(estimate, role, creature) for role, creature in estimate.simulation.creatures.items()]


def _summary(estimate: Estimate, role: Role, creature: Creature) -> RoleSummary:
    simulation, tally = estimate.simulation, estimate.tally.of(role)
    spawned = tally.spawned or 1
    return RoleSummary(
        role,
        creature.level,
        {each.id: _stat(creature, each.path) for each in creature.game._declared.attributes.values()},
        [item["id"] for item in stacks.worn(creature).values() if item],
        role.side not in simulation.scenario.policy,
        [
            StepUse(step, tally.taken[index] / spawned, tally.refusals.get(index, ""))
            for index, step in enumerate(simulation.policies[role])
        ],
        [each for each in actions_of(creature) if all(step.action != each for step in simulation.policies[role])],
        100 * tally.fallen / spawned,
        {source: total / spawned for source, total in sorted(tally.damage.items(), key=lambda row: (-row[1], row[0]))},
        {item_id: total / spawned for item_id, total in sorted(tally.spent.items())},
    )


def _stat(creature: Creature, path: str) -> Any:
    try:
        return creature.stat(path)
    except LootsmithError:  # Its formula has no answer.
        return None
