"""A summary of a JSON Schema with what reading needs: at each place, the types, choices, fields and references.

A shape says how to read a value and never whether it is valid, so the branches of allOf, anyOf, oneOf and if are
merged. Which branch holds is not known until an entry has been flattened, so text is typed at first only by what holds
in all of them (`Shape.certain`), and `retype` does the rest afterwards.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property, partial
from typing import Any, NamedTuple

import jsonschema_rs

from ..base.model import AT_POSITIONS
from ..base.names import fold
from ..base.suggest import Speller
from .choices import choices_by_spelling
from .documents import DEFINITIONS
from .drafts import Schema as Schema
from .patterns import pattern_matcher

TYPE_NAMES = {bool: "boolean", int: "integer", float: "number", str: "string", type(None): "null"}


class Link(NamedTuple):
    """What a reference may point at."""

    kinds: tuple[str, ...]
    soft: bool  # Checked only in a game that has such entries, and then as a warning.
    source: bool  # Whoever holds this reference gives players access to what it names.
    requires: bool = False  # What it names must be reached before its holder can be.
    is_declared: bool = False  # By `refs` in the project file, and not by a schema.
    by_field: str = ""  # The field of the target that is written in place of its id, if any.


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
    choice_aliases: tuple[str, ...] = ()  # Other words for some of the choices, as the schema writes them.
    fields: dict[str, "Shape"] = field(default_factory=dict)
    required: frozenset[str] = frozenset()  # The fields that every value has, whichever branch it matches.
    aliases: dict[str, str] = field(default_factory=dict)
    patterns: list[tuple[Callable[[str], bool], "Shape"]] = field(default_factory=list)
    rest: "Shape | None" = None  # The values of a mapping whose keys are free.
    closed: bool = False
    members: "Shape | None" = None  # Of a list's members, at whatever position.
    positions: tuple["Shape", ...] = ()  # For a tuple: the member at each position, and last any further one.
    contained: "Shape | None" = None  # Of the members that `contains` asks for.
    minimum: float | None = None
    maximum: float | None = None
    certain: "Shape | None" = None  # What holds for a scalar in every branch, where that is less than all of this.
    is_loose: bool = False  # Whether a value can be valid without having one of the `types`.
    narrow: "Callable[[Any], Shape] | None" = None  # Gives the shape of just the branches that a value is in.
    link: Link | None = None
    key_link: Link | None = None
    key_expected: str = ""
    is_dice: bool = False
    is_text: bool | None = None  # Whether players read it, so that it is translated. None if it does not say.
    formula_traits: frozenset[str] = frozenset()  # Of these: exact, amount, no-target and no-dice.
    unit: str | None = None  # Of a time, which may also be written as 500ms, 8s or 2m.
    is_requirements: bool = False
    one_or_more: bool = False  # A lone value stands for a list of it.
    shorthand: str | None = None  # A lone value stands for a record with this field.
    member_tag: str | None = None  # What XML calls one member.
    xml_form: str | None = None  # The part of xml.schema.json that says how XML spells this.
    ordinary: dict[str, Any] = field(default_factory=dict, init=False)  # The values of texts that have been read here.

    @cached_property
    def is_scalar(self) -> bool:
        return self.types.isdisjoint(("object", "array"))

    @cached_property
    def types_but_null(self) -> frozenset[str]:
        """An optional list or text is written just as a required one is."""
        return self.types - {"null"}

    @cached_property
    def has_references_or_dice(self) -> bool:
        """Whether there is a reference or a dice roll here, or anywhere inside."""
        return any(each.link or each.key_link or each.is_dice for each in self.with_inner_shapes())

    @cached_property
    def fields_without_references_or_dice(self) -> frozenset[str]:
        return frozenset(name for name, inner in self.fields.items() if not inner.has_references_or_dice)

    @cached_property
    def field_speller(self) -> Speller:
        return Speller([*self.fields, *self.aliases])

    @cached_property
    def in_any_branch(self) -> "Shape":
        """This shape, for typing a scalar by all of its branches."""
        return replace(self, certain=None)

    @cached_property
    def _edits(self) -> "Shape":
        return Shape(types=frozenset({"object"}), rest=self.child(0))

    def with_inner_shapes(self) -> Iterator["Shape"]:
        """This shape and those inside it at any depth, once each, nearest first."""
        waiting, seen = [self], {self}
        for each in waiting:
            yield each
            for inner in (*each.fields.values(), *dict(each.patterns).values(), each.rest, each.members):
                if inner and inner not in seen:
                    seen.add(inner)
                    waiting.append(inner)

    def position(self, index: int) -> "Shape":
        return self.positions[min(index, len(self.positions) - 1)] if self.positions else self.child(index)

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
        for matches, shape in self.patterns:
            if matches(step):
                return shape
        return self.rest or (TEXT if step == "id" else ANY)

    def argument(self, operator: str) -> "Shape":
        """The shape of what an operator takes, on a value of this shape."""
        if operator in ("$edit", AT_POSITIONS):
            return self._edits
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
    return shape_maker(document, for_xml)(*schemas)


def shape_maker(document: Schema, for_xml: bool = False) -> Callable[..., Shape]:
    """As `shape_of`, for several shapes of one document, which then share the parts that they have in common."""
    builder = _Builder(document.get("$defs", {}), for_xml)
    return lambda *schemas: builder.build([(schema, _Holds.ALWAYS) for schema in schemas])


class _Holds(IntEnum):
    """When a schema holds for the value at a place."""

    ALWAYS = 0
    AS_ALTERNATIVE = 1  # It is in a branch of an anyOf or a oneOf, so that it or a rival holds.
    SOMETIMES = 2


_ABOUT_MEMBERS = {
    *("properties", "patternProperties", "additionalProperties", "unevaluatedProperties", "propertyNames"),
    *("items", "prefixItems", "contains"),
}
_ABOUT_THE_SAME_VALUE = {"allOf", "anyOf", "oneOf", "if", "dependentSchemas", "$ref"}
_Layer = tuple[Any, _Holds]


class _Builder:
    def __init__(self, definitions: Schema, for_xml: bool) -> None:
        self._definitions = definitions
        self._for_xml = for_xml
        self._built: dict[tuple[object, ...], Shape] = {}
        self._validators: dict[int, jsonschema_rs.Validator] = {}

    def build(self, given: list[_Layer], without: frozenset[int] = frozenset()) -> Shape:
        """`without` has the id() of each branch to leave out."""
        layers = self._layers(given, without)
        key = (without, *[(id(schema), holds) for schema, holds in layers])
        if key not in self._built:
            schemas = [schema for schema, _ in layers]
            self._built[key] = shape = _scalar_shape(schemas)  # Stored first, since a schema may contain itself.
            unbranched = self._unbranched([schema for schema, _ in given])
            shape.required = frozenset(name for names in _keyword_values(unbranched, "required") for name in names)
            shape.only_options = bool(shape.options) and self._limits_text(unbranched)
            if any(not _ABOUT_MEMBERS.isdisjoint(schema) for schema in schemas) or "object" in shape.types:
                self._add_members(shape, layers)
            _add_certainty(shape, layers)
            if not without and any(map(_has_branches, schemas)):
                shape.narrow = partial(self._narrow, given, schemas)
        return self._built[key]

    def _narrow(self, given: list[_Layer], schemas: list[Schema], value: Any) -> Shape:
        unused = []
        for schema in filter(_has_branches, schemas):
            unused += [
                each for each in (*schema.get("anyOf", ()), *schema.get("oneOf", ())) if not self._fits(value, each)
            ]
            if "if" in schema:
                unused.append(schema.get("else" if self._fits(value, schema["if"]) else "then"))
            fields = value if isinstance(value, dict) else ()
            unused += [each for name, each in schema.get("dependentSchemas", {}).items() if name not in fields]
        return self.build(given, frozenset(map(id, unused)))

    def _fits(self, value: Any, schema: Any) -> bool:
        if id(schema) not in self._validators:
            whole = {"allOf": [schema], "$defs": self._definitions}
            self._validators[id(schema)] = jsonschema_rs.Draft202012Validator(whole, offline=True)
        return self._validators[id(schema)].is_valid(value)

    def _unbranched(self, schemas: list[Any]) -> list[Schema]:
        """The schemas, with those that they include outright."""
        found: dict[int, Schema] = {}
        waiting = list(schemas)
        while waiting:
            if isinstance(schema := waiting.pop(), dict) and id(schema) not in found:
                found[id(schema)] = schema
                waiting += [*schema.get("allOf", ()), self._target(schema)]
        return list(found.values())

    def _limits_text(self, schemas: list[Schema]) -> bool:
        def is_limited(layer: Schema) -> bool:
            return "enum" in layer or "const" in layer or "string" not in layer.get("type", "string")

        branchings = _keyword_values(schemas, "anyOf") + _keyword_values(schemas, "oneOf")
        return any(map(is_limited, schemas)) or any(
            all(any(map(is_limited, self._unbranched([branch]))) for branch in branches) for branches in branchings
        )

    def _target(self, schema: Schema) -> Any:
        return self._definitions[schema["$ref"].removeprefix(DEFINITIONS)] if "$ref" in schema else None

    def _layers(self, given: list[_Layer], without: frozenset[int] = frozenset()) -> list[_Layer]:
        """The given schemas, with all those inside them that describe the same value."""
        found: dict[int, _Layer] = {}

        def add(schemas: Iterable[Any], holds: _Holds) -> None:
            for schema in schemas:
                if not isinstance(schema, dict) or id(schema) in without:
                    continue
                if id(schema) in found and found[id(schema)][1] <= holds:
                    continue
                if self._for_xml and "x-xml" in schema:
                    spelling = self._definitions[f"xml.{schema['x-xml']}"]
                    add([spelling], holds)
                    if spelling.get("x-in-place"):
                        continue
                found[id(schema)] = schema, holds
                if _ABOUT_THE_SAME_VALUE.isdisjoint(schema):
                    continue
                add(schema.get("allOf", ()), holds)
                alternative = max(holds, _Holds.AS_ALTERNATIVE) if _has_branches(schema) else holds
                add([*schema.get("anyOf", ()), *schema.get("oneOf", ())], alternative)
                conditional = [schema.get("then"), schema.get("else")] if "if" in schema else []
                add([*conditional, *schema.get("dependentSchemas", {}).values()], _Holds.SOMETIMES)
                add([self._target(schema)], holds)

        for schema, holds in given:
            add([schema], holds)
        return list(found.values())

    def _add_members(self, shape: Shape, layers: list[_Layer]) -> None:
        patterns = _by_key(layers, "patternProperties")
        for name, inner in _by_key(layers, "properties").items():
            inner += [layer for pattern, row in patterns.items() if pattern_matcher(pattern)(name) for layer in row]
            shape.fields[name] = built = self.build(inner)
            if name == "id" and built.certain and built.types == TEXT.types:  # `$edit` and `$remove` need it as text.
                shape.fields[name] = built.in_any_branch
            for aliases, _ in _inside(self._layers(inner), "x-aliases"):
                shape.aliases.update(dict.fromkeys(aliases, name))
        shape.patterns = [(pattern_matcher(pattern), self.build(inner)) for pattern, inner in patterns.items()]
        rest = _inside(layers, "additionalProperties") + _as_alternatives(_inside(layers, "unevaluatedProperties"))
        shape.closed = any(schema is False for schema, _ in rest)
        if any(isinstance(schema, dict) for schema, _ in rest):
            shape.rest = self.build(rest)
        self._add_items(shape, layers)
        if names := _inside(layers, "propertyNames"):
            keys = _scalar_shape([schema for schema, _ in self._layers(names)])
            shape.key_link, shape.key_expected = keys.link, keys.expected
        if shape.types == {"object"}:
            shape.key_link, shape.link = shape.key_link or shape.link, None
        if not shape.types and (shape.fields or shape.rest or shape.members):
            shape.types = frozenset({"array" if shape.members else "object"})

    def _add_items(self, shape: Shape, layers: list[_Layer]) -> None:
        rows = [
            [(each, holds) for each in (*schema.get("prefixItems", ()), schema.get("items"))]
            for schema, holds in layers
            if "prefixItems" in schema or "items" in schema
        ]
        if rows:
            # An operator can move a member, so its position is not known until its entry has been flattened.
            shape.members = self.build([each for row in rows for each in (_as_alternatives(row) if row[1:] else row)])
        if contained := _inside(layers, "contains"):
            shape.contained = self.build(contained)
        if (longest := max(map(len, rows), default=0)) > 1:
            shape.positions = tuple(self.build([row[min(at, len(row) - 1)] for row in rows]) for at in range(longest))


def _has_branches(schema: Schema) -> bool:
    """Our own schemas put `x-expected` on alternatives that never overlap, which can be read as one."""
    if _ABOUT_THE_SAME_VALUE.isdisjoint(schema):
        return False
    if "anyOf" in schema or "oneOf" in schema:
        return "x-expected" not in schema
    conditional = [schema.get("then"), schema.get("else")] if "if" in schema else []
    conditional += schema.get("dependentSchemas", {}).values()
    return any(isinstance(each, dict) and each.keys() - {"required"} for each in conditional)


def _add_certainty(shape: Shape, layers: list[_Layer]) -> None:
    always = [schema for schema, holds in layers if holds is _Holds.ALWAYS]
    shape.minimum = max(_keyword_values(always, "minimum"), default=None)
    shape.maximum = min(_keyword_values(always, "maximum"), default=None)
    if not shape.types:
        return
    is_all_certain = len(always) == len(layers) and shape.is_scalar  # Only other types can have been inferred.
    certain = shape if is_all_certain else _scalar_shape(always)
    if len(always) < len(layers) or not certain.types:
        shape.certain = certain
        is_typed = [(holds, not {"type", "enum", "const"}.isdisjoint(schema)) for schema, holds in layers]
        shape.is_loose = not certain.types and shape.is_scalar and (_Holds.AS_ALTERNATIVE, True) not in is_typed
    if any(type(option) is str for option in certain.options) and len(certain.types) > 1 and not certain.expected:
        shape.certain = ANY  # As in ["1", 2], where only trying the value can tell a word from a number.


def _inside(layers: list[_Layer], word: str) -> list[_Layer]:
    return [(schema[word], holds) for schema, holds in layers if word in schema]


def _as_alternatives(layers: list[_Layer]) -> list[_Layer]:
    return [(schema, max(holds, _Holds.AS_ALTERNATIVE)) for schema, holds in layers]


def _scalar_shape(layers: list[Schema]) -> Shape:
    first = {word: value for layer in reversed(layers) for word, value in layer.items()}.get
    options = [option for row in _keyword_values(layers, "enum") for option in row] + _keyword_values(layers, "const")
    spellings = [(option, option) for option in options if isinstance(option, str)]
    aliases = [pair for each in _keyword_values(layers, "x-value-aliases") for pair in each.items()]
    types = {name for value in _keyword_values(layers, "type") for name in _one_or_more(value)}
    types |= {TYPE_NAMES[type(option)] for option in options if type(option) in TYPE_NAMES}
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
        choices=choices_by_spelling(spellings + aliases),
        choice_aliases=tuple(alias for alias, _ in aliases),
        link=link,
        is_text=None if first("x-text") is None else first("x-text") is True,
        is_dice=first("x-format") == "dice",
        formula_traits=frozenset(first("x-formula") or ()),
        unit=first("x-unit"),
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
    if not kinds:
        return None
    requires = any(value is True for value in _keyword_values(layers, "x-requires"))
    return Link(tuple(kinds), not firm, any(_keyword_values(layers, "x-source")), requires)


def _keyword_values(layers: list[Schema], word: str) -> list[Any]:
    return [layer[word] for layer in layers if word in layer]


def _by_key(layers: list[_Layer], word: str) -> dict[str, list[_Layer]]:
    found: dict[str, list[_Layer]] = {}
    for mapping, holds in _inside(layers, word):
        for key, schema in mapping.items():
            found.setdefault(key, []).append((schema, holds))
    return found


def _one_or_more(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value
