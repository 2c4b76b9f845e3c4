"""The pages of class paths: a table of levels and the experience curve."""

from markupsafe import Markup

from ....base.model import Steps
from ....project.compilation import Compiled
from ...render import charts
from ...render.context import Context
from ...render.effects import modifier_phrase
from ...render.text import join, number
from ..card import Card
from ..columns import fixed_columns
from ..kind_page import KindPage
from ..relations import Relation
from . import _headings as headings

_UNBROKEN = Markup('<span class="unbroken">{}</span>')
_LARGEST = 1e300  # A chart's scale must stay within a float.


def _fill_card(card: Card) -> None:
    links = card.links
    levels = {level["level"]: level for level in card.take("levels", ()) if "level" in level}
    titles, skills = card.take("labelsByLevel", {}), card.take("skillsByLevel", {})
    for key in ("autoFillRanges", "autoFillExperienceMultiplier", "ownerIdProperty"):
        card.take(key)  # The generated levels are among those below.
    if title := card.take("label"):
        card.facts.append(("First title", title))
    if not card.take("increaseLevelsWithExperience", True):
        card.facts.append(("Levelling", "Experience alone does not raise the level"))
    if card.take("setRequiredExperienceLimit"):
        card.facts.append(("Experience", "Stops at the top level"))

    rows, points = [], []
    for step in sorted({*levels, *(int(key) for key in (*titles, *skills) if key.isdecimal() and len(key) < 16)}):
        level = levels.get(step, {})
        needed = level.get("requiredExperience")
        rows.append((
            number(step),
            "" if needed is None else number(needed),
            titles.get(str(step), level.get("label", "")),
            join(links.mention("skills", each) for each in skills.get(str(step), ())),
            join((_UNBROKEN.format(modifier_phrase(links, each)) for each in level.get("modifiers", ())), "<br>"),
        ))  # fmt: skip
        if needed is not None and max(step, needed) < _LARGEST:
            points.append(charts.Point(step, needed, f"Level {step}: {number(needed)}"))
    if points:
        card.stats += [("Top level", number(points[-1].x)), ("Experience to the top", number(points[-1].y))]
    if rows:
        table = card.context.table(("Level", "Experience", "Title", "New skills", "Gains"), rows)
        card.section("Levels", Markup('<div class="levels">{}</div>').format(table))
    if len(points) > 1:
        chart = charts.curve(points, "The experience needed for each level, as in the table of levels")
        card.section("Experience curve", card.context.macro("figure", "Total experience needed, by level", chart, ""))


def _level_note(_context: Context, _holder: Compiled, path: Steps, _target: Compiled) -> str:
    return Markup("level {}").format(path[1])


PAGE = KindPage(
    "classPaths",
    menu_position=50,
    fill_card=_fill_card,
    columns=fixed_columns({}),
    relations=(Relation(headings.TAUGHT_BY, ("skillsByLevel",), _level_note),),
)
