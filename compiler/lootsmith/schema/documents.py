"""Collects a schema and everything that it refers to into one document that stands alone.

Every `$ref` in the result is `#/$defs/NAME`. No validator is ever left to resolve an address, so none can fetch one.
"""

import json
import posixpath
import re
from collections.abc import Callable
from functools import cache
from typing import Any
from urllib.parse import unquote

from ..host.resources import resource
from .shape import Schema

BUILT_IN = "lootsmith:"  # As in {"$ref": "lootsmith:common#/$defs/dice"}.
DIALECT = "https://json-schema.org/draft/2020-12/schema"

_ENTRY = {"$ref": "common.schema.json#/$defs/entry"}
_HOLDS_SCHEMAS_BY_NAME = {"properties", "patternProperties", "dependentSchemas"}
_HOLDS_SCHEMAS = {
    *("allOf", "anyOf", "oneOf", "not", "if", "then", "else", "items", "prefixItems", "contains", "propertyNames"),
    *("additionalProperties", "unevaluatedProperties", "unevaluatedItems"),
}
# Our own schemas use these to steer the readers, which trust them. In a project's schema they are not ours.
_PRIVATE = {
    *("x-aliases", "x-value-aliases", "x-expected", "x-member", "x-one-or-more", "x-shorthand", "x-soft-ref"),
    *("x-requirements", "x-xml", "x-form", "x-in-place"),
}
_ABOUT_THE_FILE = {"$schema", "$id", "$anchor", "$defs", "definitions"}


class BadReference(Exception):
    def __init__(self, file: str, reference: str, reason: str) -> None:
        super().__init__(reason)
        self.file = file
        self.reference = reference


def no_files(name: str) -> Any:
    raise LookupError(f"There is no file {name}")


@cache
def _builtin_names() -> tuple[str, ...]:
    return tuple(sorted(path.name.removesuffix(".schema.json") for path in resource("schemas").glob("*.schema.json")))


@cache
def builtin_kind_names() -> tuple[str, ...]:
    """A file in schemas/ describes a kind if its `allOf` includes the fields that every entry has."""
    return tuple(name for name in _builtin_names() if _ENTRY in _builtin(name).get("allOf", ()))


@cache
def _builtin(name: str) -> Any:
    return json.loads((resource("schemas") / f"{name}.schema.json").read_bytes())


def map_subschemas(schema: Schema, change: Callable[[Any], Any]) -> Schema:
    """A copy of a schema with each schema directly inside it changed."""
    made = dict(schema)
    for word, value in schema.items():
        if word in _HOLDS_SCHEMAS_BY_NAME:
            made[word] = {name: change(inner) for name, inner in value.items()}
        elif word in _HOLDS_SCHEMAS:
            made[word] = [change(inner) for inner in value] if isinstance(value, list) else change(value)
    return made


class SchemaCollector:
    """Collects `definitions`. `load` gives a project's schema file by its relative name, or raises LookupError."""

    def __init__(self, load: Callable[[str], Any] = no_files) -> None:
        self.definitions: Schema = {}
        self._load = load
        self._names: dict[tuple[str, str], str] = {}

    def root(self, file: str) -> Any:
        """The schema that a file holds, with its references pointing into `definitions`."""
        return self._rewrite(self._document(file), file)

    def define(self, reference: str, file: str = "") -> Schema:
        """Add a reference's target to `definitions`, and give a schema that points at it there."""
        address, _, pointer = reference.partition("#")
        try:
            target_file = self._locate(unquote(address), file)
            key = (target_file, unquote(pointer))
            if key not in self._names:
                target = _follow(self._document(target_file), key[1])
                self._names[key] = name = self._free_name(*key)
                self.definitions[name] = self._rewrite(target, target_file)
        except LookupError as error:
            raise BadReference(file, reference, error.args[0]) from error
        return {"$ref": f"#/$defs/{self._names[key]}"}

    def _locate(self, address: str, file: str) -> str:
        if not address or address.startswith(BUILT_IN):
            return address.removesuffix(".schema.json") or file
        if file.startswith(BUILT_IN):
            return BUILT_IN + address.removesuffix(".schema.json")
        if re.match(r"[A-Za-z][\w+.-]*:|//", address):
            raise LookupError("Schemas are never fetched. Save a copy in the content folder, and refer to that")
        return posixpath.normpath(posixpath.join(posixpath.dirname(file), address))

    def _document(self, file: str) -> Any:
        if not file.startswith(BUILT_IN):
            return self._load(file)
        if file.removeprefix(BUILT_IN) not in _builtin_names():
            raise LookupError("Lootsmith has no such schema. The shared parts are in lootsmith:common#/$defs/")
        return _builtin(file.removeprefix(BUILT_IN))

    def _free_name(self, file: str, pointer: str) -> str:
        stem = posixpath.basename(file.removeprefix(BUILT_IN)).split(".")[0]
        wanted = re.sub(r"[^A-Za-z0-9_]", "_", pointer.rpartition("/")[2] or stem)
        name = f"xml.{wanted}" if file == BUILT_IN + "xml" else wanted
        while name in self._names.values():
            name += "_"
        return name

    def _rewrite(self, schema: Any, file: str) -> Any:
        if not isinstance(schema, dict):
            return schema
        kept = {word: value for word, value in schema.items() if word not in _ABOUT_THE_FILE}
        made = map_subschemas(kept, lambda inner: self._rewrite(inner, file))
        if "$dynamicRef" in made:
            raise BadReference(file, made["$dynamicRef"], "Use $ref in place of $dynamicRef")
        if not file.startswith(BUILT_IN):
            made = {word: value for word, value in made.items() if word not in _PRIVATE}
            kinds = made.get("x-ref", "items")
            if not all(isinstance(kind, str) for kind in (kinds if isinstance(kinds, list) and kinds else [kinds])):
                raise BadReference(file, "x-ref", 'Give it a kind, such as "items", or a list of kinds')
        return made | self.define(made["$ref"], file) if "$ref" in made else made


def _follow(document: Any, pointer: str) -> Any:
    target = document
    try:
        if pointer and not pointer.startswith("/"):
            raise ValueError(pointer)
        for step in pointer.split("/")[1:]:
            target = target[int(step) if isinstance(target, list) else step.replace("~1", "/").replace("~0", "~")]
        if not isinstance(target, dict | bool):
            raise ValueError(pointer)
    except (LookupError, ValueError, TypeError) as error:
        raise LookupError("There is no schema at the part after '#'. Write it like #/$defs/name") from error
    return target
