"""What a plugin is written with: `lootsmith.rule` and `lootsmith.Problem`."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NamedTuple

from ...base.codes import Code
from ...base.findings import Finding, Note, at_key, fault
from ...base.wording import quote
from ...project.compilation import owner_id
from .entries import locate

_CODE = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*/[a-z0-9]+(-[a-z0-9]+)*")


class Problem:
    """What a rule yields: a message about `holder[key]`, where the holder is an entry or a dict or list inside one.

    `hint` says how to fix it, and `related` points at other values that explain it.
    """

    def __init__(
        self, holder: Any, key: str | int, message: str, *, hint: str = "", related: Iterable["Problem"] = ()
    ) -> None:
        self._location = locate(holder, key)
        self._message, self._hint, self._related = message, hint, tuple(related)
        if not (isinstance(message, str) and message and isinstance(hint, str)):
            raise TypeError("A Problem needs a message, and its message and hint must be text.")
        if not all(isinstance(each, Problem) for each in self._related):
            raise TypeError("A Problem's `related` must be a list of other Problems.")


RuleFunction = Callable[[Mapping[str, Mapping[str, Any]]], Iterable[Problem] | None]


class PluginRule(NamedTuple):
    code: Code
    function: RuleFunction


def rule(code: str, *, severity: Literal["warning", "error"] = "warning") -> Callable[[RuleFunction], PluginRule]:
    """Make a plugin's function a rule. It is given the finished entries by kind and id, and yields `Problem`s."""
    if not isinstance(code, str) or not _CODE.fullmatch(code):
        raise ValueError('A rule needs a code in lower case with one slash, as in @lootsmith.rule("studio/too-cheap").')
    if severity not in ("warning", "error"):
        raise ValueError(f'A rule\'s severity is "warning" or "error", not {severity!r}.')

    def make(function: RuleFunction) -> PluginRule:
        explanation = " ".join((inspect.getdoc(function) or "A rule from a plugin.").split())
        return PluginRule(Code(code, severity, explanation, adjustable=True), function)

    return make


def as_finding(problem: Problem, code: Code) -> Finding:
    """It belongs to the entry that the rule looked at, even where the value is written in a parent."""
    entry, path, place = problem._location
    notes = [Note(each._location.place, each._message) for each in problem._related]
    if place.source.owner(place.offset) not in ((entry.kind, entry.id), (entry.kind, owner_id(entry.spot))):
        notes.insert(0, Note(at_key(entry.spot), f"{quote(entry.id)} inherits that value."))
    return fault(code, place, problem._message, problem._hint, path=path, notes=notes, entry=(entry.kind, entry.id))
