"""What rendering needs for one site: its index, its templates, and a cache that lasts as long as the site."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any, TypeVar

from markupsafe import Markup

from ...analysis.attacks import Attack, Weapons
from ...analysis.bills import Bills
from ...analysis.drops import Drops
from ...analysis.stats import CreatureStats
from ...project.compilation import Compiled
from ...schema.shape import Shape
from ..index.aliases import is_alias
from ..index.backlinks import Backlinks
from ..index.catalog import Catalog
from ..index.idle import IdleFields
from .fields import Fields
from .links import Links
from .templating import Templates
from .text import EMPTY, number
from .words import word

T = TypeVar("T")
_MISSING: Any = object()
_LINKS_IN_VIEW = 12


class Context:
    def __init__(self, catalog: Catalog) -> None:
        compilation = catalog.compilation
        self.catalog = catalog
        self.links = Links(catalog)
        self.backlinks = Backlinks(catalog)
        self.templates = Templates(compilation.project.site.templates)
        self.macro = self.templates.macro
        self.fields = Fields(self.links)
        self.project = compilation.project
        self._cache: dict[Hashable, Any] = {}

    @cached_property
    def drops(self) -> Drops:
        """What a hidden treasure holds is not in the public copy of the game."""
        game = self.catalog.compilation
        return Drops(game, unknown=filter(is_alias, game.entries.get("treasures", ())))

    @cached_property
    def idle(self) -> IdleFields:
        return self.catalog.compilation.cached(IdleFields)

    @cached_property
    def attack(self) -> Callable[[Compiled], Attack]:
        return Weapons(self.catalog.compilation, self.idle.played).attack

    @cached_property
    def bills(self) -> Bills:
        """Of the visible items, so that a hidden material gives away neither its recipe nor its cost."""
        return Bills(self.catalog.compilation, self.catalog.entries.get("items", {}))

    @cached_property
    def creature_stats(self) -> CreatureStats:
        return self.catalog.compilation.cached(CreatureStats)

    def cached(self, make: Callable[..., T], *arguments: Hashable) -> T:
        """`make(self, *arguments)`, remembered for the rest of this site."""
        result: T = self._cache.get((make, arguments), _MISSING)
        if result is _MISSING:
            result = self._cache[make, arguments] = make(self, *arguments)
        return result

    def cached_by_value(self, make: Callable[["Context", Any], T], value: Any) -> T:
        """`make(self, value)`, remembered by the value's repr, since a list or mapping cannot be hashed."""
        key = make, repr(value)
        result: T = self._cache.get(key, _MISSING)
        if result is _MISSING:
            result = self._cache[key] = make(self, value)
        return result

    def shape(self, kind: str) -> Shape:
        return self.project.kind(kind).shape

    def link_list(self, rows: Sequence[str], useful: int = 0) -> Markup:
        """A list of links, each already HTML. A long one shows its first few, and at most the `useful` ones."""
        cut = min(useful or len(rows), _LINKS_IN_VIEW) if len(rows) > _LINKS_IN_VIEW + 3 else len(rows)
        return self.macro("links", _list_items(rows[:cut]), _list_items(rows[cut:]), number(len(rows) - cut))

    def table(self, headings: Iterable[str], rows: Iterable[Iterable[str]]) -> Markup:
        """Text is escaped, and Markup is not. A heading that is text is translated."""
        return self.macro("table", list(map(word, headings)), rows)


def _list_items(rows: Sequence[str]) -> Markup:
    return Markup(f"<li>{'</li><li>'.join(rows)}</li>") if rows else EMPTY
