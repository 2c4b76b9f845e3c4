"""Digests what each entry's fold for designers shows beside its values: its family, and where each value is written.

It goes by the text that an entry and its ancestors are written in, since looking at each value would be far slower.
"""

from collections import defaultdict
from collections.abc import Iterator
from hashlib import sha256

import msgspec

from ..base.model import Source
from ..base.sheets import Sheet
from ..project.compilation import Compiled
from .index.catalog import Catalog
from .pages.designers.origins import children_by_parent
from .pages.designers.prototypes import entry_path
from .render.context import Context

_Owner = tuple[str, str]  # A kind and an id.

_encode = msgspec.msgpack.Encoder().encode


def fold_digests(context: Context) -> dict[Compiled, bytes]:
    catalog = context.catalog
    game = catalog.compilation
    written: dict[_Owner | None, bytes] = defaultdict(bytes)
    for source in game.sources:
        for owner, digest in _stretches(source, catalog):
            written[owner] += digest
    handed_down: dict[_Owner, bytes] = {}
    digests = {}
    for entry in (each for each in game.written if game.find(each.kind, each.id) is each):  # Parents come first.
        kind, pattern = entry.kind, entry.spot[0].owner(entry.spot[2])  # Its own id, unless it is one of a family.
        parents = [handed_down[kind, parent] for parent in entry.parents]
        digests[entry] = own = _digest(written[kind, entry.id], written[pattern], parents)
        if children := context.cached(children_by_parent, kind).get(entry.id):
            handed_down[kind, entry.id] = _digest(own, _link(catalog, entry))
            digests[entry] = _digest(own, [_link(catalog, child) for child in children])
    return digests


def _stretches(source: Source, catalog: Catalog) -> Iterator[tuple[_Owner, bytes]]:
    """A digest for each run of text that has one owner."""
    stretches, text = source.stretches(), source.text
    name = source.layer, source.name, isinstance(source, Sheet) and source.label(0)
    if source.has_aliases or source.is_existing:  # In existing data, a group may give values to all of its records.
        found = (catalog.compilation.find(*owner) for owner, _ in stretches)
        whole = _digest(
            name, text, [owner for owner, _ in stretches], [each and _link(catalog, each) for each in found]
        )
        yield from ((owner, whole) for owner, _ in stretches)
        return
    top = text[: stretches[0][1][0]]  # A table's header is there.
    above, lines = _digest(name, isinstance(source, Sheet) and top), top.count("\n")
    for owner, (start, end) in stretches:
        yield owner, _digest(above, lines, text[start:end])
        lines += text.count("\n", start, end)


def _link(catalog: Catalog, entry: Compiled) -> tuple[str, str]:
    return entry.id, entry_path(catalog, entry)


def _digest(*parts: object) -> bytes:
    return sha256(_encode(parts)).digest()
