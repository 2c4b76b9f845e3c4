"""Finds the placeholders in a text, such as `{player}` and `%s`, and says where a translation's differ."""

import re
from itertools import count
from typing import NamedTuple

_BRACES = re.compile(r"[{}]")
_NAME = re.compile(r"\{\{[^{}\s,]*\}\}|\{([^{}\s,]*)[},]")  # What follows a comma is the wording of an ICU choice.
_PRINTF = re.compile(r"%%|(?<!\d)%(\d{1,3}\$|\(\w+\))?([-+0#]?\d*(?:\.\d+)?[sdifux])")  # "10%ige" is prose.


class Difference(NamedTuple):
    lacking: list[str]
    added: list[str]
    is_reordered: bool = False  # `%s` and `%d` are filled in order, so they cannot change places.


def placeholders(text: str) -> list[str]:
    return [*_in_braces(text), *_printf(text).values()]


def difference(source: str, translation: str) -> Difference | None:
    wanted = _printf(source)
    given = _printf(translation) if wanted else {}
    need, have = _in_braces(source) | wanted, _in_braces(translation) | given
    lacking, added = [need[key] for key in need if key not in have], [have[key] for key in have if key not in need]
    if lacking and sorted(lacking) == sorted(added):
        return Difference([], [], is_reordered=True)
    if not (lacking or added) and _in_braces(source) and not _unpaired_braces(source):
        added = _unpaired_braces(translation)  # Most formatters fail on one.
    return Difference(lacking, added) if lacking or added else None


def _in_braces(text: str) -> dict[str, str]:
    """Each `{name}`, as key and value. In an ICU choice, the braces hold wording and placeholders by turns."""
    found, depth, is_choice = {}, 0, False
    for brace in _BRACES.finditer(text):
        if brace[0] == "{" and (depth == 0 or (is_choice and depth % 2 == 0)):
            name = _NAME.match(text, brace.start())
            is_choice = bool(depth or (name and name[0].endswith(",")))
            if name:
                shown = name[0] if name[1] is None else f"{{{name[1]}}}"
                found[shown] = shown
        depth = depth + 1 if brace[0] == "{" else max(0, depth - 1)
    return found


def _unpaired_braces(text: str) -> list[str]:
    left: list[str] = []
    for brace in _BRACES.findall(text):
        if brace == "}" and left[-1:] == ["{"]:
            left.pop()
        else:
            left.append(brace)
    return sorted(set(left))


def _printf(text: str) -> dict[str, str]:
    """Each as it is written, by the argument that it takes and its format."""
    position = count(1)
    return {f"%{each[1] or f'{next(position)}$'}{each[2]}": each[0] for each in _PRINTF.finditer(text) if each[2]}
