"""Builds a language-neutral model of a game's types: its kinds, and a named record for each object in their schemas."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...base.names import singular, upper_first
from ...project.compilation import Compilation
from ...schema.shape import Shape

# Names that the generated code uses, in any of the languages. A record of the same name would hide it.
_RESERVED = (
    "Array", "Boolean", "Bundles", "Date", "Dictionary", "Error", "Function", "JsonExtra", "JsonName", "Kind", "List",
    "Lootsmith", "Manifest", "ManifestKind", "Map", "Newtonsoft", "Number", "Object", "Partial", "Promise", "Record",
    "Set", "String", "System",
)  # fmt: skip


class Type(NamedTuple):
    """Every form that a value may have. With none, it may be anything."""

    scalars: tuple[str, ...] = ()  # Of string, integer, number, boolean and null.
    options: tuple[str, ...] = ()  # The only strings that it may be, if there are any.
    ids: tuple[str, ...] = ()  # The kinds that a string is an id of.
    record: str | None = None
    members: "Type | None" = None
    values: "Type | None" = None  # Of a mapping whose keys are free.
    key_ids: tuple[str, ...] = ()


class Field(NamedTuple):
    key: str
    type: Type
    is_required: bool
    description: str
    default: Any


class Record(NamedTuple):
    description: str
    fields: tuple[Field, ...]
    is_open: bool  # Whether its schema expects further fields, of any name.


class KindTypes(NamedTuple):
    name: str
    entry: str  # The name of its record.
    id_type: str
    constants: str
    ids: dict[str, str]  # Each id, and its entry's name.


@dataclass
class Model:
    kinds: dict[str, KindTypes] = field(default_factory=dict)
    records: dict[str, Record] = field(default_factory=dict)


class Names:
    """Makes PascalCase identifiers in plain ASCII, each different from those before it."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(taken)
        self._numbers: dict[str, int] = {}

    def unique(self, text: str) -> str:
        plain = unicodedata.normalize("NFKD", text[:200]).encode("ascii", "ignore").decode()
        name = stem = re.sub(r"^(?![A-Z])", "_", "".join(map(upper_first, re.findall("[A-Za-z0-9]+", plain))))
        while name in self._taken:
            self._numbers[stem] = self._numbers.get(stem, 1) + 1
            name = f"{stem}_{self._numbers[stem]}"
        self._taken.add(name)
        return name


def build_model(game: Compilation) -> Model:
    builder = _Builder()
    for kind, entries in game.entries.items():
        entry = builder.names.unique(singular(kind) + " entry" * (upper_first(singular(kind)) in _RESERVED))
        ids = {key: name if isinstance(name := each.value.get("name"), str) else "" for key, each in entries.items()}
        id_names = builder.names.unique(f"{entry}Id"), builder.names.unique(f"{entry}Ids")
        builder.model.kinds[kind] = KindTypes(kind, entry, *id_names, ids)
    for kind, kind_types in builder.model.kinds.items():
        written = {key for entry in game.entries[kind].values() for key in entry.value}
        builder.add_entry(game.project.kind(kind).shape, kind_types, written)
    return builder.model


class _Builder:
    def __init__(self) -> None:
        self.model = Model()
        self.names = Names(_RESERVED)
        # The records being described. One that holds itself gets a name early.
        self._in_progress: dict[Shape, str | None] = {}
        self._done: dict[Shape, str] = {}
        self._by_fields: dict[str, str] = {}

    def add_entry(self, shape: Shape, kind: KindTypes, written: set[str]) -> None:
        """A field that entries have and no schema describes is declared too, with any type."""
        own_id = Field("id", Type(("string",), ids=(kind.name,)), True, "Its id, which is its key in the bundle.", None)
        declared = (each for each in self._fields(shape, kind.entry) if each.key != "id")
        undeclared = (Field(key, Type(), False, "", None) for key in sorted(written - shape.fields.keys()))
        self.model.records[kind.entry] = Record(shape.description, (own_id, *declared, *undeclared), _is_open(shape))

    def _fields(self, shape: Shape, owner: str) -> tuple[Field, ...]:
        return tuple(
            Field(key, self._type(inner, f"{owner} {key}"), key in shape.required, inner.description, inner.default)
            for key, inner in shape.fields.items()
        )

    def _type(self, shape: Shape, name: str, depth: int = 0) -> Type:
        """`depth` counts the lists and mappings since the last record, for a schema whose list holds itself."""
        if depth > 8 or shape.is_loose:
            return Type()
        types = shape.types
        is_record = "object" in types and bool(shape.fields)
        is_mapping = "object" in types and not is_record
        return Type(
            scalars=tuple(sorted(types - {"object", "array"} - ({"integer"} if "number" in types else set()))),
            options=tuple(
                dict.fromkeys(each for each in shape.options if isinstance(each, str) and shape.only_options)
            ),
            ids=self._ids(shape, is_key=False) if "string" in types else (),
            record=self._record(shape, name) if is_record else None,
            members=self._member(shape, singular(name), depth) if "array" in types else None,
            values=self._type(shape.child(""), singular(name), depth + 1) if is_mapping else None,
            key_ids=self._ids(shape, is_key=True) if is_mapping else (),
        )

    def _member(self, shape: Shape, name: str, depth: int) -> Type:
        member = self._type(shape.child(0), name, depth + 1)
        return member._replace(ids=member.ids or self._ids(shape, is_key=False))  # x-ref on a list is for its members.

    def _ids(self, shape: Shape, is_key: bool) -> tuple[str, ...]:
        """The kinds that a value refers to, but only where `check` makes sure that the id exists."""
        link = shape.key_link if is_key else shape.link
        kinds = link.kinds if link and not link.soft else ()
        return tuple(kind for kind in kinds if kind in self.model.kinds and self.model.kinds[kind].ids)

    def _record(self, shape: Shape, default_name: str) -> str:
        """Records with the same fields are one type, so that an item's effects and a spell's can share code."""
        wanted = shape.title or default_name
        if shape in self._in_progress:
            self._in_progress[shape] = name = self._in_progress[shape] or self.names.unique(wanted)
            return name
        if shape not in self._done:
            self._in_progress[shape] = None
            fields = self._fields(shape, wanted)
            name = self._in_progress.pop(shape) or self._by_fields.get(repr(fields)) or self.names.unique(wanted)
            self._done[shape] = self._by_fields[repr(fields)] = name
            self.model.records.setdefault(name, Record("", fields, _is_open(shape)))
        return self._done[shape]


def _is_open(shape: Shape) -> bool:
    return bool(shape.rest or shape.patterns or shape.is_requirements)
