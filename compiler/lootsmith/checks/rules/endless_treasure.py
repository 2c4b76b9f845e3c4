"""Reports treasures whose rolling would not end, or would take too many draws."""

from collections.abc import Iterator

from ...analysis.draws import endless_groups
from ...base.codes import error
from ...base.findings import Finding, Note, at_key, fault
from ...base.wording import quote
from ...project.compilation import Compilation
from ...runtime._items.treasure_rows import MAX_DRAWS
from ..rule import Rule

CODE = error(
    "endless-treasure",
    "Treasures roll each other without end, or take more than 10,000 draws on average, with each variable at 20.",
)
RULE = Rule(CODE)
_MOST_DRAWS = MAX_DRAWS // 10  # On average, which leaves room for a lucky roll.


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    treasures = game.entries.get("treasures", {})
    for first, *others in endless_groups(game, _MOST_DRAWS):
        message = f"Rolling this treasure would not end, or would take more than {_MOST_DRAWS:,} draws."
        hint = "Lower its rolls, or make the entries that roll a treasure again fewer or less likely."
        notes = [Note(at_key(treasures[key].spot), f"It rolls {quote(key)}, which leads back.") for key in others]
        yield fault(CODE, at_key(treasures[first].spot), message, hint, notes=notes)
