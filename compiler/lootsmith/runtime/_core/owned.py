"""What skills and level sets share: an entry, an owner, and the generator and events that they play with."""

from collections.abc import Mapping
from random import Random
from typing import Any

from .._data.entries import Entry
from ..events import DEFAULT_EVENTS, Event, Events, scope_of
from .formulas import Formulas


class Owned:
    def __init__(
        self, entry: Entry, owner: Any, rng: Random | None, events: Events | None, variables: Mapping[str, str] | None
    ) -> None:
        self.entry = entry
        self.id: str = entry.get("id", entry.get("key", ""))
        self.owner = owner
        self.events = events or DEFAULT_EVENTS
        self._id_property: str = entry.get("ownerIdProperty", "id")
        self._scope = scope_of(owner, self._id_property)
        self._formulas = Formulas(rng, {**getattr(entry, "variables", {}), **(variables or {})})
        self.rng = self._formulas.rng

    def _fire(self, event: Event, *args: Any) -> None:
        self.events._fire(self._scope, event, (self, *args))
