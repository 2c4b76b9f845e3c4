"""Puts the pages together: each sort of page gathers its values here and hands them to its template."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any

from markupsafe import Markup

from ...base.wording import count
from ...project.compilation import Compiled
from ..index.catalog import DESIGNERS, description_of, name_of
from ..render.context import Context
from ..render.text import join, label
from .backlinks import backlinks
from .designers import balance, prototypes
from .designers.origins import Origins
from .kinds import card_of
from .lists import listing

BALANCE = f"{DESIGNERS}/balance.html"
_MENU = 6
_MENU_LETTERS = 44


class Pages:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._catalog = context.catalog
        self._origins = Origins(context)

    def home(self) -> str:
        catalog = self._catalog
        kinds = [
            (
                label(kind),
                catalog.list_path(kind),
                _usual_icon(self._context, entries.values()),
                count(len(entries), "entry", "entries"),
            )
            for kind, entries in catalog.entries.items()
        ]
        types = [
            (name_of(each), catalog.path(each), catalog.icon(each), count(size, "item")) for each, size in self._types()
        ]
        values = {
            "total": count(sum(map(len, catalog.entries.values())), "entry", "entries"),
            "search": self._context.part("search", "Search everything"),
            "shelves": [
                ("Browse", kinds),
                ("Items by type", types),
                ("For designers", [(name, path, "", about) for name, path, about in self._context.once(_tools)]),
            ],
        }
        return self._render("home.html", catalog.compilation.project.site.title, "", values, root="")

    def kind(self, kind: str) -> str:
        context = self._context
        about = self._catalog.compilation.project.kind(kind).schema.get("description", "")
        values = {
            "types": [self._catalog.tile(each) for each, _ in self._types()] if kind == "items" else [],
            "listing": listing(context, kind, self._catalog.entries[kind].values()),
        }
        return self._render("list.html", label(kind), about, values, kind)

    def entry(self, entry: Compiled) -> str:
        context, catalog = self._context, self._catalog
        card = card_of(context, entry)
        values = {
            "icon": catalog.icon(entry),
            "subtitle": join(card.subtitle, " &middot; "),
            "stats": card.stats,
            "facts": card.facts,
            "sections": card.sections,
            "backlinks": backlinks(context, entry),
            "listing": "",
            "designer": None if catalog.is_public else self._origins.fold(entry),
        }
        if entry.kind == "itemTypes":
            values["listing"] = listing(context, "items", context.once(_by_type).get(entry.id, ()), with_type=False)
        template = "entry.html"
        if context.templates.is_overridden:
            values["entry"] = json.loads(json.dumps(entry.value))  # Plain data, with no way back into the compiler.
            template = own if context.templates.has(own := f"kinds/{entry.kind}.html") else template
        return self._render(template, name_of(entry), description_of(entry), values, entry.kind)

    def prototypes(self, kind: str) -> str:
        context = self._context
        kinds = [
            (label(each), prototypes.tree_path(context, each), each == kind)
            for each in context.once(prototypes.tree_kinds)
        ]
        values = {"kinds": kinds, "tree": prototypes.tree(context, kind)}
        return self._render("prototypes.html", f"Prototypes: {label(kind)}", "", values)

    def balance(self) -> str:
        return self._render("balance.html", "Balance", "", balance.balance(self._context))

    def _types(self) -> list[tuple[Compiled, int]]:
        """The item types that have items, the largest first."""
        sizes = [
            (self._catalog.get("itemTypes", key), len(items)) for key, items in self._context.once(_by_type).items()
        ]
        return sorted(((each, size) for each, size in sizes if each), key=lambda pair: (-pair[1], pair[0].id))

    def _render(
        self, template: str, title: str, description: str, values: dict[str, Any], kind: str = "", root: str = "../"
    ) -> str:
        values |= self._context.once(_frame, root, kind)
        return self._context.templates.page(template, values | {"title": title, "description": description})


def _frame(context: Context, root: str, kind: str) -> dict[str, str | Markup]:
    """What is around every page of one kind."""
    catalog = context.catalog
    site_title = catalog.compilation.project.site.title
    menu = [(label(each), catalog.list_path(each)) for each in list(catalog.entries)[:_MENU]]
    while sum(len(name) for name, _ in menu) > _MENU_LETTERS:
        menu.pop()
    menu += [("More", "index.html#browse")] if len(catalog.entries) > len(menu) else []
    return {
        "root": root,
        "site_title": site_title,
        "head": context.part("head", root),
        "header": context.part("header", root, site_title, menu, kind and catalog.list_path(kind), bool(root)),
        "footer": context.part("footer", root, site_title, [tool[:2] for tool in context.once(_tools)]),
    }


def _tools(context: Context) -> list[tuple[str, str, str]]:
    if context.catalog.is_public:
        return []
    tools = [("Balance", BALANCE, "Damage against cost")] if "items" in context.catalog.entries else []
    for kind in context.once(prototypes.tree_kinds)[:1]:
        tools.append(("Prototypes", prototypes.tree_path(context, kind), "What inherits what"))
    return tools


def _by_type(context: Context) -> dict[str, list[Compiled]]:
    by_type: dict[str, list[Compiled]] = {}
    for item in context.catalog.entries.get("items", {}).values():
        by_type.setdefault(item.value.get("type", ""), []).append(item)
    return by_type


def _usual_icon(context: Context, entries: Iterable[Compiled]) -> str:
    icons = Counter(filter(None, map(context.catalog.icon, entries)))
    return icons.most_common(1)[0][0] if icons else ""
