"""The language that a page is being made in: its translations of the site's words, and how it writes numbers and lists.

It is held in a context variable, since nearly every function that renders needs it.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast
from unicodedata import combining, normalize

from markupsafe import escape

from ...analysis.translations import Written
from ...base.languages import ENGLISH, locale_of
from ...project.po_files import plural_rule

F = TypeVar("F", bound=Callable[..., Any])

_BLANK = re.compile(r"\{(\w+)\}")
_PLAIN_NUMBER = re.compile(r"-?[0-9,]{1,24}(\.[0-9]+)?")
_MOST_DIGITS = 26  # That a `Decimal` is sure to keep.


class _Caches(dict[Callable[..., Any], Callable[..., Any]]):
    """Each function that is `cached_by_language`, with its cache."""

    def __missing__(self, function: Callable[..., Any]) -> Callable[..., Any]:
        return self.setdefault(function, lru_cache(8192, typed=True)(function))


class Language:
    def __init__(
        self, tag: str = ENGLISH, messages: Mapping[str, Written] | None = None, mask: Callable[[str], str] = str
    ) -> None:
        """`messages` are by their source. `mask` takes the names of hidden entries out of a text."""
        self.tag = tag
        self.locale = None if tag == ENGLISH else locale_of(tag)  # Without one, numbers are written as in English.
        self._messages, self._mask = messages or {}, mask
        self.caches = _Caches()

    @property
    def is_untranslated(self) -> bool:
        return not self._messages

    @property
    def direction(self) -> str:
        return self.locale.text_direction if self.locale else "ltr"

    @property
    def has_own_lists(self) -> bool:
        return self.locale is not None and self.locale.language != ENGLISH

    @property
    def separators(self) -> tuple[str, str]:
        """Of thousands, and of the fraction."""
        if self.locale is None:
            return ",", "."
        symbols = self.locale.number_symbols["latn"]
        return symbols["group"], symbols["decimal"]

    def word(self, source: str) -> str:
        """The translation of a text that has no blanks."""
        return self._mask(self._translation(source, None, 1) or source)

    def pieces(self, source: str, plural: str | None, count: float, as_html: bool) -> list[str]:
        """A phrase as its words and the names of its blanks, by turns. `count` chooses the plural form."""
        translation = self._translation(source, plural, count)
        pieces = _BLANK.split(translation or (plural if plural and count != 1 else source))
        if translation:
            pieces[::2] = map(self._mask, pieces[::2])
        if as_html:
            escaped = (str(escape(each)) for each in pieces[::2])
            pieces[::2] = escaped if translation else (each.replace("&#39;", "'") for each in escaped)
        return pieces

    def _translation(self, source: str, plural: str | None, count: float) -> str | None:
        if source not in self._messages:
            return None
        message, file = self._messages[source]
        if not (plural and message.plural):
            return message.texts[0]
        # The rules of a PO file are for whole numbers. In most languages, a fraction takes the form that 2 does.
        form = plural_rule(file.plural_forms)[1](abs(int(count)) if count % 1 == 0 else 2)
        return message.texts[min(form, len(message.texts) - 1)]

    def number(self, english: str) -> str:
        """A number with the same digits as it has in English."""
        if self.locale is None:
            return english
        if len(english) > _MOST_DIGITS or not _PLAIN_NUMBER.fullmatch(english):
            return english.translate(dict(zip(b",.", self.separators, strict=True)))
        from babel.numbers import format_decimal

        return format_decimal(Decimal(english.replace(",", "")), locale=self.locale, decimal_quantization=False)

    def percent(self, english: str) -> str:
        """`english` is the number of percent."""
        if self.locale is None or len(english) > _MOST_DIGITS or not _PLAIN_NUMBER.fullmatch(english):
            return f"{self.number(english)}%"
        from babel.numbers import format_percent

        return format_percent(Decimal(english.replace(",", "")) / 100, locale=self.locale, decimal_quantization=False)

    def sort_key(self, name: str) -> str:
        """Outside English, a letter with an accent stands beside the plain one."""
        name = name.casefold()
        return "".join(each for each in normalize("NFD", name) if not combining(each)) if self.locale else name

    def listed(self, parts: Sequence[str], is_choice: bool) -> str:
        """Only where it `has_own_lists`."""
        from babel.lists import format_list

        return format_list(list(map(str, parts)), "or" if is_choice else "standard", self.locale)


_UNTRANSLATED = Language()
_current = ContextVar("language", default=_UNTRANSLATED)
current_language = _current.get


@contextmanager
def using_language(language: Language) -> Iterator[None]:
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def cached_by_language(function: F) -> F:
    """As `lru_cache`, for a function whose result depends on the language. 10**15 and 1e15 are kept apart.

    The language holds the cache, so that both go, with the game that they refer to, when `serve` makes a new site.
    """

    @wraps(function)
    def call(*arguments: Any) -> Any:
        return current_language().caches[function](*arguments)

    return cast(F, call)
