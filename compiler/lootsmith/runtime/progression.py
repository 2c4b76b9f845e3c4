"""Levels and class paths: turns experience into levels, with their modifiers, labels and skills."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from contextlib import suppress
from random import Random
from typing import Any

from ._core import changes, levels, stats
from ._core.buffs import without_temporary
from ._core.defaults import setting
from ._core.formulas import Scene
from ._core.instances import EntryInstance
from ._core.levels import LevelError
from ._data import paths
from ._data.entries import Entry, Variables
from ._data.errors import NoAnswerError
from .events import Event, Events

__all__ = ["ClassPath", "LevelError", "LevelSet", "create"]


class LevelSet(EntryInstance):
    """A level and experience. If the owner has a `level`, it is kept equal to this one, so that LVL follows it."""

    _included: float = -math.inf  # The owner's values are those of this level already, so none up to it changes them.

    def __init__(
        self,
        entry: Entry,
        owner: Any,
        level: int | None = None,
        experience: float = 0,
        *,
        rng: Random | None = None,
        events: Events | None = None,
        variables: Variables | None = None,
    ) -> None:
        super().__init__(entry, owner, rng, events, variables)
        self.levels: Mapping[int, Entry] = {one["level"]: one for one in levels.complete(entry)}
        self._numbers = list(self.levels)
        if level is not None and level not in self.levels:
            raise LevelError(f"The class path {self.id!r} has no level {level!r}.")
        self.experience = self._capped(_finite(experience))
        self._experience_before: float | None = None  # Set while add_experience runs.
        self._made: dict[int, list[changes.Change]] = {}
        self._move_to(self._numbers[0] if level is None else level)
        self._start()

    @property
    def next_level_experience(self) -> float:
        """The first threshold of a higher level that is not reached yet, else the next level's, else this one's."""
        return self._goal(self.experience, self._neighbour(1))

    def add_experience(self, amount: float) -> None:
        """Level up once for each threshold reached. Losing experience never lowers the level."""
        total = self._capped(self.experience + _finite(self.adjust_experience(_finite(amount))))
        outer, self._experience_before, self.experience = self._experience_before, self.experience, total
        level, before = self.level, self._experience_before
        try:
            while setting(self.entry, "increaseLevelsWithExperience") and self._has_earned_level() and self.level_up():
                pass
        except Exception:
            if self.level == level:  # Once a level is gained, the experience that paid for it has to stay.
                self.experience = before
            raise
        finally:
            self._experience_before = outer
        self._fire(Event.EXPERIENCE_ADDED, amount)

    def level_up(self) -> bool:
        """Go to the next level and apply its modifiers. False, and no change, at the top."""
        previous, number = self.level, self._neighbour(1)
        if number is None or not self.may_level_up(number):
            return False
        with without_temporary(self.owner):
            self._move_to(number)  # First, so that LVL is the level reached.
            try:
                self._made[number] = changes.make(self._planned(number), self.owner)
            except Exception:
                self._move_to(previous)
                raise
        self._changed(previous, number, Event.LEVEL_UP)
        return True

    def level_down(self) -> bool:
        """Give back what this level changed, and go to the one below. False, and no change, at the bottom."""
        previous, number = self.level, self._neighbour(-1)
        if number is None:
            return False
        with without_temporary(self.owner):
            if previous in self._made:
                changes.take_back(self._made[previous], self.owner)
                del self._made[previous]
            else:  # It started at this level or above, so there is only the entry to go by.
                changes.revert(list(self._planned(previous)), self.owner)
            self._move_to(number)
        self._changed(previous, number, Event.LEVEL_DOWN)
        return True

    def adjust_experience(self, amount: float) -> float:
        """A hook: the experience that an award is really worth."""
        return amount

    def may_level_up(self, level: int) -> bool:
        """A hook: return False to hold the owner below this level."""
        return True

    def on_level_changed(self, previous: int) -> None:
        """A hook: runs after the modifiers and skills, and before the event."""

    def _start(self) -> None:
        self._fire(Event.LEVELS_INIT_START)
        for level in levels.generated(self.entry):
            self._fire(Event.LEVEL_GENERATED, level)
        self._fire(Event.LEVELS_SET)
        self._fire(Event.LEVELS_INIT_END)

    def _changed(self, previous: int, number: int, event: Event) -> None:
        self._fire(Event.LEVEL_MODIFIERS, max(previous, number), number < previous)
        self._follow_level()
        self.on_level_changed(previous)
        self._fire(event)

    def _follow_level(self) -> None:
        """Bring what a subclass derives from the level up to date."""

    def _move_to(self, number: int) -> None:
        self.level = number
        if paths.field(self.owner, "level") is not paths.MISSING:
            with suppress(paths.PathError):  # An owner's read-only `level` may well be reading ours.
                paths.write(self.owner, "level", number)

    def _neighbour(self, step: int) -> int | None:
        index = bisect_left(self._numbers, self.level) + step
        return self._numbers[index] if 0 <= index < len(self._numbers) else None

    def _threshold(self, number: int) -> float:
        threshold: float = self.levels[number]["requiredExperience"]
        return threshold

    def _planned(self, number: int) -> Iterator[changes.Change]:
        """Lazy, as `changes.planned` is."""
        for modifier in (self.levels[number].get("modifiers") or ()) if number > self._included else ():
            changes.check_shape(modifier)
            with stats.for_change_to(self.owner, modifier["propertyKey"]):
                planned = self._rolled(modifier)
            yield from planned

    def _rolled(self, modifier: Entry) -> list[changes.Change]:
        """In a `Game` a level cannot be refused, so there a modifier that has no answer is left out."""
        planned = changes.planned([modifier], self.owner, Scene(self.owner, self.owner), self._formulas)
        if not isinstance(self.owner, stats.HasSheet) or modifier["operation"] == "method":
            return list(planned)
        try:
            return changes.workable(planned, self.owner)
        except NoAnswerError:
            return []

    def _has_earned_level(self) -> bool:
        number = self._neighbour(1)
        return number is not None and self.experience >= self._threshold(number)

    def _capped(self, experience: float) -> float:
        limited = self.entry.get("setRequiredExperienceLimit")
        return min(experience, self._threshold(self._numbers[-1])) if limited else experience

    def _goal(self, experience: float, otherwise: int | None) -> float:
        higher = map(self._threshold, self._numbers[bisect_right(self._numbers, self.level) :])
        fallback = self._threshold(self.level if otherwise is None else otherwise)
        return next((threshold for threshold in higher if threshold > experience), fallback)

    def _announced_goal(self) -> float:
        """The `ne` of a message, which goes by the experience held before the award under way."""
        held = self.experience if self._experience_before is None else self._experience_before
        return self._goal(held, self._numbers[-1])


class ClassPath(LevelSet):
    """A level set that also has a `label` and `skills`, the ids of those of every level reached."""

    skills: list[str]

    @property
    def label(self) -> str:
        """That of the highest labelled level reached, else the path's own."""
        earned = (self._label_at(number) for number in reversed(self._reached("labelsByLevel")))
        return next(filter(None, earned), None) or self.entry.get("label") or self.entry.get("name") or self.id

    def _start(self) -> None:
        self.skills = self._skills_reached()
        self._just_gained: list[str] = []
        super()._start()
        self._fire(Event.SKILLS_SET)
        self._fire(Event.CLASS_PATH_INIT_END)

    def _follow_level(self) -> None:
        now = self._skills_reached()
        self._just_gained = [skill for skill in now if skill not in self.skills]
        if self._just_gained:
            self._set_skills(now, self._just_gained, Event.BEFORE_ADD_SKILLS, Event.AFTER_ADD_SKILLS)
        elif lost := [skill for skill in self.skills if skill not in now]:
            self._set_skills(now, lost, Event.BEFORE_REMOVE_SKILLS, Event.AFTER_REMOVE_SKILLS)

    def _set_skills(self, skills: list[str], changed: list[str], before: Event, after: Event) -> None:
        self._fire(before, changed)
        with stats.changing(self.owner):
            self.skills = skills
        self._fire(after, changed)

    def _reached(self, table: str) -> list[int]:
        numbers = {*self._numbers, *map(int, self.entry.get(table) or ())}
        return sorted(number for number in numbers if number <= self.level)

    def _at(self, table: str, number: int) -> Any:
        by_level = self.entry.get(table) or {}
        return by_level.get(str(number), by_level.get(number))

    def _label_at(self, number: int) -> str | None:
        label: str | None = self._at("labelsByLevel", number) or self.levels.get(number, {}).get("label")
        return label

    def _skills_reached(self) -> list[str]:
        groups = (self._at("skillsByLevel", number) or () for number in self._reached("skillsByLevel"))
        return list(dict.fromkeys(skill for group in groups for skill in ([group] if type(group) is str else group)))


def create(
    entry: Entry,
    owner: Any,
    level: int | None = None,
    experience: float = 0,
    *,
    rng: Random | None = None,
    events: Events | None = None,
    variables: Variables | None = None,
) -> ClassPath:
    """Put an owner on a class path, by default at its lowest level. Starting applies no modifiers."""
    return ClassPath(entry, owner, level, experience, rng=rng, events=events, variables=variables)


def _finite(experience: Any) -> float:
    if not paths.is_number(experience) or not -math.inf < experience < math.inf:
        raise LevelError(f"Experience is a finite number, not {experience!r}.")
    return experience
