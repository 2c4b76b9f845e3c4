"""Validates a value against its kind's JSON Schema, and words each failure for a designer."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from jsonschema_rs import ValidationError

from ..base import codes
from ..base.findings import Finding, at_key, at_key_and_value, at_value, fault
from ..base.model import Map, Seq, Spot, Steps
from ..base.names import noun
from ..base.suggest import Speller
from ..base.wording import colon_hint, count, listing, number_hint, quote, shown
from .error_paths import ErrorPaths
from .kinds import Kind
from .scalars import UNREPRESENTABLE, UNREPRESENTABLE_HINT, UNREPRESENTABLE_MESSAGE, read_number
from .shape import Shape

_TYPE_WORDS = {
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "string": "text",
    "array": "a list",
    "object": "a group of fields",
    "null": "null",
}
_BOUNDS = {
    "minimum": "at least",
    "maximum": "at most",
    "exclusiveMinimum": "more than",
    "exclusiveMaximum": "less than",
}
_SIZES = {
    "minLength": ("at least", "character"),
    "maxLength": ("at most", "character"),
    "minItems": ("at least", "member"),
    "maxItems": ("at most", "member"),
    "minProperties": ("at least", "field"),
    "maxProperties": ("at most", "field"),
}
_TYPE_KEYWORDS = {"type", "enum", "const", "pattern", "anyOf", "oneOf"}
_COMPLETENESS_KEYWORDS = {"required", "dependentRequired", "minProperties", "minItems", "contains", "not"}
_FEW_OPTIONS = 12
_PERCENT = re.compile(r"([0-9]+(?:\.[0-9]+)?) *%")


class ValidationResult(NamedTuple):
    findings: list[Finding]
    rejected: set[Steps]  # The values to leave out.


class _Node(NamedTuple):
    """One value inside the entry, with its path, spot and shape."""

    path: Steps
    value: Any
    spot: Spot
    shape: Shape

    def below(self, step: Any) -> "_Node":
        return _Node((*self.path, step), self.value[step], self.value.at[step], self.shape.child(step))

    @property
    def subject(self) -> str:
        name = next((step for step in reversed(self.path) if isinstance(step, str)), None)
        if name is None:
            return "This entry"
        return f"Each member of {quote(name)}" if isinstance(self.path[-1], int) else quote(name)


def validate(value: Map, spot: Spot, kind: Kind, finished: bool) -> ValidationResult:
    """Validate a value against its kind's schema. Missing fields are reported only if it is `finished`."""
    result = ValidationResult([], set())
    if kind.validator.is_valid(value):
        return result
    root = _Node((), value, spot, kind.shape)
    for error, node in _causes(list(kind.validator.iter_errors(value)), root, ErrorPaths(value)):
        keyword, details = error.kind.name, error.kind.as_dict()
        if not finished and _may_pass_when_finished(error, node):
            continue
        if keyword == "required":
            result.findings.append(_missing(details["property"], node, kind))
        elif keyword in ("additionalProperties", "unevaluatedProperties"):
            for key in details["unexpected"]:
                result.findings.append(_unknown(node, key))
                result.rejected.add((*node.path, key))
        elif keyword == "propertyNames":
            key = details["error"].instance
            message = f"{quote(key)} cannot be a name in {node.subject.replace('This', 'this')}."
            hint = f"Write {node.shape.key_expected}." if node.shape.key_expected else f"{details['error'].message}."
            result.findings.append(
                fault(codes.INVALID_VALUE, at_key(node.value.at[key]), message, hint, path=(*node.path, key))
            )
            result.rejected.add((*node.path, key))
        elif node.path not in result.rejected:
            place = (at_key_and_value if isinstance(node.value, Map | Seq) else at_value)(node.spot)
            result.findings.append(fault(codes.INVALID_VALUE, place, *_invalid(error, node), path=node.path))
            result.rejected.add(node.path)
    return result


def _causes(errors: list[ValidationError], root: _Node, paths: ErrorPaths) -> Iterator[tuple[ValidationError, _Node]]:
    """Where a value has the type of just one alternative, that one's errors say more than "none of them fits"."""
    for error, path in ((error, path) for error in errors for path in paths.of(error)):
        node = root
        for step in path:
            node = node.below(step)
        branches = error.kind.as_dict().get("context") or ()
        fitting = [branch for branch in branches if not any(_rules_out(inner, error) for inner in branch)]
        if len(fitting) == 1 and fitting[0] and not node.shape.expected:
            yield from _causes(fitting[0], root, paths)
        else:
            yield error, node


def _rules_out(inner: ValidationError, outer: ValidationError) -> bool:
    return inner.kind.name == "const" or (inner.kind.name == "type" and inner.instance_path == outer.instance_path)


