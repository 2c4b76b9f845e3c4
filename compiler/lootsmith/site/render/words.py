"""Fills in the phrases that players read. Each is whole and names its blanks, so that it can be translated."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from markupsafe import Markup, escape

from ...base.wording import listing

Pattern = tuple[str, str | None]  # A phrase, and its plural if it has one.
_asked: ContextVar[set[Pattern] | None] = ContextVar("asked", default=None)


@contextmanager
def recording() -> Iterator[set[Pattern]]:
    """Collect the phrases that are asked for."""
    token = _asked.set(asked := set[Pattern]())
    try:
        yield asked
    finally:
        _asked.reset(token)


def _noted(pattern: str, plural: str | None = None) -> str:
    if (asked := _asked.get()) is not None:
        asked.add((pattern, plural))
    return pattern


def phrase(pattern: str, /, **values: object) -> str:
    """As plain text."""
    return _noted(pattern).format_map(values)


def say(pattern: str, /, **values: object) -> Markup:
    """As HTML, in which a value is escaped unless it is Markup."""
    return Markup(
        _noted(pattern).format_map(
            {name: each if type(each) is Markup else escape(each) for name, each in values.items()}
        )
    )


def say_count(one: str, many: str, count: float, /, **values: object) -> Markup:
    """The singular or the plural of a phrase with the blank `count`."""
    return say(one if count == 1 else many, count=f"{count:,.12g}", **values)


def all_of(parts: Iterable[Markup]) -> Markup:
    return Markup(listing(parts, "and"))


def any_of(parts: Iterable[Markup]) -> Markup:
    return Markup(listing(parts, "or"))
