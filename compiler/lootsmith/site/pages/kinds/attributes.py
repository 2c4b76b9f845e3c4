"""The pages of attributes."""

from collections.abc import Iterator

from ....analysis.amounts import variables_in
from ....project.compilation import Compiled
from ....runtime._game.declarations import attribute_of, path_to
from ...render.context import Context
from ...render.formulas import with_figure
from ...render.text import amount, formula, join
from ...render.words import say
from ..card import Card
from ..kind_page import KindPage
from ..relations import Heading, Relation
from ._stats import stat_backlinks

_FEEDS = Heading(170, "Used to work out")


def _fill_card(card: Card) -> None:
    if game := card.context.project.game:
        _add_rules(card, game["health"])
    card.short_fields()


def _add_rules(card: Card, health: str) -> None:
    context, facts = card.context, card.facts
    rules = attribute_of(card.entry.id, card.entry.value, health)
    if rules.id == health:
        facts.append(("Health", say("At 0 a creature is down")))
    if (default := card.take("default")) is not None:
        facts.append(("Unless a creature has its own", amount(default)))
    if (derived := card.take("formula")) is not None:
        facts.append(("Worked out as", with_figure(context, derived, exact=True)))
    card.take("min")
    if rules.low is not None:
        facts.append(("Never below", amount(rules.low)))
    if (high := card.take("max")) is not None:
        facts.append(("Never above", card.links.mention("attributes", high) if isinstance(high, str) else amount(high)))
    if rate := card.take("regenerates"):
        facts.append(("Regained each second", with_figure(context, rate, exact=True)))
    if types := card.take("resists"):
        facts.append(("Percent off damage of type", join(map(card.links.term, types))))


def _backlinks(context: Context, attribute: Compiled) -> Iterator[tuple[Heading, Compiled, str]]:
    yield from stat_backlinks(context, attribute)
    for other, text in context.cached(_derived).get(path_to(attribute.id), ()):
        yield _FEEDS, other, formula(text)


def _derived(context: Context) -> dict[str, list[tuple[Compiled, str]]]:
    """By property path, the attributes whose formulas read it."""
    found: dict[str, list[tuple[Compiled, str]]] = {}
    for entry in context.catalog.entries["attributes"].values() if context.project.game else ():
        for text in (entry.value[key] for key in ("formula", "regenerates") if key in entry.value):
            for path in {context.project.variables.get(name, "") for name in variables_in(text)}:
                found.setdefault(path, []).append((entry, text))
    return found


PAGE = KindPage(
    "attributes",
    menu_position=120,
    fill_card=_fill_card,
    extra_backlinks=_backlinks,
    relations=(Relation(Heading(175, "Maximum of"), ("max",)),),
)
