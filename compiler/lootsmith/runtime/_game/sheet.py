"""One creature's stats. Only base values are stored, and each value in play is worked out from what is active."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING, Any

from .._core import stats
from .._core.formulas import Scene
from .._data import paths
from .._data.errors import LootsmithError
from .._data.numbers import snap
from .._data.paths import KEYED_BY_ID, MISSING, is_number
from .bonuses import combined
from .declarations import Attribute

if TYPE_CHECKING:
    from .creature import Creature


class Sheet:
    """`fields` is the creature as a plain character, with the base values that it has of its own.

    Regeneration needs no timer. A base is stored as it was at the last change, and a read adds the time since. So an
    idle creature costs nothing, and it does not matter how `advance` is split.
    """

    def __init__(self, owner: Creature, fields: dict[str, Any]) -> None:
        self.fields = fields
        self.gains: dict[str, float] = {}  # What has been added to each base that is a default or a formula.
        self.changed_at = owner.game.clock.time()
        self.has_followers = False  # Whether anything that is active reads other stats.
        self._owner = owner
        self._declared = owner.game._declared
        self._clock = owner.game.clock
        self._values: dict[str, Any] = {}  # Of attributes, until something changes.
        self._read_at = self.changed_at
        self._rates: dict[str, tuple[float, float, float]] = {}  # By path: the gain each second, and its two limits.
        self._depth = 0
        self._is_bare = self._is_levelling = False

    def value(self, path: str) -> Any:
        """The value in play, or MISSING."""
        if self._rates and self._read_at != self._clock._now:
            self._read_at = self._clock._now
            for stale in list(self._values) if any(map(self._is_followed, self._rates)) else self._rates:
                self._values.pop(stale, None)
        if path in self._values:
            return self._values[path]
        self._values[path] = 0  # What a stat reads of itself, if modifiers bound two by each other.
        try:
            value = self._in_play(path)
        finally:
            self._values.pop(path, None)
        if path in self._declared.attributes:
            self._values[path] = value
        return value

    def base(self, path: str) -> Any:
        value = self._base(path, path.split("/"))
        return 0 if value is MISSING and path.startswith("skills/") else paths.present(value, path)

    def set_base(self, path: str, value: Any, revives: bool = False) -> None:
        """Bounds hold here too, but a base that is past them already may stay there."""
        attribute = self._declared.attributes.get(path)
        if attribute is self._declared.health and self._owner._was_down and not revives:
            return
        with self.changing():
            if path == "level":
                self.fields[path] = max(0, math.floor(paths.numeric(value, path)))
            elif attribute is None:
                paths.write(self.fields, path, value)
            else:
                self._store(attribute, value)

    def add(self, path: str, amount: float) -> float:
        """Raise or lower a base, as damage and healing do, and return the new value in play."""
        attribute = self._declared.attributes.get(path)
        if attribute and attribute.is_pool and not (self._depth or self._is_followed(path)):
            self._catch_up()  # No other stat follows this one, so the rest of `changing` can be spared.
            stored, (low, high) = self.fields["attributes"], self.limits(attribute)
            stored[attribute.id] = self._values[path] = value = min(max(snap(stored[attribute.id] + amount), low), high)
            return value
        with self.changing(announce=False):
            self.set_base(path, snap(paths.numeric(self.base(path), path) + amount), revives=True)
        return stats.number(self._owner, path)

    def limits(self, attribute: Attribute) -> tuple[float, float]:
        low, high = -math.inf if attribute.low is None else attribute.low, attribute.high
        if isinstance(high, str):
            high = most if is_number(most := self.value(high)) else 0
        return low, math.inf if high is None else max(low, high)

    @contextmanager
    def changing(self, announce: bool = True) -> Iterator[None]:
        """Surrounds every change. Pools are clamped only at the end of the outermost, so a swap loses nothing."""
        self._catch_up()
        self._depth += 1
        try:
            yield
        finally:
            self._values.clear()
            try:
                if self._depth == 1:
                    self.follow_changes()
            finally:
                self._depth -= 1
        if announce and not self._depth:
            self._owner._announce_health()

    @contextmanager
    def levelling(self) -> Iterator[None]:
        """A level may raise a pool before its maximum, and losing one fells nobody."""
        with self.changing():
            outer, self._is_levelling = self._is_levelling, True
            try:
                yield
            finally:
                self._is_levelling = outer

    def for_change_to(self, path: str) -> AbstractContextManager[None]:
        """A change to a pool is damage or healing, and so does see bonuses, as on its maximum."""
        attribute = self._declared.attributes.get(path)
        return nullcontext() if attribute and attribute.is_pool else self.bare()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Meanwhile, nothing follows from a change."""
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1

    @contextmanager
    def bare(self) -> Iterator[None]:
        """Meanwhile, a stat is only its base and the equipment's own attributes."""
        outer, self._is_bare = self._is_bare, True
        self._values.clear()
        try:
            yield
        finally:
            self._is_bare = outer
            self._values.clear()

    def follow_changes(self) -> None:
        """Bring held effects, pools and rates of regeneration into line with the bases."""
        self._rates = {}
        with self.paused():
            while self._owner._follow_holdings():  # A listener may change the equipment in its turn.
                self._values.clear()
        self._values.clear()
        stored = self.fields["attributes"]
        for pool in self._declared.pools:
            low, high = self.limits(pool)
            if not low <= stored[pool.id] <= high:
                stored[pool.id] = min(max(stored[pool.id], low), high)
                self._values.clear()
        rates = {each: self._formula(each.regenerates) for each in self._declared.regenerating}
        if (health := self._declared.health) in rates:
            rates[health] = max(0, rates[health])  # Nobody falls without an event.
        self._rates = {each.path: (rate, *self.limits(each)) for each, rate in rates.items()}
        self._values.clear()

    def _is_followed(self, path: str) -> bool:
        """Whether another stat may depend on this one."""
        return self.has_followers or path in self._declared.inputs

    def _in_play(self, path: str) -> Any:
        steps, attribute = path.split("/"), self._declared.attributes.get(path)
        value = self._base(path, steps)
        if attribute and attribute.is_pool:
            return value
        if len(steps) == 2 and steps[0] in KEYED_BY_ID:
            value = stats.with_equipment(value, self.fields["equipped"], steps)
        if not self._is_bare and (active := self._owner._effects.changes.get(path)):
            value = combined(value, active, self._owner)
        if attribute and is_number(value):
            low, high = self.limits(attribute)
            return min(max(snap(value), low), high)
        return value

    def _base(self, path: str, steps: list[str]) -> Any:
        attribute = self._declared.attributes.get(path)
        if attribute is None:
            value = paths.find(self._owner if path in KEYED_BY_ID else self.fields, steps)
            is_taught = value is MISSING and steps[0] == "skills" and steps[-1] in self._owner._class_skills
            return 1 if is_taught else value
        value = self.fields["attributes"].get(attribute.id)
        if value is None:
            value = (attribute.default or 0) if attribute.formula is None else self._formula(attribute.formula)
            value = snap(value + self.gains.get(attribute.id, 0)) if is_number(value) else value
        if path in self._rates and is_number(value) and not self._owner.is_down:
            rate, low, high = self._rates[path]
            gained = snap(value + rate * (self._clock._now - self.changed_at))
            return min(max(gained, min(low, value)), max(high, value))
        return value

    def _store(self, attribute: Attribute, value: Any) -> None:
        stored, old = self.fields["attributes"], self._base(attribute.path, [])
        if attribute.is_pool:
            value = paths.numeric(value, attribute.path)
        if is_number(value) and is_number(old):
            low, high = self.limits(attribute)
            if self._is_levelling and attribute.is_pool:
                low, high = min(old, 1) if attribute is self._declared.health else low, math.inf
            value = min(max(value, min(low, old)), max(high, old))
            if attribute.id not in stored:
                self.gains[attribute.id] = snap(self.gains.get(attribute.id, 0) + value - old)
                return
        stored[attribute.id] = value

    def _catch_up(self) -> None:
        """Store what has regenerated."""
        if self.changed_at != self._clock._now:
            gained = [(self._declared.attributes[path].id, self._base(path, [])) for path in self._rates]
            self.fields["attributes"].update(gained)
            self.changed_at = self._clock._now

    def _formula(self, formula: float | str) -> float:
        """A stat always has a value, so one whose formula has no answer is 0."""
        try:
            return self._owner.game._formulas.amount(formula, Scene(self._owner), True)
        except LootsmithError:
            return 0
