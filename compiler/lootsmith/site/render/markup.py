"""Quicker forms of the two things that pages do most: marking text as HTML, and escaping it."""

import re
from collections.abc import Callable
from functools import lru_cache, partial

from markupsafe import Markup, escape

_SPECIAL = re.compile("[&<>\"']")

markup: Callable[[str], Markup] = partial(str.__new__, Markup)  # As `Markup`, for a str.


@lru_cache(8192)
def escaped(text: str | int) -> str:
    """For an f-string that becomes Markup as a whole, where a plain str is quicker."""
    return text if type(text) is str and not _SPECIAL.search(text) else str(escape(text))


def as_html(value: object) -> str:
    """As `escape`, for what is joined into a page at once, and so need not be marked."""
    return value if type(value) is Markup else escaped(value) if type(value) is str else escape(value)
