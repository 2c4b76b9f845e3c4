"""What every page is made with: the catalog, the templates, and the look-ups that pages share."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from markupsafe import Markup

from ...project.compilation import Compilation, Compiled
from ...schema.shape import Shape
from ..index.amounts import Chances, Damage, attack_damage, ends_of
from ..index.catalog import Catalog
from ..index.loot import Loot
from ..index.recipes import Recipes
from . import charts
from .fields import Fields
from .templating import Templates
from .text import NOTHING, number, percent, span

T = TypeVar("T")
_UNMADE: Any = object()
_CHANCES_HEAD = '<thead><tr><th scope="col">Total<th scope="col">Chance</thead>'
_MOST_BARS = 40
_LINKS_IN_VIEW = 12


class Context:
    def __init__(self, compilation: Compilation) -> None:
        self.catalog = Catalog(compilation)
        self.templates = Templates(compilation.project.site.templates)
        self.part = self.templates.part
        self.fields = Fields(self.catalog)
        self.loot = Loot(self.catalog)
        self.recipes = Recipes(self.catalog)
        self._project = compilation.project
        self._made: dict[Hashable, Any] = {}
        self._damages: dict[Compiled, Damage | None] = {}
        self._harmless = {key for key, each in compilation.entries.get("effects", {}).items() if not _is_damage(each)}

    def once(self, make: Callable[..., T], *arguments: Hashable) -> T:
        """`make(self, *arguments)`, remembered for the rest of this site."""
        made: T = self._made.get((make, arguments), _UNMADE)
        if made is _UNMADE:
            made = self._made[make, arguments] = make(self, *arguments)
        return made

    def shared(self, make: Callable[["Context", Any], T], value: Any) -> T:
        """`make(self, value)`, once for a list or mapping that many entries have alike."""
        key = make, repr(value)
        made: T = self._made.get(key, _UNMADE)
        if made is _UNMADE:
            made = self._made[key] = make(self, value)
        return made

    def shape(self, kind: str) -> Shape:
        return self._project.kind(kind).shape

    def damage(self, item: Compiled) -> Damage | None:
        """None for an item with no attack that deals damage, or one that cannot be worked out."""
        if item not in self._damages:
            effects = item.value.get("onAttack", ())
            amounts = [() if effect.get("id") in self._harmless else ends_of(effect) for effect in effects]
            percents = [effect.get("percent", 100) for effect in effects]
            self._damages[item] = attack_damage(percents, amounts) if any(amounts) else None
        return self._damages[item]

    def links(self, rows: Sequence[str], useful: int = 0) -> Markup:
        """A list of links, each already HTML. A long one shows its first few, and at most the `useful` ones."""
        cut = min(useful or len(rows), _LINKS_IN_VIEW) if len(rows) > _LINKS_IN_VIEW + 3 else len(rows)
        return self.part("links", _items(rows[:cut]), _items(rows[cut:]), f"{len(rows) - cut:,}")

    def table(self, headings: Iterable[str], rows: Iterable[Iterable[str]]) -> Markup:
        """Text in the cells is escaped, and Markup is not."""
        return self.part("table", headings, rows)

    def distribution(self, caption: str, chances: Chances | None) -> Markup:
        """A chart of the chance of each total, with its table."""
        if not chances or len(chances) < 2:
            return NOTHING
        names, heights = _bars(chances)
        chart = charts.histogram(names, heights, caption)
        rows = [f"<tr><td>{name}<td>{percent(height)}" for name, height in zip(names, heights, strict=True)]
        return self.part("figure", caption, chart, Markup(f"<table>{_CHANCES_HEAD}{''.join(rows)}</table>"))


def _items(rows: Sequence[str]) -> Markup:
    return Markup(f"<li>{'</li><li>'.join(rows)}</li>") if rows else NOTHING


def _is_damage(effect: Compiled) -> bool:
    """An attack's amounts are damage, unless the effect's own entry gives it another type."""
    return "damageType" in effect.value or "damage" in effect.value.get("type", "damage").lower()


def _bars(chances: Chances) -> tuple[tuple[str, ...], list[float]]:
    """A bar for each total, or for each run of totals where there are too many."""
    if len(chances) <= _MOST_BARS and any(total % 1 for total in chances):
        return tuple(map(number, sorted(chances))), [chances[total] for total in sorted(chances)]
    low, high = math.floor(min(chances)), math.floor(max(chances))
    width = math.ceil((high - low + 1) / _MOST_BARS)
    heights = [0.0] * ((high - low) // width + 1)
    for total, chance in chances.items():
        heights[int((total - low) // width)] += chance
    return _runs(low, high, width), heights


@lru_cache(1024)
def _runs(low: int, high: int, width: int) -> tuple[str, ...]:
    return tuple(span(start, min(start + width - 1, high)) for start in range(low, high + 1, width))
