"""The levels that a game's figures are worked out for."""

from ..project.compilation import Compilation
from ..runtime._core.levels import starting_class
from ..runtime._game.spawning import CREATURE_KINDS

_LOWEST_TOP = 20
_EVERY_LEVEL_TO = 100
_MOST_STEPS = 50


def figure_levels(game: Compilation) -> tuple[int, ...]:
    """From 1 to the highest level of any class path or creature. Past a hundred, they go in tens, hundreds or more."""
    paths = game.entries.get("classPaths", {}).values()
    named = [level.get("level", 1) for path in paths for level in path.value.get("levels", ())]
    named += [starting_class(each.value)[1] for kind in CREATURE_KINDS for each in game.entries.get(kind, {}).values()]
    top = int(max([_LOWEST_TOP, *named]))
    step = 10 ** len(str((top - 1) // _MOST_STEPS))
    return tuple(sorted({*range(1, min(top, _EVERY_LEVEL_TO) + 1), *range(step, top, step), top}))
