"""A summary of a JSON Schema with what reading needs: at each place, the types, choices, fields and references.

A shape says how to read a value and never whether it is valid, so the branches of allOf, anyOf, oneOf and if are
simply merged.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from ..base.names import fold
from ..base.suggest import Speller

Schema = dict[str, Any]
_TYPE_NAMES = {bool: "boolean", int: "integer", float: "number", str: "string", type(None): "null"}


class Link(NamedTuple):
    """What a reference may point at."""

    kinds: tuple[str, ...]
    soft: bool  # Checked only in a game that has such entries, and then as a warning.
    source: bool  # Whoever holds this reference gives the item to players.


@dataclass(eq=False)
class Shape:
    types: frozenset[str] = frozenset()
    title: str = ""  # Its own, or else the name of the definition that it comes from.
    description: str = ""
    default: Any = None
    expected: str = ""  # The schema's own words for what belongs here.
    options: tuple[Any, ...] = ()  # From enum and const.
    only_options: bool = False  # Whether no other text will do.
    choices: dict[str, str] = field(default_factory=dict)  # Each folded spelling of a text option, and that option.
    fields: dict[str, "Shape"] = field(default_factory=dict)
    required: frozenset[str] = frozenset()  # The fields that every value has, whichever branch it matches.
    aliases: dict[str, str] = field(default_factory=dict)
    patterns: list[tuple[re.Pattern[str], "Shape"]] = field(default_factory=list)
    rest: "Shape | None" = None  # The values of a mapping whose keys are free.
    closed: bool = False
    members: "Shape | None" = None
    link: Link | None = None
    key_link: Link | None = None
    key_expected: str = ""
    is_dice: bool = False
    is_requirements: bool = False
    one_or_more: bool = False  # A lone value stands for a list of it.
    shorthand: str | None = None  # A lone value stands for a record with this field.
    member_tag: str | None = None  # What XML calls one member.
    xml_form: str | None = None  # The part of xml.schema.json that says how XML spells this.

    @cached_property
    def is_scalar(self) -> bool:
        return self.types.isdisjoint(("object", "array"))

    @cached_property
    def has_references_or_dice(self) -> bool:
        """Whether there is a reference or a dice roll here, or anywhere inside."""
        waiting, seen = [self], {self}
        while waiting:
            each = waiting.pop()
            if each.link or each.key_link or each.is_dice:
                return True
            below = {*each.fields.values(), *dict(each.patterns).values(), each.rest or each, each.members or each}
            waiting += below - seen
            seen |= below
        return False

    @cached_property
    def field_speller(self) -> Speller:
        return Speller([*self.fields, *self.aliases])

    def child(self, step: str | int) -> "Shape":
        if isinstance(step, int):
            return self.members or ANY
        if step in self.fields:
            return self.fields[step]
        if self.is_requirements and "." in step:
            shape = self
            for part in step.split("."):
                shape = shape.child(part)
            return shape
        for pattern, shape in self.patterns:
            if pattern.search(step):
                return shape
        return self.rest or (TEXT if step == "id" else ANY)

    def argument(self, operator: str) -> "Shape":
        """The shape of what an operator takes, on a value of this shape."""
        if operator == "$edit":
            return Shape(types=frozenset({"object"}), rest=self.child(0))
        if operator in ("$add", "$remove") and not self.types:
            return ANY_LIST
        return self.child(0) if operator == "$each" else self if operator in ("$replace", "$add", "$remove") else ANY

    def field_like(self, name: str) -> str | None:
        """The field or alias that a name spells, ignoring case and separators."""
        if name in self.fields:
            return name
        folded = fold(name)
        return next((known for known in (*self.fields, *self.aliases) if fold(known) == folded), None)


ANY = Shape()
ANY_LIST = Shape(types=frozenset({"array"}))
BOOLEAN = Shape(types=frozenset({"boolean"}))
TEXT = Shape(types=frozenset({"string"}))


def shape_of(document: Schema, *schemas: Schema, for_xml: bool = False) -> Shape:
    """The shape of several schemas merged. Their references point into the document's `$defs`."""
    return _Builder(document.get("$defs", {}), for_xml).build(list(schemas))


