"""Types the scalars of a record that no schema describes, without changing what any of them says."""

import re
from functools import lru_cache
from typing import Any

from ...base import limits
from ...base.findings import at_key
from ...base.model import Map, Quoted, Seq, Spot
from ...schema.scalars import UNREPRESENTABLE, coerce_scalar
from ...schema.shape import ANY

_EXACT_DIGITS = 15  # Other languages would round a longer number, which is likely a code anyway.
_CODE = re.compile(r"[-+]?0[0-9].*|(?=.{6}$|.{8}$)[0-9]+[eE][0-9]+")  # Padded, or a colour whose only letter is an e.
_CODE_WITHOUT_QUOTES = re.compile(rf"[-+]?\d{{{_EXACT_DIGITS + 1},}}|\d+[eE]\d+")
_SPECIAL_IN_YAML = re.compile(r"~|null|Null|NULL|0[xo].*")


def bare_text(text: str) -> str:
    """A scalar of a format that has no quotes, and no word for null."""
    if text[-1:].isdecimal() and _CODE_WITHOUT_QUOTES.fullmatch(text):
        return Quoted(text)
    return Quoted(text) if text[:1] in "~nN0" and (not text or _SPECIAL_IN_YAML.fullmatch(text)) else text


def typed(value: Any, spot: Spot, depth: int = 0) -> Any:
    sort = type(value)
    if sort is str:
        return _scalar(value)
    if value is None:
        return None
    if isinstance(value, str):
        return str(value)
    if depth >= limits.NESTING:  # Aliases can nest values deeper than they are written.
        raise limits.too_deep(at_key(spot))
    made: Any
    if sort is Map:
        made = Map({k: _scalar(v) if type(v) is str else typed(v, spot, depth + 1) for k, v in value.items()})
    else:
        made = Seq([typed(each, spot, depth + 1) for each in value])
    made.at = value.at
    return made


@lru_cache(2**16)
def _scalar(text: str) -> Any:
    value = coerce_scalar(text, ANY)
    if value is UNREPRESENTABLE:
        return text
    return text if type(value) in (int, float) and _CODE.fullmatch(text) else value
