"""Reports content that writes where the runtime keeps its own state."""

from collections.abc import Iterator

from ...analysis.modifiers import property_uses
from ...analysis.properties import is_reserved
from ...base.codes import error
from ...base.findings import Finding, at_key, at_value, fault
from ...base.wording import quote
from ...project.compilation import Compilation, Compiled
from ...project.settings import Project
from ...runtime._data.paths import BELONGINGS
from ...runtime._items.stacks import ITEM_STATE
from ..rule import Rule

CODE = error(
    "reserved-property",
    "A modifier or an attack changes `inventory`, `equipped` or `missing`, or an item has a field called "
    "`usesLeft`, `usesToday`, `typeSlots` or `handSlots`. The runtime keeps its own state in those, and with "
    "`[game]` in `id`.",
)
RULE = Rule(CODE)


@RULE.each_entry("items")
def check_item_fields(entry: Compiled, _project: Project) -> Iterator[Finding]:
    for field in entry.value.keys() & ITEM_STATE:
        message = f"The runtime keeps its own {quote(field)} on each item in play."
        yield fault(CODE, at_key(entry.value.at[field]), message, "Choose another name.", path=(field,))


@RULE.whole_game
def check_writes(game: Compilation) -> Iterator[Finding]:
    for use in (use for uses in game.cached(property_uses).values() for use in uses):
        if use.is_written and is_reserved(use.property, game.project):
            root = use.property.partition("/")[0]
            who = "Only the inventory's own rules" if root in BELONGINGS else "Nothing"
            message = f"{who} can change {quote(root)}."
            hint = "Change a property of the character, such as attributes/hp."
            yield fault(CODE, at_value(use.spot), message, hint, path=use.path)
