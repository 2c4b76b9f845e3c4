"""Fills in the phrases that players read. Each is whole and names its blanks, so that it can be translated."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from markupsafe import Markup

from .language import cached_by_language, current_language
from .markup import as_html, markup


@cached_by_language
def word(text: str) -> str:
    """A text without blanks, such as a heading or a tag. `Markup` has been translated already, and stays as it is."""
    return text if isinstance(text, Markup) else current_language().word(text)


def phrase(pattern: str, /, **values: object) -> str:
    """As plain text."""
    return _filled(_pieces(pattern, None, 1, False), values, str)


def say(pattern: str, /, **values: object) -> Markup:
    """As HTML, in which the words are escaped, and so is each value that is not Markup."""
    return markup(_filled(_pieces(pattern, None, 1, True), values, as_html)) if values else _said(pattern)


def say_count(one: str, many: str, count: float, /, **values: object) -> Markup:
    """The form that a number takes, of a phrase with the blank `count`."""
    values["count"] = current_language().number(f"{count:,.12g}")
    return markup(_filled(_pieces(one, many, count, True), values, as_html))


def all_of(parts: Iterable[Markup]) -> Markup:
    return _listed(list(parts), "{others} and {last}", is_choice=False)


def any_of(parts: Iterable[Markup]) -> Markup:
    return _listed(list(parts), "{others} or {last}", is_choice=True)


def _listed(parts: list[Markup], pattern: str, is_choice: bool) -> Markup:
    if len(parts) == 1:
        return Markup(parts[0])
    if current_language().has_own_lists:
        return Markup(current_language().listed(parts, is_choice))
    return say(pattern, others=Markup(", ".join(parts[:-1])), last=Markup(parts[-1]))


@cached_by_language
def _said(pattern: str) -> Markup:
    return markup(_filled(_pieces(pattern, None, 1, True), {}, as_html))


@cached_by_language
def _pieces(source: str, plural: str | None, count: float, is_html: bool) -> list[str]:
    return current_language().pieces(source, plural, count, is_html)


def _filled(pieces: list[str], values: Mapping[str, Any], convert: Callable[[Any], str]) -> str:
    """Not by `str.format`, with which a translation or a project's template could reach into a value."""
    filled = pieces.copy()
    for at in range(1, len(pieces), 2):
        value = values[pieces[at]] if pieces[at] in values else f"{{{pieces[at]}}}"
        filled[at] = value if type(value) is Markup else convert(value)
    return "".join(filled)
