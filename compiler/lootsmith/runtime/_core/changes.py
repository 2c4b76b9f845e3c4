"""Makes and takes back the changes that modifier entries describe.

A change is JSON data that carries its modifier, so it can be saved, and taken back after the content has moved on.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeAlias

from .._data import paths
from .._data.entries import Entry
from . import stats
from .conditions import first_failing
from .formulas import Formulas, is_formula
from .operations import ARITHMETIC, ModifierError, calculate

Change: TypeAlias = dict[str, Any]  # modifier and value (as rolled); then before and after, once it has been made.
Method: TypeAlias = Callable[[Any, Any], Any]

# Process-wide, as `modifiers.register_method` is documented to be.
METHODS: dict[str, tuple[Method, Method | None]] = {}
_CLAMPS = (("minValue", max), ("maxValue", min), ("minProperty", max), ("maxProperty", min))


def check_shape(modifier: Entry) -> None:
    if not (isinstance(modifier, Mapping) and {"propertyKey", "operation", "value"} <= modifier.keys()):
        raise ModifierError(f"A modifier needs propertyKey, operation and value, but is {modifier!r}.")
    if modifier["operation"] not in (*ARITHMETIC, "set", "method"):
        raise ModifierError(f"{modifier['operation']!r} is not one of {', '.join(ARITHMETIC)}, set and method.")


def foresee(modifiers: Iterable[Entry], target: Any, user: Any, formulas: Formulas) -> None:
    """Raise now what making these changes would raise later. Nothing is rolled, and no method is called."""
    for modifier in modifiers:
        check_shape(modifier)
        if first_failing(modifier.get("conditions", ()), target) is None:
            path, operation = modifier["propertyKey"], modifier["operation"]
            current = stats.base(target, path)
            _clamped(modifier, target, 0)
            ends = formulas.foresee(modifier["value"], user) if _is_rolled(modifier, target, formulas) else None
            if operation == "method":
                _methods(modifier["value"])
            for end in ends if ends and operation in ARITHMETIC else ():
                calculate(operation, paths.numeric(current, path), end, path)


def make(
    modifiers: Iterable[Entry],
    target: Any,
    user: Any,
    formulas: Formulas,
    bonus: Callable[[float], float] | None = None,
) -> list[Change]:
    """Apply the modifiers whose conditions hold, in order, all or nothing. `bonus` raises each numeric value."""
    changes = []
    with _all_or_nothing(target) as put:
        for change in planned(modifiers, target, user, formulas):
            modifier = change["modifier"]
            if bonus and paths.is_number(change["value"]):
                change["value"] += bonus(change["value"])
            change["before"] = stats.base(target, modifier["propertyKey"])
            change["after"] = _result(change, target, revert=False)
            put(modifier["propertyKey"], change["after"])
            changes.append(change)
    return changes


def planned(modifiers: Iterable[Entry], target: Any, user: Any, formulas: Formulas) -> Iterator[Change]:
    """Lazy, so that each modifier's conditions see what the one before it did."""
    for modifier in modifiers:
        check_shape(modifier)
        if first_failing(modifier.get("conditions", ()), target) is None:
            value = modifier["value"]
            rolled = formulas.amount(value, user) if _is_rolled(modifier, target, formulas) else value
            yield {"modifier": modifier, "value": rolled}


def revert(changes: list[Change], target: Any) -> None:
    """Run each operation's opposite, last first, all or nothing."""
    with _all_or_nothing(target) as put:
        for change in reversed(changes):
            put(change["modifier"]["propertyKey"], _result(change, target, revert=True))


def _is_rolled(modifier: Entry, target: Any, formulas: Formulas) -> bool:
    """`set` takes words too, so it rolls only what reads as a formula and replaces a number."""
    if modifier["operation"] == "set" and isinstance(modifier["value"], str):
        current = stats.base(target, modifier["propertyKey"])
        return paths.is_number(current) and is_formula(modifier["value"], formulas.paths)
    return modifier["operation"] in ARITHMETIC


@contextmanager
def _all_or_nothing(target: Any) -> Iterator[Callable[[str, Any], None]]:
    earlier: list[tuple[str, Any]] = []

    def put(path: str, value: Any) -> None:
        before = stats.base(target, path)
        stats.set_base(target, path, value)
        earlier.append((path, before))

    try:
        yield put
    except Exception:
        for path, before in reversed(earlier):
            stats.set_base(target, path, before)
        raise


def _result(change: Change, target: Any, *, revert: bool) -> Any:
    modifier, value = change["modifier"], change["value"]
    path, operation = modifier["propertyKey"], modifier["operation"]
    current = stats.base(target, path)
    if operation == "set":
        result = change.get("before", current) if revert else value
    elif operation == "method":
        method = _methods(value)[revert]
        result = method(current, target) if method else change.get("before", current)
    else:
        result = calculate(operation, paths.numeric(current, path), value, path, revert=revert)
    return _clamped(modifier, target, result) if paths.is_number(result) else result


def _methods(name: Any) -> tuple[Method, Method | None]:
    if name not in METHODS:
        raise ModifierError(f"No method is registered as {name!r}. Call modifiers.register_method first.")
    return METHODS[name]


def _clamped(modifier: Entry, target: Any, value: float) -> float:
    for name, pick in _CLAMPS:
        limit = modifier.get(name)
        if limit is not None:
            value = pick(value, stats.number(target, limit) if name.endswith("Property") else limit)
    return value
