"""Works out shapes from JSON Schemas, merging the branches that describe the same value."""

from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import partial
from typing import Any

import jsonschema_rs

from .choices import choices_by_spelling
from .documents import DEFINITIONS
from .drafts import Schema
from .patterns import pattern_matcher
from .shape import ANY, TEXT, TYPE_NAMES, Link, Shape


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
