"""Credits each fighter with the damage that it deals, by the action or the tick that dealt it."""

from collections.abc import Mapping
from typing import Any

from ...runtime._game.definitions import definition_of, stat_of, ticks
from ...runtime.effects import Outcome
from ...runtime.events import Event
from ...runtime.game import Creature, Game
from ...runtime.skills import Effect, Skill
from .actions import Action
from .fighter import TICK, Fighter


class DamageCounter:
    def __init__(self, game: Game, fighters: Mapping[Creature, Fighter]) -> None:
        self._game, self._fighters = game, fighters
        self._health_before_skill = 0.0
        game.on(Event.BEFORE_LOGIC, self._before_skill)
        game.on(Event.EFFECT_MODIFIERS, self._after_modifiers)

    def count(self, cause: Outcome | Skill, target: Creature, amount: float) -> None:
        health = self._game._declared.health.path
        if isinstance(cause, Skill):
            if cause.entry["affectedProperty"] == health:
                self._credit(cause.owner, target, amount)
        elif stat_of(effect := definition_of(cause.effect, self._game.content), health) == health:
            is_tick = ticks(cause.effect, effect, is_held=cause.user is target)
            self._credit(cause.user, target, amount, Action(TICK, cause.id) if is_tick else None)

    def _before_skill(self, skill: Skill, target: Any) -> None:
        """A skill's modifiers have no damage event, so what they take is measured."""
        if isinstance(skill, Effect):
            self._health_before_skill = self._fighters[target].health

    def _after_modifiers(self, skill: Skill, target: Creature) -> None:
        self._credit(skill.owner, target, self._health_before_skill - self._fighters[target].health)

    def _credit(self, user: Creature, target: Creature, amount: float, source: Action | None = None) -> None:
        """Only damage to the other side counts."""
        fighter = self._fighters[user]
        if amount > 0 and fighter.friends is not self._fighters[target].friends:
            source = source or fighter.last_action
            fighter.damage[source] = fighter.damage.get(source, 0) + amount
