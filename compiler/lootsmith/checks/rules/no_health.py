"""Reports a character or a monster that would be down from the start."""

from collections.abc import Iterator
from contextlib import suppress

from ...analysis.creatures import PLAY_FAILURES
from ...analysis.fights.patched import spawned_and_patched
from ...base.codes import warning
from ...base.findings import Finding, at_key, fault
from ...base.wording import quote
from ...project.compilation import Compilation
from ...runtime._core import stats
from ...runtime._data.paths import is_number
from ...runtime.game import Creature
from ..rule import Rule

CODE = warning("no-health", "With `[game]`: a character or a monster has no health, so it is down when it is spawned.")
RULE = Rule(CODE)


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    if game.project.game is None:
        return
    health = game.project.game["health"]
    attributes = game.entries.get("attributes", {})
    declared = attributes.get(health)
    lacked = declared.value["max"] if declared and isinstance(declared.value.get("max"), str) else health
    has_formula = lacked in attributes and "formula" in attributes[lacked].value
    for entry, creature, path, _ in (each for each in game.cached(spawned_and_patched) if each.is_in_play):
        if creature.is_down and entry.value.get("attributes", {}).get(health) != 0:
            if has_formula and _lacks_an_input(creature):
                continue
            message = f"This would be spawned with no {quote(health)}, and so be down at once."
            hint = f"Add {lacked} to its attributes, or give the attribute {quote(lacked)} a default."
            if has_formula:
                hint = f"The formula of {quote(lacked)} gives it none. Raise the attributes that the formula names."
            yield fault(CODE, at_key(entry.spot), message, hint, path=(*path, "attributes", lacked))


def _lacks_an_input(creature: Creature) -> bool:
    """Whether an attribute's formula reads a path where it has no number, which has a finding of its own."""
    read = (path for path in creature.game._declared.inputs if isinstance(path, str))
    checked = (path for path in read if not path.startswith(("data/", "skills/")))
    with suppress(*PLAY_FAILURES):
        return not all(is_number(stats.find(creature, path.split("/"))) for path in checked)
    return True
