"""Renders a page inside what every page shares: the head, the menu and the footer."""

from typing import Any

from markupsafe import Markup

from ..render.text import label
from .context import PageContext
from .designers import prototypes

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
    return context.templates.page(template, {**values, **layout, "title": title, "description": description})


def designer_links(context: PageContext) -> list[tuple[str, str, str]]:
    """The title, path and caption of each page for designers."""
    links = [(page.title, page.path, page.caption) for page in context.designer_pages()]
    if not context.catalog.is_public and (kinds := context.cached(prototypes.tree_kinds)):
        links.append(("Prototypes", prototypes.tree_path(context, kinds[0]), "What inherits what"))
    return links


def _layout_values(context: PageContext, root: str, kind: str) -> dict[str, str | Markup]:
    catalog = context.catalog
    site_title = catalog.compilation.project.site.title
    menu = [(label(each), catalog.list_path(each)) for each in list(catalog.entries)[:_MAX_MENU_LINKS]]
    while sum(len(name) for name, _ in menu) > _MAX_MENU_LETTERS:
        menu.pop()
    menu += [("More", "index.html#browse")] if len(catalog.entries) > len(menu) else []
    return {
        "root": root,
        "site_title": site_title,
        "head": context.macro("head", root),
        "header": context.macro("header", root, site_title, menu, kind and catalog.list_path(kind), bool(root)),
        "footer": context.macro("footer", root, site_title, [link[:2] for link in context.cached(designer_links)]),
    }
