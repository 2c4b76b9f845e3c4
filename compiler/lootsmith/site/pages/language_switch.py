"""The links from a page to itself in each of the site's languages."""

from markupsafe import Markup

from ...base.languages import locale_of
from ...base.names import upper_first
from ..render.text import EMPTY
from ..render.words import word
from .context import PageContext


def language_switch(context: PageContext, root: str) -> Markup:
    """`root` leads from the page to the top of its language's folder."""
    if not context.catalog.languages:
        return EMPTY
    top = "/" if root.startswith("/") else root + "../" * bool(context.folder)
    links = [
        (name, tag, f"{top}{folder and folder + '/'}{context.page_path}", folder == context.folder)
        for folder, tag, name in context.cached(_choices)
    ]
    return context.macro("languages", links)


def _choices(context: PageContext) -> list[tuple[str, str, str]]:
    """The folder, tag and name of each."""
    base, others = context.project.site.language, context.catalog.languages
    first = word("Original") if base in others else _own_name(base)
    return [("", base, first), *((tag, tag, _own_name(tag)) for tag in others)]


def _own_name(tag: str) -> str:
    locale = locale_of(tag)
    if not (locale and locale.display_name):
        return tag
    if set(tag.split("-")) <= {locale.language, locale.script, locale.territory}:
        return upper_first(locale.display_name)
    return f"{upper_first(locale.display_name)} ({tag})"
