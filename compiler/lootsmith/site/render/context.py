"""What rendering needs for one site: its index, its templates, and a cache that lasts as long as the site."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any, TypeVar

from markupsafe import Markup

from ...analysis.amounts import Chances
from ...analysis.attacks import Weapons
from ...analysis.bills import Bills
from ...analysis.drops import Drops
from ...analysis.stats import CreatureStats
from ...schema.shape import Shape
from ..index.backlinks import Backlinks
from ..index.catalog import Catalog
from . import charts
from .fields import Fields
from .language import cached_by_language
from .links import Links
from .templating import Templates
from .text import EMPTY, escaped, number, percent, span
from .words import say, word

T = TypeVar("T")
_MISSING: Any = object()
_MAX_BARS = 40
_LINKS_IN_VIEW = 12


class Context:
    def __init__(self, catalog: Catalog) -> None:
        compilation = catalog.compilation
        self.catalog = catalog
        self.links = Links(catalog)
        self.backlinks = Backlinks(catalog)
        self.attack = Weapons(compilation).attack
        self.templates = Templates(compilation.project.site.templates)
        self.macro = self.templates.macro
        self.fields = Fields(self.links)
        self.project = compilation.project
        self._cache: dict[Hashable, Any] = {}

    @cached_property
    def drops(self) -> Drops:
        """Of every treasure, hidden ones too."""
        return Drops(self.catalog.compilation)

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

    def distribution(self, caption: str, chances: Chances | None) -> Markup:
        """A chart of the chance of each total, with its table."""
        if not chances or len(chances) < 2:
            return EMPTY
        names, heights = _bars(chances)
        chart = charts.histogram(names, heights, caption)
        rows = [f"<tr><td>{name}<td>{percent(height)}" for name, height in zip(names, heights, strict=True)]
        head = f'<thead><tr><th scope="col">{say("Total")}<th scope="col">{say("Chance")}</thead>'
        return self.macro("figure", caption, chart, Markup(f"<table>{head}{''.join(rows)}</table>"))


def _list_items(rows: Sequence[str]) -> Markup:
    return Markup(f"<li>{'</li><li>'.join(rows)}</li>") if rows else EMPTY


def _bars(chances: Chances) -> tuple[tuple[str, ...], list[float]]:
    """A bar for each total, or for each run of totals where there are too many. Their names are HTML."""
    if len(chances) <= _MAX_BARS and any(total % 1 for total in chances):
        return tuple(map(number, sorted(chances))), [chances[total] for total in sorted(chances)]
    low, high = math.floor(min(chances)), math.floor(max(chances))
    width = math.ceil((high - low + 1) / _MAX_BARS)
    heights = [0.0] * ((high - low) // width + 1)
    for total, chance in chances.items():
        heights[int((total - low) // width)] += chance
    return _bar_labels(low, high, width), heights


@cached_by_language
def _bar_labels(low: int, high: int, width: int) -> tuple[str, ...]:
    return tuple(escaped(span(start, min(start + width - 1, high))) for start in range(low, high + 1, width))
