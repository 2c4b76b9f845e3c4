"""The pages of class paths: a table of levels and the experience curve."""

from collections.abc import Sequence

from markupsafe import Markup

from ....base.model import Steps
from ....project.compilation import Compiled
from ....runtime._core.defaults import DEFAULTS
from ...render import charts
from ...render.context import Context
from ...render.modifiers import modifier_phrase
from ...render.text import amount, html, join, number
from ...render.words import phrase, say, word
from ..card import Card, small
from ..columns import fixed_columns
from ..kind_page import KindPage
from ..relations import Relation
from . import _headings as headings
from ._abilities import add_modifier_keys

_UNBROKEN = Markup('<span class="unbroken">{}</span>')
_MAX_UNBROKEN = 40  # Letters of a gain that are kept on one line.
_LEVEL_FIELDS = ("level", "label", "requiredExperience", "modifiers")
_LARGEST = 1e300  # A chart's scale must stay within a float.


def _fill_card(card: Card) -> None:
    links = card.links
    levels = {level["level"]: level for level in card.take("levels", ()) if "level" in level}
    titles, skills = card.take("labelsByLevel", {}), card.take("skillsByLevel", {})
    card.footnote("ownerIdProperty")
    add_modifier_keys(card)
    if card.take("autoFillRanges"):
        factor = amount(card.take("autoFillExperienceMultiplier", DEFAULTS["autoFillExperienceMultiplier"]))
        card.facts.append(("Levels in between", say("{factor} times the experience of the one below", factor=factor)))
    if title := card.take("label"):
        card.facts.append(("First title", title))
    if not card.take("increaseLevelsWithExperience", DEFAULTS["increaseLevelsWithExperience"]):
        card.facts.append(("Levelling", word("Experience alone does not raise the level")))
    if card.take("setRequiredExperienceLimit"):
        card.facts.append(("Experience", word("Stops at the top level")))

    rows, points = [], []
    for step in sorted({*levels, *(int(key) for key in (*titles, *skills) if key.isdecimal() and len(key) < 16)}):
        level = levels.get(step, {})
        needed = level.get("requiredExperience")
        names = dict.fromkeys(filter(None, (titles.get(str(step)), level.get("label"))))
        gains = [modifier_phrase(card.context, each, step) for each in level.get("modifiers", ())]
        gains = [_UNBROKEN.format(gain) if len(gain.striptags()) < _MAX_UNBROKEN else gain for gain in gains]
        rows.append((
            number(step),
            "" if needed is None else amount(needed),
            join(map(html, list(names)[:1])) + small(list(map(html, names))[1:]),
            join(links.mention("skills", each) for each in skills.get(str(step), ())),
            join(gains + card.others(level, ("levels",), _LEVEL_FIELDS), "<br>"),
        ))  # fmt: skip
        if needed is not None and max(step, needed) < _LARGEST:
            title = phrase("Level {level}: {experience}", level=step, experience=number(needed))
            points.append(charts.Point(step, needed, title))
    if points:
        card.stats += [("Top level", number(points[-1].x)), ("Experience to the top", number(points[-1].y))]
    if rows:
        table = card.context.table(("Level", "Experience", "Title", "New skills", "Gains"), rows)
        card.section("Levels", Markup('<div class="levels">{}</div>').format(table))
    if len(points) > 1:
        chart = charts.curve(points, word("The experience needed for each level, as in the table of levels"))
        card.section(
            "Experience curve", card.context.macro("figure", word("Total experience needed, by level"), chart, "")
        )


def _level_note(_context: Context, _holder: Compiled, paths: Sequence[Steps], _target: Compiled) -> str:
    return say("level {level}", level=paths[0][1])


PAGE = KindPage(
    "classPaths",
    menu_position=50,
    fill_card=_fill_card,
    columns=fixed_columns({}),
    relations=(Relation(headings.TAUGHT_BY, ("skillsByLevel.*",), _level_note),),
)
