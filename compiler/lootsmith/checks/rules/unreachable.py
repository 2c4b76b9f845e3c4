"""Reports zones, quests, monsters and other entries that no player can reach."""

from collections.abc import Iterator

from ...base.codes import warning
from ...base.findings import Finding
from ...project.compilation import Compilation
from ..rule import Rule
from ._reach import out_of_reach

CODE = warning(
    "unreachable",
    "In a game with `[game]`, `start` or an `x-requires`, nothing leads to an entry, or it is in a circle of entries "
    "that wait for each other. Only the cause is reported, not what lies behind it. See "
    "[What can be reached](reach.md).",
)
RULE = Rule(CODE)


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    return out_of_reach(game, CODE)
