"""The card and backlink headings that characters and monsters share."""

from collections.abc import Sequence

from markupsafe import Markup

from ....analysis.stats import Stats
from ....runtime._core.levels import classes_of, starting_class
from ....runtime._data.entries import Entry
from ...index.aliases import is_alias
from ...render.text import EMPTY, amount, formula, html, join, label, number
from ...render.words import say
from ..card import Card, small
from ..relations import Heading, Relation, quantity_note
from . import _headings as headings
from ._drops import add_treasure
from ._stacks import add_stacks
from ._stats import stat_text

RELATIONS = (
    Relation(headings.DROPPED_BY, ("treasure",), when=lambda holder, path: len(path) == 1),
    Relation(Heading(50, "Carried by"), ("equipment", "inventory", "items"), quantity_note),
    Relation(Heading(190, "Known by"), ("spells", "feats")),
    Relation(Heading(210, "Followed by"), ("class", "classes")),
)
_MAX_STATS = 12
_CLASSES = ("classPaths", "classes")


def omits_backlink(fields: tuple[str, ...], _is_source: bool) -> bool:
    """The pages of attributes and skills list these themselves, with the figures of play."""
    return fields in (("attributes",), ("skills",))


def fill_card(card: Card) -> None:
    links, stats = card.links, card.context.creature_stats.of(card.entry)
    level = starting_class(card.entry.value)[1]
    if card.take("level") is not None or stats.is_in_play:
        card.subtitle.append(say("Level {level}", level=level))
    if race := card.take("race"):
        # A game's races are often only the playable ones, so any other is a plain word and not a fault.
        is_entry = card.catalog.get("races", race) or is_alias(race)
        card.subtitle.append(links.mention("races", race) if is_entry else links.term(race))
    if own_class := card.take("class"):
        card.subtitle.append(links.mention(_CLASSES, own_class))
    attributes, skills = _scores(card, stats, "attributes"), _scores(card, stats, "skills")
    card.stats += [(name, text) for name, text, _ in attributes[:_MAX_STATS]]
    if any(values != card.entry.value.get(section, {}) for section, values in stats.values.items()):
        card.facts.append(("Its stats", say(_basis(stats), level=level)))
    if rows := classes_of({"classes": card.take("classes", ())}):
        card.facts.append(("Classes", join(_class_text(card, row) for row in rows)))
    card.mentions("Feats", "feats", "feats")
    card.mentions("Spells", "spells", "spells")
    if money := card.take("money"):
        card.facts.append(("Money", links.price(money)))
    if card.context.project.game and card.entry.kind == "monsters" and (award := card.take("experience")):
        figure = (
            []
            if stats.experience is None or stats.experience == award
            else [say("mean {mean}", mean=number(stats.experience))]
        )
        card.facts.append(("Experience", formula(award) + small(figure)))
    if slots := card.take("slots"):
        card.facts.append(("Slots", join(html(label(slot)) for slot in slots)))
    add_stacks(card, "Equipment", "items", "equipment")
    add_stacks(card, "Carries", "items", "inventory", "items")
    _add_scores(card, "Skills", sorted(skills, key=lambda row: (row[2] == 0, -row[2])))
    _add_scores(card, "Other attributes", attributes[_MAX_STATS:])
    add_treasure(card, "Drops", EMPTY)


def _basis(stats: Stats) -> str:
    if not stats.is_in_play:
        return "With what it wears"
    if stats.is_rolled:
        return "One possible roll, at level {level}, with its equipment and feats"
    return "At level {level}, with its equipment and feats"


def _class_text(card: Card, row: Entry) -> Markup:
    name = card.links.mention(_CLASSES, row.get("id"))
    notes = [say("current")] if row.get("isCurrent") else []
    notes += card.others(row, ("classes",), ("id", "level", "isCurrent"))
    return say("{name} {level}", name=name, level=row["level"]) + small(notes)


_Score = tuple[Markup, Markup, float]


def _scores(card: Card, stats: Stats, section: str) -> list[_Score]:
    """Each one's name, its text, and a number to sort by. Health comes first and zeros last."""
    written, game = card.take(section, {}), card.context.project.game
    values = {**written, **stats.values[section]}
    health = game["health"] if game and section == "attributes" else None
    rows = []
    for key in sorted(values, key=lambda key: (key != health, values[key] == 0)):
        value = values[key]
        if (value and not is_alias(key)) or key in written:
            base = [say("base {value}", value=amount(written[key]))] if written.get(key, value) != value else []
            text = stat_text(card.context, value, written.get(key)) + small(base)
            rows.append(
                (
                    card.links.mention(section, key, icon=section == "skills"),
                    text,
                    1 if isinstance(value, str) else value,
                )
            )
    return rows


def _add_scores(card: Card, heading: str, scores: Sequence[_Score]) -> None:
    """The zeros are folded away."""
    if scores:
        rows = [f"{name} <small>{text}</small>" for name, text, _ in scores]
        card.section(heading, card.context.link_list(rows, sum(value != 0 for *_, value in scores)))
