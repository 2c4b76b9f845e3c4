"""What is running on each character: casts, buffs and lasting effects, so that they can be saved or stopped."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal
from weakref import WeakValueDictionary

from ..clocks import Clock, Handle

Kind = Literal["cast", "buff", "effect"]


@dataclass(eq=False)
class Timer:
    holder: Any
    kind: Kind
    record: dict[str, Any]  # What a save needs in order to start it again.
    clock: Clock
    due: float
    on_stop: Callable[[], object]
    handle: Handle = field(init=False)

    @property
    def remaining(self) -> float:
        return max(0, self.due - self.clock.time())


class Timers:
    """Kept by the holder's identity, not its id, since two goblins from one entry each have their own buffs."""

    def __init__(self) -> None:
        self._held: dict[int, list[Timer]] = {}
        _EVERY[id(self)] = self

    def __len__(self) -> int:
        return sum(map(len, self._held.values()))

    def start(
        self,
        holder: Any,
        kind: Kind,
        record: dict[str, Any],
        clock: Clock,
        seconds: float,
        on_end: Callable[[], object],
        on_stop: Callable[[], object] | None = None,
    ) -> Timer:
        """`on_end` runs when the time is up. Stopping early runs `on_stop`, or else `on_end` too."""
        timer = Timer(holder, kind, record, clock, clock.time() + seconds, on_stop or on_end)

        def end() -> None:
            if self._forget(timer):
                on_end()

        timer.handle = clock.call_later(seconds, end)
        self._held.setdefault(id(holder), []).append(timer)
        return timer

    def of(self, holder: Any, kind: Kind | None = None) -> list[Timer]:
        """The holder's timers, oldest first."""
        return [timer for timer in self._held.get(id(holder), ()) if kind in (None, timer.kind)]

    def stop(self, timer: Timer) -> bool:
        """End a timer early. False if it was over already."""
        running = self._forget(timer)
        if running:
            timer.handle.cancel()
            timer.on_stop()
        return running

    def _forget(self, timer: Timer) -> bool:
        held = self._held.get(id(timer.holder), [])
        if timer not in held:
            return False
        held.remove(timer)
        if not held:
            del self._held[id(timer.holder)]
        return True


_EVERY: WeakValueDictionary[int, Timers] = WeakValueDictionary()


def running_on(holder: Any, kind: Kind) -> list[Timer]:
    """Whichever Events started them. A save that missed a buff would make it permanent."""
    return [timer for each in _EVERY.valuerefs() if (timers := each()) for timer in timers.of(holder, kind)]
