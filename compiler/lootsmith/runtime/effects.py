"""Plays the effects of attacks, items and spells: their entries go in, and an Outcome for each target comes out."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from . import chance
from ._core import effective
from ._core.formulas import Formulas
from ._core.positions import position
from ._data import paths
from ._data.entries import Entry
from ._data.errors import LootsmithError
from ._items import slots, stacks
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
        return rng.randint(1, 20) + effective.rating(target, "attributes", attribute or "") >= needed

    def apply(self, outcome: Outcome) -> None:
        """Run the handler for an outcome, and time its duration. Uses and spells call this by themselves."""
        if outcome.negated or outcome.id not in self._handlers:
            return
        start, end = self._handlers[outcome.id]
        start(outcome)
        if end and paths.is_number(outcome.duration) and outcome.duration > 0:
            self._time(outcome, outcome.duration)

    def _time(self, outcome: Outcome, seconds: float) -> None:
        def finish() -> None:
            _, end = self._handlers.get(outcome.id, (None, None))
            if end:
                end(outcome)

        record = {"effect": outcome.effect, "amount": outcome.amount, "weapon": outcome.weapon, "saved": outcome.saved}
        self.events._timers.start(outcome.target, "effect", record, self.clock, seconds, finish)


def rolled(effect: Entry, user: Any, formulas: Formulas) -> Outcome:
    """An effect with its amount decided."""
    if "dice" in effect:
        return Outcome(effect, *formulas.roll(effect["dice"], user), user=user)
    ends = sorted(formulas.amount(effect[end], user) for end in ("minValue", "maxValue") if end in effect)
    if not ends:
        return Outcome(effect, effect["value"] if paths.is_number(effect.get("value")) else None, user=user)
    low, high = ends[0], ends[-1]
    whole = low == int(low) and high == int(high)
    amount = formulas.rng.randint(int(low), int(high)) if whole else formulas.rng.uniform(low, high)
    return Outcome(effect, amount, user=user)


def resolve(
    effects: Sequence[Entry], user: Any, allies: Sequence[Any], enemies: Sequence[Any], formulas: Formulas, rules: Rules
) -> list[Outcome]:
    """Decide what a use or a spell does, changing nothing yet."""
    aimed = [(effect, _targets(effect, user, allies, enemies, rules)) for effect in effects]
    if aimed and not any(targets for _, targets in aimed):
        effect = effects[0]
        if effect.get("target") == "weapon":
            raise NoTargetError(f"'{effect.get('id')}' goes on a weapon, and the user holds none.")
        whom = effect.get("group", "any").replace("any", "targets")
        raise NoTargetError(f"'{effect.get('id')}' has no {whom} within range ({effect.get('range', 'any')}).")
    outcomes = []
    for effect, targets in aimed:
        if targets and chance.happens(effect.get("percent", 100), formulas.rng):
            weapon = _wielded(user) if effect.get("target") == "weapon" else None
            outcome = replace(rolled(effect, user, formulas), weapon=weapon)
            outcomes += [_after_save(replace(outcome, target=target), formulas, rules) for target in targets]
    return outcomes


def _wielded(user: Any) -> str | None:
    held = ((slot, item) for slot, item in stacks.worn(user).items() if item and slots.match(slots.HANDS, slot))
    weapons = [slot for slot, item in held if item.get("type") == "weapon" or item.get("onAttack")]
    return slots.match(weapons, "rightHand") or next(iter(weapons), None)


def _targets(effect: Entry, user: Any, allies: Sequence[Any], enemies: Sequence[Any], rules: Rules) -> list[Any]:
    how_many, group = effect.get("target", "single"), effect.get("group", "any")
    if how_many == "weapon":
        return [user] if _wielded(user) else []
    if effect.get("range") == "self":
        return [user]
    named = [*(enemies if group != "allies" else ()), *(allies if group != "enemies" else ())]
    if (group == "allies" and how_many == "all") or (group != "enemies" and not named):
        named.append(user)
    reach = rules.reach.get(effect.get("range", ""), math.inf)
    found = list({id(one): one for one in named if rules.distance(user, one) <= reach}.values())
    return found[:1] if how_many == "single" else found


def _after_save(outcome: Outcome, formulas: Formulas, rules: Rules) -> Outcome:
    save = outcome.effect.get("savingThrows") or {}
    if outcome.weapon or "value" not in save or not save.get("allowed", True):
        return outcome
    needed = formulas.amount(save["value"], outcome.user)
    if not rules.passes_save(outcome.target, save.get("attribute"), needed, formulas.rng):
        return outcome
    if save.get("saveEffect", "negate") == "negate":
        return replace(outcome, saved=True, negated=True, amount=None if outcome.amount is None else 0)
    amount = outcome.amount
    if amount is not None:
        amount = math.trunc(amount / 2) if isinstance(amount, int) else amount / 2
    return replace(outcome, saved=True, amount=amount)
