"""Collects a built-in schema and everything that it refers to into one document that stands alone.

Every `$ref` in the result is `#/$defs/NAME`. No validator is ever left to resolve an address, so none can fetch one.
"""

import json
import re
from collections.abc import Callable, Hashable
from functools import cache
from typing import Any
from urllib.parse import unquote

from ..host.resources import resource
from ..runtime._data.patches import patched
from .drafts import Schema, map_subschemas

BUILT_IN = "lootsmith:"  # As in {"$ref": "lootsmith:common#/$defs/dice"}.
DEFINITIONS = "#/$defs/"
ABOUT_THE_FILE = {"$schema", "$id", "id", "$anchor", "$dynamicAnchor", "$recursiveAnchor", "$defs", "definitions"}
FOR_DESIGNERS = "x-for-designers"  # Marks a kind that tests the game. It is built in only where there is a [game].

_ENTRY = {"$ref": "common.schema.json#/$defs/entry"}


@cache
def _builtin_names() -> tuple[str, ...]:
    return tuple(sorted(path.name.removesuffix(".schema.json") for path in resource("schemas").glob("*.schema.json")))


@cache
def builtin_kind_names(with_game: bool = False) -> tuple[str, ...]:
    """A file in schemas/ describes a kind if its `allOf` includes the fields that every entry has."""
    kinds = (name for name in _builtin_names() if _ENTRY in _builtin(name).get("allOf", ()))
    return tuple(name for name in kinds if with_game or FOR_DESIGNERS not in _builtin(name))


def shared_part_names() -> list[str]:
    return list(_builtin("common")["$defs"])


@cache
def _builtin(name: str) -> Any:
    if name not in _builtin_names():
        raise LookupError(name)
    return json.loads((resource("schemas") / f"{name}.schema.json").read_bytes())


@cache
def _builtin_with_game(name: str) -> Any:
    """A project without `[game]` may have fields of its own with these names, so they are a patch on the schema."""
    schema, patch = _builtin(name), resource("schemas") / "with-game" / f"{name}.json"
    return patched(schema, json.loads(patch.read_bytes())) if patch.is_file() else schema


class SchemaCollector:
    """Collects `definitions`. An address that leads to no built-in schema raises LookupError."""

    def __init__(self, with_game: bool = False) -> None:
        self._document = _builtin_with_game if with_game else _builtin
        self.definitions: Schema = {}
        self._names: dict[Hashable, str] = {}
        self._taken: set[str] = set()

    def root(self, address: str) -> Schema:
        """The schema that a built-in file holds, with its references pointing into `definitions`."""
        file = address.removeprefix(BUILT_IN)
        return self._rewrite(self._document(file), file)

    def define(self, reference: str, file: str = "") -> Schema:
        """Add a built-in schema to `definitions`, and give a schema that points at it there."""
        address, _, pointer = unquote(reference).partition("#")
        file = address.removeprefix(BUILT_IN).removesuffix(".schema.json") or file
        target = self._document(file)
        for step in pointer.removeprefix("/").split("/") if pointer else ():
            members = {str(index): each for index, each in enumerate(target)} if isinstance(target, list) else target
            target = members[step] if isinstance(members, dict) else None
        if not isinstance(target, dict):
            raise LookupError(reference)
        name = pointer.rpartition("/")[2] or file
        return self.add((file, pointer), name, lambda: self._rewrite(target, file))

    def add(self, key: Hashable, name: str, make: Callable[[], Any]) -> Schema:
        """Add a schema to `definitions` once for each key, and give a schema that points at it there."""
        if key not in self._names:
            name = re.sub(r"[^A-Za-z0-9_]", "_", name)
            while name in self._taken:
                name += "_"
            self._names[key] = name  # Named before it is made, since a schema may refer to itself.
            self._taken.add(name)
            self.definitions[name] = make()
        return {"$ref": DEFINITIONS + self._names[key]}

    def _rewrite(self, schema: Schema, file: str) -> Schema:
        kept = {word: value for word, value in schema.items() if word not in ABOUT_THE_FILE}
        made = map_subschemas(kept, lambda inner: self._rewrite(inner, file))
        return made | self.define(made["$ref"], file) if "$ref" in made else made
