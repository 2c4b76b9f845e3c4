"""Time, as the rules see it. An asyncio loop is a Clock, and so is a ManualClock that a game loop advances."""

import heapq
import math
from collections.abc import Callable
from enum import IntEnum
from itertools import count
from typing import Any, NamedTuple, Protocol

from ._data.errors import LootsmithError

__all__ = ["DEFAULT_CLOCK", "Clock", "ClockError", "ManualClock"]

TOLERANCE = 1e-9  # Ten steps of 0.1 add up to a hair under 1, and must still end a one-second wait.


class ClockError(LootsmithError, ValueError):
    """Time cannot move by this much."""


class Handle(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    """Both methods count in seconds."""

    def time(self) -> float: ...

    def call_later(self, delay: float, callback: Callable[[], object], /) -> Handle: ...


class Phase(IntEnum):
    """The order of what falls due at one instant on a ManualClock."""

    TICK = 0
    ENDING = 1
    ACTION = 2


class Call(NamedTuple):
    """A call that waits on a ManualClock. Calls sort in the order that they will run."""

    due: float
    phase: Phase
    number: int
    clock: "ManualClock"

    def cancel(self) -> None:
        self.clock._cancel(self.number)


class ManualClock:
    """A clock that moves only when told to."""

    def __init__(self) -> None:
        self._now = 0.0
        self._order = count()
        self._queue: list[Call] = []
        self._callbacks: dict[int, Callable[[], object]] = {}

    @property
    def pending(self) -> int:
        """How many calls are waiting."""
        return len(self._callbacks)

    def time(self) -> float:
        return self._now

    def call_later(self, delay: float, callback: Callable[..., object], /, *args: Any) -> Handle:
        return self._schedule(delay, Phase.ACTION, lambda: callback(*args))

    def _schedule(self, delay: float, phase: Phase, callback: Callable[[], object]) -> Call:
        """Times are rounded to the nanosecond, so that two ways of adding up to one instant agree."""
        call = Call(round(self._now + max(delay, 0), 9), phase, next(self._order), self)
        self._callbacks[call.number] = callback
        heapq.heappush(self._queue, call)
        return call

    def advance(self, seconds: float) -> None:
        """Move on, running each call that falls due at its own time."""
        if not 0 <= seconds < math.inf:
            raise ClockError(f"A clock moves forward by a finite time, not by {seconds!r}.")
        end = self._now + seconds
        while self._queue and self._queue[0].due <= end + TOLERANCE:
            due, _, number, _ = heapq.heappop(self._queue)
            if callback := self._callbacks.pop(number, None):
                self._now = max(self._now, min(due, end))
                callback()
        self._now = max(self._now, end)

    def _cancel(self, number: int) -> None:
        self._callbacks.pop(number, None)
        if len(self._queue) > 2 * len(self._callbacks):  # Sweeping only now and then keeps cancelling cheap.
            self._queue = sorted(call for call in self._queue if call.number in self._callbacks)


DEFAULT_CLOCK = ManualClock()
