"""The outcomes of effects, and the `Rules` through which a game says what each one does."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from ._core import stats
from ._core.lasting import Lasting
from ._core.positions import position
from ._data import paths
from ._data.entries import Entry
from ._data.errors import LootsmithError
from .clocks import DEFAULT_CLOCK, Clock
from .dice import Roll
from .events import DEFAULT_EVENTS, Events

__all__ = ["NoTargetError", "Outcome", "Rules"]

_REACH = {"touch": 1, "short": 5, "medium": 15, "long": 30, "extralong": 60, "polearm": 2, "thrown": 10, "missile": 30}


class NoTargetError(LootsmithError):
    """None of the effects has anyone of the right group within its range."""


@dataclass(frozen=True)
class Outcome:
    """One effect, happening once. `effect` is its entry, and `amount` is None if it has none."""

    effect: Entry
    amount: float | None
    roll: Roll | None = None
    user: Any = None
    target: Any = None
    weapon: str | None = None  # For an effect put on a weapon, the slot that the user holds it in.
    saved: bool = False
    negated: bool = False
    critical: bool = False

    @property
    def id(self) -> str:
        return str(self.effect.get("id", ""))

    @property
    def range(self) -> str | None:
        return self.effect.get("range")

    @property
    def duration(self) -> float | str | None:
        return self.effect.get("duration")

    @property
    def to_hit(self) -> Mapping[str, float]:
        return self.effect.get("toHit") or {}

    @property
    def ammunition(self) -> list[str]:
        uses = self.effect.get("uses") or []
        return [uses] if isinstance(uses, str) else list(uses)


Handler = Callable[[Outcome], object]


class Rules:
    """What each effect does in one game. Change `reach`, or override `distance` and `passes_save`, to suit it."""

    def __init__(self, *, clock: Clock | None = None, events: Events | None = None) -> None:
        self.clock = clock or DEFAULT_CLOCK
        self.events = events or DEFAULT_EVENTS
        self.reach: dict[str, float] = dict(_REACH)
        self._handlers: dict[str, tuple[Handler, Handler | None]] = {}

    def register(self, effect_id: str, start: Handler, end: Handler | None = None) -> None:
        """`start` runs when the effect lands, and `end` when its duration is over."""
        self._handlers[effect_id] = start, end

    def distance(self, user: Any, target: Any) -> float:
        """A straight line. Where either has no position, everything is in reach."""
        start, end = position(user), position(target)
        return math.dist(start, end) if start and end else 0

    def passes_save(self, target: Any, attribute: str | None, needed: float, rng: Random) -> bool:
        """Whether d20 plus the target's attribute reaches what is needed."""
        return rng.randint(1, 20) + stats.rating(target, "attributes", attribute or "") >= needed

    def apply(self, outcome: Outcome, target: Any = None) -> None:
        """Run the handler for an outcome, and time its duration. `target` takes the place of the outcome's own."""
        outcome = outcome if target is None else replace(outcome, target=target)
        if outcome.negated or outcome.id not in self._handlers:
            return
        start, end = self._handlers[outcome.id]
        start(outcome)
        if end and paths.is_number(outcome.duration) and outcome.duration > 0:
            self._time(outcome, outcome.duration)

    def _time(self, outcome: Outcome, seconds: float) -> None:
        self.events._timers.start(TimedEffect(outcome.target, outcome, self), self.clock, seconds)


@dataclass(eq=False)
class TimedEffect(Lasting):
    """An outcome whose `end` handler has yet to run."""

    holder: Any
    outcome: Outcome
    rules: Rules

    def end(self) -> None:
        _, end = self.rules._handlers.get(self.outcome.id, (None, None))
        if end:
            end(self.outcome)
