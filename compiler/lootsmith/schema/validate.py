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
from ..base.wording import count, listing, number_hint, quote, shown
from .kinds import Kind
from .scalars import CANNOT_HOLD, UNHOLDABLE, WRITE_FINITE, read_number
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
_SAYS_WHAT_BELONGS = {"type", "enum", "const", "pattern", "anyOf", "oneOf"}
_NEEDS_THE_WHOLE = {"required", "dependentRequired", "minProperties", "minItems", "contains", "not"}
_FEW_OPTIONS = 12
_PERCENT = re.compile(r"([0-9]+(?:\.[0-9]+)?) *%")


class Verdict(NamedTuple):
    findings: list[Finding]
    rejected: set[Steps]  # The values to leave out.


class _Site(NamedTuple):
    """One value of the entry."""

    path: Steps
    value: Any
    spot: Spot
    shape: Shape

    def below(self, step: Any) -> "_Site":
        key = str(step) if isinstance(self.value, Map) else step
        return _Site((*self.path, key), self.value[key], self.value.at[key], self.shape.child(key))

    @property
    def subject(self) -> str:
        name = next((step for step in reversed(self.path) if isinstance(step, str)), None)
        if name is None:
            return "This entry"
        return f"Each member of {quote(name)}" if isinstance(self.path[-1], int) else quote(name)


def validate(value: Map, spot: Spot, kind: Kind, finished: bool) -> Verdict:
    """Unless it is `finished`, the value is not faulted for what it lacks."""
    verdict = Verdict([], set())
    if kind.validator.is_valid(value):
        return verdict
    root = _Site((), value, spot, kind.shape)
    for error, site in _causes(list(kind.validator.iter_errors(value)), root):
        keyword, details = error.kind.name, error.kind.as_dict()
        if not finished and _may_pass_when_finished(error, site):
            continue
        if keyword == "required":
            verdict.findings.append(_missing(details["property"], site, kind))
        elif keyword in ("additionalProperties", "unevaluatedProperties"):
            for key in details["unexpected"]:
                verdict.findings.append(_unknown(site, key))
                verdict.rejected.add((*site.path, key))
        elif keyword == "propertyNames":
            key = details["error"].instance
            message = f"{quote(key)} cannot be a name in {site.subject.replace('This', 'this')}."
            hint = f"Write {site.shape.key_expected}." if site.shape.key_expected else f"{details['error'].message}."
            verdict.findings.append(
                fault(codes.INVALID_VALUE, at_key(site.value.at[key]), message, hint, path=(*site.path, key))
            )
            verdict.rejected.add((*site.path, key))
        elif site.path not in verdict.rejected:
            place = (at_key_and_value if isinstance(site.value, Map | Seq) else at_value)(site.spot)
            verdict.findings.append(fault(codes.INVALID_VALUE, place, *_invalid(error, site), path=site.path))
            verdict.rejected.add(site.path)
    return verdict


def _causes(errors: list[ValidationError], root: _Site) -> Iterator[tuple[ValidationError, _Site]]:
    """Where a value has the type of just one alternative, that one's errors say more than "none of them fits"."""
    for error in errors:
        site = root
        for step in error.instance_path:
            site = site.below(step)
        branches = error.kind.as_dict().get("context") or ()
        fitting = [branch for branch in branches if not any(_rules_out(inner, error) for inner in branch)]
        if len(fitting) == 1 and fitting[0] and not site.shape.expected:
            yield from _causes(fitting[0], root)
        else:
            yield error, site


def _rules_out(inner: ValidationError, outer: ValidationError) -> bool:
    return inner.kind.name == "const" or (inner.kind.name == "type" and inner.instance_path == outer.instance_path)


def _may_pass_when_finished(error: ValidationError, site: _Site) -> bool:
    is_choice = error.kind.name in ("anyOf", "oneOf") and isinstance(site.value, Map | Seq)
    return is_choice or error.kind.name in _NEEDS_THE_WHOLE or not {"then", "else"}.isdisjoint(error.evaluation_path)


def _missing(name: str, site: _Site, kind: Kind) -> Finding:
    owner = f"This {noun(kind.name)}" if not site.path else site.subject.replace("Each member", "This member")
    hint = f"Add it. About this field: {about}" if (about := site.shape.child(name).description) else "Add it."
    if typo := Speller(site.value.keys() - site.shape.fields.keys()).nearest(name, surely=True):
        hint = f"It has {quote(typo)}. Did you mean {quote(name)}?"
    return fault(
        codes.MISSING_FIELD, at_key(site.spot), f"{owner} has no {quote(name)}.", hint, path=(*site.path, name)
    )


def _unknown(site: _Site, key: str) -> Finding:
    known = list(site.shape.fields)
    few = (
        f"The fields here are {listing(map(quote, known), 'and')}." if 0 < len(known) <= _FEW_OPTIONS else "Delete it."
    )
    message, place = f"{quote(key)} is not a known field.", at_key(site.value.at[key])
    return fault(
        codes.UNKNOWN_FIELD, place, message, Speller(known).hint(key, few), path=(*site.path, key), severity="error"
    )


def _invalid(error: ValidationError, site: _Site) -> tuple[str, str]:
    keyword, details, shape = error.kind.name, error.kind.as_dict(), site.shape
    said = f"but {'this' if site.path and isinstance(site.path[-1], int) else 'it'} is {shown(site.value)}"
    about = f"Correct it. About this field: {shape.description}" if shape.description else "Correct it."
    if keyword == "type" and isinstance(site.value, str) and read_number(site.value.strip()) is UNHOLDABLE:
        return CANNOT_HOLD, WRITE_FINITE
    if keyword in _BOUNDS:
        return f"{site.subject} must be {_BOUNDS[keyword]} {details['limit']}, {said}.", about
    if keyword in _SIZES:
        end, unit = _SIZES[keyword]
        return f"{site.subject} must have {end} {count(details['limit'], unit)}, but it has {len(site.value)}.", about
    if keyword == "uniqueItems":
        return f"{site.subject} has the same member twice.", "Delete the repeat."
    if keyword == "not" and shape.expected:
        return f"{site.subject} must be {shape.expected}.", "Delete one of the two."
    is_subtle = keyword not in _SAYS_WHAT_BELONGS or (keyword in ("oneOf", "anyOf") and _has_a_type_of(site))
    if is_subtle and not shape.expected:
        return f"{site.subject} is not what its schema allows: {error.message[-200:]}.", about
    return f"{site.subject} must be {_expected(keyword, details, shape)}, {said}.", _fix(site) or about


def _has_a_type_of(site: _Site) -> bool:
    return isinstance(site.value, Map | Seq) and not site.shape.is_scalar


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
    return listing([said for name, said in _TYPE_WORDS.items() if name in types] or ["something else"])


def _fix(site: _Site) -> str:
    value, shape = site.value, site.shape
    if value is None:
        return "Give it a value, or delete it. To take away an inherited value, write {$delete: true}."
    if isinstance(value, Map) and shape.types == {"array"}:
        return site.spot[0].list_hint
    if not isinstance(value, str):
        return ""
    if isinstance(shape.default, float) and 0 < shape.default < 1 and (share := _PERCENT.fullmatch(value)):
        return f"Write it as a fraction, {float(share[1]) / 100:g}."
    if shape.types == {"array"} and value.startswith("-"):
        return "Put a space after each dash."
    if shape.types & {"number", "integer"} and (hint := number_hint(value)):
        return hint
    if shape.types == {"array"} and len(value) < 60 and shape.child(0).is_scalar:
        return f"Write [{value}]."
    return Speller(shape.choices.values()).hint(value)
