"""Plays one fight. The game's own clock gives each creature its turns, and the creature's steps choose its action."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Self

from ...runtime._data.errors import LootsmithError
from ...runtime._game.definitions import definition_of, stat_of, ticks
from ...runtime._game.readiness import action_seconds
from ...runtime.clocks import TOLERANCE
from ...runtime.effects import Outcome
from ...runtime.events import Event
from ...runtime.game import Creature, Game
from ...runtime.skills import Effect, Refusal, Result, Skill
from .actions import WAIT, Action
from .fighter import TICK, Fighter, Side
from .lineup import Role
from .scenario import AGAINST, PARTY
from .steps import Step

MAX_SECONDS = 600
MAX_EVENTS = 10_000  # Turns, hits and healings for each creature. It ends a fight whose actions take next to no time.
WIN, LOSS, STALEMATE = OUTCOMES = ("win", "loss", "stalemate")
_FIRST_TURNS_APART = 0.001
_USUAL_SECONDS = 1
_FOR_GOOD = (Refusal.MISSING, Refusal.AMMUNITION, Refusal.USES, Refusal.PASSIVE, Refusal.UNSUITABLE, Refusal.WRONG_TIME)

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
        self.is_acting = False  # Whether what happens now is part of someone's turn.
        for role, creature in spawned:
            friends, enemies = self.sides[role.side], self.sides[AGAINST if role.side == PARTY else PARTY]
            fighter = self.fighters[creature] = Fighter(creature, role, policies.get(role, ()), friends, enemies)
            friends.all.append(fighter)
            friends.standing += [] if creature.is_down else [fighter]
        self._events_left = MAX_EVENTS * len(self.fighters)
        self._health_before_skill = 0.0
        game.in_combat = True
        game.on(Event.DOWN, self._count_standing)
        game.on(Event.REVIVED, self._count_standing)
        game.on(Event.DAMAGE, self._on_damage)
        game.on(Event.HEALING, self._count_event)
        game.on(Event.BEFORE_LOGIC, self._before_skill)
        game.on(Event.EFFECT_MODIFIERS, self._after_modifiers)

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
                fighter.taken[step] = count = fighter.taken.get(step, 0) + 1
                if count >= step.times:
                    fighter.drop(step)
                if self.on_turn:
                    self.on_turn(Turn(fighter, step, targets, result))
                return _idle_seconds(creature) if step.action.verb == WAIT else busy_seconds(creature)
            first_refusal = result if first_refusal is None else first_refusal
            if result.refused != Refusal.BLOCKED:
                fighter.refusals.setdefault(step, result.reason)
            if result.refused in _FOR_GOOD:
                fighter.drop(step)
        if self.on_turn:
            self.on_turn(Turn(fighter, None, (), Result() if first_refusal is None else first_refusal))
        return _idle_seconds(creature)

    def _count_standing(self, creature: Creature) -> None:
        side = self.fighters[creature].friends
        side.standing = [each for each in side.all if not each.creature.is_down]
        if not side.standing:  # The action or the tick that is under way is played to its end first.
            self.game.clock.call_later(0, self._stop_if_over)

    def _count_event(self, *_: object) -> None:
        self._events_left -= 1
        if self._events_left < 0:
            raise _Over

    def _stop_if_over(self) -> None:
        if not (self.sides[PARTY].standing and self.sides[AGAINST].standing):
            raise _Over

    def _on_damage(self, cause: Outcome | Skill, target: Creature, amount: float, _left: float) -> None:
        self._count_event()
        health = self.game._declared.health.path
        if isinstance(cause, Skill):
            if cause.entry["affectedProperty"] == health:
                self._credit(cause.owner, target, amount)
        elif stat_of(effect := definition_of(cause.effect, self.game.content), health) == health:
            is_tick = ticks(cause.effect, effect, is_held=cause.user is target)
            self._credit(cause.user, target, amount, Action(TICK, cause.id) if is_tick else None)

    def _before_skill(self, skill: Skill, target: Any) -> None:
        """A skill's modifiers have no damage event, so what they take is measured."""
        if isinstance(skill, Effect):
            self._health_before_skill = self.fighters[target].health

    def _after_modifiers(self, skill: Skill, target: Creature) -> None:
        self._credit(skill.owner, target, self._health_before_skill - self.fighters[target].health)

    def _credit(self, user: Creature, target: Creature, amount: float, source: Action | None = None) -> None:
        """Only damage to the other side counts."""
        fighter = self.fighters[user]
        if amount > 0 and fighter.friends is not self.fighters[target].friends:
            source = source or fighter.last_action
            fighter.damage[source] = fighter.damage.get(source, 0) + amount


def busy_seconds(creature: Creature) -> float:
    """After an action, the time until the next, not counting a cast."""
    seconds = creature._busy_until - creature.game.clock.time()
    return seconds if seconds > TOLERANCE else _USUAL_SECONDS


def _idle_seconds(creature: Creature) -> float:
    """A turn that is lost takes as long as an action, so that it costs the same whoever went first."""
    with suppress(LootsmithError):
        return action_seconds(creature) or _USUAL_SECONDS
    return _USUAL_SECONDS
