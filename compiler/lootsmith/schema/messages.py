"""Words each way in which a value can fail its schema, as a message and a hint for a designer."""

import re

from ..base.model import Map, Seq
from ..base.suggest import Speller
from ..base.wording import colon_hint, count, listing, number_hint, quote, shown
from .failures import Failure, Node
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
FEW_OPTIONS = 12  # Up to this many choices or fields are listed in full.
_PERCENT = re.compile(r"([0-9]+(?:\.[0-9]+)?) *%")


def subject_of(node: Node, member: str = "Each member") -> str:
    name = next((step for step in reversed(node.path) if isinstance(step, str)), None)
    if name is None:
        return "This entry"
    if isinstance(node.path[-1], str):
        return quote(name)
    return f"{f'Member {node.path[-1] + 1}' if node.is_in_tuple else member} of {quote(name)}"


def explain(failure: Failure, subject: str = "") -> tuple[str, str]:
    """The message and the hint."""
    keyword, node = failure.keyword, failure.node
    if keyword == "type" and isinstance(node.value, str) and read_number(node.value.strip()) is UNREPRESENTABLE:
        return UNREPRESENTABLE_MESSAGE, UNREPRESENTABLE_HINT
    if keyword == "falseSchema" and node.is_in_tuple:
        return f"{subject_of(node._replace(path=node.path[:-1]))} has too many members.", "Delete the extra ones."
    rule, hint = _limit(failure) or _branching(failure, subject) or _wrong_value(failure)
    about = f"Correct it. About this field: {node.shape.description}" if node.shape.description else "Correct it."
    return f"{subject or subject_of(node)} {rule}.", hint or about


def _actual(node: Node) -> str:
    return f"but {'this' if node.path and isinstance(node.path[-1], int) else 'it'} is {shown(node.value)}"


def _limit(failure: Failure) -> tuple[str, str] | None:
    keyword, details, node = failure.keyword, failure.details, failure.node
    if keyword in _BOUNDS:
        return f"must be {_BOUNDS[keyword]} {details['limit']}, {_actual(node)}", ""
    if keyword in _SIZES:
        end, unit = _SIZES[keyword]
        size = f"{len(node.value)}{'' if node.path else ', counting its id'}"
        return f"must have {end} {count(details['limit'], unit)}, but it has {size}", ""
    match keyword:
        case "multipleOf":
            return f"must be a multiple of {details['multiple_of']}, {_actual(node)}", ""
        case "uniqueItems":
            return "has the same member twice", "Delete the repeat."
        case "unevaluatedItems":
            return "has members that its schema has no place for", "Delete the extra ones."
        case "falseSchema":
            return "is not allowed here", "Delete it."
        case "contains" | "minContains" | "maxContains":
            end = "at most" if keyword == "maxContains" else "at least"
            return f"must have {end} {count(details.get('limit', 1), 'member')} {_sort_of(node.shape.contained)}", ""
        case "required":
            return f"must have {quote(details['property'])}", "Add it."
        case "additionalProperties" | "unevaluatedProperties":
            return f"cannot have {quote(details['unexpected'][0])}", "Delete it."
        case "propertyNames":
            return f"cannot have {quote(details['cause'].node.value)}", "Rename it."
        case "pattern" if "pattern" not in details:
            return "takes too long to match against its schema's pattern", "Shorten it, or simplify the pattern."
        case "not":
            return _forbidden(failure)
    return None


def _sort_of(member: Shape | None) -> str:
    """Describes the members that `contains` asks for."""
    if member and member.options:
        return f"equal to {listing(map(shown, member.options[:FEW_OPTIONS]))}"
    fields = member.fields.items() if member else ()
    if tags := [f"{name}: {shown(each.options[0])}" for name, each in fields if len(each.options) == 1]:
        return f"with {listing(tags, 'and')}"
    return "of the sort that its schema gives under 'contains'"


def _forbidden(failure: Failure) -> tuple[str, str]:
    schema, node = failure.details["schema"], failure.node
    if node.shape.expected:
        return f"must be {node.shape.expected}", "Delete one of the two."
    if isinstance(node.value, Map) and isinstance(schema, dict) and list(schema) == ["required"] and schema["required"]:
        first, *others = map(quote, schema["required"])
        together = f" together with {listing(others, 'and')}" if others else ""
        return f"cannot have {first}{together}", "Delete one of them." if others else "Delete that field."
    if isinstance(node.value, Map | Seq):
        return "has a form that its schema rules out with 'not'", ""
    return f"cannot be {shown(node.value)}", ""


def _branching(failure: Failure, subject: str) -> tuple[str, str] | None:
    """For an `anyOf` or a `oneOf`, unless a list of types or choices says it all."""
    node, inner = failure.node, [each for branch in failure.branches for each in branch]
    if failure.keyword not in ("anyOf", "oneOf") or node.shape.expected:
        return None
    if not inner:
        hint = "Keep only the fields of one form." if isinstance(node.value, Map) else ""
        return "must have just one of the forms that its schema allows, but it fits several", hint
    if all(each.keyword == "required" and each.node.path == node.path for each in inner):
        needs = (listing([quote(each.details["property"]) for each in branch], "and") for branch in failure.branches)
        return f"must have {', or '.join(dict.fromkeys(needs))}", "Add one of them."
    if all(_wrong_sort(branch, node) for branch in failure.branches):
        return None
    firsts = [branch[0] for branch in failure.branches]
    reasons = list(dict.fromkeys(explain(each, subject * (each.node.path == node.path))[0] for each in firsts))
    return "has none of the forms that its schema allows", " Or: ".join(reasons[:4])


def _wrong_sort(branch: list[Failure], node: Node) -> Failure | None:
    """The failure that says what choices or types a branch wants in place of this value."""
    here = [each for each in branch if each.node.path == node.path and (each.options or each.keyword == "type")]
    return max(here, key=lambda each: len(each.options), default=None)


def _wrong_value(failure: Failure) -> tuple[str, str]:
    node = failure.node
    choices = [each for each in failure.options if isinstance(each, str)]
    hint = _value_hint(node) or (Speller(choices).hint(node.value) if isinstance(node.value, str) else "")
    return f"must be {_expected(failure)}, {_actual(node)}", hint


def _expected(failure: Failure) -> str:
    keyword, shape = failure.keyword, failure.node.shape
    if shape.expected:
        return shape.expected
    if keyword == "pattern":
        return f"text that matches {failure.details['pattern']}"
    if shape.is_dice and not failure.options:
        return "a number or a dice roll"
    causes = list(filter(None, (_wrong_sort(branch, failure.node) for branch in failure.branches))) or [failure]
    options = [option for each in causes for option in each.options]
    types = {name for each in causes for name in each.details.get("types", ())}
    certain = shape.certain or shape
    if keyword == "type" and certain.options and certain.types == {"string"}:
        options, types = list(certain.options), set()
    words = list(dict.fromkeys(map(shown, options)))
    words = words if len(words) <= FEW_OPTIONS else [f"one of its {len(words)} choices"]
    return listing(words + [word for name, word in _TYPE_WORDS.items() if name in types] or ["something else"])


def _value_hint(node: Node) -> str:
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
