"""Follows `formerIds` in the parts of a save that name entries without being one."""

from typing import Any

from .._core.changes import Change
from .._data import entries
from .._data.entries import Catalog
from .._data.paths import KEYED_BY_ID

_LISTS_OF_IDS = ("feats", "spells")
_PATHS = ("propertyKey", "minProperty", "maxProperty")


class Renames:
    def __init__(self, content: Catalog, character: dict[str, Any]) -> None:
        self._content = content
        self._saved = character

    def id(self, kind: str, id: Any) -> Any:
        return (isinstance(id, str) and entries.current_id(self._content, kind, id)) or id

    def character(self) -> dict[str, Any]:
        character = dict(self._saved)
        for kind in _LISTS_OF_IDS:
            if isinstance(character.get(kind), list):
                character[kind] = [self.id(kind, id) for id in character[kind]]
        for kind in KEYED_BY_ID:
            if isinstance(values := character.get(kind), dict):
                character[kind] = {self._key(kind, id): value for id, value in values.items()}
        if "class" in character:
            character["class"] = self.id("classPaths", character["class"])
        return character

    def changes(self, changes: list[Change]) -> list[Change]:
        """Changes must be taken back from the property under the name that it has now."""
        return [change | {"modifier": self._modifier(change["modifier"])} for change in changes]

    def _modifier(self, modifier: dict[str, Any]) -> dict[str, Any]:
        return modifier | {name: self._path(modifier[name]) for name in _PATHS if modifier.get(name)}

    def _path(self, path: str) -> str:
        kind, *steps = path.split("/")
        if kind in KEYED_BY_ID and steps and isinstance(self._saved.get(kind), dict):
            steps[0] = self._key(kind, steps[0])
        return "/".join([kind, *steps])

    def _key(self, kind: str, id: str) -> str:
        """A character that has both the former id and the new one keeps both."""
        now: str = self.id(kind, id)
        return id if now in self._saved[kind] else now
