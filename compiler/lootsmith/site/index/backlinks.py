"""Finds the visible entries that refer to an entry."""

from collections import defaultdict
from functools import cached_property

from ...analysis.references import has_effect
from ...project.compilation import Compiled, Reference
from .catalog import Catalog
from .idle import IdleFields


class Backlinks:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    def to(self, entry: Compiled) -> list[tuple[Compiled, Reference]]:
        """The references to an entry that have an effect in the game, each with the entry that holds it."""
        game = self._catalog.compilation
        idle = game.cached(IdleFields)
        return [
            (holder, reference)
            for holder, reference in self._by_target_id.get(entry.id, ())
            if (reference.link.kinds[0] == entry.kind or game.target(reference) is entry)
            and has_effect(game, holder, reference)
            and not idle.covers(holder, reference.path)
        ]

    @cached_property
    def _by_target_id(self) -> dict[str, list[tuple[Compiled, Reference]]]:
        found = defaultdict(list)
        for entries in self._catalog.entries.values():
            for entry in entries.values():
                for reference in entry.references:
                    found[reference.target].append((entry, reference))
        return found
