"""Lists the site's files other than icons and entries' pages, each with the function that makes it."""

from collections.abc import Callable
from functools import partial

from ..render.templating import asset_names
from ..render.text import label
from ..render.words import phrase, word
from .context import PageContext
from .designers.abstract import abstract_pages
from .designers.prototypes import tree, tree_kinds, tree_path
from .home import home_page
from .kind_list import list_page
from .kind_page import DesignerPage
from .layout import render_page
from .script_words import WORDS_SCRIPT, page_script
from .search import search_index, search_page


def overview_files(context: PageContext) -> dict[str, Callable[[], str]]:
    catalog = context.catalog
    makers: dict[str, Callable[[], str]] = {"index.html": partial(home_page, context)}
    makers |= {f"assets/{name}": partial(context.templates.asset, name) for name in asset_names()}
    del makers[f"assets/{WORDS_SCRIPT}"]
    makers["assets/page.js"] = partial(page_script, context)
    makers["search.html"] = partial(search_page, context)
    makers["assets/search-index.js"] = partial(search_index, context)
    for kind in catalog.entries:
        makers[catalog.list_path(kind)] = partial(list_page, context, kind)
        makers |= {path: partial(make, context) for path, make in context.kinds[kind].files.items()}
    if not catalog.is_public:
        makers |= abstract_pages(context)
        for kind in context.cached(tree_kinds):
            makers[tree_path(context, kind)] = partial(_prototypes_page, context, kind)
    return makers | {page.path: partial(_designer_page, context, page) for page in context.designer_pages()}


def _prototypes_page(context: PageContext, kind: str) -> str:
    kinds = [(label(each), tree_path(context, each), each == kind) for each in context.cached(tree_kinds)]
    values = {"kinds": kinds, "tree": tree(context, kind)}
    return render_page(context, "prototypes.html", phrase("Prototypes: {kind}", kind=label(kind)), "", values)


def _designer_page(context: PageContext, page: DesignerPage) -> str:
    return render_page(context, page.template, word(page.title), "", page.values(context))
