"""Reads a time that is written with its unit: `500ms`, `8s` or `2m`."""

import re
from fractions import Fraction

from .._data.numbers import tidy

TIME_PATTERN = r"([0-9]{1,15}(?:\.[0-9]{1,15})?|\.[0-9]{1,15}) *(ms|s|m)"
_MILLISECONDS = {"ms": 1, "s": 1_000, "m": 60_000}


def read_time(text: str, unit: str = "s") -> float | None:
    """The time in one of the units, or None if the text is no time."""
    found = re.fullmatch(TIME_PATTERN, text.strip().lower())
    return found and tidy(float(Fraction(found[1]) * _MILLISECONDS[found[2]] / _MILLISECONDS[unit]))
