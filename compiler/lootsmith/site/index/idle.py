"""The built-in fields that play ignores where they stand, which no page, list or chart may promise."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from ...analysis.dependent_fields import dependent_fields
from ...base.model import Steps
from ...checks.rules._idle_records import idle_records
from ...checks.rules._records import shape_at
from ...project.compilation import Compilation, Compiled
from ...runtime._data.entries import Entry


class _Split(NamedTuple):
    played: Entry
    idle: Sequence[Steps]  # None is inside another.


class IdleFields:
    """Get it with `game.cached(IdleFields)`."""

    def __init__(self, game: Compilation) -> None:
        self._game = game
        self._misplaced = game.cached(misplaced_paths)
        self._splits: dict[Compiled, _Split] = {}

    def played(self, entry: Compiled) -> Entry:
        """An entry's fields, less the idle ones."""
        return self._split(entry).played

    def paths(self, entry: Compiled) -> Sequence[Steps]:
        return self._split(entry).idle

    def covers(self, entry: Compiled, path: Steps) -> bool:
        idle = self._split(entry).idle
        return bool(idle) and any(path[: len(each)] == each for each in idle)

    def _split(self, entry: Compiled) -> _Split:
        if (split := self._splits.get(entry)) is None:
            misplaced = self._misplaced.get(entry, ())
            # A misplaced field cannot make another count.
            found = dict.fromkeys(
                [*misplaced, *dependent_fields(self._game, entry.kind, _without(entry.value, misplaced))]
            )
            idle = [path for path in found if not any(path[:depth] in found for depth in range(1, len(path)))]
            split = self._splits[entry] = _Split(_without(entry.value, idle), idle)
        return split


def misplaced_paths(game: Compilation) -> dict[Compiled, list[Steps]]:
    """The fields that `misplaced-field` reports, for the entries that have any."""
    paths: dict[Compiled, list[Steps]] = defaultdict(list)
    for idle in game.cached(idle_records):
        for site, _, fields in idle.found:
            known = shape_at(game.project.kind(site.entry.kind).shape, site.path).fields
            paths[site.entry] += [(*site.path, field) for field in fields if field in known]
    return {entry: found for entry, found in paths.items() if found}


def _without(value: Any, paths: Sequence[Steps]) -> Any:
    """Entries share what they inherit, so this copies what it changes."""
    if not paths:
        return value
    below: dict[str | int, list[Steps]] = defaultdict(list)
    for path in paths:
        below[path[0]].append(path[1:])
    members = value.items() if isinstance(value, dict) else enumerate(value)
    kept = {key: _without(inner, below[key]) for key, inner in members if () not in below[key]}
    return kept if isinstance(value, dict) else list(kept.values())
