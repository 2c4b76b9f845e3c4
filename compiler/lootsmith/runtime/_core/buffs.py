"""Timed changes to a plain character, which end without drift.

A plain character holds only each stat's current value. The buffs on it hold the rest: the first one's `before` is the
base, and any gap between one's `after` and the next value seen was written from outside, by damage or by the game.
When a buff ends, the others are applied to the base again, in order, and the outside writes are added after them.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from .._data import paths
from .._data.errors import LootsmithError
from .._data.numbers import snap
from . import changes, stats
from .changes import Change, path_of
from .lasting import Lasting, running_on


@dataclass(eq=False)
class Buff(Lasting):
    """Changes that a skill has made already. A buff belongs to its holder: it outlives its caster, and is saved."""

    holder: Any
    skill: str
    changes: list[Change]
    on_end: Callable[[], object] | None = None
    order: int = 0  # Among the holder's buffs, in whichever game each was started.

    def __post_init__(self) -> None:
        self.order = 1 + max((buff.order for buff in running_on(self.holder, Buff)), default=0)

    def end(self) -> None:
        for stat in _buffed_stats(self.holder, self):
            if ended := [change for change in self.changes if path_of(change) == stat.path]:
                stat.changes = [change for change in stat.changes if not any(change is each for each in ended)]
                stat.write(bounded_by=ended)
        if self.on_end:
            self.on_end()


class _BuffedStat:
    """One stat, taken apart into its base, the changes that are active on it, and what was written from outside."""

    def __init__(self, holder: Any, path: str, active: list[Change]) -> None:
        self.holder, self.path, self.changes = holder, path, active
        self.current = paths.read(holder, path)
        self.base: Any = active[0]["before"]
        self.outside: float = 0
        for change, seen in zip(active, [*(change["before"] for change in active[1:]), self.current], strict=True):
            if all(map(paths.is_number, (self.base, change["after"], seen))):
                self.outside = snap(self.outside + (seen - change["after"]))
            elif seen != change["after"]:
                self.base, self.outside = seen, 0  # A word or a flag has no difference to add.

    @property
    def permanent(self) -> Any:
        """The value with no buff."""
        return snap(self.base + self.outside) if self.outside else self.base

    @permanent.setter
    def permanent(self, value: Any) -> None:
        self.outside = self.outside if paths.is_number(value) else 0
        self.base = snap(value - self.outside) if self.outside else value

    def write(self, bounded_by: list[Change] | None = None) -> None:
        """Work the stat out again. The end of a change may not itself carry it past that change's bounds."""
        value = self._apply_again()
        if self.outside and paths.is_number(value):
            allowed = [value, self.current] if paths.is_number(self.current) else [value]
            value = snap(value + self.outside)
            for change in bounded_by or ():
                with suppress(LootsmithError):  # The property that bounds it may be gone.
                    value = changes.within_bounds(change["modifier"], self.holder, value, allowed)
        paths.write(self.holder, self.path, value)

    def record(self) -> None:
        """Note the base and the outside writes in the changes, but leave the stat as it reads until a buff ends."""
        self._apply_again()
        current = paths.read(self.holder, self.path)
        self.changes[-1]["after"] = current - self.outside if self.outside else current

    def _apply_again(self) -> Any:
        value = self.base
        for change in self.changes:
            before, after = change["before"], change["after"]
            change["before"] = value
            if change["modifier"]["operation"] != "method":
                with suppress(LootsmithError):  # The game may have made the stat a word meanwhile.
                    value = changes.applied(change, self.holder, value)
            elif all(map(paths.is_number, (before, after, value))):
                value = snap(value + (after - before))  # A game's function may do more than return, so it runs once.
            else:
                value = after
            change["after"] = value
        return value


def _buffed_stats(holder: Any, *ending: Buff) -> list[_BuffedStat]:
    by_path: dict[str, list[Change]] = {}
    for buff in sorted([*running_on(holder, Buff), *ending], key=lambda buff: buff.order):
        for change in buff.changes:
            by_path.setdefault(path_of(change), []).append(change)
    present = (path for path in by_path if paths.find(holder, path.split("/")) is not paths.MISSING)
    return [_BuffedStat(holder, path, by_path[path]) for path in present]


@contextmanager
def without_temporary(holder: Any) -> Iterator[None]:
    """Sets aside all that is temporary, so that a level changes the base whatever is active."""
    if isinstance(holder, stats.HasSheet):
        with holder._sheet.levelling():
            yield
        return
    buffed = _buffed_stats(holder)
    for stat in buffed:
        paths.write(holder, stat.path, stat.permanent)
    try:
        yield
    finally:
        for stat in buffed:
            if (value := paths.read(holder, stat.path)) == stat.permanent:
                paths.write(holder, stat.path, stat.current)
            else:
                stat.permanent = value
                stat.write()


@contextmanager
def for_good(holder: Any) -> Iterator[list[Change]]:
    """Surrounds changes that stay, which the caller puts in the list once they are made.

    They act on the buffed value, and are applied to the base as well, so that doubling a buffed stat does not double
    the buff for good. A plain `inc` or `dec` needs no such care: it is an outside write, as damage is.
    """
    buffed, made = [] if isinstance(holder, stats.HasSheet) else _buffed_stats(holder), list[Change]()
    yield made
    for stat in buffed:
        own = [change for change in made if path_of(change) == stat.path]
        if not all(map(_is_outside_write, own)):
            for change in own:
                if _is_outside_write(change) and paths.is_number(change["after"]):
                    stat.outside = snap(stat.outside + (change["after"] - change["before"]))
                elif change["modifier"]["operation"] == "method":
                    stat.permanent = change["after"]
                else:
                    stat.permanent = changes.applied(change, holder, stat.permanent)
            stat.record()


def _is_outside_write(change: Change) -> bool:
    """Whether a change only added or took away: its whole value, or less where a bound stopped it."""
    operation = change["modifier"]["operation"]
    if operation == "method":
        return paths.is_number(change["before"]) and paths.is_number(change["after"])
    if operation not in ("inc", "dec"):
        return False
    wanted, done = change["value"] * (1 if operation == "inc" else -1), change["after"] - change["before"]
    return bool(snap(done - wanted) == 0 or wanted < done <= 0)
