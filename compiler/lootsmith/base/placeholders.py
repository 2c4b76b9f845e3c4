"""Finds the placeholders in a text, such as `{player}` and `%s`, and says where a translation's differ."""

import re
from collections import Counter
from typing import NamedTuple

_BRACES = re.compile(r"[{}]")
_NAME = re.compile(r"\{+([^{}\s,]*)(?:\}+$|,)")  # What follows a comma is the wording of an ICU choice.
_PRINTF = re.compile(r"%%|%(?:\d+\$|\(\w+\))?[-+0#]?\d*(?:\.\d+)?[sdif]")
_POSITION = re.compile(r"\d+\$")


class Difference(NamedTuple):
    lacking: list[str]
    added: list[str]
    is_reordered: bool = False  # `%s` and `%d` are filled in order, so they cannot change places.


def in_braces(text: str) -> list[str]:
    """Each outermost `{name}`, once."""
    found, depth, start = [], 0, 0
    for brace in _BRACES.finditer(text) if "{" in text else ():
        if brace[0] == "{":
            start, depth = start if depth else brace.start(), depth + 1
        elif depth and not (depth := depth - 1) and (name := _NAME.match(text[start : brace.end()])):
            found.append(f"{{{name[1]}}}" if name[0].endswith(",") else name[0])
    return list(dict.fromkeys(found))


def placeholders(text: str) -> list[str]:
    return [*in_braces(text), *_printf(text)]


def difference(source: str, translation: str) -> Difference | None:
    wanted, given = _printf(source), _printf(translation)
    if not wanted:
        given = []  # In prose, "10%ige" is no placeholder.
    is_in_order = not any("$" in each or "(" in each for each in (*wanted, *given))
    have = Counter([*in_braces(translation), *(_POSITION.sub("", each) for each in given)])
    need = Counter([*in_braces(source), *(_POSITION.sub("", each) for each in wanted)])
    if have != need:
        return Difference(list(need - have), list(have - need))
    return Difference([], [], is_reordered=True) if is_in_order and wanted != given else None


def _printf(text: str) -> list[str]:
    return [each for each in _PRINTF.findall(text) if each != "%%"] if "%" in text else []