class _Builder:
    def __init__(self, definitions: Schema, for_xml: bool) -> None:
        self._definitions = definitions
        self._for_xml = for_xml
        self._built: dict[tuple[int, ...], Shape] = {}

    def build(self, schemas: list[Any]) -> Shape:
        layers = list(self._layers(schemas, set()))
        key = tuple(map(id, layers))
        if key not in self._built:
            self._built[key] = shape = _scalar_shape(layers)  # Stored first, since a schema may contain itself.
            certain = list(self._certain(schemas, set()))
            shape.required = frozenset(name for names in _keyword_values(certain, "required") for name in names)
            shape.only_options = bool(shape.options) and self._limits_text(certain)
            self._add_members(shape, layers)
        return self._built[key]

    def _certain(self, schemas: list[Any], seen: set[int]) -> Iterator[Schema]:
        """The layers that hold for every value."""
        for schema in schemas:
            if isinstance(schema, dict) and id(schema) not in seen:
                seen.add(id(schema))
                yield schema
                yield from self._certain([*schema.get("allOf", ()), self._target(schema)], seen)

    def _limits_text(self, certain: list[Schema]) -> bool:
        def is_limited(layer: Schema) -> bool:
            return "enum" in layer or "const" in layer or "string" not in layer.get("type", "string")

        branchings = _keyword_values(certain, "anyOf") + _keyword_values(certain, "oneOf")
        return any(map(is_limited, certain)) or any(
            all(any(map(is_limited, self._certain([branch], set()))) for branch in branches) for branches in branchings
        )

    def _target(self, schema: Schema) -> Any:
        return self._definitions[schema["$ref"].removeprefix("#/$defs/")] if "$ref" in schema else None

    def _layers(self, schemas: list[Any], seen: set[int]) -> Iterator[Schema]:
        for schema in schemas:
            if not isinstance(schema, dict) or id(schema) in seen:
                continue
            seen.add(id(schema))
            if self._for_xml and "x-xml" in schema:
                spelling = self._definitions[f"xml.{schema['x-xml']}"]
                yield spelling
                if spelling.get("x-in-place"):
                    continue
            yield schema
            inner = [part for word in ("allOf", "anyOf", "oneOf") for part in schema.get(word, ())]
            inner += [schema.get("then"), schema.get("else"), self._target(schema)]
            yield from self._layers(inner, seen)

    def _add_members(self, shape: Shape, layers: list[Schema]) -> None:
        for name, schemas in _by_key(layers, "properties").items():
            shape.fields[name] = self.build(schemas)
            for aliases in _keyword_values(list(self._layers(schemas, set())), "x-aliases"):
                shape.aliases.update(dict.fromkeys(aliases, name))
        for pattern, schemas in _by_key(layers, "patternProperties").items():
            shape.patterns.append((re.compile(pattern), self.build(schemas)))
        rest = _keyword_values(layers, "additionalProperties") + _keyword_values(layers, "unevaluatedProperties")
        shape.closed = False in rest
        if any(isinstance(schema, dict) for schema in rest):
            shape.rest = self.build(rest)
        prefix_items = [each for row in _keyword_values(layers, "prefixItems") for each in row]
        if items := _keyword_values(layers, "items") + prefix_items:
            shape.members = self.build(items)
        keys = _scalar_shape(list(self._layers(_keyword_values(layers, "propertyNames"), set())))
        shape.key_link, shape.key_expected = keys.link, keys.expected
        if shape.types == {"object"}:
            shape.key_link, shape.link = shape.key_link or shape.link, None
        if not shape.types and (shape.fields or shape.rest or shape.members):
            shape.types = frozenset({"array" if shape.members else "object"})


def _scalar_shape(layers: list[Schema]) -> Shape:
    def first(word: str) -> Any:
        return next(iter(_keyword_values(layers, word)), None)

    options = [option for row in _keyword_values(layers, "enum") for option in row] + _keyword_values(layers, "const")
    choices = {fold(option): option for option in options if isinstance(option, str)}
    for aliases in _keyword_values(layers, "x-value-aliases"):
        choices |= {fold(alias): option for alias, option in aliases.items()}
    types = {name for value in _keyword_values(layers, "type") for name in _one_or_more(value)}
    types |= {_TYPE_NAMES[type(option)] for option in options if type(option) in _TYPE_NAMES}
    link = _link(layers)
    if link and not types and not first("items"):
        types = {"string"}
    return Shape(
        types=frozenset(types),
        title=first("title") or (first("$ref") or "").rpartition("/")[2],
        description=first("description") or "",
        default=first("default"),
        expected=first("x-expected") or "",
        options=tuple(options),
        choices=choices,
        link=link,
        is_dice=first("x-format") == "dice",
        is_requirements=bool(first("x-requirements")),
        one_or_more=bool(first("x-one-or-more")),
        shorthand=first("x-shorthand"),
        member_tag=first("x-member"),
        xml_form=first("x-form"),
    )


def _link(layers: list[Schema]) -> Link | None:
    firm = _keyword_values(layers, "x-ref")
    kinds = dict.fromkeys(
        kind for value in firm or _keyword_values(layers, "x-soft-ref") for kind in _one_or_more(value)
    )
    return Link(tuple(kinds), not firm, any(_keyword_values(layers, "x-source"))) if kinds else None


def _keyword_values(layers: list[Schema], word: str) -> list[Any]:
    return [layer[word] for layer in layers if word in layer]


def _by_key(layers: list[Schema], word: str) -> dict[str, list[Any]]:
    found: dict[str, list[Any]] = {}
    for mapping in _keyword_values(layers, word):
        for key, schema in mapping.items():
            found.setdefault(key, []).append(schema)
    return found


def _one_or_more(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value
