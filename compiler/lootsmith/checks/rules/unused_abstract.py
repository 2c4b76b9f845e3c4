"""Reports abstract entries that nothing inherits from."""

from collections.abc import Iterator

from ...base.codes import warning
from ...base.findings import Finding, at_key, fault
from ...project.compilation import Compilation, owner_id
from ..rule import Rule

CODE = warning("unused-abstract", "Nothing inherits from an abstract entry.")
RULE = Rule(CODE)


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    for kind, prototypes in game.prototypes.items() if game.is_whole else ():
        for entry in prototypes.values():
            is_generated = owner_id(entry.spot) != entry.id
            if entry.id not in game.parents[kind] and not is_generated:
                message = "Nothing inherits from this abstract entry, so it has no effect on the game."
                yield fault(CODE, at_key(entry.spot), message, "Name it in a proto, or delete it.")
