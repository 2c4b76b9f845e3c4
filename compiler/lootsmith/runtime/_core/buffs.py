"""Changes that last for a time. A buff belongs to its target: it outlives its caster, and is in the target's save."""

from collections.abc import Callable
from typing import Any

from .._data import paths
from ..clocks import Clock
from ..events import Events
from .changes import Change
from .operations import tidy


def start(
    target: Any,
    record: dict[str, Any],
    seconds: float,
    clock: Clock,
    events: Events,
    on_end: Callable[[], object] | None = None,
) -> None:
    """Take back `record["changes"]`, which have been made already, when the time is up."""

    def end() -> None:
        running = [change for timer in events._timers.of(target, "buff") for change in timer.record["changes"]]
        for change in reversed(record["changes"]):
            _take_back(change, target, running)
        if on_end:
            on_end()

    events._timers.start(target, "buff", record, clock, seconds, end)


def _take_back(change: Change, target: Any, running: list[Change]) -> None:
    path, before, after = change["modifier"]["propertyKey"], change["before"], change["after"]
    current = paths.find(target, path.split("/"))
    if paths.is_number(before) and paths.is_number(after):
        if paths.is_number(current):  # Restoring, where nothing else changed it, avoids a float's rounding.
            paths.write(target, path, before if current == after else tidy(current - (after - before)))
        return
    # A word or a flag has no difference to subtract. A buff laid over this one restores the original in its turn.
    heir = next((one for one in running if one["modifier"]["propertyKey"] == path and one["before"] == after), None)
    if heir:
        heir["before"] = before
    elif current == after:
        paths.write(target, path, before)
