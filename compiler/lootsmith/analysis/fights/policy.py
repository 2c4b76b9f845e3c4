"""Gives each creature its steps: those of the scenario that it can take, or else the default ones."""

import math
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from typing import NamedTuple

from ...runtime._data.entries import Entry
from ...runtime.game import Creature, Game
from .actions import ATTACK, KIND_OF_VERB, Action, Purpose, actions_of, purpose_of
from .fight import Fight, Turn, busy_seconds
from .fighter import TICK
from .lineup import Lineup, Role
from .steps import FALLEN_ALLY, SELF, WEAKEST_ALLY, WEAKEST_ENEMY, Step, action_of

HEAL_AT_PERCENT = 50
_TRIALS = 60
_TRIAL_SECONDS = 30
_TRIAL_ENEMIES = 3


def written_steps(rows: Sequence[Entry], creature: Creature) -> list[Step]:
    """A step for something that the creature does not have is left out."""
    own = actions_of(creature)
    usable = (row for row in rows if action_of(row).verb not in KIND_OF_VERB or action_of(row) in own)
    return [Step.written(row, purpose_of(action_of(row), creature)) for row in usable]


def default_steps(lineup: Lineup, role: Role, creature: Creature) -> list[Step]:
    """Revive, heal, put on what lasts, and then deal the most damage. Of items, it uses only those that heal."""
    purposes = {action: purpose_of(action, creature) for action in (*actions_of(creature), Action(ATTACK))}
    is_alone = sum(each.most for each in lineup.roles if each.side == role.side) == 1
    revive, heal, lasting, hurt = list[Step](), list[Step](), list[Step](), list[Step]()
    for action, purpose in purposes.items():
        if purpose.revives:
            revive += [] if is_alone or purpose.is_for_user else [Step(action, purpose, FALLEN_ALLY)]
        elif purpose.heals:
            heal.append(_healing(action, purpose, is_alone))
        elif action.verb != "use":
            lasting += [_lasting(action, purpose)] if purpose.lasts else []
            hurt += [Step(action, purpose, WEAKEST_ENEMY)] if purpose.hurts else []
    return [*revive, *heal, *lasting, *_most_damage_first(hurt, lineup, role)]


def spawns_for_trials(lineup: Lineup, role: Role, creature: Creature) -> int:
    """The most creatures that `default_steps` spawns to rank this one's attacks."""
    attacks = sum(purpose_of(each, creature).hurts for each in (*actions_of(creature), Action(ATTACK)))
    enemies = next(_groups_of_enemies(lineup, role), [])
    return attacks * _TRIALS * (1 + len(enemies)) if attacks > 1 else 0


def _healing(action: Action, purpose: Purpose, is_alone: bool) -> Step:
    tests = {"health": {"max": HEAL_AT_PERCENT}, **({"lacks": purpose.ticks} if purpose.ticks else {})}
    if is_alone or purpose.is_for_user:
        return Step(action, purpose, SELF, tests, alternates=is_alone and action.verb != "use")
    return Step(action, purpose, WEAKEST_ALLY, {"target": tests})


def _lasting(action: Action, purpose: Purpose) -> Step:
    """One that nothing limits is used once, and any other alternates, since it might otherwise take up every turn."""
    tests = {"lacks": purpose.lasts}
    target, when = (WEAKEST_ENEMY, {"target": tests}) if purpose.is_hostile else (SELF, tests)
    return Step(action, purpose, target, when, math.inf if purpose.is_limited else 1, alternates=purpose.is_limited)


class _Rates(NamedTuple):
    """Damage for each second that an action takes."""

    at_once: float
    with_ticks: float


def _most_damage_first(steps: list[Step], lineup: Lineup, role: Role) -> list[Step]:
    """An action counts with its ticks against an enemy that lacks them, and without them against any other."""
    if len(steps) < 2:
        return steps
    ranked: list[tuple[float, Step]] = []
    for step in steps:
        rates = _try_out(step, lineup, role)
        if rates is None:  # It waits for something, such as low health, so it is taken as soon as the game allows.
            ranked.append((math.inf, step))
            continue
        if step.purpose.ticks and rates.with_ticks > rates.at_once:
            when = {"target": {"lacks": step.purpose.ticks}}
            ranked.append((rates.with_ticks, Step(step.action, step.purpose, step.target, when)))
        if rates.at_once or not rates.with_ticks:
            ranked.append((rates.at_once if step.purpose.ticks else rates.with_ticks, step))
    # Of two that are as good, the one that costs nothing comes first.
    return [step for _, step in sorted(ranked, key=lambda each: (-each[0], each[1].purpose.is_limited))]


def _try_out(step: Step, lineup: Lineup, role: Role) -> _Rates | None:
    """Play it against enemies that do nothing. None if the game refuses it. The seeds are fixed, as the policy is."""
    once = Step(step.action, step.purpose, step.target, times=1)
    at_once = with_ticks = 0.0
    times: list[float] = []

    def note_time(turn: Turn) -> None:
        if turn.step:
            times.append(max(turn.fighter.creature.busy_for, busy_seconds(turn.fighter.creature)))

    for seed, enemies in enumerate(islice(_groups_of_enemies(lineup, role), _TRIALS)):
        game = Game(lineup.content, seed)
        fight = Fight(game, [(each, each.spawn(game)) for each in (role, *enemies)], {role: [once]})
        fight.on_turn = note_time
        fight.play(_TRIAL_SECONDS)
        if not times:
            return None
        user = fight.sides[role.side].all[0]
        with_ticks += sum(user.damage.values())
        at_once += sum(amount for source, amount in user.damage.items() if source.verb != TICK)
    return _Rates(at_once / sum(times), with_ticks / sum(times)) if times else None


def _groups_of_enemies(lineup: Lineup, role: Role) -> Iterator[list[Role]]:
    """A few at a time, so that an area counts for more and every enemy has its share of the trials."""
    enemies = [each for each in lineup.roles if each.side != role.side for _ in range(max(each.fewest, each.most > 0))]
    for first in cycle(range(len(enemies))):
        yield [enemies[(first + index) % len(enemies)] for index in range(min(len(enemies), _TRIAL_ENEMIES))]
