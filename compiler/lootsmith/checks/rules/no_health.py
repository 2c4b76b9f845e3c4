"""Reports a character or a monster that would be down from the start."""

from collections.abc import Iterator

from ...analysis.creatures import spawned
from ...base.codes import warning
from ...base.findings import Finding, at_key, fault
from ...base.wording import quote
from ...project.compilation import Compilation
from ..rule import Rule

CODE = warning("no-health", "With `[game]`: a character or a monster has no health, so it is down when it is spawned.")
RULE = Rule(CODE)


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    if game.project.game is None:
        return
    health = game.project.game["health"]
    declared = game.entries.get("attributes", {}).get(health)
    lacked = declared.value["max"] if declared and isinstance(declared.value.get("max"), str) else health
    for entry, creature in game.cached(spawned):
        if creature.is_down and entry.value.get("attributes", {}).get(health) != 0:
            message = f"This would be spawned with no {quote(health)}, and so be down at once."
            hint = f"Add {lacked} to its attributes, or give the attribute {quote(lacked)} a default."
            yield fault(CODE, at_key(entry.spot), message, hint, path=("attributes", lacked))
