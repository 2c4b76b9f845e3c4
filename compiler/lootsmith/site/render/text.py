"""Formats numbers, times and field names for players.

Between modules, a `str` is text that still needs escaping and a `Markup` is HTML, unless a function says otherwise.
"""

import math
from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup, escape

from ...analysis.amounts import depends_on_level, is_cut_off
from ...analysis.drops import Chance
from ...analysis.odds import EXPLOSION_DEPTH
from ...base.names import upper_first, words
from ...base.wording import count
from ...runtime._effects.amounts import Ends

EMPTY = Markup()
DASH = Markup("&mdash;")
_PERCENTS = [f"{tenths / 10:g}%" for tenths in range(1001)]
_TIME_UNITS = (("day", 86_400), ("hour", 3_600), ("minute", 60))


@lru_cache(8192)
def html(text: str) -> Markup:
    return escape(text)


@lru_cache(8192)
def escaped(text: str) -> str:
    """For an f-string that becomes Markup as a whole, where a plain str is quicker."""
    return str(escape(text))


def join(parts: Iterable[Markup], between: str = ", ") -> Markup:
    """As `Markup.join`, without escaping again what is known to be HTML."""
    return Markup(between.join(parts))


@lru_cache(8192)
def number(value: float) -> str:
    if isinstance(value, int):
        return f"{value:,}"
    if value and not 0.01 <= abs(value) < 1e15:
        return f"{value:.3g}"
    return f"{value + 0.0:,.2f}".rstrip("0").rstrip(".")


@lru_cache(8192)
def signed(value: float) -> str:
    return f"+{number(value)}" if value > 0 else number(value)


def amount(value: float | str) -> str:
    """A number, or dice as they were written."""
    return value if isinstance(value, str) else number(value)


@lru_cache(8192, typed=True)  # 10**15 equals 1e15, but is written differently.
def span(low: float | str, high: float | str) -> str:
    """A range, with "to" in place of the dash beside a minus sign or a formula, where it would be misread."""
    if low == high:
        return amount(low)
    if isinstance(low, str) or isinstance(high, str):
        return f"{amount(low)} to {amount(high)}"
    low, high = sorted((low, high))
    return number(low) + (" to " if low < 0 else "\N{EN DASH}") + number(high)


def percent(chance: float) -> str:
    """Never rounds the possible to 0% or the uncertain to 100%."""
    if 0 < chance < 0.001:
        return "under 0.1%"
    if 0.999 < chance < 1 - 1e-12:
        return "over 99.9%"
    return _PERCENTS[int(chance * 1000 + 0.500001)]


def drop_chance(chance: Chance) -> str:
    if math.isnan(chance.value):
        return "varies"
    return ("" if chance.is_exact else "at least ") + percent(chance.value)


@lru_cache(4096)
def caveat(ends: Ends) -> str:
    """What must be said beside the figures for an amount."""
    if depends_on_level(ends):
        return " at level 1"
    return f" with up to {EXPLOSION_DEPTH} explosions a die" if is_cut_off(ends) else ""


def duration(seconds: float | str) -> str:
    if isinstance(seconds, str):
        return f"{seconds} seconds"
    for unit, size in _TIME_UNITS:
        if seconds >= size and seconds % size == 0:
            return count(int(seconds // size), unit)
    return f"{number(seconds)} second{'' if seconds == 1 else 's'}"


@lru_cache(4096)
def label(name: str) -> str:
    """`partyMinLevel` gives `Party min level`."""
    return upper_first(words(name)).strip() or name
