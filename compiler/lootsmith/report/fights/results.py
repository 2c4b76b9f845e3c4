"""The report of `simulate`: a table of every scenario's figures, beside each one's details."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from ...analysis.fights.estimates import Estimate
from ...analysis.fights.fight import MAX_SECONDS
from ...analysis.fights.scenario import SIDES
from ...analysis.fights.summaries import RoleSummary, summaries
from ...base.wording import count
from ..markup import Markdown, Text
from .sides import scenario_blocks
from .words import CUT_SHORT, bounds, figure, number

HEADINGS = {"wins": "Wins", "seconds": "Length", "health": "Health left", "stalemates": "Stalemates"}
_NO_FIGURE = {"seconds": "no fight ended", "health": "no fight was won"}


def render_text(estimates: Sequence[Estimate]) -> str:
    """The summary comes last, where a terminal leaves it in view."""
    markup = Text()
    return markup.page([*_details(estimates, markup), markup.heading("Results"), *_summary(estimates, markup)])


def render_markdown(estimates: Sequence[Estimate]) -> str:
    markup = Markdown()
    return markup.page([markup.heading("Balance"), *_summary(estimates, markup), *_details(estimates, markup)])


def render_json(estimates: Sequence[Estimate]) -> str:
    return json.dumps({each.id: _record(each) for each in estimates}, indent=2) + "\n"


def figures_record(estimate: Estimate) -> dict[str, Any]:
    return {**estimate.figures, "margin": round(estimate.margin, 6), "runs": estimate.runs}


def figure_cell(estimate: Estimate, name: str) -> str:
    return figure(name, estimate.figures[name]) + (f" ± {number(estimate.margin)}" if name == "wins" else "")


def method(estimate: Estimate) -> str:
    return (
        f"{count(estimate.runs, 'fight')} each, with seed {estimate.simulation.seed}. ± is half of the 95% interval. "
        "Length is the median.\nHealth left is the party's, over its wins. "
        f"A stalemate is a fight unfinished at {MAX_SECONDS} s."
    )


def misses(estimate: Estimate, markup: Text) -> Iterator[str]:
    """A sentence for each figure that is not as expected."""
    for name in estimate.missed:
        got = estimate.figures[name]
        expected = bounds(name, estimate.simulation.scenario.expect[name])
        found = _NO_FIGURE[name] if got is None else f"got {figure(name, got, 3)}"
        yield f"{markup.name(estimate.id)} expects {name} of {expected}, and {found}."


def _summary(estimates: Sequence[Estimate], markup: Text) -> Iterator[str]:
    rows = [
        (markup.name(each.id), *(figure_cell(each, name) for name in HEADINGS), _verdict(each)) for each in estimates
    ]
    yield markup.table(("Scenario", *HEADINGS.values(), "Expected"), rows, numbers=range(1, len(HEADINGS) + 1))
    yield method(estimates[0])
    yield from (f"Failed: {line}" for each in estimates for line in misses(each, markup))
    for each in (each for each in estimates if each.tally.cut_short):
        yield f"Note: {markup.name(each.id)} had {count(each.tally.cut_short, 'fight')} cut short. {CUT_SHORT}"
    for each in (each for each in estimates if each.is_near_a_bound):
        yield (
            f"Note: the wins of {markup.name(each.id)} are within chance of a bound, so another seed or an unrelated "
            "edit could change the verdict. Widen the range, or raise --runs."
        )


def _verdict(estimate: Estimate) -> str:
    expect = estimate.simulation.scenario.expect
    if estimate.missed:
        return "FAILED: " + ", ".join(f"{name} {bounds(name, expect[name])}" for name in estimate.missed)
    return "ok" if expect else "-"


def _details(estimates: Sequence[Estimate], markup: Text) -> Iterator[str]:
    for each in estimates:
        name = each.simulation.scenario.name
        title = markup.name(each.id) + (f": {markup.name(name)}" if name else "")
        yield markup.section(title, scenario_blocks(each, markup), is_open=bool(each.missed) or len(estimates) == 1)


def _record(estimate: Estimate) -> dict[str, Any]:
    roles = summaries(estimate)
    return {
        **figures_record(estimate),
        "interval": [round(end, 6) for end in estimate.interval],
        "ok": not estimate.missed,
        "missed": estimate.missed,
        "expect": estimate.simulation.scenario.expect,
        "seed": estimate.simulation.seed,
        "firstFights": dict(sorted(estimate.tally.first_fights.items())),
        **{side: [_role_record(each) for each in roles if each.role.side == side] for side in SIDES},
    }


def _role_record(summary: RoleSummary) -> dict[str, Any]:
    role = summary.role
    return {
        "kind": role.kind,
        "id": role.source_id,
        "name": role.name,
        "level": summary.level,
        "quantity": {"min": role.fewest, "max": role.most},
        "stats": summary.stats,
        "equipment": summary.equipment,
        "policy": [{"step": use.step.as_written(), "taken": round(use.times, 6)} for use in summary.steps],
        "down": round(summary.fallen, 6),
        "damage": {"/".join(filter(None, source)): round(mean, 6) for source, mean in summary.damage.items()},
        "spent": {item_id: round(mean, 6) for item_id, mean in summary.spent.items()},
    }
