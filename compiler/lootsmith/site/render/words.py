"""Fills in the phrases that players read. Each is whole and names its blanks, so that it can be translated."""

from collections.abc import Iterable

from markupsafe import Markup, escape

from ...base.wording import listing


def phrase(pattern: str, /, **values: object) -> str:
    """As plain text."""
    return pattern.format_map(values)


def say(pattern: str, /, **values: object) -> Markup:
    """As HTML, in which a value is escaped unless it is Markup."""
    return Markup(pattern.format_map({name: escape(value) for name, value in values.items()}))


def say_count(one: str, many: str, count: float, /, **values: object) -> Markup:
    """The singular or the plural of a phrase with the blank `count`."""
    return say(one if count == 1 else many, count=f"{count:,.12g}", **values)


def all_of(parts: Iterable[Markup]) -> Markup:
    return Markup(listing(parts, "and"))


def any_of(parts: Iterable[Markup]) -> Markup:
    return Markup(listing(parts, "or"))
