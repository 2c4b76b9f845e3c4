"""Helpers for wording messages: quoting, lists and counts."""

import re
from collections.abc import Iterable
from typing import Any

_LONGEST = 60


def quote(text: str) -> str:
    return f"'{text if len(text) <= _LONGEST else text[: _LONGEST - 3] + '...'}'"


def shown(value: Any) -> str:
    """Describe a value for a message, such as "a list" or "empty"."""
    if value is None or value == "":
        return "empty"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, dict):
        return "a group of fields"
    if isinstance(value, list):
        return "a list"
    return quote(value) if isinstance(value, str) else str(value)


def listing(parts: Iterable[str], last: str = "or") -> str:
    *first, final = parts
    return f"{', '.join(first)} {last} {final}" if first else final


def count(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def colon_hint(text: str) -> str:
    """The fix for text that was meant as a field, such as `cost:60`."""
    found = re.match(r"""([\w$@.-]+|"[^"]*"):(?!//)([^\s:].*?)(?= [\w$.-]+:|$)""", text)
    return f"Put a space after the colon: {found[1]}: {found[2][:_LONGEST]}" if found else ""


def number_hint(text: str) -> str:
    """The fix for text that was meant as a number, where its mistake is a common one."""
    if re.fullmatch(r"[-+]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?", text):
        either = f", or {text.replace(',', '.')} if that is a decimal comma" if len(text.split(",")[1:]) == 1 else ""
        return f"A number has no commas. Write {text.replace(',', '')}{'' if '.' in text else either}."
    if re.fullmatch(r"[-+]?[0-9]+,[0-9]+", text):
        return f"This has a decimal comma. Write {text.replace(',', '.')}, with a point."
    if re.fullmatch(r"[-+][0-9.]+ *%", text):
        return f'To change an inherited number, write {{$mod: "{text}"}}.'
    if re.fullmatch(r"[0-9]{1,2}-[A-Za-z]{3}|[A-Za-z]{3}-[0-9]{1,2}|[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{2,4}", text):
        return "A spreadsheet may have made a date of it. Type the value again."
    if found := re.fullmatch(r"([-+]?[0-9.]+) *(%|[a-ce-zA-CE-Z][a-zA-Z]*)", text):
        return f"Write only the number, {found[1]}."
    return ""
