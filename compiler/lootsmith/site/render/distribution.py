"""Renders the chance of each total of a roll, as a chart with its table."""

import math

from markupsafe import Markup

from ...analysis.amounts import Chances
from . import charts
from .context import Context
from .language import cached_by_language
from .text import EMPTY, escaped, number, percent, span
from .words import say

_MAX_BARS = 40


def distribution(context: Context, caption: str, chances: Chances | None) -> Markup:
    if not chances or len(chances) < 2:
        return EMPTY
    names, heights = _bars(chances)
    chart = charts.histogram(names, heights, caption)
    rows = [f"<tr><td>{name}<td>{percent(height)}" for name, height in zip(names, heights, strict=True)]
    head = f'<thead><tr><th scope="col">{say("Total")}<th scope="col">{say("Chance")}</thead>'
    return context.macro("figure", caption, chart, Markup(f"<table>{head}{''.join(rows)}</table>"))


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
