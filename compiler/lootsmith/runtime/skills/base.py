"""The steps that every skill goes through: validation, range, owner effects, the cast, and then its own logic."""

import math
from collections.abc import Callable
from random import Random
from typing import Any

from .._core import changes, conditions, stats
from .._core.buffs import for_good
from .._core.defaults import setting
from .._core.formulas import Scene
from .._core.instances import EntryInstance
from .._core.lasting import Lasting
from .._core.positions import Position, position
from .._data.entries import Entry, Variables, title
from .._data.errors import NoAnswerError
from .._data.paths import PathError
from .._data.phrases import say
from ..clocks import DEFAULT_CLOCK, TOLERANCE, Clock
from ..events import Event, Events
from . import damage
from .host import Host
from .results import Refusal, Result, SkillError

_ALLOWED = Result()
_READ_BY_LOGIC = ("duration", "criticalChance", "criticalMultiplier", "criticalFixedValue", "dodgeOverAimSuccess")


class Skill(EntryInstance):
    """A skill with no logic of its own. A game's types override `run_logic` and the other hooks at the end."""

    _host = Host()
    _needs_target = False
    _required: tuple[str, ...] = ()

    def __init__(
        self,
        entry: Entry,
        owner: Any,
        *,
        rng: Random | None = None,
        clock: Clock | None = None,
        events: Events | None = None,
        variables: Variables | None = None,
    ) -> None:
        super().__init__(entry, owner, rng, events, variables)
        self._demand_fields(self._required)
        self.clock = clock or DEFAULT_CLOCK
        self.uses = 0
        self._ready_at = -math.inf
        self._cast: Cast | None = None
        self._late_formulas = [name for name in _READ_BY_LOGIC if isinstance(entry.get(name), str)]
        self._target: Any = None  # Of the logic that is running.

    @property
    def cooldown(self) -> float:
        """The seconds until it can be used again."""
        remaining = self._ready_at - self.clock.time()
        return remaining if remaining > TOLERANCE else 0

    @cooldown.setter
    def cooldown(self, seconds: float) -> None:
        self._ready_at = self.clock.time() + seconds

    def validate(self) -> Result:
        """Check the cooldown, casting, the owner's conditions and the uses. Success starts the cooldown."""
        result = self._validate()
        if result:
            self.cooldown = self._number("skillDelay") / 1000
        return result

    def execute(self, target: Any = None) -> Result:
        """Run the skill without validating it."""
        result = self._admit(target, self.entry.get("rangeAutomaticValidation", False))
        return self._commit(target, cool_down=False) if result else result

    def use(self, target: Any = None) -> Result:
        """Validate and execute. A refusal costs nothing, not even the cooldown."""
        ranged = self.entry.get("rangeAutomaticValidation") or (self.entry.get("range") and all(self._ends(target)))
        result = self._validate() and self._admit(target, bool(ranged))
        return self._commit(target, cool_down=True) if result else result

    def cancel(self) -> bool:
        """Stop this skill's cast. What it has cost stays spent. False if it was not being cast."""
        return self._cast is not None and self.events._timers.stop(self._cast)

    def is_in_range(self, target: Any) -> bool:
        self._fire(Event.BEFORE_RANGE, target)
        reach = self._number("range", target)
        within = not reach or bool(self.distance(target) <= reach)
        self._fire(Event.AFTER_RANGE, target, within)
        return within

    def _demand_fields(self, names: tuple[str, ...]) -> None:
        if absent := [name for name in names if not self.entry.get(name)]:
            raise SkillError(f"The skill {self.id!r} needs {' and '.join(absent)}.")

    def _validate(self) -> Result:
        self._fire(Event.BEFORE_VALIDATE)
        result = self._readiness()
        self._fire(Event.VALIDATE_SUCCESS if result else Event.VALIDATE_FAIL, result)
        return result

    def _readiness(self) -> Result:
        if self._is_passive():
            return Result(Refusal.PASSIVE, say("{name} is passive.", name=self._title))
        if self.cooldown:
            seconds = f"{math.ceil(self.cooldown * 10 - TOLERANCE) / 10:g}"
            return Result(Refusal.COOLDOWN, say("{name} is ready in {seconds} s.", name=self._title, seconds=seconds))
        if self._owner_is_casting():
            return Result(Refusal.CASTING, say("{name} must wait for the current cast.", name=self._title))
        if failed := conditions.first_failing(self.entry.get("ownerConditions", ()), self.owner):
            return Result(
                Refusal.CONDITION, say("{name} needs {need}.", name=self._title, need=conditions.in_words(failed))
            )
        if 0 < self._number("usesLimit") <= self.uses:
            return Result(Refusal.USES, say("{name} has no uses left.", name=self._title))
        return _ALLOWED

    def _admit(self, target: Any, check_range: bool) -> Result:
        """The refusals that depend on the target or on the way of use."""
        self._fire(Event.BEFORE_EXECUTE, target)
        if self._is_passive():
            return Result(Refusal.PASSIVE, say("{name} is passive.", name=self._title))
        if self.entry.get("castTime") and self._owner_is_casting():
            return Result(Refusal.CASTING, say("{name} must wait for the current cast.", name=self._title))
        if target is None and self._needs_target:
            return Result(Refusal.NO_TARGET, say("{name} needs a target.", name=self._title))
        if not self.on_execute_conditions(target):
            return Result(Refusal.HOOK, say("{name} cannot be used now.", name=self._title))
        if check_range and target is not None and not self.is_in_range(target):
            return Result(Refusal.RANGE, say("{name} is out of range.", name=self._title))
        return _ALLOWED

    def _commit(self, target: Any, *, cool_down: bool) -> Result:
        try:
            self._foresee_all(target)
            seconds = self._number("castTime", target) / 1000
            delay = self._number("skillDelay", target) / 1000
            paid = self._pay(target)
        except NoAnswerError as error:
            return self._impossible(error)
        if cool_down:
            self.cooldown = delay
        self._host.began(self, target)
        if paid:
            self._fire(Event.OWNER_EFFECTS, target)
        if seconds <= 0:
            return self._finish(target)
        self._cast = Cast(self, target)
        self.events._timers.start(self._cast, self.clock, seconds)
        self._fire(Event.BEFORE_CAST, target)
        return Result(pending=True)

    def _pay(self, target: Any) -> bool:
        """Apply the owner's effects, unless they would leave the logic with no answer, as by zeroing a divisor."""
        modifiers = (*self._host.costs(self, target), *self.entry.get("ownerEffects", ()))
        if not modifiers:
            return False
        planned = changes.planned(modifiers, self.owner, Scene(self.owner, target), self._formulas)
        with for_good(self.owner) as kept, stats.changing(self.owner):
            made = changes.make(planned, self.owner)
            try:
                self._foresee_all(target)
            except NoAnswerError:
                changes.undo(made, self.owner)
                raise
            kept += made
        return bool(made)

    def _finish(self, target: Any) -> Result:
        self._fire(Event.BEFORE_LOGIC, target)
        result = self._land(target, self.run_logic)
        self._fire(Event.AFTER_LOGIC, target, result)
        self.uses += 1
        self.on_execute_rewards(target, result)
        self._fire(Event.AFTER_EXECUTE, target, result)
        return result

    def _land(self, target: Any, logic: Callable[[Any], Result]) -> Result:
        """Stats can change during a cast or a flight, and a clock is no place for an error to come out of."""
        self._target = target
        try:
            return self._host.land(self, target, logic)
        except NoAnswerError as error:
            return self._impossible(error)

    def _number(self, name: str, target: Any = None) -> float:
        """One of the entry's numbers, which may be a formula."""
        value: float | str = setting(self.entry, name)
        return self._formulas.amount(value, Scene(self.owner, target), True) if isinstance(value, str) else value

    def _impossible(self, error: NoAnswerError) -> Result:
        return Result(Refusal.IMPOSSIBLE, say("{name} cannot work now. {error}", name=self._title, error=str(error)))

    @property
    def _title(self) -> str:
        return title(self.entry)

    def _is_passive(self) -> bool:
        return type(self) is Skill and bool(setting(self.entry, "type") == "passive")

    def _owner_is_casting(self) -> bool:
        return bool(self.events._timers.on(self.owner, Cast))

    def _ends(self, target: Any) -> tuple[Position | None, Position | None]:
        x, y = self.entry.get("rangePropertyX"), self.entry.get("rangePropertyY")
        target_paths = self.entry.get("rangeTargetPropertyX", x), self.entry.get("rangeTargetPropertyY", y)
        return position(self.owner, x, y), position(target, *target_paths)

    def _roll_critical(self, target: Any) -> bool:
        chance = self._number("criticalChance", target)
        return bool(chance > 0 and self.rng.randint(1, 100) <= chance)

    def _foresee_all(self, target: Any) -> None:
        self._foresee(target)
        for name in self._late_formulas if target is not None else ():
            self._formulas.foresee(self.entry[name], Scene(self.owner, target), True)
        self._host.foresee(self, target)

    def _foresee(self, target: Any) -> None:
        """Raise now what the logic would raise, rather than after the cost is spent or inside a timer."""

    def critical_bonus(self, amount: float) -> float:
        """What a critical adds to an amount."""
        return damage.critical_amount(amount, lambda name: self._number(name, self._target)) - amount

    def distance(self, target: Any) -> float:
        """From the owner to the target, in a straight line."""
        start, end = self._ends(target)
        if start is None or end is None:
            whose, fields = ("owner", ()) if start is None else ("target", ("rangeTargetPropertyX",))
            path = next((self.entry[name] for name in (*fields, "rangePropertyX") if name in self.entry), None)
            raise PathError(path or "get_position", f"gives no position for the {whose} of {self.id!r}")
        return math.dist(start, end)

    def on_execute_conditions(self, target: Any) -> bool:
        """Return False to refuse, before anything is spent."""
        return True

    def run_logic(self, target: Any) -> Result:
        """What the skill does."""
        return Result(applied=True)

    def on_execute_rewards(self, target: Any, result: Result) -> None:
        """Runs after the logic, once the use is counted."""


class Cast(Lasting):
    """A skill whose cast time is running."""

    def __init__(self, skill: Skill, target: Any) -> None:
        self.holder, self.skill, self.target = skill.owner, skill, target

    def end(self) -> None:
        self.skill._fire(Event.AFTER_CAST, self.target)
        self.skill._finish(self.target)

    def stop(self) -> None:
        self.skill._fire(Event.CAST_CANCELLED, self.target)
