"""The base class of skills and class paths."""

from random import Random
from typing import Any

from .._data.entries import Entry, Variables
from ..events import DEFAULT_EVENTS, Event, Events, scope_of
from .formulas import Formulas


class EntryInstance:
    """One owner's copy of an entry, with the generator that it rolls with and the events that it fires."""

    def __init__(
        self, entry: Entry, owner: Any, rng: Random | None, events: Events | None, variables: Variables | None
    ) -> None:
        self.entry = entry
        self.id: str = entry.get("id", entry.get("key", ""))
        self.owner = owner
        self.events = events or DEFAULT_EVENTS
        self._id_property: str = entry.get("ownerIdProperty", "id")
        self._scope = scope_of(owner, self._id_property)
        self._formulas = Formulas(entry, rng, variables)
        self.rng = self._formulas.rng

    def _fire(self, event: Event, *args: Any) -> None:
        self.events._fire(self._scope, event, (self, *args))
