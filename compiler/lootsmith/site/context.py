"""What every page is made with: the catalog, the templates, and the look-ups that pages share."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, TypeVar

from markupsafe import Markup

from ..compilation import Compilation, Compiled
from ..schema.shape import Shape
from . import charts
from .amounts import Ends, Spread, attack_spread, ends_of
from .catalog import Catalog
from .fields import Fields
from .loot import Loot
from .recipes import Recipes
from .templating import Templates
from .text import NOTHING, percent, span

T = TypeVar("T")
Attack = tuple[tuple[float, Ends], ...]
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

    def once(self, make: Callable[..., T], *arguments: Hashable) -> T:
        """`make(self, *arguments)`, remembered for the rest of this site."""
        key = make, arguments
        if key not in self._made:
            self._made[key] = make(self, *arguments)
        made: T = self._made[key]
        return made

    def shared(self, make: Callable[["Context", Any], T], value: Any) -> T:
        """`make(self, value)`, once for a list or mapping that many entries inherit."""
        key = make, id(value)
        if key not in self._made:
            self._made[key] = make(self, value), value  # Kept, so that its id stays its own.
        made: T = self._made[key][0]
        return made

    def shape(self, kind: str) -> Shape:
        return self._project.kind(kind).shape

    def attack(self, item: Compiled) -> Attack:
        """Each attack effect's percent and damage. Empty if none deals damage."""
        return self.shared(_attack, item.value["onAttack"]) if "onAttack" in item.value else ()

    def damage(self, item: Compiled) -> Spread | None:
        attack = self.attack(item)
        return attack_spread(attack) if attack else None

    def links(self, rows: Sequence[str]) -> Markup:
        """A list of links, each already HTML, with all but the first few folded away."""
        cut = _LINKS_IN_VIEW if len(rows) > _LINKS_IN_VIEW + 3 else len(rows)
        return self.part("links", _items(rows[:cut]), _items(rows[cut:]), f"{len(rows) - cut:,}")

    def table(self, headings: Iterable[str], rows: Iterable[Iterable[str]]) -> Markup:
        """Text in the cells is escaped, and Markup is not."""
        return self.part("table", headings, rows)

    def distribution(self, caption: str, totals: Spread) -> Markup:
        """A chart of the chance of each total, with its table."""
        if not totals.chances or len(totals.chances) < 2:
            return NOTHING
        bars = _bars(totals.chances)
        chart = charts.histogram(bars, f"{caption}: {span(totals.low, totals.high)}")
        rows = Markup("".join([f"<tr><td>{name}<td>{percent(chance)}" for name, chance in bars]))
        return self.part("figure", caption, chart, self.part("chances", rows))


def _items(rows: Sequence[str]) -> Markup:
    return Markup(f"<li>{'</li><li>'.join(rows)}</li>") if rows else NOTHING


def _attack(context: Context, effects: Any) -> Attack:
    attack = tuple(
        (effect.get("percent", 100), ends_of(effect) if context.once(_is_damage, effect.get("id")) else ())
        for effect in effects
    )
    return attack if any(ends for _, ends in attack) else ()


def _is_damage(context: Context, effect_id: str) -> bool:
    """An attack's amounts are damage, unless the effect's own entry gives it another type."""
    effect = context.catalog.compilation.find("effects", effect_id)
    return not effect or "damageType" in effect.value or "damage" in effect.value.get("type", "damage").lower()


def _bars(chances: dict[float, float]) -> list[tuple[str, float]]:
    """A bar for each total, or for each run of totals where there are too many."""
    if len(chances) <= _MOST_BARS and any(total != int(total) for total in chances):
        return [(span(total, total), chances[total]) for total in sorted(chances)]
    low, high = math.floor(min(chances)), math.floor(max(chances))
    width = math.ceil((high - low + 1) / _MOST_BARS)
    heights = [0.0] * ((high - low) // width + 1)
    for total, chance in chances.items():
        heights[int((total - low) // width)] += chance
    starts = range(low, high + 1, width)
    return [(span(start, min(start + width - 1, high)), height) for start, height in zip(starts, heights, strict=True)]
