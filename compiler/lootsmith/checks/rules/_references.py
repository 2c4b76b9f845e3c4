"""Finds the references that name no finished entry."""

from functools import cache

from ...base.findings import Place, at_key, at_value
from ...project.compilation import Compilation, Compiled, Reference
from ...schema.shape import Link


def dangling(game: Compilation) -> list[Reference]:
    """An id that a file which could not be read mentions is left out, since it may well be there."""

    @cache
    def ids(kinds: tuple[str, ...]) -> set[str]:
        return {entry_id for kind in kinds for entry_id in game.entries.get(kind, ())}

    found = [
        each for entry in game.written for each in entry.written_references if each.target not in ids(each.link.kinds)
    ]
    if (money := game.project.currency) and money.text not in ids(("items",)):
        found.append(Reference(("currency",), money.text, Link(("items",), False, False), money.spot, False))
    if (table := game.project.game) and ids(("attributes",)) and table["health"] not in ids(("attributes",)):
        link = Link(("attributes",), False, False)
        found.append(Reference(("game", "health"), table["health"], link, table.at["health"], False))
    for kind, entry_id, spot in game.project.start:
        if kind in game.entries and entry_id not in ids((kind,)):
            found.append(Reference(("start",), entry_id, Link((kind,), False, False), spot, False))
    return [reference for reference in found if not game.may_exist(reference.target)]


def abstract_targets(game: Compilation) -> dict[Reference, Compiled]:
    """The dangling references that name an abstract entry, each with that entry."""
    ids = {entry_id for row in game.prototypes.values() for entry_id in row}
    return {
        reference: found
        for reference in game.cached(dangling)
        if reference.target in ids
        for kind in reversed(reference.link.kinds)
        if (found := game.find(kind, reference.target))
    }


def place_of(reference: Reference) -> Place:
    return (at_key if reference.is_key else at_value)(reference.spot)
