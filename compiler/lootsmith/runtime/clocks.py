"""Time, as the rules see it. An asyncio loop is a Clock, and so is a ManualClock that a game loop advances."""

import heapq
import math
from collections.abc import Callable
from itertools import count
from typing import Any, Protocol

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


class ManualClock:
    """A clock that moves only when told to."""

    def __init__(self) -> None:
        self._now = 0.0
        self._order = count()
        self._queue: list[tuple[float, int]] = []
        self._callbacks: dict[int, Callable[[], object]] = {}

    @property
    def pending(self) -> int:
        """How many calls are waiting."""
        return len(self._callbacks)

    def time(self) -> float:
        return self._now

    def call_later(self, delay: float, callback: Callable[..., object], /, *args: Any) -> Handle:
        number = next(self._order)
        self._callbacks[number] = lambda: callback(*args)
        heapq.heappush(self._queue, (self._now + max(delay, 0), number))
        return _Call(self, number)

    def advance(self, seconds: float) -> None:
        """Move on, running each call that falls due at its own time."""
        if not 0 <= seconds < math.inf:
            raise ClockError(f"A clock moves forward by a finite time, not by {seconds!r}.")
        end = self._now + seconds
        while self._queue and self._queue[0][0] <= end + TOLERANCE:
            due, number = heapq.heappop(self._queue)
            if callback := self._callbacks.pop(number, None):
                self._now = max(self._now, min(due, end))
                callback()
        self._now = max(self._now, end)

    def _cancel(self, number: int) -> None:
        self._callbacks.pop(number, None)
        if len(self._queue) > 2 * len(self._callbacks):  # Sweeping only now and then keeps cancelling cheap.
            self._queue = sorted(call for call in self._queue if call[1] in self._callbacks)


class _Call:
    def __init__(self, clock: ManualClock, number: int) -> None:
        self._clock, self._number = clock, number

    def cancel(self) -> None:
        self._clock._cancel(self._number)


DEFAULT_CLOCK = ManualClock()
