"""A game that plays from its data: creatures, time, dice and events, and a save of them all."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from random import Random
from typing import Any, ClassVar, Self

from . import items, shops, treasure
from ._core import stats
from ._core.formulas import Formulas, Scene
from ._data import entries
from ._data.bundles import derived
from ._data.entries import Catalog
from ._game import landing, restoring, saving, spawning
from ._game.creature import Creature
from ._game.declarations import Declarations, GameError
from ._items import stacks
from .clocks import ManualClock
from .effects import Outcome, Rules
from .events import EVERYONE, Event, Events, Listener
from .progression import ClassPath
from .skills import Skill

__all__ = ["Creature", "Game", "GameError"]


class Game(Rules):
    """Owns its generator, clock, events and timers, so two games share nothing.

    To replace a rule, subclass it and override `hits`, `resistance`, `adjust_damage`, `passes_save` or `distance`.
    """

    clock: ManualClock
    skill_types: ClassVar[Mapping[str, type[Skill]]] = {}  # A game's own subclass for each type of skill.
    path_type: ClassVar[type[ClassPath]] = ClassPath

    def __init__(self, content: Catalog, seed: int | str | None = None) -> None:
        super().__init__(clock=ManualClock(), events=Events())
        self.content = content
        self.rng = Random(seed)
        self.creatures: dict[str, Creature] = {}
        self.data: dict[str, Any] = {}  # The game's own JSON data, which is saved.
        self.in_combat: bool | None = None  # While it is None, an item's `useWhen` does not count.
        self.changes: list[str] = []  # What `restore` changed to fit today's content.
        self._declared = derived(content, Declarations)
        self._formulas = Formulas(content, self.rng)
        self._shops: dict[str, shops.Shop] = {}
        self._casters: dict[Creature, None] = {}  # Those who may have a cast under way.
        self._spawned = 0

    # Creatures.

    def spawn(self, entry_id: str, level: int | None = None, *, id: str | None = None) -> Creature:
        """A new character or monster, at its entry's level or at this one."""
        kind, entry_id = spawning.find_entry(self, entry_id)
        if level is not None and (type(level) is not int or level < 0):
            raise GameError(f"A level is a whole number from 0, not {level!r}.")
        if id is not None and (not isinstance(id, str) or id in self.creatures):
            raise GameError(f"A creature's id is text that no other has, and {id!r} is not.")
        while id is None or id in self.creatures:
            self._spawned += 1
            id = f"{entry_id}-{self._spawned}"
        self.creatures[id] = creature = spawning.spawn(self, kind, entry_id, id, level)
        self.events._fire(id, Event.SPAWNED, (creature,))
        return creature

    def spawn_encounter(self, encounter_id: str) -> list[Creature]:
        """Its monsters, in numbers between their bounds."""
        rows = entries.get(self.content, "encounters", encounter_id).get("monsters", ())
        return [self.spawn(f"monsters/{row['id']}") for row in rows for _ in range(self._how_many(row))]

    def remove(self, creature: Creature) -> None:
        """Take a creature out of the game, with its listeners, its timers and any cast that is aimed at it."""
        if creature._is_removed or creature.game is not self:
            return
        casts = [cast for caster in self._casters for cast in caster._casts]
        self._casters = dict.fromkeys(cast.holder for cast in casts)
        for cast in casts:
            if cast.target is creature:
                cast.skill.cancel()
        self.events.remove_owner(creature)
        creature._is_removed = True
        del self.creatures[creature.id]

    def turn_order(self, creatures: Iterable[Creature]) -> list[Creature]:
        """By a roll of `initiative`, highest first. Ties keep the order given."""
        formula = self._declared.table.get("initiative", 0)
        return sorted(creatures, key=lambda creature: -self._formulas.amount_or_zero(formula, Scene(creature), True))

    # Time.

    @property
    def time(self) -> float:
        """The seconds since the game began."""
        return round(self.clock.time(), 9)

    def advance(self, seconds: float) -> None:
        """Let time pass. At one instant ticks come first, then endings, and then the casts that are done."""
        self.clock.advance(seconds)

    def new_day(self) -> None:
        """Renew every creature's daily uses."""
        for creature in self.creatures.values():
            items.new_day(creature)
            creature._feats_used.clear()

    # Loot and shops.

    def loot(self, creature: Creature, receiver: Creature | None = None) -> list[dict[str, Any]]:
        """Roll a creature's treasure. A receiver gets those drops and its experience, and that happens only once."""
        if receiver and creature._is_looted:
            return []
        drops = self._treasure(creature.get("treasure"), receiver or creature)
        creature._is_looted |= receiver is not None
        self._hand_over(creature, drops, receiver)
        award = creature.get("experience", 0)
        if receiver and (experience := self._formulas.amount_or_zero(award, Scene(creature, receiver), True)):
            receiver.add_experience(experience)
        return drops

    def loot_encounter(self, encounter_id: str, receiver: Creature) -> list[dict[str, Any]]:
        """Give an encounter's own `loot` and `treasure`, which are besides what its monsters drop."""
        entry = entries.get(self.content, "encounters", encounter_id)
        counts = [(row["id"], self._how_many(row)) for row in entry.get("loot", ())]
        drops = [items.create(self.content, item_id, count) for item_id, count in counts if count]
        drops += self._treasure(entry.get("treasure"), receiver)
        self._hand_over(None, drops, receiver)
        return drops

    def shop(self, shop_id: str) -> shops.Shop:
        """The game's own copy of a shop, whose stock runs down and is saved."""
        if shop_id not in self._shops:
            self._shops[shop_id] = shops.create(entries.get(self.content, "shops", shop_id), self.content)
        return self._shops[shop_id]

    # A game's own code.

    def on(self, event: str, callback: Callable[..., object], *, key: Hashable = None) -> Listener:
        """Listen to every creature. `game.events.on(creature, ...)` listens to one."""
        return self.events.on({"events_prefix": EVERYONE}, event, callback, key=key)

    def apply(self, outcome: Outcome, target: Any = None) -> None:
        """Play an outcome from the lower level, as `items.use(..., rules=game)` does. It has had its saving throw."""
        holder = outcome.target if target is None else target
        if not outcome.negated:
            scene = Scene(outcome.user or holder, holder)
            landing.land(landing.rolled(outcome.effect, scene, outcome.amount, outcome.roll, may_save=False))

    def hits(self, roll: float, against: float) -> bool:
        return roll >= against

    def resistance(self, target: Creature, damage_type: str) -> float:
        """The percent that the target takes off damage of a type."""
        return sum([stats.number(target, path) for path in self._declared.resistances.get(damage_type, ())])

    def adjust_damage(self, user: Creature, target: Creature, amount: float) -> float:
        """The last word on any damage, after resistance and before it is rounded down."""
        return amount

    # Saves.

    def save(self) -> str:
        """The whole game as JSON, dice included. Handlers and listeners are code, and are not in it."""
        return saving.save(self)

    @classmethod
    def restore(cls, content: Catalog, save: str | bytes) -> Self:
        """A game that plays on as the saved one would have. `changes` says what today's content made different."""
        game = cls(content)
        restoring.restore(game, save)
        return game

    def _handle(self, outcome: Outcome, is_end: bool = False) -> None:
        if self._handlers and (handler := self._handlers.get(outcome.id, (None, None))[is_end]):
            handler(outcome)

    def _how_many(self, row: Mapping[str, Any]) -> int:
        return self.rng.randint(*stacks.quantity_range(row))

    def _treasure(self, treasure_id: str | None, finder: Creature) -> list[dict[str, Any]]:
        table = self.content.get("treasures", {}).get(treasure_id or "")
        return treasure._roll_in_game(table, self.content, finder, self._formulas) if table else []

    def _hand_over(self, giver: Creature | None, drops: list[dict[str, Any]], receiver: Creature | None) -> None:
        self.events._fire(giver and giver.id, Event.DROPS, (giver, receiver, drops))
        for drop in drops if receiver else ():
            assert receiver
            receiver.give(drop)
