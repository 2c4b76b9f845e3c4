"""Makes and takes back the changes that modifier entries describe.

A change is JSON data that carries its modifier, so it can be saved, and taken back after the content has moved on.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeAlias

from .._data import paths
from .._data.entries import Entry
from .._data.numbers import snap
from . import stats
from .conditions import first_failing
from .formulas import Formulas, Scene, is_formula
from .operations import ARITHMETIC, OPERATIONS, ModifierError, calculate

Change: TypeAlias = dict[str, Any]  # modifier and value (as rolled); then before and after, once it has been made.
Method: TypeAlias = Callable[[Any, Any], Any]
Bonus: TypeAlias = Callable[[float], float]
_Step: TypeAlias = Callable[[Change, Any, Any], Any]  # From a change, its holder and a base value to the new one.

# Process-wide, as `modifiers.register_method` is documented to be.
METHODS: dict[str, tuple[Method, Method | None]] = {}
_CLAMPS = (("minValue", max), ("maxValue", min), ("minProperty", max), ("maxProperty", min))


def check_shape(modifier: Entry) -> None:
    if not (isinstance(modifier, Mapping) and {"propertyKey", "operation", "value"} <= modifier.keys()):
        raise ModifierError(f"A modifier needs propertyKey, operation and value, but is {modifier!r}.")
    if modifier["operation"] not in OPERATIONS:
        raise ModifierError(f"{modifier['operation']!r} is not one of {', '.join(ARITHMETIC)}, set and method.")


def path_of(change: Change) -> str:
    path: str = change["modifier"]["propertyKey"]
    return path


def foresee(modifiers: Iterable[Entry], holder: Any, scene: Scene, formulas: Formulas) -> None:
    """Raise now what making these changes would raise later. Nothing is rolled, and no method is called."""
    for modifier in modifiers:
        check_shape(modifier)
        if first_failing(modifier.get("conditions", ()), holder) is None:
            path, operation = modifier["propertyKey"], modifier["operation"]
            current = stats.base(holder, path)
            clamped(modifier, holder, 0)
            ends = formulas.foresee(modifier["value"], scene) if _is_rolled(modifier, holder, formulas, scene) else None
            if operation == "method":
                _methods(modifier["value"])
            for end in ends if ends and operation in ARITHMETIC else ():
                calculate(operation, paths.numeric(current, path), end, path)


def planned(
    modifiers: Iterable[Entry],
    holder: Any,
    scene: Scene,
    formulas: Formulas,
    bonus: Bonus | None = None,
    exact: bool = False,
) -> Iterator[Change]:
    """Roll the modifiers whose conditions hold. `bonus` raises each numeric value.

    This is lazy, so that when the changes are made one by one, each one's conditions see what the one before it did.
    """
    for modifier in modifiers:
        check_shape(modifier)
        if first_failing(modifier.get("conditions", ()), holder) is None:
            value = modifier["value"]
            if _is_rolled(modifier, holder, formulas, scene):
                value = formulas.amount(value, scene, exact)
            yield {"modifier": modifier, "value": value + bonus(value) if bonus and paths.is_number(value) else value}


def workable(changes: Iterable[Change], holder: Any) -> list[Change]:
    """The changes, each tried on its base. One that has no answer raises here, and not each time a stat is read."""
    tried = list(changes)
    for change in tried:
        applied(change, holder, stats.base(holder, path_of(change)))
    return tried


def make(changes: Iterable[Change], holder: Any) -> list[Change]:
    """Make planned changes in order, all or nothing."""
    made = []
    with _all_or_nothing(holder) as rewrite:
        for change in changes:
            change["before"], change["after"] = rewrite(change, applied)
            made.append(change)
    return made


def applied(change: Change, holder: Any, current: Any, *, revert: bool = False) -> Any:
    """What a change, or its opposite, makes of a value."""
    modifier, value = change["modifier"], change["value"]
    path, operation = modifier["propertyKey"], modifier["operation"]
    if operation == "set":
        result = change.get("before", current) if revert else value
    elif operation == "method":
        method = _methods(value)[revert]
        result = method(current, holder) if method else change.get("before", current)
    else:
        result = calculate(operation, paths.numeric(current, path), value, path, revert=revert)
    return clamped(modifier, holder, result) if paths.is_number(result) else result


def revert(changes: list[Change], holder: Any) -> None:
    """Run each operation's opposite, last first, all or nothing."""
    with _all_or_nothing(holder) as rewrite:
        for change in reversed(changes):
            rewrite(change, partial(applied, revert=True))


def undo(changes: list[Change], holder: Any) -> None:
    """Restore what changes that were made just now replaced."""
    for change in reversed(changes):
        with stats.for_change_to(holder, path_of(change)):
            stats.set_base(holder, path_of(change), change["before"])


def take_back(changes: list[Change], holder: Any) -> None:
    """Give back exactly what changes that were made did, and keep whatever has happened since."""
    with _all_or_nothing(holder) as rewrite:
        for change in reversed(changes):
            rewrite(change, _taken_back)


def _taken_back(change: Change, holder: Any, current: Any) -> Any:
    before, after = change["before"], change["after"]
    if change["modifier"]["operation"] == "method" and _methods(change["value"])[1]:
        return applied(change, holder, current, revert=True)
    if current != after and all(map(paths.is_number, (before, after, current))):
        return within_bounds(change["modifier"], holder, snap(before + (current - after)), (before, current))
    return before


def within_bounds(modifier: Entry, holder: Any, value: float, allowed: Sequence[float]) -> float:
    """Clamp what a stat comes to as a modifier ends. The bounds give way to the values that it had anyway."""
    low, high = clamped(modifier, holder, -math.inf), clamped(modifier, holder, math.inf)
    return min(max(value, min(low, *allowed)), max(high, *allowed))


def clamped(modifier: Entry, holder: Any, value: float) -> float:
    for name, pick in _CLAMPS:
        limit = modifier.get(name)
        if limit is not None:
            value = pick(value, stats.number(holder, limit) if name.endswith("Property") else limit)
    return value


def _is_rolled(modifier: Entry, holder: Any, formulas: Formulas, scene: Scene) -> bool:
    """`set` takes words too, so it rolls only what reads as a formula and replaces a number."""
    if modifier["operation"] == "set" and isinstance(modifier["value"], str):
        current = stats.base(holder, modifier["propertyKey"])
        return paths.is_number(current) and is_formula(modifier["value"], {**formulas.names, **scene.given})
    return modifier["operation"] in ARITHMETIC


@contextmanager
def _all_or_nothing(holder: Any) -> Iterator[Callable[[Change, _Step], tuple[Any, Any]]]:
    """Gives a function that puts a base value through a step. That returns the old value and the one now stored."""
    done: list[Change] = []

    def rewrite(change: Change, step: _Step) -> tuple[Any, Any]:
        path = path_of(change)
        with stats.for_change_to(holder, path):
            before = stats.base(holder, path)
            stats.set_base(holder, path, step(change, holder, before))
            done.append({**change, "before": before})
            return before, stats.base(holder, path)

    with stats.changing(holder):
        try:
            yield rewrite
        except Exception:
            undo(done, holder)
            raise


def _methods(name: Any) -> tuple[Method, Method | None]:
    if name not in METHODS:
        raise ModifierError(f"No method is registered as {name!r}. Call modifiers.register_method first.")
    return METHODS[name]
