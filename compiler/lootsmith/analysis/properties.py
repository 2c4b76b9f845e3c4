"""What each creature has at a property path, found without asking every creature about every path."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from ..project.compilation import Compilation, Compiled
from ..project.settings import Project
from ..runtime._core import stats
from ..runtime._data.paths import BELONGINGS, MISSING
from ..runtime._game.declarations import path_to
from .creatures import PLAY_FAILURES, Spawned, spawned


class PropertyValues:
    def __init__(self, game: Compilation) -> None:
        self._everyone = game.cached(spawned)
        table = game.project.game
        self._declared = set(map(path_to, (table["health"], *game.entries.get("attributes", ())) if table else ()))
        self._holders: dict[tuple[str, ...], list[Spawned]] = defaultdict(list)  # By a path's first one or two steps.
        for each in self._everyone:
            for name, value in each.fields.items():
                for steps in ((name,), *((name, str(key)) for key in _keys(value))):
                    self._holders[steps].append(each)

    def at(self, path: str) -> dict[Compiled, Any]:
        """The value of each creature that has one."""
        steps = path.split("/")
        # Defaults, formulas and equipment give attributes that a creature's own fields do not list.
        holders = self._everyone if steps[0] == "attributes" else self._holders.get(tuple(steps[:2]), [])
        values = ((each.entry, self._value(each, steps)) for each in holders)
        return {entry: value for entry, value in values if value is not MISSING}

    def _value(self, each: Spawned, steps: list[str]) -> Any:
        """An attribute that cannot be worked out counts as 0, since the cause is reported where it is."""
        try:
            value = stats.find(each.creature, steps)
        except PLAY_FAILURES:
            return 0
        return 0 if value is MISSING and "/".join(steps) in self._declared else value


def _keys(value: Any) -> Iterable[object]:
    if isinstance(value, list | tuple):
        return range(len(value))
    return value if isinstance(value, Mapping) else ()


def is_reserved(path: str, project: Project) -> bool:
    """Whether the runtime keeps its own state there, so that content may not change it."""
    root = path.partition("/")[0]
    return root in BELONGINGS or (project.game is not None and root in ("id", "events_prefix"))