def _may_pass_when_finished(error: ValidationError, node: _Node) -> bool:
    is_choice = error.kind.name in ("anyOf", "oneOf") and isinstance(node.value, Map | Seq)
    return (
        is_choice or error.kind.name in _COMPLETENESS_KEYWORDS or not {"then", "else"}.isdisjoint(error.evaluation_path)
    )


def _missing(name: str, node: _Node, kind: Kind) -> Finding:
    owner = f"This {noun(kind.name)}" if not node.path else node.subject.replace("Each member", "This member")
    hint = f"Add it. About this field: {about}" if (about := node.shape.child(name).description) else "Add it."
    if typo := Speller(node.value.keys() - node.shape.fields.keys()).nearest(name, surely=True):
        hint = f"It has {quote(typo)}. Did you mean {quote(name)}?"
    return fault(
        codes.MISSING_FIELD, at_key(node.spot), f"{owner} has no {quote(name)}.", hint, path=(*node.path, name)
    )


def _unknown(node: _Node, key: str) -> Finding:
    known = list(node.shape.fields)
    few = (
        f"The fields here are {listing(map(quote, known), 'and')}." if 0 < len(known) <= _FEW_OPTIONS else "Delete it."
    )
    message, place = f"{quote(key)} is not a known field.", at_key(node.value.at[key])
    return fault(
        codes.UNKNOWN_FIELD, place, message, Speller(known).hint(key, few), path=(*node.path, key), severity="error"
    )


def _invalid(error: ValidationError, node: _Node) -> tuple[str, str]:
    keyword, details, shape = error.kind.name, error.kind.as_dict(), node.shape
    actual = f"but {'this' if node.path and isinstance(node.path[-1], int) else 'it'} is {shown(node.value)}"
    about = f"Correct it. About this field: {shape.description}" if shape.description else "Correct it."
    if keyword == "type" and isinstance(node.value, str) and read_number(node.value.strip()) is UNREPRESENTABLE:
        return UNREPRESENTABLE_MESSAGE, UNREPRESENTABLE_HINT
    if keyword in _BOUNDS:
        return f"{node.subject} must be {_BOUNDS[keyword]} {details['limit']}, {actual}.", about
    if keyword in _SIZES:
        end, unit = _SIZES[keyword]
        return f"{node.subject} must have {end} {count(details['limit'], unit)}, but it has {len(node.value)}.", about
    if keyword == "uniqueItems":
        return f"{node.subject} has the same member twice.", "Delete the repeat."
    if keyword == "not" and shape.expected:
        return f"{node.subject} must be {shape.expected}.", "Delete one of the two."
    is_subtle = keyword not in _TYPE_KEYWORDS or (keyword in ("oneOf", "anyOf") and _has_a_type_of(node))
    if is_subtle and not shape.expected:
        return f"{node.subject} is not what its schema allows: {error.message[-200:]}.", about
    return f"{node.subject} must be {_expected(keyword, details, shape)}, {actual}.", _value_hint(node) or about


def _has_a_type_of(node: _Node) -> bool:
    return isinstance(node.value, Map | Seq) and not node.shape.is_scalar


def _expected(keyword: str, details: dict[str, Any], shape: Shape) -> str:
    if shape.expected:
        return shape.expected
    if keyword == "pattern":
        return f"text that matches {details['pattern']}"
    options = details.get("options") or shape.options
    if options and (keyword != "type" or shape.types == {"string"}):
        return listing(map(shown, options)) if len(options) <= _FEW_OPTIONS else f"one of its {len(options)} choices"
    if shape.is_dice:
        return "a number or a dice roll"
    types = details.get("types") or shape.types
    return listing([word for name, word in _TYPE_WORDS.items() if name in types] or ["something else"])


def _value_hint(node: _Node) -> str:
    value, shape = node.value, node.shape
    if value is None:
        return "Give it a value, or delete it. To take away an inherited value, write {$delete: true}."
    if isinstance(value, Map) and shape.types == {"array"}:
        return node.spot[0].list_hint
    if not isinstance(value, str):
        return ""
    if isinstance(shape.default, float) and 0 < shape.default < 1 and (share := _PERCENT.fullmatch(value)):
        return f"Write it as a fraction, {float(share[1]) / 100:g}."
    if "object" in shape.types and (hint := colon_hint(value)):
        return hint
    if shape.types == {"array"} and value.startswith("-"):
        return "Put a space after each dash."
    if shape.types & {"number", "integer"} and (hint := number_hint(value)):
        return hint
    if shape.types == {"array"} and len(value) < 60 and shape.child(0).is_scalar:
        return f"Write [{value}]."
    return Speller(shape.choices.values()).hint(value)
