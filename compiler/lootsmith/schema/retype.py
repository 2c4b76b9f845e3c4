"""Types the scalars of a flattened entry as the branches of its schema that they turn out to be in.

With `if kind is say, then value is a string`, reading cannot know what `value: 5` is, since `kind` may be inherited.
So it is read as a number, and made text here only if the validator then refuses the number. A valid entry never
comes here, so a valid value is never changed.
"""

from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

from jsonschema_rs import Validator

from ..base.model import Map, Seq, Steps, members, rebuilt, value_span
from .choices import choices_by_spelling
from .failures import Failure, Node, find_failures
from .scalars import UNREPRESENTABLE, coerce_scalar
from .shape import ANY, TEXT, TYPE_NAMES, Shape

_Changes = dict[Steps, Any]


def retype(root: Node, validator: Validator) -> tuple[Node, list[Failure]]:
    """The entry, retyped, and the failures that it still has."""
    done: set[Steps] = set()
    while True:  # Retyping a `kind` can bring another branch into force. Each scalar is changed at most once.
        failures = find_failures(validator, root)
        changes = _attempt(failures, done).changes
        if not changes:
            return root, failures
        done |= changes.keys()
        root = root._replace(value=_changed(root.value, changes))


class _Attempt(NamedTuple):
    changes: _Changes  # The new values that would mend some failures.
    unmended: list[Failure]


def _attempt(failures: list[Failure], done: set[Steps]) -> _Attempt:
    whole = _Attempt({}, [])
    for failure in failures:
        if failure.branches:
            best = min((_attempt(branch, done) for branch in failure.branches), key=partial(_distance, failure))
            changes = {} if any(each.rules_out(failure) for each in best.unmended) else best.changes
            is_mended = not best.unmended
        else:
            changes = _mend(failure, done)
            is_mended = bool(changes)
        whole.changes.update(changes)
        if not is_mended:
            whole.unmended.append(failure)
    return whole


def _distance(branching: Failure, attempt: _Attempt) -> tuple[int, ...]:
    """How far a value is from a branch. A number that is only out of range is nearer than one that must become text."""
    is_scalar = not isinstance(branching.node.value, Map | Seq)
    faults = [each for each in attempt.unmended if each.options or not is_scalar]
    return sum(each.rules_out(branching) for each in attempt.unmended), len(faults), len(attempt.changes)


def _mend(failure: Failure, done: set[Steps]) -> _Changes:
    node, options, types = failure.node, failure.options, failure.details.get("types", ())
    if failure.keyword == "unevaluatedProperties":  # It does not say what was wanted, but the shape does.
        others = [node.below(key) for key in failure.details["unexpected"] if key not in node.shape.fields]
        return {each.path: new for each in others for new in _readings(each, [], done)}
    if not options and not types:
        return {}
    names = dict.fromkeys([*types, *(TYPE_NAMES[type(each)] for each in options if type(each) in TYPE_NAMES)])
    shapes = list(map(_shape_of_type, names))
    if words := tuple(each for each in options if isinstance(each, str)):
        shapes.append(_shape_of_choices(words))
    for new in _readings(node, shapes, done):
        is_option = any(new == each and isinstance(new, bool) == isinstance(each, bool) for each in options)
        if is_option or TYPE_NAMES[type(new)] in types or (type(new) is int and "number" in types):
            return {node.path: new}
    return {}


@cache
def _shape_of_type(name: str) -> Shape:
    return Shape(types=frozenset({name}))


@lru_cache(1024)
def _shape_of_choices(words: tuple[str, ...]) -> Shape:
    return Shape(types=TEXT.types, options=words, choices=choices_by_spelling((word, word) for word in words))


def _readings(node: Node, shapes: list[Shape], done: set[Steps]) -> list[Any]:
    """What else the text of a scalar could mean."""
    if node.path in done or node.value is None or isinstance(node.value, Map | Seq):
        return []
    text = _text_of(node)
    readings = [coerce_scalar(text, shape) for shape in (*shapes, node.shape.in_any_branch)]
    return [new for new in readings if new is not UNREPRESENTABLE and not _is_same(new, node.value)]


def _text_of(node: Node) -> str:
    """A scalar as it was typed, so that `010` and `1.10` become that text. One that `$mod` made was never typed."""
    if isinstance(node.value, str):
        return node.value
    start, end = value_span(node.spot)
    written = node.spot[0].text[start:end].split()[-1:]  # A YAML anchor may stand before it.
    if written and _is_same(coerce_scalar(written[0], ANY), node.value):
        return written[0]
    return str(node.value).lower()


def _is_same(one: Any, other: Any) -> bool:
    return type(one) is type(other) and one == other


def _changed(value: Any, changes: _Changes) -> Any:
    if () in changes:
        return changes[()]
    below: dict[str | int, _Changes] = {}
    for path, new in changes.items():
        below.setdefault(path[0], {})[path[1:]] = new
    rows = [(key, _changed(inner, below[key]) if key in below else inner, spot) for key, inner, spot in members(value)]
    return rebuilt(value, rows)
