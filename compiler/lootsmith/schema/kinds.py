"""A kind: its schema, how its entries merge, and the shapes and validator made from that schema on first use."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache, cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

import jsonschema_rs

from ..base.model import Spot
from ..base.names import fold, singular
from ..base.suggest import Speller
from ..base.wording import quote
from .documents import BUILT_IN, FOR_DESIGNERS, SchemaCollector, builtin_kind_names
from .drafts import LATEST, Schema
from .own.entry_fields import allow_fields, unmeetable_types
from .own.files import SchemaFile
from .own.references import OwnSchemaCollector, SchemaFolder
from .shape import Shape
from .shape_builder import shape_maker, shape_of

if TYPE_CHECKING:
    from .own_xsd import OwnXsd


class Target(NamedTuple):
    """A kind, or * for any, and the field by which its entries are named."""

    kind: str
    field: str


class DeclaredReference(NamedTuple):
    """One line of a kind's `refs`."""

    path: str
    targets: tuple[Target, ...]
    is_optional: bool  # Whether a value may name nothing.
    spot: Spot


@dataclass(eq=False)
class Kind:
    name: str
    schema: Schema  # Describes one finished entry, and stands alone.
    closed: bool = False
    shallow: bool = False
    merge_by: dict[str, str] = field(default_factory=dict)
    own_xsd: "OwnXsd | None" = None  # The game's own, which judges the kind's XML files as they are saved.
    appends: bool = False  # Whether a child's list is added to its parent's.
    refs: tuple[DeclaredReference, ...] = ()
    id_key: tuple[str, ...] = ()  # In place of its source's.
    name_key: str = ""
    aliases: tuple[str, ...] = ()

    @cached_property
    def is_plain(self) -> bool:
        """Whether no schema describes it, beyond the fields that every entry has."""
        return not self.is_built_in and self.schema == plain_kind(self.name).schema

    def renamed(self, name: str) -> "Kind":
        """A kind just like this. The two share their shapes and validator, as a game may have hundreds of kinds."""
        other = replace(self, name=name)
        other.validator, other._make_shape = self.validator, self._make_shape
        return other

    def __getstate__(self) -> dict[str, object]:
        """A spawned worker makes the validator and the shapes again."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @property
    def is_for_designers(self) -> bool:
        """Such a kind tests the game and is no part of it. Players get nothing from it, and never see it."""
        return FOR_DESIGNERS in self.schema

    @property
    def is_built_in(self) -> bool:
        """It stays so where a project adds a schema to it."""
        return self.name in builtin_kind_names() or self.is_for_designers

    @cached_property
    def validator(self) -> jsonschema_rs.Draft202012Validator:
        return jsonschema_rs.Draft202012Validator(self.schema, offline=True)

    @cached_property
    def shape(self) -> Shape:
        """Of a finished entry."""
        return self._with()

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
        return self._make_shape(self.schema, *parts)

    @cached_property
    def _make_shape(self) -> Callable[..., Shape]:
        return shape_maker(self.schema)


@cache
def _part(address: str) -> Schema:
    """A built-in definition that refers to no other."""
    collector = SchemaCollector()
    collector.define(BUILT_IN + address)
    (part,) = collector.definitions.values()
    return dict(part)


def kind_schema(name: str, with_game: bool = False) -> Schema:
    """The built-in schema of a kind, or else that of a kind with only the fields that every entry has."""
    collector = SchemaCollector(with_game)
    return {"$schema": LATEST.address, **_given_schema(name, collector, with_game), "$defs": collector.definitions}


def extended_schema(name: str, file: SchemaFile, folder: SchemaFolder, with_game: bool = False) -> Schema | None:
    """A kind's schema with the project's own added to it, or None if one of the project's files has errors."""
    collector = SchemaCollector(with_game)
    schema = _given_schema(name, collector, with_game=False)  # A kind for designers gives way to the project's own.
    given = list(shape_of({"$defs": collector.definitions}, schema).fields)
    own_collector = OwnSchemaCollector(collector, folder)
    own = own_collector.root(file)
    if not own_collector.is_valid:
        return None
    if problems := list(unmeetable_types(shape_of({"$defs": collector.definitions}, own))):
        file.problems += problems
        return None
    own = allow_fields(own, given, _part("common#/$defs/entry")["properties"], collector)
    about = {word: own[word] for word in ("title", "description") if isinstance(own, dict) and word in own}
    return {
        "$schema": LATEST.address,
        **about,
        **schema,
        "allOf": [*schema["allOf"], own],
        "$defs": collector.definitions,
    }


def _given_schema(name: str, collector: SchemaCollector, with_game: bool) -> Schema:
    if name in builtin_kind_names(with_game):
        return collector.root(BUILT_IN + name)
    return {"type": "object", "allOf": [collector.define(BUILT_IN + "common#/$defs/entry")]}


@cache
def builtin_kinds(with_game: bool = False) -> Mapping[str, Kind]:
    """The kinds that Lootsmith comes with, by name, in alphabetical order."""
    names = builtin_kind_names(with_game)
    return MappingProxyType({name: Kind(name, kind_schema(name, with_game)) for name in names})


@cache
def plain_kind(name: str) -> Kind:
    """A kind that nothing describes."""
    return Kind(name, kind_schema(name)) if name in ("", *builtin_kind_names()) else plain_kind("").renamed(name)


class KindNames:
    """Finds a kind by any spelling of its name, in a time that does not grow with the number of kinds."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_name: dict[str, str] = {}
        self._by_either: dict[str, str] = {}
        self._speller: Speller | None = None
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        self._by_name.setdefault(fold(name), name)
        self._by_either.setdefault(fold(name), name)
        self._by_either.setdefault(fold(singular(name)), name)
        self._speller = None

    def find(self, word: str, or_singular: bool = False) -> str | None:
        """The kind that a word spells, ignoring case and separators."""
        return (self._by_either if or_singular else self._by_name).get(fold(word))

    def misspelt_as(self, word: str) -> str | None:
        self._speller = self._speller or Speller(self._by_name.values())
        return self._speller.nearest(word, surely=True)


def kind_name_fault(name: str) -> str | None:
    """Why a kind cannot have this name, which is also its bundle's, or None if it can."""
    if not re.fullmatch(r"\w[\w-]{0,63}", name):
        return f"A kind's name is one word of letters, digits, - and _, and {quote(name)} is not."
    if re.fullmatch(r"manifest|con|prn|aux|nul|com\d|lpt\d", name, re.IGNORECASE):
        return f"{quote(name)} is a reserved file name, so it cannot be a kind."
    return None
