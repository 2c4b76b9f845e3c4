"""Checks the use of abstract entries: placeholders that show through, and parents of nothing."""

from collections.abc import Iterator

from ..base import codes
from ..base.findings import Finding, Note, at_key, at_value, fault
from ..base.wording import quote
from ..project.compilation import Compilation, writer


def check_inherited_names(game: Compilation) -> Iterator[Finding]:
    placeholders = game.prototypes.get("items", {})
    for item in game.entries.get("items", {}).values():
        spot = item.value.at.get("name")
        if spot and (giver := writer(spot)) in placeholders:
            message = f"This item has no name of its own, so players see {quote(item.value['name'])}."
            notes = [Note(at_value(spot), f"It comes from the abstract {quote(giver)}.")]
            place, hint = at_key(item.spot), "Give the item a name."
            yield fault(
                codes.INHERITED_NAME, place, message, hint, path=("name",), notes=notes, entry=("items", item.id)
            )


def check_unused_abstracts(game: Compilation) -> Iterator[Finding]:
    for kind, prototypes in game.prototypes.items() if game.is_whole else ():
        for entry in prototypes.values():
            is_generated = writer(entry.spot) != entry.id
            if entry.id not in game.parents[kind] and not is_generated:
                message = "Nothing inherits from this abstract entry, so it has no effect on the game."
                yield fault(codes.UNUSED_ABSTRACT, at_key(entry.spot), message, "Name it in a proto, or delete it.")
