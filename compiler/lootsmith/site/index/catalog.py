"""A compilation goes in, and out come the entries that the site shows, with their names, addresses and links.

Every mention of an entry is made here, which is what keeps a hidden one off a public site. Every page but the home
page is one folder deep, so a link is the same wherever it stands and is made once.
"""

from collections import defaultdict
from functools import cache, cached_property
from typing import Any

from markupsafe import Markup, escape

from ...project.compilation import Compilation, Compiled, Reference
from ...schema.shape import Shape
from ..render.text import NOTHING, html, label, number
from .filenames import Stems
from .icons import Icons
from .redact import Secrets

SECRET = Markup('<span class="secret">Secret</span>')
DESIGNERS = "designers"
_LEADING = ("items", "monsters", "skills", "spells", "classPaths", "shops", "treasures", "encounters", "characters")
_TRAILING = ("feats", "attributes", "effects", "itemTypes")


def name_of(entry: Compiled) -> str:
    name = entry.value.get("name")
    return name if isinstance(name, str) and name.strip() else entry.id


def description_of(entry: Compiled) -> str:
    description = entry.value.get("description")
    return description if isinstance(description, str) else ""


def _by_name(entry: Compiled) -> tuple[str, str]:
    return name_of(entry).casefold(), entry.id


class Catalog:
    def __init__(self, compilation: Compilation) -> None:
        self.compilation = compilation
        self.is_public = compilation.project.site.public
        self.icons = Icons(compilation.project.site.icons)
        self.entries: dict[str, dict[str, Compiled]] = {}  # Only kinds with something to show, in the menu's order.
        self.secrets = Secrets(compilation)
        for kind in sorted(compilation.entries, key=self._menu_order):
            if entries := self.secrets.shown(kind):
                self.entries[kind] = entries
        self.folders = Stems(self.entries if self.is_public else compilation.entries, ("assets", DESIGNERS))
        self._stems: dict[str, Stems] = {}
        self._paths: dict[Compiled, str] = {}
        self._links: dict[Compiled, Markup] = {}
        self._tiles: dict[Compiled, Markup] = {}
        self._mentions: dict[tuple[object, ...], Markup] = {}
        self.sort_key = cache(_by_name)

    def get(self, kind: str, entry_id: Any) -> Compiled | None:
        """An entry that has a page."""
        return self.entries[kind].get(entry_id) if kind in self.entries and isinstance(entry_id, str) else None

    def stems(self, kind: str) -> Stems:
        if kind not in self._stems:
            self._stems[kind] = Stems(self.entries[kind], ("index",))
        return self._stems[kind]

    def list_path(self, kind: str) -> str:
        return f"{self._folder_names[kind]}/index.html"

    def path(self, entry: Compiled) -> str:
        if entry not in self._paths:
            self._paths[entry] = f"{self._folder_names[entry.kind]}/{self.stems(entry.kind).of(entry.id)}.html"
        return self._paths[entry]

    def icon(self, entry: Compiled) -> str:
        """An item without an icon shows its type's."""
        if self.icons.folder is None:
            return ""
        path = self.icons.path(entry.value.get("icon"))
        if not path and entry.kind == "items" and (item_type := self.get("itemTypes", entry.value.get("type"))):
            return self.icon(item_type)
        return path

    def link(self, entry: Compiled) -> Markup:
        if entry not in self._links:
            self._links[entry] = self._anchor(entry, "")
        return self._links[entry]

    def tile(self, entry: Compiled) -> Markup:
        """A link with the entry's icon."""
        if entry not in self._tiles:
            icon = self.icon(entry)
            self._tiles[entry] = self._anchor(entry, icon and f'<img src="../{icon}" alt="">')
        return self._tiles[entry]

    def mention(self, kinds: str | tuple[str, ...], entry_id: str | None, *, icon: bool = False) -> Markup:
        """A reference: a link, or what stands for one that is secret or dangles."""
        key = kinds, entry_id, icon
        if (made := self._mentions.get(key)) is None:
            made = self._mentions[key] = self._mention((kinds,) if isinstance(kinds, str) else kinds, entry_id, icon)
        return made

    def _mention(self, kinds: tuple[str, ...], entry_id: str | None, icon: bool) -> Markup:
        for kind in kinds:
            if entry := self.get(kind, entry_id):
                return self.tile(entry) if icon else self.link(entry)
        if entry_id is None:
            return Markup('<span class="missing">Unknown</span>')
        if self.secrets.covers_reference(kinds, entry_id):
            return SECRET
        if not any(map(self.compilation.entries.get, kinds)):
            return html(entry_id)  # A game may keep a whole kind, such as its races, in its code.
        return Markup('<span class="missing">{} <small>(missing)</small></span>').format(entry_id)

    def title(self, kind: str, entry_id: str) -> str:
        """What a reference is called where there can be no link."""
        if entry := self.get(kind, entry_id):
            return name_of(entry)
        return "Secret" if self.secrets.covers_reference((kind,), entry_id) else label(entry_id)

    def text(self, text: str, shape: Shape | None = None) -> Markup:
        """Text that might be an id, in a field that no schema marks as a reference."""
        return SECRET if self.secrets.covers(text, shape) else html(text)

    def price(self, cost: float) -> Markup:
        return Markup(f'<span class="price">{number(cost)}{self._coin}</span>')

    def referrers(self, entry: Compiled) -> list[tuple[Compiled, Reference]]:
        """Each reference to an entry, with the entry that holds it."""
        kind, target = entry.kind, self.compilation.target
        pairs = self._references.get(entry.id, ())
        return [pair for pair in pairs if pair[1].link.kinds[0] == kind or target(pair[1]) is entry]

    @cached_property
    def _references(self) -> dict[str, list[tuple[Compiled, Reference]]]:
        found = defaultdict(list)
        for entries in self.entries.values():
            for entry in entries.values():
                for reference in entry.references:
                    found[reference.target].append((entry, reference))
        return found

    @cached_property
    def _folder_names(self) -> dict[str, str]:
        return {kind: self.folders.of(kind) for kind in self.entries}

    @cached_property
    def _coin(self) -> Markup:
        currency = self.compilation.project.currency
        entry = currency and self.get("items", currency.text)
        if not entry:
            return NOTHING
        if icon := self.icons.path(entry.value.get("icon")):
            return Markup('<img src="../{0}" alt=" {1}" title="{1}">').format(icon, name_of(entry))
        return Markup(" <small>{}</small>").format(name_of(entry))

    def _anchor(self, entry: Compiled, image: str) -> Markup:
        return Markup(f'<a href="../{self.path(entry)}">{image}{escape(name_of(entry))}</a>')

    def _menu_order(self, kind: str) -> tuple[int, int, str]:
        """A game's own kinds stand between those that players look up most and the rest, the largest first."""
        order = (*_LEADING, "", *_TRAILING)
        return order.index(kind if kind in order else ""), -len(self.compilation.entries[kind]), kind
