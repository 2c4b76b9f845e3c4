"""Renders formulas, what their variables mean, and figures that follow the level that the reader sets.

Such a figure is written for level 1, and carries its text for every other level. The page's script only swaps them.
"""

import re
from collections.abc import Callable

from markupsafe import Markup

from ...analysis.amounts import Spread, depends_on_level, is_cut_off, summary, variables_in, with_constants
from ...analysis.levels import figure_levels
from ...analysis.odds import EXPLOSION_DEPTH
from ...runtime._core.formulas import AMOUNT
from ...runtime._effects.amounts import Ends
from ...runtime.dice.syntax import TARGET
from ..index.aliases import is_alias
from .context import Context
from .text import DASH, amount, formula, html, span
from .words import say

LEVEL = Markup("<span data-level>1</span>")
_VARIABLE = re.compile("<var>([^<]*)</var>")


def by_level(context: Context, figure: Callable[[int], str]) -> Markup:
    """`figure` gives plain text for a level."""
    texts = list(map(figure, levels_of(context)))
    listed = (text.replace("|", "\N{BROKEN BAR}") for text in texts)
    return Markup('<span data-by-level="{}">{}</span>').format("|".join(listed), texts[0])


def levels_of(context: Context) -> tuple[int, ...]:
    return context.catalog.compilation.cached(figure_levels)


def has_level_figure(page: str) -> bool:
    """Whether some HTML has a figure that follows the level."""
    return "<span data-by-level=" in page


def assuming(figure: str, *amounts: Ends, level: str = LEVEL) -> Markup:
    """A figure or its label, with what was assumed in working it out from these amounts."""
    if any(map(depends_on_level, amounts)):
        figure = say("{figure} at level {level}", figure=figure, level=level)
    if any(map(is_cut_off, amounts)):
        figure = say("{figure} with up to {count} explosions a die", figure=figure, count=EXPLOSION_DEPTH)
    return html(figure) if type(figure) is str else Markup(figure)


def range_text(totals: Spread | None) -> str:
    return span(round(totals.low, 2), round(totals.high, 2)) if totals else DASH.unescape()


def with_figure(context: Context, value: float | str, exact: bool = False) -> Markup:
    """A number, or a formula with what it comes to if it names only the level and constants. `exact` is its field's."""
    ends = (with_constants(value, context.project),)
    if not (variables_in(value) and (totals := summary(ends, 1, exact))):
        return formula(value)
    if depends_on_level(ends):
        figure: str = by_level(context, lambda level: range_text(summary(ends, level, exact)))
    else:
        figure = range_text(totals)
    return Markup("{} <small>({})</small>").format(formula(value), assuming(figure, ends))


def variable_meanings(context: Context, page: str) -> list[tuple[Markup, Markup]]:
    """Each variable in the formulas of some HTML, with what it stands for."""
    names = dict.fromkeys(_VARIABLE.findall(page))
    return [(Markup(name), meaning) for name in names if (meaning := context.cached(_meaning, name))]


def _meaning(context: Context, variable: str) -> Markup | None:
    project, name = context.project, variable.removeprefix(TARGET)
    if is_alias(name):
        return None
    if name in project.constants:
        return html(amount(project.constants[name]))
    if name in project.variables:
        pattern = "{stat}" if name == variable else "{stat} of the target"
        return say(pattern, stat=context.links.stat(project.variables[name]))
    return say("The amount that the effect is used with") if name == AMOUNT else None
