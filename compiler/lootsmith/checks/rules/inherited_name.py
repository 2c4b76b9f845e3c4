"""Reports items that show an abstract parent's placeholder name."""

from collections.abc import Iterator

from ...base.codes import warning
from ...base.findings import Finding, Note, at_key, at_value, fault
from ...base.wording import quote
from ...project.compilation import Compilation, owner_id
from ..rule import Rule

CODE = warning("inherited-name", "An item has no name of its own, so players see an abstract parent's placeholder.")
RULE = Rule(CODE)


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    placeholders = game.prototypes.get("items", {})
    for item in game.entries.get("items", {}).values():
        spot = item.value.at.get("name")
        if spot and (giver := owner_id(spot)) in placeholders:
            message = f"This item has no name of its own, so players see {quote(item.value['name'])}."
            notes = [Note(at_value(spot), f"It comes from the abstract {quote(giver)}.")]
            place, hint = at_key(item.spot), "Give the item a name."
            yield fault(CODE, place, message, hint, path=("name",), notes=notes, entry=("items", item.id))
