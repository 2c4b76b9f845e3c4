"""Renders a page inside what every page shares: the head, the menu and the footer."""

from typing import Any

from markupsafe import Markup

from ..render.language import current_language
from ..render.text import label
from ..render.words import word
from .context import PageContext
from .designers import prototypes
from .language_switch import language_switch

_MAX_MENU_LINKS = 6
_MAX_MENU_LETTERS = 44


def render_page(
    context: PageContext,
    template: str,
    title: str,
    description: str,
    values: dict[str, Any],
    kind: str = "",
    root: str = "../",
) -> str:
    """`kind` is the one to highlight in the menu, and `root` leads from the page to the top of the site."""
    layout = context.cached(_layout_values, root, kind)
    if switch := language_switch(context, root):  # As part of the header, it also reaches a project's own layout.
        layout = {**layout, "header": layout["header"] + switch}
    return context.templates.page(template, {**values, **layout, "title": title, "description": description})


def designer_links(context: PageContext) -> list[tuple[str, str, str]]:
    """The title, path and caption of each page for designers."""
    links = [(word(page.title), page.path, word(page.caption)) for page in context.designer_pages()]
    if not context.catalog.is_public and (kinds := context.cached(prototypes.tree_kinds)):
        links.append((word("Prototypes"), prototypes.tree_path(context, kinds[0]), word("What inherits what")))
    return links


def _layout_values(context: PageContext, root: str, kind: str) -> dict[str, str | Markup]:
    catalog, language = context.catalog, current_language()
    site_title = word(context.project.site.title)
    menu = [(label(each), catalog.list_path(each)) for each in list(catalog.entries)[:_MAX_MENU_LINKS]]
    while sum(len(name) for name, _ in menu) > _MAX_MENU_LETTERS:
        menu.pop()
    menu += [(word("More"), "index.html#browse")] if len(catalog.entries) > len(menu) else []
    return {
        "root": root,
        "language": language.tag,
        "direction": language.direction if catalog.languages or language.locale else "",
        "site_title": site_title,
        "head": context.macro("head", root),
        "header": context.macro("header", root, site_title, menu, kind and catalog.list_path(kind), bool(root)),
        "footer": context.macro("footer", root, site_title, [link[:2] for link in context.cached(designer_links)]),
    }
