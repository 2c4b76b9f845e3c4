"""Coerces text to a value: by the schema's type if it has one, and otherwise by YAML 1.2's core types."""

import math
import re
from typing import Any

from ..base.model import Quoted
from ..runtime._core.durations import read_time
from .choices import fold_choice
from .shape import Shape

LARGEST_EXACT = 2**53  # Past this, JSON readers in other languages round whole numbers.
UNREPRESENTABLE = object()  # The result for a number that JSON cannot hold, where its text would pass the schema.
UNREPRESENTABLE_MESSAGE = "This is not a number that JSON can hold: it is infinite, too large, or NaN."
UNREPRESENTABLE_HINT = "Write an ordinary number of up to 15 digits."

_INTEGER = re.compile(r"[-+]?[0-9]+|0x[0-9a-fA-F]+|0o[0-7]+")
_FLOAT = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
_NOT_FINITE = re.compile(r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)")
_NOT_FINITE_WORD = re.compile(r"[-+]?(inf|infinity|nan)", re.IGNORECASE)
_CORE_BOOLEANS = dict.fromkeys(("true", "True", "TRUE"), True) | dict.fromkeys(("false", "False", "FALSE"), False)
_BOOLEANS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)
_NULLS = ("", "~", "null", "Null", "NULL")


def coerce_scalar(text: str, shape: Shape) -> Any:
    """The value of the text. Text that cannot be what the schema wants stays text, for the schema to reject."""
    shape = shape.certain or shape
    types = shape.types
    if not types:
        return str(text) if isinstance(text, Quoted) else _core(text)
    if shape.choices and text not in shape.options and fold_choice(text) in shape.choices:
        return shape.choices[fold_choice(text)]
    is_free_text = "string" in types and not (shape.choices or shape.is_dice)
    if is_free_text and isinstance(text, Quoted):
        return str(text)
    word = text.strip()
    if shape.unit and (time := read_time(word, shape.unit)) is not None:
        return time
    if "number" in types or "integer" in types:
        number = read_number(word)
        if number is UNREPRESENTABLE:
            return UNREPRESENTABLE if "string" in types else str(text)
        if number is not None:
            is_whole = isinstance(number, float) and number.is_integer() and "integer" in types
            return int(number) if is_whole else number
    if "boolean" in types:
        boolean = _CORE_BOOLEANS.get(word) if is_free_text else _BOOLEANS.get(word.lower())
        if boolean is not None:
            return boolean
    return None if is_null(word, shape) else str(text)


def is_null(text: str, shape: Shape) -> bool:
    return "null" in shape.types and text in _NULLS


def read_number(text: str) -> Any:
    """The number, UNREPRESENTABLE, or None for text that is no number."""
    number = UNREPRESENTABLE if _NOT_FINITE_WORD.fullmatch(text) else _number(text)
    return UNREPRESENTABLE if isinstance(number, int) and abs(number) > LARGEST_EXACT else number


def _core(text: str) -> Any:
    if text in _NULLS:
        return None
    if text in _CORE_BOOLEANS:
        return _CORE_BOOLEANS[text]
    number = None if text[0].isalpha() else _number(text)
    return text if number is None else number


def _number(text: str) -> Any:
    if _INTEGER.fullmatch(text):
        return UNREPRESENTABLE if len(text) > 250 else int(text, 0 if text[1:2] in ("x", "o") else 10)
    if _FLOAT.fullmatch(text):
        return float(text) if math.isfinite(float(text)) else UNREPRESENTABLE
    return UNREPRESENTABLE if _NOT_FINITE.fullmatch(text) else None
