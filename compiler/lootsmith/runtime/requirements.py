"""Tests whether a character meets requirements, and says why not."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from ._core import stats
from ._core.conditions import compare, property_name
from ._data.errors import LootsmithError
from ._data.paths import MISSING
from ._data.phrases import both, either, in_turn, mention, say

__all__ = ["RequirementsError", "met", "unmet"]

_TESTS = ("min", "max", "has")


class RequirementsError(LootsmithError):
    """The character does not qualify. `reasons` are fit to show a player."""

    def __init__(self, action: str, reasons: list[str]) -> None:
        super().__init__(action, reasons)
        self.action = action
        self.reasons = reasons

    def __str__(self) -> str:
        return say("Cannot {action}: {reasons}.", action=self.action, reasons=in_turn(self.reasons))


def met(wearer: Any, requirements: Mapping[str, Any] | None) -> bool:
    """Whether every requirement holds."""
    return next(_reasons(wearer, (), requirements or {}), None) is None


def unmet(wearer: Any, requirements: Mapping[str, Any] | None) -> list[str]:
    """Why the wearer does not qualify, such as "strength 8, needs at least 10"."""
    return list(_reasons(wearer, (), requirements or {}))


def demand(wearer: Any, requirements: Mapping[str, Any] | None, action: str) -> None:
    if reasons := unmet(wearer, requirements):
        raise RequirementsError(action, reasons)


def _reasons(wearer: Any, above: tuple[str, ...], needs: Mapping[str, Any]) -> Iterator[str]:
    for key, need in needs.items():
        if above and is_test(key, need):
            continue
        # The compiler checks these keys as ids, and an id may hold a dot.
        literal = above in (("attributes",), ("skills",)) and stats.find(wearer, (*above, key)) is not MISSING
        steps = (*above, key) if literal else (*above, *str(key).split("."))
        value = stats.find(wearer, steps)
        for wanted in _wanted(steps[-1], value, need):
            yield say("{state}, needs {need}", state=_state(steps, value), need=wanted)
        if isinstance(need, Mapping):
            yield from _reasons(wearer, steps, need)


def is_test(key: str, need: Any) -> bool:
    return key in _TESTS and not isinstance(need, Mapping)


def _wanted(field: str, value: Any, need: Any) -> Iterator[str]:
    """What the value should have been, if it is not."""
    if isinstance(need, Mapping):
        tests = {key: test for key, test in need.items() if is_test(key, test) and test is not None}
        if bounds := _outside(value, tests.get("min"), tests.get("max")):
            yield bounds
        if lacking := _lacking(value, tests.get("has", [])):
            yield both([_show(field, each) for each in lacking])
        if not need and value is MISSING:
            yield say("one")
    else:
        choices = need if isinstance(need, list | tuple) else [need]
        if not any(compare(value, "eq", choice) for choice in choices):
            yield either([_show(field, each) for each in choices]) or say("something that nobody has")


def _outside(value: Any, low: Any, high: Any) -> str:
    if (low is None or compare(value, "ge", low)) and (high is None or compare(value, "le", high)):
        return ""
    if high is None:
        return say("at least {value}", value=low)
    return say("at most {value}", value=high) if low is None else say("{low} to {high}", low=low, high=high)


def _lacking(value: Any, wanted: Any) -> list[Any]:
    held = value if _is_collection(value) else ()
    wanted = wanted if _is_collection(wanted) else [wanted]
    return [member for member in wanted if not any(compare(have, "eq", member) for have in held)]


def _is_collection(value: Any) -> bool:
    return isinstance(value, Collection) and not isinstance(value, str)


def _state(steps: tuple[str, ...], value: Any) -> str:
    name = property_name(steps)
    if value is MISSING or (_is_collection(value) and not value):
        return say("no {name}", name=name)
    return name if _is_collection(value) else say("{name} {value}", name=name, value=_show(steps[-1], value))


def _show(field: str, value: Any) -> str:
    if isinstance(value, bool):
        return say("yes") if value else say("no")
    return say("none") if value is None else mention("classPaths" if field == "class" else field, str(value))
