"""Changes that last for a time. A buff belongs to its target: it outlives its caster, and is in the target's save."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .._data import paths
from . import stats
from .changes import Change
from .lasting import Lasting, running_on
from .operations import tidy


@dataclass(eq=False)
class Buff(Lasting):
    """Changes that a skill has made already, to be taken back at the end."""

    holder: Any
    skill: str
    changes: list[Change]
    on_end: Callable[[], object] | None = None

    def end(self) -> None:
        running = [change for buff in running_on(self.holder, Buff) for change in buff.changes]
        for change in reversed(self.changes):
            _take_back(change, self.holder, running)
        if self.on_end:
            self.on_end()


def _take_back(change: Change, target: Any, running: list[Change]) -> None:
    path, before, after = change["modifier"]["propertyKey"], change["before"], change["after"]
    current = paths.find(target, path.split("/"))
    if paths.is_number(before) and paths.is_number(after):
        if paths.is_number(current):  # Restoring, where nothing else changed it, avoids a float's rounding.
            stats.set_base(target, path, before if current == after else tidy(current - (after - before)))
        return
    # A word or a flag has no difference to subtract. A buff laid over this one restores the original in its turn.
    heir = next((one for one in running if one["modifier"]["propertyKey"] == path and one["before"] == after), None)
    if heir:
        heir["before"] = before
    elif current == after:
        stats.set_base(target, path, before)
