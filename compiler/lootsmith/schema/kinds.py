"""A kind: its schema, how its entries merge, and the shapes and validator made from that schema on first use."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from types import MappingProxyType

import jsonschema_rs

from ..base.wording import quote
from .documents import BUILT_IN, DIALECT, SchemaCollector, builtin_kind_names, no_files
from .shape import Schema, Shape, shape_of


@dataclass(eq=False)
class Kind:
    name: str
    schema: Schema  # Describes one finished entry, and stands alone.
    closed: bool = False
    shallow: bool = False
    merge_by: dict[str, str] = field(default_factory=dict)

    @cached_property
    def validator(self) -> jsonschema_rs.Draft202012Validator:
        return jsonschema_rs.Draft202012Validator(self.schema, offline=True)

    @cached_property
    def shape(self) -> Shape:
        """Of a finished entry."""
        return shape_of(self.schema, self.schema)

    @cached_property
    def tree_shape(self) -> Shape:
        """Of an entry as a prototype tree writes it."""
        return self._with(_part("authoring#/$defs/prototype"))

    @cached_property
    def written_shape(self) -> Shape:
        """Of an entry with all that an author may write: `tree_shape`, and a family's fields."""
        return self._with(_part("authoring#/$defs/prototype"), _part("authoring#/$defs/family"))

    @cached_property
    def xml_shape(self) -> Shape:
        parts = (_part("xml#/$defs/entry"), _part("authoring#/$defs/family"))
        spellings = {f"xml.{name}": _part(f"xml#/$defs/{name}") for name in ("item", "requirements")}
        return shape_of({"$defs": self.schema["$defs"] | spellings}, self.schema, *parts, for_xml=True)

    def _with(self, *parts: Schema) -> Shape:
        return shape_of(self.schema, self.schema, *parts)


@cache
def _part(address: str) -> Schema:
    """A built-in definition that refers to no other."""
    collector = SchemaCollector()
    collector.define(BUILT_IN + address)
    (part,) = collector.definitions.values()
    return dict(part)


def kind_schema(name: str, own_file: str | None = None, load: Callable[[str], Schema] = no_files) -> Schema:
    """The built-in schema of a kind, with the project's own added to it."""
    collector = SchemaCollector(load)
    if name in builtin_kind_names():
        schema = collector.root(BUILT_IN + name)
    else:
        schema = {"type": "object", "allOf": [collector.define(BUILT_IN + "common#/$defs/entry")]}
    if own_file is not None:
        given = shape_of({"$defs": collector.definitions}, schema).fields
        own = collector.root(own_file)
        if "additionalProperties" in own or "unevaluatedProperties" in own:
            # A schema that forbids other fields means the author's, not `id` and the rest that the kind comes with.
            own["properties"] = dict.fromkeys(given, True) | own.get("properties", {})
        schema = {word: own[word] for word in ("title", "description") if word in own} | schema
        schema["allOf"] = [*schema["allOf"], own]
    return {"$schema": DIALECT, **schema, "$defs": collector.definitions}


@cache
def builtin_kinds() -> Mapping[str, Kind]:
    """The kinds that Lootsmith comes with, by name, in alphabetical order."""
    return MappingProxyType({name: Kind(name, kind_schema(name)) for name in builtin_kind_names()})


@lru_cache(1024)
def plain_kind(name: str) -> Kind:
    """A kind that nothing describes."""
    return Kind(name, kind_schema(name))


def kind_name_fault(name: str) -> str | None:
    """Why a kind cannot have this name, which is also its bundle's, or None if it can."""
    if not re.fullmatch(r"\w[\w-]{0,63}", name):
        return f"A kind's name is one word of letters, digits, - and _, and {quote(name)} is not."
    if re.fullmatch(r"manifest|con|prn|aux|nul|com\d|lpt\d", name, re.IGNORECASE):
        return f"{quote(name)} is a reserved file name, so it cannot be a kind."
    return None
