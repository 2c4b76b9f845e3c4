"""The built-in fields that play ignores where they stand, which a page must not promise."""

from collections import defaultdict

from ...base.model import Steps
from ...checks.rules._idle_records import idle_records
from ...checks.rules._records import shape_at
from ...project.compilation import Compilation, Compiled


def idle_paths(game: Compilation) -> dict[Compiled, list[Steps]]:
    """For the entries that have any."""
    paths: dict[Compiled, list[Steps]] = defaultdict(list)
    for idle in game.cached(idle_records):
        for site, _, fields in idle.found:
            known = shape_at(game.project.kind(site.entry.kind).shape, site.path).fields
            paths[site.entry] += [(*site.path, field) for field in fields if field in known]
    return {entry: found for entry, found in paths.items() if found}


def is_idle(game: Compilation, entry: Compiled, path: Steps) -> bool:
    idle = game.cached(idle_paths).get(entry)
    return idle is not None and any(path[: len(each)] == each for each in idle)
