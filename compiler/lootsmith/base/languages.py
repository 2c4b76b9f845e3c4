"""Language tags, such as `de` and `pt-BR`, and what the CLDR knows about them."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel import Locale

ENGLISH = "en"  # What Lootsmith's own words are written in.
TAG_HINT = "Use a language's code, such as de, ja, pt-BR or zh-Hans."
_TAG = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8}){0,3}")
_RESERVED_ON_WINDOWS = ("con", "prn", "aux", "nul")


def language_tag(text: str) -> str | None:
    """The usual spelling of a tag, or None if the text is not one."""
    text = text.strip().replace("_", "-").lower()
    if not _TAG.fullmatch(text) or text in _RESERVED_ON_WINDOWS:
        return None
    language, *parts = text.split("-")
    return "-".join([language, *({2: part.upper(), 4: part.title()}.get(len(part), part) for part in parts)])


@cache
def locale_of(tag: str) -> "Locale | None":
    """The nearest locale that has data. None for a language that the CLDR lacks."""
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(tag, sep="-")
    except (UnknownLocaleError, ValueError):
        return locale_of(tag.rpartition("-")[0]) if "-" in tag else None


def english_name(tag: str) -> str:
    """Such as "German (de)"."""
    locale = locale_of(tag)
    return f"{locale.get_language_name('en')} ({tag})" if locale else tag


def usual_plural_forms(tag: str) -> str:
    """The `Plural-Forms` header of a new PO file."""
    from babel.messages.plurals import get_plural

    return get_plural(locale_of(tag) or "en").plural_forms
