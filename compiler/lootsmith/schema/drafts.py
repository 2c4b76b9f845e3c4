"""The drafts of JSON Schema: the keywords of each, and how an older one is written in 2020-12."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ..base.model import Steps

Schema = dict[str, Any]


class Draft(NamedTuple):
    name: str
    address: str  # As `$schema` gives it.
    keywords: frozenset[str]  # Those that judge a value.
    ref_stands_alone: bool  # Whether the keywords beside a `$ref` are ignored.


_IN_EVERY_DRAFT = frozenset(
    {
        *("$ref", "type", "enum", "allOf", "anyOf", "oneOf", "not", "minLength", "maxLength", "pattern"),
        *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
        *("items", "minItems", "maxItems", "uniqueItems", "minProperties", "maxProperties"),
        *("properties", "patternProperties", "additionalProperties", "required"),
    }
)
_IN_4 = _IN_EVERY_DRAFT | {"additionalItems", "dependencies"}
_IN_6 = _IN_4 | {"const", "contains", "propertyNames"}
_IN_7 = _IN_6 | {"if", "then", "else"}
_IN_2019 = _IN_7 - {"dependencies"} | {
    *("dependentRequired", "dependentSchemas", "minContains", "maxContains"),
    *("unevaluatedItems", "unevaluatedProperties", "$recursiveRef"),
}
_IN_2020 = _IN_2019 - {"additionalItems", "$recursiveRef"} | {"prefixItems", "$dynamicRef"}

LATEST = Draft("2020-12", "https://json-schema.org/draft/2020-12/schema", _IN_2020, False)
DRAFT_2019 = Draft("2019-09", "https://json-schema.org/draft/2019-09/schema", _IN_2019, False)
DRAFTS = (  # Newest first.
    LATEST,
    DRAFT_2019,
    Draft("7", "http://json-schema.org/draft-07/schema#", _IN_7, True),
    Draft("6", "http://json-schema.org/draft-06/schema#", _IN_6, True),
    Draft("4", "http://json-schema.org/draft-04/schema#", _IN_4, True),
)
KEYWORDS = frozenset(word for draft in DRAFTS for word in draft.keywords)

_HOLDS_SCHEMAS_BY_NAME = {"properties", "patternProperties", "dependentSchemas", "dependencies", "$defs", "definitions"}
_HOLDS_SCHEMAS = {
    *("allOf", "anyOf", "oneOf", "not", "if", "then", "else", "items", "prefixItems", "contains", "propertyNames"),
    *("additionalProperties", "additionalItems", "unevaluatedProperties", "unevaluatedItems"),
}


def draft_at(address: Any) -> Draft | None:
    """The draft that a `$schema` names. People write these with and without the `s` of https and the final `#`."""
    wanted = str(address).partition("//")[2].rstrip("#")
    return next((draft for draft in DRAFTS if draft.address.partition("//")[2].rstrip("#") == wanted), None)


def map_subschemas(schema: Schema, change: Callable[[Schema], Any]) -> Schema:
    """A copy of a schema, with each schema directly inside it changed. `true` and `false` are left as they are."""

    def changed(inner: Any) -> Any:
        return change(inner) if isinstance(inner, dict) else inner

    made = dict(schema)
    for word, value in schema.items():
        if word in _HOLDS_SCHEMAS_BY_NAME and isinstance(value, dict):
            made[word] = {name: changed(inner) for name, inner in value.items()}
        elif word in _HOLDS_SCHEMAS:
            made[word] = list(map(changed, value)) if isinstance(value, list) else changed(value)
    return made


def subschemas(schema: Schema) -> list[Schema]:
    found: list[Schema] = []
    map_subschemas(schema, found.append)
    return found


def objects_in(value: Any, path: Steps = ()) -> Iterator[tuple[Steps, Schema]]:
    """Every JSON object in a value, at any depth, with its path."""
    if isinstance(value, dict):
        yield path, value
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from objects_in(inner, (*path, step))


def ignored_keywords(schema: Schema, draft: Draft) -> list[str]:
    """The keywords in a schema that would judge a value in another draft or place, but do nothing here."""
    heeded = {"$ref"} if draft.ref_stands_alone and "$ref" in schema else draft.keywords
    return [word for word in schema if word in KEYWORDS and word not in heeded]


def upgrade(schema: Schema, draft: Draft) -> Schema:
    """A valid schema of any draft, in the words of 2020-12. The schemas inside it are left as they are."""
    ignored = ignored_keywords(schema, draft)
    made = {word: value for word, value in schema.items() if word not in ignored}
    rest = made.pop("additionalItems", None)
    if isinstance(made.get("items"), list):
        made["prefixItems"] = made.pop("items")
        if rest is not None:
            made["items"] = rest
    for name, needs in made.pop("dependencies", {}).items():
        made.setdefault("dependentRequired" if isinstance(needs, list) else "dependentSchemas", {})[name] = needs
    for bound, exclusive in (("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")):
        if isinstance(made.get(exclusive), bool) and made.pop(exclusive):
            made[exclusive] = made.pop(bound)
    return made
