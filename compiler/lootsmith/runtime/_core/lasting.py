"""Starts, ends and keeps track of all that lasts for a time: casts, buffs and effects with a duration."""

from collections.abc import Callable
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from ..clocks import Clock, Handle


class Lasting:
    """Something that is on a character, its `holder`, until its time is up or it is stopped."""

    holder: Any
    _clock: Clock
    _due: float
    _call: Handle

    @property
    def remaining(self) -> float:
        """The seconds left."""
        return max(0, self._due - self._clock.time())

    def schedule(self, clock: Clock, seconds: float, end: Callable[[], None]) -> Handle:
        return clock.call_later(seconds, end)

    def end(self) -> None:
        """Runs when the time is up."""

    def stop(self) -> None:
        """Runs in place of `end` when it is stopped early."""
        self.end()


_Sort = TypeVar("_Sort", bound=Lasting)


class Timers:
    """All that is running in one game, by holder.

    A holder is known by its identity and not its id, since two goblins from one entry each have their own buffs.
    """

    def __init__(self) -> None:
        self._held: dict[int, list[Lasting]] = {}
        _EVERY[id(self)] = self

    def __len__(self) -> int:
        return sum(map(len, self._held.values()))

    def start(self, lasting: Lasting, clock: Clock, seconds: float) -> None:
        def end() -> None:
            if self._forget(lasting):
                lasting.end()

        lasting._clock, lasting._due = clock, clock.time() + seconds
        lasting._call = lasting.schedule(clock, seconds, end)
        self._held.setdefault(id(lasting.holder), []).append(lasting)

    def on(self, holder: Any, sort: type[_Sort]) -> list[_Sort]:
        """What is running on a holder, oldest first."""
        return [each for each in self._held.get(id(holder), ()) if isinstance(each, sort)]

    def stop(self, lasting: Lasting) -> bool:
        """End something early. False if it was over already."""
        running = self.cancel(lasting)
        if running:
            lasting.stop()
        return running

    def cancel(self, lasting: Lasting) -> bool:
        """Drop a timer without running anything."""
        running = self._forget(lasting)
        if running:
            lasting._call.cancel()
        return running

    def _forget(self, lasting: Lasting) -> bool:
        held = self._held.get(id(lasting.holder), [])
        if lasting not in held:
            return False
        held.remove(lasting)
        if not held:
            del self._held[id(lasting.holder)]
        return True


# `saves.dump` is given only a character, and a save that missed a buff would make it permanent. This index is how it
# finds the games that the character is in. It owns nothing: a game that is dropped leaves it.
_EVERY: WeakValueDictionary[int, Timers] = WeakValueDictionary()


def running_on(holder: Any, sort: type[_Sort]) -> list[_Sort]:
    """What is running on a holder, in any game."""
    return [lasting for each in _EVERY.valuerefs() if (timers := each()) for lasting in timers.on(holder, sort)]
