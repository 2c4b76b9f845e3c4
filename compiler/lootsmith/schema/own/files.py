"""Checks one of a project's schema files against its draft, and words each mistake in it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

import jsonschema_rs

from ...base import codes
from ...base.codes import Code
from ...base.model import Steps
from ...base.suggest import Speller
from ...base.wording import listing, quote, shown
from ..drafts import (
    DRAFTS,
    KEYWORDS,
    LATEST,
    Draft,
    Schema,
    draft_at,
    ignored_keywords,
    map_subschemas,
    objects_in,
    subschemas,
)

_TYPES = ("string", "number", "integer", "boolean", "array", "object", "null")
_OTHER_TYPE_NAMES = {
    **{"int": "integer", "float": "number", "double": "number", "bool": "boolean"},
    **{"text": "string", "str": "string", "list": "array", "dict": "object", "map": "object"},
}
_SHORT_NAMES = {"min": "minimum", "max": "maximum", "ref": "$ref"}  # Too short for a speller to be sure of.
_A_SCHEMA = 'a schema, such as {"type": "string"}'
_EXPECTED = {
    "type": "a type, or a list of different types",
    "required": 'a list of different field names, such as ["name"], beside "properties"',
    "enum": 'a list of different choices, such as ["a", "b"]',
    "multipleOf": "a number above 0",
    "uniqueItems": "true or false",
    "dependentRequired": 'a list of field names for each field, such as {"a": ["b"]}',
    "$anchor": "one word, with no #",
    "$id": "an address with nothing after a #",
    **dict.fromkeys(("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"), "a number"),
    **dict.fromkeys(("title", "description", "pattern", "format", "$ref"), "text in quotes"),
    **dict.fromkeys(("allOf", "anyOf", "oneOf", "prefixItems"), "a list of one or more schemas"),
    **dict.fromkeys(("items", "contains", "not", "if", "then", "else", "propertyNames"), _A_SCHEMA),
    **dict.fromkeys(("additionalProperties", "unevaluatedProperties"), f"true, false or {_A_SCHEMA}"),
    **dict.fromkeys(("properties", "patternProperties", "$defs", "definitions"), "a schema for each name, in { }"),
    **{end + what: "a whole number, 0 or more" for end in ("min", "max") for what in ("Length", "Items", "Properties")},
}


class Problem(NamedTuple):
    """A mistake in a schema file, before it is given its place there."""

    code: Code
    path: Steps
    message: str
    hint: str
    is_in_key: bool = False


@dataclass(eq=False)
class SchemaFile:
    name: str  # Relative to the content folder.
    contents: Any
    draft: Draft = LATEST
    problems: list[Problem] = field(default_factory=list)
    is_well_formed: bool = True  # Whether its metaschema passes it, so that its keywords can be relied on.
    # Both are keyed by id(), since a resolver gives back an object and not where it is.
    paths: dict[int, Steps] = field(default_factory=dict)  # Of every object.
    drafts: dict[int, Draft] = field(default_factory=dict)  # Of the objects that are schemas.

    @property
    def is_valid(self) -> bool:
        return all(problem.code.severity != "error" for problem in self.problems)

    def add_schema(self, schema: Schema, draft: Draft) -> None:
        """Check an object of this file as a schema, with the schemas inside it."""
        if id(schema) in self.drafts:
            return
        if schema is not self.contents:
            draft = draft_at(schema.get("$schema")) or draft
        self.drafts[id(schema)] = draft
        found = list(_invalid_keywords(schema, draft))
        self.is_well_formed &= not found
        found += _unheeded_keywords(schema, draft)
        self.problems += [problem._replace(path=(*self.paths[id(schema)], *problem.path)) for problem in found]
        for inner in subschemas(
            {word: schema[word] for word in schema if word in draft.keywords or word not in KEYWORDS}
        ):
            self.add_schema(inner, draft)


def check_schema_file(name: str, contents: Any, usual: Draft = LATEST) -> SchemaFile:
    """A file that names no draft is read in the `usual` one, or else in the newest that all of it belongs to."""
    if not isinstance(contents, dict):
        message, hint = f"A schema is a group of keywords, but this is {shown(contents)}.", f"Write {_A_SCHEMA}."
        problems = [] if isinstance(contents, bool) else [Problem(codes.INVALID_SCHEMA, (), message, hint)]
        return SchemaFile(name, contents, usual, problems, is_well_formed=not problems)
    paths = {id(each): path for path, each in objects_in(contents)}

    def read_as(draft: Draft) -> SchemaFile:
        file = SchemaFile(name, contents, draft, paths=paths)
        file.add_schema(contents, draft)
        return file

    named = draft_at(contents.get("$schema"))
    file = read_as(named or usual)
    if not file.is_valid and named is None:
        file = next((each for each in map(read_as, DRAFTS) if each.is_valid and _heeds_all(each)), file)
    elif not file.is_valid and named is not LATEST and (latest := read_as(LATEST)).is_valid:
        # The first release read every schema as 2020-12, so projects may rely on that.
        keyword = next(each.path[-1] for each in file.problems if each.code is codes.INVALID_SCHEMA)
        message = f"Draft {file.draft.name} does not allow this file's {quote(str(keyword))}, so it is read as 2020-12."
        latest.problems.append(Problem(codes.IGNORED_KEYWORD, ("$schema",), message, f"Write {_naming(LATEST)}."))
        file = latest
    if named is None and "$schema" in contents:
        file.problems += _unknown_draft(str(contents["$schema"]), file.draft)
    return file


def _heeds_all(file: SchemaFile) -> bool:
    schemas = (each for _, each in objects_in(file.contents) if id(each) in file.drafts)
    return not any(ignored_keywords(each, file.drafts[id(each)]) for each in schemas)


def _naming(draft: Draft) -> str:
    return f'"$schema": "{draft.address}"'


def _unknown_draft(address: str, used: Draft) -> Iterator[Problem]:
    hint = f"The drafts are {listing([draft.name for draft in reversed(DRAFTS)], 'and')}. Write {_naming(used)}."
    if old := next((number for number in "0123" if f"json-schema.org/draft-0{number}/" in address), None):
        yield Problem(codes.INVALID_SCHEMA, ("$schema",), f"Lootsmith cannot read draft {old} of JSON Schema.", hint)
    elif not address.rstrip("#").endswith("//json-schema.org/schema"):  # That one means "the latest".
        message = f"This names no draft of JSON Schema that Lootsmith knows, so the file is read as draft {used.name}."
        yield Problem(codes.IGNORED_KEYWORD, ("$schema",), message, hint)


def _fits(outline: Schema, draft: Draft) -> bool:
    return jsonschema_rs.meta.is_valid(outline | {"$schema": draft.address})


def _invalid_keywords(schema: Schema, draft: Draft) -> Iterator[Problem]:
    """Each schema is judged without those inside it, so that a mistake is found once, at its own keyword."""
    outline = map_subschemas(schema, lambda _: {}) | {"$schema": draft.address}
    if _fits(outline, draft):
        return
    from jsonschema.validators import validator_for

    judge = validator_for(outline)
    paths = dict.fromkeys(tuple(error.path) for error in judge(judge.META_SCHEMA).iter_errors(outline))
    for path in paths:
        if path:
            yield Problem(codes.INVALID_SCHEMA, path, *_explain(schema, path, draft))
            continue
        for bound, flag in (("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")):
            if flag in schema and bound not in schema:
                message = (
                    f"In draft {draft.name}, {quote(flag)} only says how to read {quote(bound)}, which is missing."
                )
                yield Problem(codes.INVALID_SCHEMA, (flag,), message, f'Write "{bound}": 0, "{flag}": true.')


def _explain(schema: Schema, path: Steps, draft: Draft) -> tuple[str, str]:
    word, value = str(path[0]), schema[str(path[0])]
    names = value if isinstance(value, list) else [value]
    if word == "type" and (wrong := [name for name in names if isinstance(name, str) and name not in _TYPES]):
        meant = _OTHER_TYPE_NAMES.get(wrong[0].lower(), wrong[0])
        return f"{quote(wrong[0])} is not a JSON Schema type.", Speller(_TYPES).hint(meant, f"Use {listing(_TYPES)}.")
    if word in ("properties", "patternProperties", "$defs", "definitions") and len(path) == 2:
        hint = f'If it is meant as a keyword, move it out of "{word}".' if path[1] in KEYWORDS else "Correct it."
        hint = f'Write {{"type": "{value[path[1]]}"}}.' if value[path[1]] in _TYPES else hint
        return f"{quote(str(path[1]))} must be given {_A_SCHEMA}, but it is {shown(value[path[1]])}.", hint
    outline = map_subschemas({word: value}, lambda _: {}) | {"minimum": 0, "maximum": 0}  # Draft 4's flags need these.
    others = (each for each in DRAFTS if word in each.keywords and word not in ("minimum", "maximum"))
    if other := next((each for each in others if _fits(outline, each)), None):
        message = f"This is how draft {other.name} writes {quote(word)}, but the file is read as draft {draft.name}."
        return message, f"Write it as draft {draft.name} does, or start the file with {_naming(other)}."
    if word not in _EXPECTED:
        return (
            f"Draft {draft.name} of JSON Schema does not allow this value for {quote(word)}.",
            "Correct or delete it.",
        )
    actual = "" if isinstance(value, list | dict) else f", but it is {shown(value)}"
    return f"{quote(word)} must be {_EXPECTED[word]}{actual}.", "Correct it, or delete it."


@cache
def _keyword_speller() -> Speller:
    """Ordinary words, such as `note` and `when`, are too near to the short keywords for those to be suggested."""
    return Speller(
        KEYWORDS - {"not", "if", "then", "else"}
        | {"description", "default", "x-ref", "x-source", "x-requires", "x-format", "x-text"}
    )


def _unheeded_keywords(schema: Schema, draft: Draft) -> Iterator[Problem]:
    """JSON Schema passes over what it does not know, so these check nothing, though their author expects them to."""

    def problem(word: str, message: str, hint: str) -> Problem:
        return Problem(codes.IGNORED_KEYWORD, (word,), message, hint, is_in_key=True)

    for word in ignored_keywords(schema, draft):
        if word not in draft.keywords:
            other = next(each for each in DRAFTS if word in each.keywords)
            message = f"Draft {draft.name} of JSON Schema has no {quote(word)}, so it checks nothing."
            yield problem(
                word, message, f"It is in draft {other.name}. For that, start the file with {_naming(other)}."
            )
        elif word != "type":  # Generators repeat the target's type there, to no harm.
            message = (
                f"Draft {draft.name} of JSON Schema ignores what stands beside a $ref, so {quote(word)} checks nothing."
            )
            yield problem(word, message, 'Put the reference inside "allOf": [{"$ref": ...}].')
    for word, value in schema.items():
        if word in KEYWORDS or word in ("$defs", "definitions"):
            continue
        message = f"{quote(word)} is not a JSON Schema keyword, so it does nothing."
        near = _SHORT_NAMES.get(word) or _keyword_speller().nearest(word, surely=True)
        if near == word:
            if word == "x-format" and Speller(["dice"]).nearest(str(value)) and value != "dice":
                yield problem(word, f"{shown(value)} is not an x-format, so it does nothing.", "Did you mean 'dice'?")
            elif word in ("x-source", "x-requires") and value is True and _lacks_x_ref(schema):
                hint = 'Move it next to the "x-ref" that names the kind, or add one here.'
                yield problem(word, f"{quote(word)} has no 'x-ref' beside it, so it does nothing.", hint)
        elif near and near not in schema and word.startswith("x") == near.startswith("x"):
            yield problem(word, message, f"Did you mean {quote(near)}?")
        elif word[:2] != "x-" and word not in ("example", "contentSchema") and _looks_like_a_field(value):
            yield problem(word, message, 'If it is a field, move it inside "properties".')


def _lacks_x_ref(schema: Schema) -> bool:
    """False for a schema that may be merged with one that has an `x-ref`."""
    is_whole = not schema.keys().isdisjoint(("type", "items", "propertyNames"))
    return is_whole and schema.keys().isdisjoint(("x-ref", "$ref", "allOf", "anyOf", "oneOf", "if"))


def _looks_like_a_field(value: Any) -> bool:
    return isinstance(value, dict) and (value.get("type") in _TYPES or "$ref" in value)
