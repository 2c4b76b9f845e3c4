"""Validates a value against its kind's JSON Schema, and makes one finding of each mistake."""

from collections.abc import Iterator
from typing import NamedTuple

from ..base import codes
from ..base.findings import Finding, at_key, at_key_and_value, at_value, fault
from ..base.model import Map, Seq, Spot, Steps
from ..base.names import noun
from ..base.suggest import Speller
from ..base.wording import listing, quote, shown
from .failures import Failure, Node
from .kinds import Kind
from .messages import FEW_OPTIONS, explain, subject_of
from .retype import retype

_COMPLETENESS_KEYWORDS = {"required", "minProperties", "minItems", "contains", "minContains", "not"}


class ValidationResult(NamedTuple):
    value: Map  # With each scalar typed as the branch of the schema that it is in wants.
    findings: list[Finding]
    rejected: set[Steps]  # The values to leave out.


def validate(value: Map, spot: Spot, kind: Kind, finished: bool) -> ValidationResult:
    """Validate a value against its kind's schema. Missing fields are reported only if it is `finished`."""
    if kind.validator.is_valid(value):
        return ValidationResult(value, [], set())
    root, failures = retype(Node((), value, spot, kind.shape), kind.validator)
    result = ValidationResult(root.value, [], set())
    causes = list(_causes(failures))
    # A part of a schema that fails evaluates nothing, so `unevaluated...` then refuses even what that part knows.
    upset = {
        each.node.path[:length]
        for each in causes
        for length in range(len(each.node.path) + (not each.keyword.startswith("unevaluated")))
    }
    for failure in causes:
        keyword, node = failure.keyword, failure.node
        follows = keyword.startswith("unevaluated") and (node.path in upset or not finished)
        if not finished and _may_pass_when_finished(failure):
            continue
        if keyword == "required":
            result.findings.append(_missing(failure.details["property"], node, kind))
        elif keyword in ("additionalProperties", "unevaluatedProperties"):
            for key in failure.details["unexpected"]:
                if not (follows and key in node.shape.fields):
                    result.findings.append(_unexpected(failure, key))
                    result.rejected.add((*node.path, key))
        elif keyword == "propertyNames":
            result.findings.append(_bad_name(failure.details["cause"], node))
            result.rejected.add(failure.details["cause"].node.path)
        elif node.path not in result.rejected and not follows:
            result.findings.append(_invalid(failure))
            result.rejected.add(node.path)
    return result


def _causes(failures: list[Failure]) -> Iterator[Failure]:
    """The failures of the branch that was meant say more than "none of them fits"."""
    for failure in failures:
        branches = [] if failure.node.shape.expected else failure.branches
        fitting = sorted((row for row in branches if not any(each.rules_out(failure) for each in row)), key=len)
        is_record = isinstance(failure.node.value, Map)
        if len(fitting) == 1 and not any(each.options and each.node.path == failure.node.path for each in fitting[0]):
            yield from _causes(fitting[0])
        elif is_record and fitting:
            is_clear = len(fitting) == 1 or (len(fitting[0]) < len(fitting[1]) and not _only_lacks(fitting[0]))
            yield from _causes(fitting[0]) if is_clear else _lacked_by_all(fitting) or [failure]
        else:
            yield (is_record and _wrong_tag(failure, branches)) or failure


def _only_lacks(branch: list[Failure]) -> bool:
    """A branch that asks for fewer fields than another is no likelier to be the one that was meant."""
    return all(each.keyword == "required" for each in branch)


def _lacked_by_all(branches: list[list[Failure]]) -> list[Failure]:
    """The failures for the fields that a record lacks whichever branch it is meant for."""
    rows = [
        {(each.node.path, each.details["property"]): each for each in branch if each.keyword == "required"}
        for branch in branches
    ]
    return [failure for key, failure in rows[0].items() if all(key in row for row in rows)]


def _wrong_tag(failure: Failure, branches: list[list[Failure]]) -> Failure | None:
    """One failure with all the choices, where one field such as `kind` rules out every branch."""
    tags = [each for branch in branches for each in branch if each.options and each.rules_out(failure)]
    if len({tag.node.path for tag in tags}) != 1:
        return None
    return tags[0]._replace(options=[option for tag in tags for option in tag.options])


def _may_pass_when_finished(failure: Failure) -> bool:
    is_choice = failure.keyword in ("anyOf", "oneOf") and isinstance(failure.node.value, Map | Seq)
    return is_choice or failure.keyword in _COMPLETENESS_KEYWORDS or failure.is_conditional


def _invalid(failure: Failure) -> Finding:
    node = failure.node
    place = (at_key_and_value if isinstance(node.value, Map | Seq) else at_value)(node.spot)
    return fault(codes.INVALID_VALUE, place, *explain(failure), path=node.path)


def _missing(name: str, node: Node, kind: Kind) -> Finding:
    owner = subject_of(node, "This member") if node.path else f"This {noun(kind.name)}"
    hint = f"Add it. About this field: {about}" if (about := node.shape.child(name).description) else "Add it."
    if typo := Speller(node.value.keys() - node.shape.fields.keys()).nearest(name, surely=True):
        hint = f"It has {quote(typo)}. Did you mean {quote(name)}?"
    message = f"{owner} has no {quote(name)}."
    return fault(codes.MISSING_FIELD, at_key(node.spot), message, hint, path=(*node.path, name))


def _bad_name(cause: Failure, owner: Node) -> Finding:
    message = f"{quote(cause.node.value)} cannot be a name in {subject_of(owner).replace('This', 'this')}."
    rule, hint = explain(cause, "A name here")
    if owner.shape.key_expected:
        hint = f"Write {owner.shape.key_expected}."
    elif not hint.startswith(("Did you mean", "A name here")):
        hint = rule
    return fault(codes.INVALID_VALUE, at_key(cause.node.spot), message, hint, path=cause.node.path)


def _unexpected(failure: Failure, key: str) -> Finding:
    node, shape = failure.node, failure.node.shape
    if shape.rest and not shape.closed:  # Any name will do, so it is the value that `unevaluatedProperties` refuses.
        member = node.below(key)
        message = f"{quote(key)} is {shown(member.value)}, which its schema does not allow for a field of this name."
        return fault(codes.INVALID_VALUE, at_value(member.spot), message, "Correct it, or its name.", path=member.path)
    known, message = list(shape.fields), f"{quote(key)} is not a known field."
    few = f"The fields here are {listing(map(quote, known), 'and')}." if 0 < len(known) <= FEW_OPTIONS else "Delete it."
    hint = Speller(known).hint(key, few)
    if key in known:
        message = f"{quote(key)} does not go with the other fields here."
        hint = "Delete it, or change the field that says what sort of thing this is."
    place = at_key(node.value.at[key])
    return fault(codes.UNKNOWN_FIELD, place, message, hint, path=(*node.path, key), severity="error")
