"""Reports a character or a monster that would be down from the start. The runtime spawns each, to see."""

from collections.abc import Iterator

from ...analysis.content import ContentView
from ...base.codes import warning
from ...base.findings import Finding, at_key, fault
from ...base.wording import quote
from ...project.compilation import Compilation
from ...runtime import Game, LootsmithError
from ..rule import Rule

CODE = warning("no-health", "With `[game]`: a character or a monster has no health, so it is down when it is spawned.")
RULE = Rule(CODE)


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    if game.project.game is None or not _is_sound(game):
        return
    health = game.project.game["health"]
    declared = game.entries.get("attributes", {}).get(health)
    lacked = declared.value["max"] if declared and isinstance(declared.value.get("max"), str) else health
    trial = Game(game.cached(ContentView), seed=0)
    for kind in ("characters", "monsters"):
        for entry in game.entries.get(kind, {}).values():
            try:
                creature = trial.spawn(f"{kind}/{entry.id}")
            except LootsmithError:
                continue  # Whatever stops a level from being gained has a finding of its own.
            if creature.is_down and entry.value.get("attributes", {}).get(health) != 0:
                message = f"This would be spawned with no {quote(health)}, and so be down at once."
                hint = f"Add {lacked} to its attributes, or give the attribute {quote(lacked)} a default."
                yield fault(CODE, at_key(entry.spot), message, hint, path=("attributes", lacked))
            trial.creatures.clear()


def _is_sound(game: Compilation) -> bool:
    """With a value left out or an attribute misspelt, a lack of health would only follow from that."""
    attributes = game.entries.get("attributes", {})
    named = [game.project.game["health"]] if game.project.game and attributes else []
    named += [
        reference.target for entry in attributes.values() for reference in entry.references if not reference.link.soft
    ]
    if any(path in attributes for path in game.project.variables.values()):
        return False  # A variable that lacks `attributes/`.
    has_errors = any(finding.severity == "error" for entry in game.written for finding in entry.findings)
    return game.is_whole and not has_errors and all(name in attributes for name in named)
