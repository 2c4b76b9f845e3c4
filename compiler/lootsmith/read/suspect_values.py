"""Warns of scalars that are valid but very likely not what their author meant, in any format."""

import re
import struct
from collections.abc import Iterator
from typing import Any

from ..base import codes
from ..base.findings import Finding, at_value, fault
from ..base.model import Map, Quoted, Spot, Steps, value_span
from ..base.names import words
from ..base.wording import quote
from ..schema.scalars import coerce_scalar
from ..schema.shape import Shape

_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)"
_PATTERNS = {
    # A padded number, or a colour whose only letter is an e.
    "code": r"[-+]?0[0-9]+(?:[eE][0-9]+)?|(?=.{6}$|.{8}$)[0-9]+[eE][0-9]+",
    "long_fraction": r"[-+]?[0-9]*\.[0-9]{7,}",
    "final_zero": r"[0-9]+\.[0-9]+0",
    "short_date": rf"(?i:[0-9]{{1,2}}-{_MONTH}|{_MONTH}-[0-9]{{1,2}})",
    "full_date": rf"(?:[0-9]{{1,2}}[-/.](?:[0-9]{{1,2}}|(?i:{_MONTH}))[-/.](?:19|20)[0-9]{{2}}"
    r"|(?:19|20)[0-9]{2}[-/][0-9]{1,2}[-/][0-9]{1,2})(?:[ T]0?0:00[0-9:.Z]*)?",
}
_ANY_PATTERN = "|".join(f"(?P<{name}>{pattern})" for name, pattern in _PATTERNS.items())
_SUSPECT = re.compile(f"(?=[-+.0-9]|....?-)(?:{_ANY_PATTERN})")  # The look-ahead turns most words away at once.
_VERSION_FIELD = re.compile(r"\b(?:ver|version)\b")
_ESCAPED = r"[\0\a\b\t\n\v\f\r\x1b\x85\xa0\u2028\u2029]"  # What JSON and YAML make of a backslash and a letter.
_FILE_SUFFIX = r"\.(?i:png|jpe?g|gif|svg|webp|avif|bmp|tga|dds|wav|ogg|mp3|fbx|obj|glb|gltf|prefab|tscn|tres)\b"
_DAMAGED_PATH = re.compile(rf"[\a\b\v\f]\w|^[A-Z]:{_ESCAPED}[a-z][^ ]*$|^[^.]*?{_ESCAPED}(?>[^ .]*){_FILE_SUFFIX}$")
_LONGEST_PATH = 260
_DATE_FIELD = re.compile(r"date|day|start|end|from|until|since|expir|releas|creat|added|born|season|month")
_RANGE_FIELD = re.compile(r"\b(?:range|damage|dice|roll|amount|quantity|count|chance|odds|ratio|level)s?\b")


def is_suspect(text: str) -> bool:
    """Whether there is any place where this text gets a warning."""
    return _SUSPECT.fullmatch(text) is not None or _is_damaged_path(text)


def suspect_value(text: str, value: Any, shape: Shape, spot: Spot, path: Steps) -> list[Finding]:
    """The warning, if any, for text that has been coerced to this value. An error at the value replaces it."""
    found = _SUSPECT.fullmatch(text)
    if not found:
        code, problem = codes.AMBIGUOUS_TEXT, _backslash_as_escape(text, spot)
    elif found.lastgroup == "code":
        code, problem = codes.AMBIGUOUS_TEXT, _code_as_number(text, value, shape, spot)
    elif found.lastgroup == "final_zero":
        is_version = _VERSION_FIELD.search(_field_words(path))
        code, problem = codes.AMBIGUOUS_TEXT, _code_as_number(text, value, shape, spot) if is_version else None
    elif found.lastgroup == "long_fraction":
        code, problem = codes.SPREADSHEET_VALUE, _rounding_error(value)
    else:
        code, problem = codes.SPREADSHEET_VALUE, _date(text, found.lastgroup == "full_date", shape, path)
    return [fault(code, at_value(spot), *problem, path=path, follows=at_value(spot))] if problem else []


def plus_signs(raw: Map, shape: Shape) -> Iterator[Finding]:
    """Warn of `cost: +5` in an entry that has a parent. Where a number can be negative, a sign is ordinary."""
    for key, text in raw.items():
        if not isinstance(text, str) or text[:1] != "+":
            continue
        field, place = shape.child(key), at_value(raw.at[key])
        number = coerce_scalar(text, field)
        if field.minimum is not None and field.minimum >= 0 and type(number) in (int, float):
            message = f"This sets {quote(key)} to {number}, and does not add to the inherited number."
            hint = f'To add, write {{$mod: {number}}}, or op="mod" in XML. To set it, delete the +.'
            yield fault(codes.AMBIGUOUS_TEXT, place, message, hint, path=(key,), follows=place)


def _is_damaged_path(text: str) -> bool:
    return len(text) <= _LONGEST_PATH and not text.isprintable() and _DAMAGED_PATH.search(text) is not None


def _backslash_as_escape(text: str, spot: Spot) -> tuple[str, str] | None:
    if not _is_damaged_path(text):
        return None
    escape = re.compile(r"\\\\|(\\[0abtnvfreN_LP])")
    found = next(filter(None, escape.findall(spot[0].text, *value_span(spot))), None)
    if not found or not isinstance(text, Quoted):
        return None
    message = f"Between double quotes, {found} is read as an invisible character, and not as a backslash and a letter."
    return message, "In a path, write / or \\\\ for each backslash."


def _field_words(path: Steps) -> str:
    return words(next((step for step in reversed(path) if isinstance(step, str) and step[:1] != "$"), ""))


def _code_as_number(text: str, value: Any, shape: Shape, spot: Spot) -> tuple[str, str] | None:
    may_be_text = not shape.types or ("string" in shape.types and not shape.is_dice)
    stays_a_number = not shape.types or shape.is_loose or not shape.types.isdisjoint(("number", "integer"))
    if type(value) not in (int, float) or not may_be_text or not stays_a_number or isinstance(text, Quoted):
        return None
    message = "This looks like a code, but it is read as a number, which does not keep its digits as they are."
    return message, f"{spot[0].text_hint.format(text)} If the number {value} is meant, write that."


def _rounding_error(value: Any) -> tuple[str, str] | None:
    if type(value) is not float or len(repr(abs(value)).replace(".", "").lstrip("0")) < 15 or abs(value) > 1e9:
        return None
    meant = float(f"{value:.6g}")
    # Engines that hold numbers in 32 bits write 0.3 out as 0.30000001192092896.
    if abs(value - meant) > abs(value) * 1e-13 and struct.unpack("f", struct.pack("f", meant))[0] != value:
        meant = float(f"{value:.9g}")
        if abs(value - meant) > abs(value) * 1e-15:
            return None
    if meant == value:
        return None
    return "The last digits of this number are a rounding error of a spreadsheet or a script.", f"Write {meant:.15g}."


def _date(text: str, has_year: bool, shape: Shape, path: Steps) -> tuple[str, str] | None:
    field = _field_words(path)
    if shape.link or shape.options or (shape.types and "string" not in shape.types):
        return None  # The schema judges these.
    is_for_dates = any(map(_DATE_FIELD.match, field.split()))
    if not shape.is_dice and (is_for_dates or field == "id" or (has_year and not _RANGE_FIELD.search(field))):
        return None
    message = f"{quote(text)} is a date, which is what a spreadsheet makes of a value such as 3-8 or 4/9."
    return message, "Type the value again. In the spreadsheet, format its column as Text before you type or paste."
