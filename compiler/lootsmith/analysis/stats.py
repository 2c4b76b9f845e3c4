"""The stats that each character and monster starts with, as the runtime gives them."""

from contextlib import suppress
from typing import Any, NamedTuple

from ..project.compilation import Compilation, Compiled
from ..project.settings import Project
from ..runtime import creatures
from ..runtime._core import stats
from ..runtime._data.paths import KEYED_BY_ID, MISSING, is_number
from . import odds
from .amounts import variables_in, with_constants
from .content import ContentView
from .creatures import PLAY_FAILURES, Spawned, spawned


class Stats(NamedTuple):
    values: dict[str, dict[str, Any]]  # Under `attributes` and `skills`, by id. Those that its entry gives come first.
    is_in_play: bool  # Whether `Game` made it. Otherwise a stat is only what is written, plus what equipment adds.
    experience: float | None  # The mean that looting it gives, unless that depends on the receiver.
    is_rolled: bool  # Whether dice decided some of them.


class CreatureStats:
    """Get it with `game.cached(CreatureStats)`."""

    def __init__(self, game: Compilation) -> None:
        self._content = game.cached(ContentView)
        self._project = game.project
        self._spawned = {each.entry: each for each in game.cached(spawned)}
        self._stats: dict[Compiled, Stats] = {}

    def of(self, entry: Compiled) -> Stats:
        if entry not in self._stats:
            self._stats[entry] = _stats(self._spawned.get(entry) or self._plain(entry), self._project)
        return self._stats[entry]

    def _plain(self, entry: Compiled) -> Spawned:
        """For content whose errors keep it from being played."""
        with suppress(*PLAY_FAILURES):
            return Spawned(entry, creatures.create(self._content[entry.kind][entry.id], self._content))
        return Spawned(entry, {"equipped": {}, **{section: entry.value.get(section, {}) for section in KEYED_BY_ID}})


def _stats(made: Spawned, project: Project) -> Stats:
    creature = made.creature
    worn = {slot: item for slot, item in made.fields["equipped"].items() if item}
    changed = [path.partition("/") for path in creature._effects.changes] if made.is_in_play else []
    values: dict[str, dict[str, Any]] = {}
    for section in KEYED_BY_ID:
        names = [*made.entry.value.get(section, ()), *creature[section]]
        names += [name for item in worn.values() for name in item.get(section, ())]
        names += [name for start, _, name in changed if start == section]
        values[section] = {}
        for name in dict.fromkeys(names):
            with suppress(*PLAY_FAILURES):
                if (value := stats.find(creature, (section, name))) is not MISSING:
                    values[section][name] = value
    return Stats(values, made.is_in_play, _experience(made, project) if made.is_in_play else None, made.is_rolled)


def _experience(made: Spawned, project: Project) -> float | None:
    award = with_constants(made.entry.value.get("experience", 0), project)
    if isinstance(award, str):
        with suppress(*PLAY_FAILURES):
            paths = {name: project.variables[name] for name in variables_in(award) if name in project.variables}
            known = {name: stats.number(made.creature, path) for name, path in paths.items()}
            return odds.mean_and_range(award, known, exact=True)[0]
    return award if is_number(award) else None
