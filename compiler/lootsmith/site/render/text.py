"""Formats numbers, times and field names for players.

Between modules, a `str` is text that still needs escaping and a `Markup` is HTML, unless a function says otherwise.
"""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from markupsafe import Markup

from ...analysis.amounts import variables_in
from ...base.names import upper_first, words
from .language import cached_by_language, current_language
from .markup import escaped as escaped
from .markup import markup
from .words import phrase, say, say_count, word

EMPTY = Markup()
DASH = Markup("&mdash;")
_TIME_UNITS = (
    ("{count} day", "{count} days", 86_400),
    ("{count} hour", "{count} hours", 3_600),
    ("{count} minute", "{count} minutes", 60),
)
_LABEL_OR_NAME = re.compile(r"\[[^\]]*\]|[\w.]+")


@lru_cache(8192)
def html(text: str) -> Markup:
    return markup(escaped(text))


def join(parts: Iterable[Markup], between: str = ", ") -> Markup:
    """As `Markup.join`, without escaping again what is known to be HTML."""
    return markup(between.join(parts))


@cached_by_language
def number(value: float) -> str:
    """A figure that was worked out, rounded for reading."""
    localized = current_language().number
    if isinstance(value, int):
        return localized(f"{value:,}")
    if value and not 0.01 <= abs(value) < 1e15:
        return localized(f"{value:.3g}")
    return localized(f"{value + 0.0:,.2f}".rstrip("0").rstrip("."))


def rounded(value: float) -> float:
    """A figure that was worked out, to the digits that `number` shows."""
    return round(value, 2) if abs(value) >= 0.01 else float(f"{value:.3g}")


@cached_by_language
def signed(value: float) -> str:
    mark = "\N{LEFT-TO-RIGHT MARK}" if current_language().direction == "rtl" else ""  # Keeps the sign on the left.
    return mark + (f"+{amount(value)}" if value > 0 else amount(value))


@cached_by_language
def amount(value: float | str) -> str:
    """A number with all the digits that it was written with, or dice as they were written."""
    return value if isinstance(value, str) else current_language().number(_digits(value))


def percentage(value: float) -> str:
    """As `amount`, for a number of percent."""
    return current_language().percent(_digits(value))


def _digits(value: float) -> str:
    if isinstance(value, int):
        return f"{value:,}"
    return f"{Decimal(f'{value:.14g}'):f}" if 1e-12 < abs(value) < 1e-4 else f"{value + 0.0:,.14g}"


@cached_by_language
def formula(value: float | str) -> Markup:
    """As `amount`, with each variable marked, so that the page can explain it."""
    text, names = html(amount(value)), variables_in(value)
    if names:
        text = Markup(_LABEL_OR_NAME.sub(lambda each: f"<var>{each[0]}</var>" if each[0] in names else each[0], text))
    return Markup(f'<bdi dir="ltr">{text}</bdi>') if current_language().direction == "rtl" else text


@cached_by_language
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
        return percentage(float(f"{chance * 100:.2g}"))
    if 0.999 < chance < 1 - 1e-12:
        return phrase("over 99.9%")
    return _tenths_of_percent(int(chance * 1000 + 0.500001))


@cached_by_language
def _tenths_of_percent(tenths: int) -> str:
    return percentage(tenths / 10)


def duration(seconds: float | str) -> Markup:
    if isinstance(seconds, str):
        return say("{count} seconds", count=seconds if isinstance(seconds, Markup) else formula(seconds))
    for one, many, size in _TIME_UNITS:
        if seconds >= size and seconds % size == 0:
            return say_count(one, many, seconds // size)
    return say_count("{count} second", "{count} seconds", seconds)


@cached_by_language
def label(name: str) -> str:
    """The name of a field, a kind or a choice, in the page's language."""
    return word(as_words(name))


def lower_label(name: str) -> str:
    """As `label`, within a phrase. It is translated apart, since not every language would drop its capital."""
    return word(as_words(name).lower())


@lru_cache(4096)
def as_words(name: str) -> str:
    """`partyMinLevel` gives `Party min level`."""
    return upper_first(words(name)).strip() or name
