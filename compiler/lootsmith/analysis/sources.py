"""Says what gives players access to what: by the runtime's own rules, and by `x-source` in a project's schemas."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ..base.model import Spot
from ..project.compilation import Compilation, Compiled, Reference
from ..runtime._items.recipes import spells_taught
from ..runtime._items.stacks import quantity_range
from ..schema.shape import Link, Shape
from .references import has_effect, is_row_id
from .shops import listings

BELONGINGS = ("equipment", "inventory", "items")

# The built-in fields that give something other than items, and the kind that each gives.
_LEADS_TO = {
    ("encounters", "monsters"): "monsters",
    ("encounters", "treasure"): "treasures",
    ("monsters", "treasure"): "treasures",
    ("treasures", "always"): "treasures",
    ("treasures", "entries"): "treasures",
}
# What holders of each kind let a player learn. A game's code teaches these too, so this alone does not close a kind.
_TEACHES = {"characters": {"skills", "feats", "spells", "classPaths"}, "classPaths": {"skills"}}


class Field(NamedTuple):
    """A field at the top of a kind's entries."""

    kind: str
    name: str


def is_source(holder: Compiled, reference: Reference) -> bool:
    """Whether the reference is in a place that gives what it names, whatever its chance and quantity."""
    link, field = reference.link, str(reference.path[0])
    if link.source:
        return True
    if link.requires:
        return False
    if (holder.kind, field) == ("items", "crafting"):
        return link.kinds == ("spells",) and reference.target in spells_taught(holder.value)
    if (holder.kind, field) == ("encounters", "monsters") and not is_row_id(reference.path):
        return False
    if holder.kind in _TEACHES and field in ("skills", "feats", "spells", "class", "classes", "skillsByLevel"):
        return link.kinds[0] in _TEACHES[holder.kind]
    return _LEADS_TO.get((holder.kind, field)) == link.kinds[0]


def is_kept_by_monster(holder: Compiled, reference: Reference) -> bool:
    """`Game.loot` gives a monster's treasure, and leaves it its belongings."""
    return holder.kind == "monsters" and reference.path[0] in BELONGINGS


def ever_gives(game: Compilation, holder: Compiled, reference: Reference) -> bool:
    """Whether a source can give what it names. An item that lacks only a price counts, since that has a finding."""
    path = reference.path
    match holder.kind, path[0]:
        case "shops", "stock" if is_row_id(path):
            listing = game.cached(listings)[holder][reference.target]
            return listing.row.place == path[1] and listing.is_in_stock
        case "encounters", "monsters" | "loot" as field if is_row_id(path):
            row = holder.value[field][path[1]]
            return isinstance(row, str) or quantity_range(row)[1] != 0
    return has_effect(game, holder, reference)


def given_by_misspelt_fields(game: Compilation, holder: Compiled) -> Iterator[tuple[Compiled, Spot]]:
    """What a field at the top of an entry would give if its name were spelt right. It has an `unknown-field`."""
    shape = game.project.kind(holder.kind).shape
    for key in (key for key in holder.value if key not in shape.fields):
        if (name := shape.field_speller.nearest(key, surely=True)) and name not in holder.value:
            for kind, fields in game.cached(giving_fields).items():
                if Field(holder.kind, name) in fields:
                    found = (game.entries.get(kind, {}).get(word) for word in _words_in(holder.value[key]))
                    yield from ((entry, holder.value.at[key]) for entry in found if entry)


def _words_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _words_in(inner)


def giving_fields(game: Compilation) -> dict[str, list[Field]]:
    """For each kind, the fields that can give one, in the kinds that this game has entries of."""
    found: dict[str, dict[Field, None]] = {}
    for field, link in game.cached(linking_fields):
        if field.kind != "monsters" or field.name not in BELONGINGS:
            for kind in link.kinds:
                if link.source or _LEADS_TO.get(field) == kind:
                    found.setdefault(kind, {})[field] = None
    return {kind: list(fields) for kind, fields in found.items()}


def linking_fields(game: Compilation) -> list[tuple[Field, Link]]:
    """Each link in the schemas of the kinds that have entries. The name is empty for fields that have no set one."""
    found = []
    for kind in (kind for kind, entries in game.played().items() if entries):
        shape = game.project.kind(kind).shape
        found += [(Field(kind, ""), shape.key_link)] if shape.key_link else []
        unnamed = [("", inner) for inner in (shape.rest, *dict(shape.patterns).values()) if inner]
        for name, inner in (*shape.fields.items(), *unnamed):
            found += [(Field(kind, name), link) for link in _links_inside(inner)]
    return found


def _links_inside(shape: Shape) -> Iterator[Link]:
    for each in shape.with_inner_shapes():
        yield from filter(None, (each.link, each.key_link))
