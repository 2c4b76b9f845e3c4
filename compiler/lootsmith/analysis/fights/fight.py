"""Plays one fight. The game's own clock gives each creature its turns, and the creature's steps choose its action."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, Self

from ...runtime._data.errors import LootsmithError
from ...runtime._game.readiness import action_seconds, busy_after_action
from ...runtime.clocks import TOLERANCE
from ...runtime.effects import Outcome
from ...runtime.events import Event
from ...runtime.game import Creature, Game
from ...runtime.skills import Refusal, Result, Skill
from .actions import WAIT
from .crediting import DamageCounter
from .fighter import Fighter, Side
from .lineup import Role
from .scenario import AGAINST, PARTY
from .steps import Step

MAX_SECONDS = 600
# A fight whose actions or ticks take next to no time is cut short. These count a creature's turns, hits and healings.
MAX_EVENTS, MAX_EVENTS_A_SECOND = 10_000, 100
WIN, LOSS, STALEMATE = OUTCOMES = ("win", "loss", "stalemate")
_FIRST_TURNS_APART = 0.001
_USUAL_SECONDS = 1
_PERMANENT_REFUSALS = (
    Refusal.MISSING,
    Refusal.AMMUNITION,
    Refusal.USES,
    Refusal.PASSIVE,
    Refusal.UNSUITABLE,
    Refusal.WRONG_TIME,
)

Policies = Mapping[Role, Sequence[Step]]


class Turn(NamedTuple):
    fighter: Fighter
    step: Step | None  # None if it could take none, and then the result is the first refusal, if there was one.
    targets: Sequence[Fighter]
    result: Result


class _Over(Exception):
    """Stops the clock."""


class Fight:
    def __init__(self, game: Game, spawned: Iterable[tuple[Role, Creature]], policies: Policies) -> None:
        self.game = game
        self.sides = {PARTY: Side(), AGAINST: Side()}
        self.fighters: dict[Creature, Fighter] = {}
        self.on_turn: Callable[[Turn], None] | None = None
        self.is_cut_short = False
        self.is_acting = False  # Whether what happens now is part of someone's turn.
        for role, creature in spawned:
            friends, enemies = self.sides[role.side], self.sides[AGAINST if role.side == PARTY else PARTY]
            fighter = self.fighters[creature] = Fighter(creature, role, policies.get(role, ()), friends, enemies)
            friends.all.append(fighter)
            friends.standing += [] if creature.is_down else [fighter]
        self._events = 0
        self._damage = DamageCounter(game, self.fighters)
        game.in_combat = True
        game.on(Event.DOWN, self._count_standing)
        game.on(Event.REVIVED, self._count_standing)
        game.on(Event.DAMAGE, self._on_damage)
        game.on(Event.HEALING, self._count_event)

    @property
    def outcome(self) -> str:
        """If both sides fall at one instant, the party has lost."""
        if not self.sides[PARTY].standing:
            return LOSS
        return STALEMATE if self.sides[AGAINST].standing else WIN

    def play(self, seconds: float = MAX_SECONDS) -> Self:
        """Afterwards the game's time is when the fight ended."""
        if self.outcome != STALEMATE:
            return self
        for place, creature in enumerate(self.game.turn_order(self.fighters)):
            fighter = self.fighters[creature]
            fighter.first_turn = place * _FIRST_TURNS_APART
            self.game.clock.call_later(fighter.first_turn, self._turn, fighter)
        with suppress(_Over):
            self.game.advance(seconds)
        return self

    def _turn(self, fighter: Fighter) -> None:
        self._stop_if_over()
        if fighter.steps:
            self._count_event()
            self.is_acting = True
            self.game.clock.call_later(fighter.creature.busy_for or self._act(fighter), self._turn, fighter)
            self.is_acting = False

    def _act(self, fighter: Fighter) -> float:
        """Take the first step that can be taken. Gives the seconds until its next turn."""
        creature, first_refusal = fighter.creature, None
        if fighter not in fighter.friends.standing:
            return _idle_seconds(creature)
        for step in fighter.steps:
            if not (targets := step.choose(fighter)):
                continue
            fighter.last_action = step.action
            result = step.take(fighter, targets)
            if result.refused is None:
                fighter.count(step)
                if self.on_turn:
                    self.on_turn(Turn(fighter, step, targets, result))
                return _idle_seconds(creature) if step.action.verb == WAIT else busy_seconds(creature)
            first_refusal = result if first_refusal is None else first_refusal
            if result.refused != Refusal.BLOCKED:
                fighter.refusals.setdefault(step, result.reason)
            if result.refused in _PERMANENT_REFUSALS:
                fighter.drop(step)
        fighter.resting.clear()
        if self.on_turn:
            self.on_turn(Turn(fighter, None, (), Result() if first_refusal is None else first_refusal))
        return _idle_seconds(creature)

    def _count_standing(self, creature: Creature) -> None:
        side = self.fighters[creature].friends
        side.standing = [each for each in side.all if not each.creature.is_down]
        if not side.standing:  # The action or the tick that is under way is played to its end first.
            self.game.clock.call_later(0, self._stop_if_over)

    def _count_event(self, *_: object) -> None:
        self._events += 1
        if self._events > MAX_EVENTS and self._events > len(self.fighters) * (
            MAX_EVENTS + MAX_EVENTS_A_SECOND * self.game.time
        ):
            self.is_cut_short = True
            raise _Over

    def _stop_if_over(self) -> None:
        if not (self.sides[PARTY].standing and self.sides[AGAINST].standing):
            raise _Over

    def _on_damage(self, cause: Outcome | Skill, target: Creature, amount: float, _left: float) -> None:
        self._count_event()
        self._damage.count(cause, target, amount)


def busy_seconds(creature: Creature) -> float:
    """After an action, the time until the next, not counting a cast."""
    seconds = busy_after_action(creature)
    return seconds if seconds > TOLERANCE else _USUAL_SECONDS


def _idle_seconds(creature: Creature) -> float:
    """A turn that is lost takes as long as an action, so that it costs the same whoever went first."""
    with suppress(LootsmithError):
        return action_seconds(creature) or _USUAL_SECONDS
    return _USUAL_SECONDS
