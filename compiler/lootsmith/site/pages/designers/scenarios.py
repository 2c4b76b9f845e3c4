"""The part of the balance page that says how the scenarios' fights go."""

from collections.abc import Iterator
from typing import Any

from markupsafe import Markup

from ....analysis.fights.estimates import Estimate
from ....analysis.fights.scenario import KIND
from ....analysis.scenario_results import scenario_results
from ...render.context import Context
from ...render.text import DASH, EMPTY, amount, html, join, number
from ...render.words import say
from ..card import small

_FIGURES = {
    "wins": ("Wins", "{value}%"),
    "seconds": ("Length", "{value} s"),
    "health": ("Health left", "{value}%"),
    "stalemates": ("Stalemates", "{value}"),
}


def scenario_values(context: Context) -> dict[str, Any]:
    """Variables of balance.html."""
    entries = context.catalog.entries.get(KIND, {}) if context.project.kind(KIND).is_for_designers else {}
    played, unplayable = context.catalog.compilation.cached(scenario_results)
    links = {key: context.links.link(entry) for key, entry in entries.items()}
    rows = [(link, *_cells(played[key])) for key, link in links.items() if key in played]
    rest = [
        link + small([html(unplayable[key])] if key in unplayable else [])
        for key, link in links.items()
        if key not in played
    ]
    headings = ("Scenario", *(heading for heading, _ in _FIGURES.values()))
    return {
        "scenarios": context.table(headings, rows) if rows else EMPTY,
        "runs": max((each.runs for each in played.values()), default=0),
        "scenarios_left_out": context.link_list(rest) if rest else EMPTY,
    }


def _cells(estimate: Estimate) -> Iterator[Markup]:
    for name, (_, pattern) in _FIGURES.items():
        value = estimate.figures[name]
        figure = DASH if value is None else say(pattern, value=number(round(value, 1)))
        if name == "wins":
            figure = say("{wins} \N{PLUS-MINUS SIGN}\N{NO-BREAK SPACE}{margin}", wins=figure, margin=_margin(estimate))
        yield join(filter(None, (figure, _expected(estimate, name))), "<br>")


def _margin(estimate: Estimate) -> str:
    return number(round(estimate.margin, 1))


def _expected(estimate: Estimate, name: str) -> Markup:
    """Only the wins have an interval, so only they can be called wrong from a few fights."""
    bounds = estimate.simulation.scenario.expect.get(name)
    if not bounds:
        return EMPTY
    ends = {end: say(_FIGURES[name][1], value=amount(value)) for end, value in bounds.items()}
    pattern = "expected at least {min}" if "min" in ends else "expected at most {max}"
    text = say("expected {min} to {max}" if "min" in ends and "max" in ends else pattern, **ends)
    if name == "wins" and name in estimate.missed and not estimate.is_near_a_bound:
        return Markup("<strong>{}</strong>").format(say("Missed: {expected}", expected=text))
    return small([text])
