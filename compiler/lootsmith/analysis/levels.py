"""The levels that a game's figures are worked out for."""

from ..project.compilation import Compilation
from ..runtime._core.levels import starting_class
from ..runtime._game.spawning import CREATURE_KINDS

_LOWEST_TOP = 20
_MOST_LEVELS = 100


def figure_levels(game: Compilation) -> tuple[int, ...]:
    """From 1 to the highest level of any class path or creature. Past a hundred, they go in even steps."""
    paths = game.entries.get("classPaths", {}).values()
    named = [level.get("level", 1) for path in paths for level in path.value.get("levels", ())]
    named += [starting_class(each.value)[1] for kind in CREATURE_KINDS for each in game.entries.get(kind, {}).values()]
    top = int(max([_LOWEST_TOP, *named]))
    step = -(-top // _MOST_LEVELS)
    return tuple(sorted({1, *range(step, top, step), top}))
