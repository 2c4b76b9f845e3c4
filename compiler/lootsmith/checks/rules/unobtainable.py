"""Reports items that no player can get."""

from collections.abc import Iterator

from ...analysis.sources import supply
from ...base.codes import warning
from ...base.findings import Finding, at_key, fault
from ...base.wording import quote
from ...project.compilation import Compilation
from ..rule import Rule

CODE = warning(
    "unobtainable",
    "In a game with shops or treasures, nothing sells, drops or carries an item, and it cannot be crafted from "
    "things that a player can get. A reference marked `x-source` in a schema of your own counts as giving it.",
)
RULE = Rule(CODE)


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    has_sources = game.entries.get("shops") or game.entries.get("treasures")
    if game.is_whole and has_sources and (found := game.cached(supply)):
        for entry in game.entries.get("items", {}).values():
            if entry.id not in found.obtainable:
                message, hint = _why(entry.id, found.lacking.get(entry.id, set()))
                yield fault(CODE, at_key(entry.spot), message, hint, entry=("items", entry.id))


def _why(item: str, lacking: set[str]) -> tuple[str, str]:
    message = "No player can get this item: nothing sells, drops or carries it"
    hint = "Add it to a shop, a treasure or a character. If the game's own code gives it, waive this in lootsmith.toml."
    if item in lacking:
        return f"{message}, and its recipe needs the item itself.", hint
    if lacking:
        part = quote(min(lacking))
        return f"{message}, and its recipe needs {part}, which nobody can get.", f"Give players a way to get {part}."
    return f"{message}, and it has no recipe.", hint
