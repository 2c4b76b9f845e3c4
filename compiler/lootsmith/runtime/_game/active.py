"""What is active on a creature: bonuses, ticks and conditions, with their timers and their stacking."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, cast

from .._core.changes import Change, path_of
from .._core.lasting import Lasting
from .._data.entries import Entry
from ..clocks import Clock, Handle, ManualClock, Phase
from ..effects import Outcome
from ..events import Event

if TYPE_CHECKING:
    from .creature import Creature


@dataclass(eq=False)
class Active(Lasting):
    """One effect on one creature, or else some modifiers alone, for which `use` and `effect` are empty."""

    holder: Creature
    use: Entry
    effect: Entry
    changes: list[Change]
    amount: float | None = None  # For a tick, the middle of its range.
    user: str | None = None  # The id of whoever caused it.
    given: Mapping[str, float] = field(default_factory=dict)  # For a tick, its user's stats when it began.
    saved: bool = False
    source: str | None = None  # What the game's code called it.
    holding: str | None = None  # The worn item, feat or skill that it lasts with.
    weapon: str | None = None  # The id of the item that it is on.
    skill: str | None = None  # The id of the skill whose buff it is.
    is_timed: bool = field(default=False, init=False)
    tick: Tick | None = field(default=None, init=False)

    @property
    def id(self) -> str:
        return str(self.use.get("id", ""))

    @property
    def is_loose(self) -> bool:
        """Whether neither a holding nor a source alone decides when it ends."""
        return self.holding is None and (self.source is None or self.is_timed)

    @property
    def is_curable(self) -> bool:
        """Whether damage or another effect may end it."""
        return self.holding is None and self.weapon is None

    @property
    def outcome(self) -> Outcome:
        """As a game's handlers see it."""
        user = self.holder.game.creatures.get(self.user or "")
        return Outcome(self.use, self.amount, None, user, self.holder, saved=self.saved)

    def schedule(self, clock: Clock, seconds: float, end: Callable[[], None]) -> Handle:
        self.is_timed = True
        return cast(ManualClock, clock)._schedule(seconds, Phase.ENDING, end)

    def end(self) -> None:
        self.holder._effects.end_where(lambda active: active is self)


@dataclass(eq=False)
class Tick(Lasting):
    """The wait for an effect's next tick. Each is timed from the start, so that thirds of a second add up."""

    holder: Creature
    active: Active
    began: float
    count: int = 0

    def start(self) -> None:
        game = self.holder.game
        due = self.began + (self.count + 1) * self.active.effect["every"]
        game.events._timers.start(self, game.clock, due - game.clock.time())

    def schedule(self, clock: Clock, seconds: float, end: Callable[[], None]) -> Handle:
        return cast(ManualClock, clock)._schedule(seconds, Phase.TICK, end)

    def end(self) -> None:
        self.count += 1
        self.start()
        if not self.holder.is_down and self.active in self.holder._effects.counting:
            self.holder._tick(self.active)

    def stop(self) -> None:
        pass


class ActiveEffects:
    """Stacking decides which of those with one id are `counting`. The others wait, with their timers running."""

    def __init__(self, holder: Creature) -> None:
        self._holder = holder
        self.all: list[Active] = []  # Oldest first.
        self.counting: list[Active] = []
        self.fragile: set[Active] = set()  # Those that damage ends.
        self.changes: dict[str, list[Change]] = {}  # Of those that count, by path.

    def start(self, active: Active, seconds: float | None, ticks: bool = False) -> None:
        active.is_timed = seconds is not None
        game, replaced = self._holder.game, self._replaced_by(active)
        with self._holder._sheet.changing():
            if ticks and active.effect.get("stacking", "refresh") == "refresh" and replaced and replaced[0].tick:
                active.tick, replaced[0].tick = replaced[0].tick, None
                active.tick.active = active
            elif ticks:
                active.tick = Tick(self._holder, active, game.clock.time())
                active.tick.start()
            if seconds is not None:
                game.events._timers.start(active, game.clock, seconds)
            self._drop(replaced)
            self.all.append(active)
            self.recount()
        self._announce_ends(replaced)
        if active.id:
            game._handle(active.outcome)
            game.events._fire(self._holder.id, Event.EFFECT_STARTED, (active.outcome,))

    def end_where(self, test: Callable[[Active], Any]) -> bool:
        """False if nothing ended."""
        ended = list(filter(test, self.all))
        if ended:
            with self._holder._sheet.changing():
                self._drop(ended)
                self.recount()
            self._announce_ends(ended)
        return bool(ended)

    def blocking(self, action: str) -> Active | None:
        return next(
            (each for each in self.counting if action in each.effect.get("blocks", ()) and not each.weapon), None
        )

    def recount(self) -> None:
        by_id: dict[tuple[str, str | None], list[Active]] = {}
        for active in self.all:
            by_id.setdefault((active.id, active.weapon), []).append(active)
        chosen = {active for (id, _), alike in by_id.items() for active in (_those_that_count(alike) if id else alike)}
        self.counting = [active for active in self.all if active in chosen]
        self.fragile = {active for active in self.all if active.effect.get("endsOnDamage") and active.is_curable}
        self.changes = {}
        for change in (change for active in self.counting for change in active.changes):
            self.changes.setdefault(path_of(change), []).append(change)

    def _replaced_by(self, new: Active) -> list[Active]:
        """Whatever lasts until its item, feat or source is gone is replaced only from that same source."""
        alike = [each for each in self.all if new.id and (each.id, each.weapon) == (new.id, new.weapon)]
        loose = [
            each for each in alike if (each.is_loose and new.is_loose) or (new.source and each.source == new.source)
        ]
        match new.effect.get("stacking", "refresh"):
            case "refresh":
                return loose
            case "stack" if "maxStacks" in new.effect:
                return loose[: max(0, len(alike) + 1 - new.effect["maxStacks"])]
        return []

    def _drop(self, ended: list[Active]) -> None:
        timers = self._holder.game.events._timers
        for lasting in filter(None, (*ended, *(active.tick for active in ended))):
            timers.cancel(lasting)
        gone = set(ended)
        self.all = [active for active in self.all if active not in gone]

    def _announce_ends(self, ended: list[Active]) -> None:
        game = self._holder.game
        for active in ended:
            if active.id:
                game._handle(active.outcome, is_end=True)
                game.events._fire(self._holder.id, Event.EFFECT_ENDED, (active.outcome,))
            elif active.skill and (caster := game.creatures.get(active.user or "")) and active.skill in caster._skills:
                caster._skills[active.skill]._fire(Event.BUFF_ENDED, self._holder)


def _those_that_count(alike: list[Active]) -> list[Active]:
    effect = alike[-1].effect
    match effect.get("stacking", "refresh"):
        case "stack":
            return alike[-effect.get("maxStacks", 0) :]
        case "strongest":
            return [max(alike, key=lambda active: abs(active.amount or 0))]
    return [*(each for each in alike if each.holding), *[each for each in alike if not each.holding][-1:]]
