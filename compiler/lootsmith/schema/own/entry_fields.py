"""Lets a project's schema pass the fields that its kind comes with, such as `id`, or says why it cannot.

A schema that limits the fields of an entry means those that its author adds. The limit may be anywhere that describes
the entry itself: behind a `$ref`, or in a branch of a `oneOf`.
"""

from collections.abc import Collection, Iterator
from typing import Any

from ...base import codes
from ..documents import DEFINITIONS, SchemaCollector
from ..drafts import Schema, map_subschemas
from ..patterns import pattern_matcher
from ..shape import ANY, Shape
from .files import Problem

_ABOUT_THE_SAME_VALUE = {"allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependentSchemas"}


def unmeetable_types(entry: Shape) -> Iterator[Problem]:
    """Report a `type` that no entry can have. That is a mistake in the schema, and not in each entry."""
    if _rules_out(entry, "object"):
        message = "A kind's schema describes one entry, which is an object, but this one has another type."
        hint = 'Write "type": "object", and the fields of one entry. In a schema for a list, that is under "items".'
        yield Problem(codes.INVALID_SCHEMA, ("type",), message, hint)
    elif _rules_out(entry.fields.get("id", ANY), "string"):
        message = "An entry's id is always text, even one written as 1, but this schema does not allow text for it."
        hint = 'Give "id" {"type": "string"}. To allow only digits, add "pattern": "^[0-9]+$".'
        yield Problem(codes.INVALID_SCHEMA, ("properties", "id"), message, hint)


def _rules_out(shape: Shape, name: str) -> bool:
    types = (shape.certain or shape).types
    return bool(types) and name not in types


def allow_fields(schema: Any, given: Collection[str], universal: Collection[str], collector: SchemaCollector) -> Any:
    """`given` is the kind's fields, and `universal` is those among them that every kind has."""
    references: dict[str, Schema] = {}

    def allow(layer: Any) -> Any:
        if not isinstance(layer, dict):
            return layer
        made = layer | map_subschemas({word: layer[word] for word in layer.keys() & _ABOUT_THE_SAME_VALUE}, allow)
        named = layer.get("properties", {})
        if "additionalProperties" in layer or "unevaluatedProperties" in layer:
            made["properties"] = dict.fromkeys(given, True) | named
        if "propertyNames" in layer:
            made["propertyNames"] = {"if": {"enum": list(given)}, "else": layer["propertyNames"]}
        if "patternProperties" in layer:
            unnamed = [name for name in universal if name not in named]
            made["patternProperties"] = {
                _except(key, unnamed): each for key, each in layer["patternProperties"].items()
            }
        return made | reference_to(layer["$ref"]) if "$ref" in layer else made

    def reference_to(address: str) -> Schema:
        """A changed definition is a copy, since it may also describe a value inside the entry, which has no id."""
        if address not in references:
            references[address] = {"$ref": address}
            name = address.removeprefix(DEFINITIONS)
            if (changed := allow(collector.definitions[name])) != collector.definitions[name]:
                references[address] = collector.add(("entry", name), f"{name}Entry", lambda: changed)
        return references[address]

    return allow(schema)


def _except(pattern: str, names: list[str]) -> str:
    matched = "|".join(filter(pattern_matcher(pattern), names))
    return rf"^(?!(?:{matched})$)[\s\S]*?(?:{pattern})" if matched else pattern
