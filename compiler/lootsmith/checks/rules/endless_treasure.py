"""Reports treasures whose rolling would not end, or would take too many draws."""

from collections.abc import Iterator

from ...analysis import draws
from ...analysis.graphs import ordered_groups
from ...base.codes import error
from ...base.findings import Finding, Note, at_key, fault
from ...base.wording import quote
from ...project.compilation import Compilation
from ...runtime._items.treasure_rows import MAX_DRAWS, table_of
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
    tables = {key: table_of(treasure.value) for key, treasure in treasures.items()}
    means = draws.mean_draws(game, _MOST_DRAWS)
    endless = {key for key, table in tables.items() if means[key] + draws.largest_batch(table) > _MOST_DRAWS}
    links = {key: {inner for inner, _ in draws.nested_tables(tables[key])} & endless for key in sorted(endless)}
    for group in ordered_groups(links):
        if set(group).issuperset(inner for key in group for inner in links[key]):  # Any other only rolls one of these.
            first, *others = sorted(group)
            message = f"Rolling this treasure would not end, or would take more than {_MOST_DRAWS:,} draws."
            hint = "Lower its rolls, or make the entries that roll a treasure again fewer or less likely."
            notes = [Note(at_key(treasures[key].spot), f"It rolls {quote(key)}, which leads back.") for key in others]
            yield fault(CODE, at_key(treasures[first].spot), message, hint, notes=notes)
