"""Digests where each entry's values are written, which is what its fold for designers shows.

It goes by the text that an entry and its ancestors are written in, since looking at each value would be far slower.
"""

from collections import defaultdict
from collections.abc import Iterator
from hashlib import sha256

import msgspec

from ..base.model import Source
from ..project.compilation import Compiled
from .index.catalog import Catalog
from .pages.designers.prototypes import entry_path

_Owner = tuple[str, str]  # A kind and an id.


def place_digests(catalog: Catalog) -> dict[Compiled, bytes]:
    """If an entry's digest and its values are as before, each value is on the same line of the same file."""
    game = catalog.compilation
    written: dict[_Owner | None, bytes] = defaultdict(bytes)
    for source in game.sources:
        for owner, digest in _stretches(source, catalog):
            written[owner] += digest
    digests: dict[Compiled, bytes] = {}
    for entry in game.written:  # Parents come first.
        parents = [digests[found] for parent in entry.parents if (found := game.find(entry.kind, parent))]
        pattern = entry.spot[0].owner(entry.spot[2])  # Its own id, unless it is one of a family.
        digests[entry] = sha256(b"".join([written[entry.kind, entry.id], written[pattern], *parents])).digest()
    return digests


def _stretches(source: Source, catalog: Catalog) -> Iterator[tuple[_Owner, bytes]]:
    stretches, label = source.stretches(), source.labeller()
    if source.has_aliases or source.is_existing:  # In existing data, a group may give values to all of its records.
        found = (catalog.compilation.find(*owner) for owner, _ in stretches)
        whole = _digest(
            source.layer, source.name, label(0), source.text, [each and entry_path(catalog, each) for each in found]
        )
        return ((owner, whole) for owner, _ in stretches)
    top = _digest(source.layer, source.name, source.text[: stretches[0][1][0]])  # A table's header is there.
    return ((owner, _digest(top, label(start), source.text[start:end])) for owner, (start, end) in stretches)


def _digest(*parts: object) -> bytes:
    return sha256(msgspec.msgpack.encode(parts)).digest()
