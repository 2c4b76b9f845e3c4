"""Quicker forms of the two things that pages do most: marking text as HTML, and escaping it."""

from collections.abc import Callable
from functools import partial

from markupsafe import Markup, escape

markup: Callable[[str], Markup] = partial(str.__new__, Markup)  # As `Markup`, for a str.


def as_html(value: object) -> Markup:
    """As `escape`, which copies what is HTML already."""
    return value if type(value) is Markup else escape(value)
