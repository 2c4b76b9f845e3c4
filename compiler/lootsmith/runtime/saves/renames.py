"""Follows `formerIds` wherever a save names an entry, and keeps a list of what was renamed."""

from collections.abc import Mapping
from typing import Any

from .._core.changes import Change
from .._data import entries
from .._data.entries import Catalog
from .._data.paths import KEYED_BY_ID

_LISTS_OF_IDS = ("feats", "spells")
_CLASS_KINDS = ("classPaths", "classes")
_IDS = {"class": _CLASS_KINDS, "race": ("races",), "treasure": ("treasures",)}
_PATHS = ("propertyKey", "minProperty", "maxProperty")


class Renames:
    def __init__(self, content: Catalog, character: dict[str, Any]) -> None:
        self._content = content
        self._saved = character
        self._found: dict[tuple[str, str], str] = {}  # The new id, by kind and former id.

    def id(self, kind: str, id: Any) -> Any:
        now = (isinstance(id, str) and entries.current_id(self._content, kind, id)) or id
        if now != id:
            self._found[kind, id] = now
        return now

    def in_words(self) -> list[str]:
        """The renames that have been followed so far."""
        return [f"{kind}/{former} is now called {now}." for (kind, former), now in self._found.items()]

    def keys(self, kind: str, values: Mapping[str, Any]) -> dict[str, Any]:
        """A mapping that has both the former id and the new one keeps both."""
        return {self._key(kind, id, values): value for id, value in values.items()}

    def character(self) -> dict[str, Any]:
        character = self.by_id(self._saved)
        for kind in _LISTS_OF_IDS:
            if isinstance(character.get(kind), list):
                character[kind] = [self.id(kind, id) for id in character[kind]]
        for field in _IDS.keys() & character.keys():
            character[field] = self._id_among(_IDS[field], character[field])
        if isinstance(character.get("classes"), list):
            character["classes"] = list(map(self._class, character["classes"]))
        return character

    def by_id(self, record: Mapping[str, Any]) -> dict[str, Any]:
        """A character or an item, with today's ids in its `attributes` and `skills`."""
        renamed = {kind: self.keys(kind, record[kind]) for kind in KEYED_BY_ID if isinstance(record.get(kind), dict)}
        return {**record, **renamed}

    def changes(self, changes: list[Change]) -> list[Change]:
        """Changes must be taken back from the property under the name that it has now."""
        return [change | {"modifier": self._modifier(change["modifier"])} for change in changes]

    def _class(self, row: Any) -> Any:
        if isinstance(row, dict) and "id" in row:
            return row | {"id": self._id_among(_CLASS_KINDS, row["id"])}
        return self._id_among(_CLASS_KINDS, row)

    def _id_among(self, kinds: tuple[str, ...], id: Any) -> Any:
        if not isinstance(id, str) or any(id in self._content.get(kind, {}) for kind in kinds):
            return id
        return next((now for kind in kinds if (now := self.id(kind, id)) != id), id)

    def _modifier(self, modifier: dict[str, Any]) -> dict[str, Any]:
        return modifier | {name: self._path(modifier[name]) for name in _PATHS if modifier.get(name)}

    def _path(self, path: str) -> str:
        kind, *steps = path.split("/")
        if kind in KEYED_BY_ID and steps and isinstance(self._saved.get(kind), dict):
            steps[0] = self._key(kind, steps[0], self._saved[kind])
        return "/".join([kind, *steps])

    def _key(self, kind: str, id: str, beside: Mapping[str, Any]) -> str:
        now: str = id if entries.current_id(self._content, kind, id) in beside else self.id(kind, id)
        return now
