"""Finds the visible entries that refer to an entry."""

from collections import defaultdict
from functools import cached_property

from ...project.compilation import Compiled, Reference
from .catalog import Catalog


class Backlinks:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    def to(self, entry: Compiled) -> list[tuple[Compiled, Reference]]:
        """Each reference to an entry, with the entry that holds it."""
        kind, target = entry.kind, self._catalog.compilation.target
        pairs = self._by_target_id.get(entry.id, ())
        return [pair for pair in pairs if pair[1].link.kinds[0] == kind or target(pair[1]) is entry]

    @cached_property
    def _by_target_id(self) -> dict[str, list[tuple[Compiled, Reference]]]:
        found = defaultdict(list)
        for entries in self._catalog.entries.values():
            for entry in entries.values():
                for reference in entry.references:
                    found[reference.target].append((entry, reference))
        return found
