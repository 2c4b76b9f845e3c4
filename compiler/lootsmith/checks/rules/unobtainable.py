"""Reports items that no player can get."""

from collections.abc import Iterator

from ...base.codes import warning
from ...base.findings import Finding
from ...project.compilation import Compilation
from ..rule import Rule
from ._reach import out_of_reach

CODE = warning(
    "unobtainable",
    "Nothing sells, drops or carries an item, and it cannot be crafted from things that a player can get. A reference "
    "marked `x-source` in a schema of your own counts as giving it. Only the cause is reported, not what lies behind "
    "it. See [What can be reached](reach.md).",
)
RULE = Rule(CODE)


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    return out_of_reach(game, CODE)
