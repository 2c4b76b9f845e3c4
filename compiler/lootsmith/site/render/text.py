"""Formats numbers, times and field names for players.

Between modules, a `str` is text that still needs escaping and a `Markup` is HTML, unless a function says otherwise.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup, escape

from ...analysis.amounts import depends_on_level, is_cut_off, variables_in
from ...analysis.odds import EXPLOSION_DEPTH
from ...base.names import upper_first, words
from ...runtime._effects.amounts import Ends
from .words import phrase, say, say_count

EMPTY = Markup()
DASH = Markup("&mdash;")
_PERCENTS = [f"{tenths / 10:g}%" for tenths in range(1001)]
_TIME_UNITS = (
    ("{count} day", "{count} days", 86_400),
    ("{count} hour", "{count} hours", 3_600),
    ("{count} minute", "{count} minutes", 60),
)
_LABEL_OR_NAME = re.compile(r"\[[^\]]*\]|[\w.]+")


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
    """A figure that was worked out, rounded for reading."""
    if isinstance(value, int):
        return f"{value:,}"
    if value and not 0.01 <= abs(value) < 1e15:
        return f"{value:.3g}"
    return f"{value + 0.0:,.2f}".rstrip("0").rstrip(".")


@lru_cache(8192)
def signed(value: float) -> str:
    return f"+{amount(value)}" if value > 0 else amount(value)


@lru_cache(8192, typed=True)
def amount(value: float | str) -> str:
    """A number with all the digits that it was written with, or dice as they were written."""
    if isinstance(value, str):
        return value
    return f"{value:,}" if isinstance(value, int) else f"{value + 0.0:,.14g}"


@lru_cache(8192, typed=True)
def formula(value: float | str) -> Markup:
    """As `amount`, with each variable marked, so that the page can explain it."""
    text, names = html(amount(value)), variables_in(value)
    if not names:
        return text
    return Markup(_LABEL_OR_NAME.sub(lambda found: f"<var>{found[0]}</var>" if found[0] in names else found[0], text))


@lru_cache(8192, typed=True)  # 10**15 equals 1e15, but is written differently.
def span(low: float | str, high: float | str) -> str:
    """A range, with "to" in place of the dash beside a minus sign or a formula, where it would be misread."""
    if low == high:
        return amount(low)
    if not (isinstance(low, str) or isinstance(high, str)):
        low, high = sorted((low, high))
        if low >= 0:
            return f"{amount(low)}\N{EN DASH}{amount(high)}"
    return phrase("{low} to {high}", low=amount(low), high=amount(high))


def percent(chance: float) -> str:
    """Never rounds the possible to 0% or the uncertain to 100%."""
    if 0 < chance < 1e-6:
        return phrase("under 0.0001%")
    if 0 < chance < 0.01:
        return f"{float(f'{chance * 100:.2g}'):g}%"
    if 0.999 < chance < 1 - 1e-12:
        return phrase("over 99.9%")
    return _PERCENTS[int(chance * 1000 + 0.500001)]


@lru_cache(4096)
def caveat(ends: Ends) -> str:
    """What must be said beside the figures for an amount."""
    if depends_on_level(ends):
        return " at level 1"
    return f" with up to {EXPLOSION_DEPTH} explosions a die" if is_cut_off(ends) else ""


def duration(seconds: float | str) -> Markup:
    if isinstance(seconds, str):
        return say("{count} seconds", count=seconds if isinstance(seconds, Markup) else formula(seconds))
    for one, many, size in _TIME_UNITS:
        if seconds >= size and seconds % size == 0:
            return say_count(one, many, seconds // size)
    return say_count("{count} second", "{count} seconds", seconds)


@lru_cache(4096)
def label(name: str) -> str:
    """`partyMinLevel` gives `Party min level`."""
    return upper_first(words(name)).strip() or name
