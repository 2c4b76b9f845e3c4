"""One scenario in detail: how each creature starts, its policy, and where its damage came from."""

from collections.abc import Iterator

from ...analysis.fights.estimates import Estimate
from ...analysis.fights.fight import OUTCOMES
from ...analysis.fights.scenario import PARTY
from ...analysis.fights.summaries import RoleSummary, summaries
from ...runtime._data.entries import Entry
from ...runtime._data.paths import is_number
from ..markup import Text
from .words import Words, number


def scenario_blocks(estimate: Estimate, markup: Text) -> list[str]:
    content = estimate.simulation.lineup.content
    words, attributes = Words(content, markup), content.get("attributes", {})
    blocks = [block for each in summaries(estimate) for block in _role_blocks(each, attributes, words, markup)]
    firsts = estimate.tally.first_fights
    numbers = ", ".join(f"{firsts[outcome]} for a {outcome}" for outcome in OUTCOMES if outcome in firsts)
    return [*blocks, f"To see one fight blow by blow, add {markup.name('--show-fight N')}: {numbers}."]


def _role_blocks(summary: RoleSummary, attributes: Entry, words: Words, markup: Text) -> Iterator[str]:
    role = summary.role
    how_many = f"{role.fewest} to {role.most} of " if role.fewest < role.most else f"{role.most} of " * (role.most != 1)
    head = f"{'Party' if role.side == PARTY else 'Against'}: {how_many}{markup.name(role.name)}, level {summary.level}"
    worn = ", ".join(words.name(item_id, "items") for item_id in summary.equipment)
    spent = ", ".join(f"{number(mean, 2)} {words.name(item_id, 'items')}" for item_id, mean in summary.spent.items())
    lines = {
        "Starts with": ", ".join(_stats(summary, attributes, words, markup)),
        "Equipment": worn,
        "Has, but its policy never uses": ", ".join(map(words.source, summary.unused)),
        "Ends down": f"{number(summary.fallen)}% of the time",
        "Spends, each fight": spent,
    }
    yield markup.item(head, [f"{label}: {line}" for label, line in lines.items() if line])

    steps = [(f"{place}. {words.step(use.step)}", number(use.times, 2)) for place, use in enumerate(summary.steps, 1)]
    header = ("Default policy" if summary.has_default_policy else "The scenario's policy", "Times a fight")
    yield markup.table(header, steps or [("It has none of the steps, and does nothing", "0")], numbers=[1])
    for place, use in enumerate(summary.steps, 1):
        if use.refusal and not use.times:
            yield f"Step {place} was always refused: {markup.name(use.refusal)}"
        elif not (use.times or summary.has_default_policy):
            yield f"Step {place} was never tried: its conditions never held, or an earlier step always came first."
    if total := sum(summary.damage.values()):
        rows = [
            (words.source(source), number(mean), f"{number(100 * mean / total, 0)}%")
            for source, mean in summary.damage.items()
        ]
        yield markup.table(("Damage by source", "Each fight", "Share"), rows, numbers=[1, 2])


def _stats(summary: RoleSummary, attributes: Entry, words: Words, markup: Text) -> Iterator[str]:
    """A pool is shown with its maximum, and what is 0 is left out."""
    maxima = {key: entry["max"] for key, entry in attributes.items() if isinstance(entry.get("max"), str)}
    for key, value in summary.stats.items():
        most = summary.stats.get(maxima.get(key, ""))
        if key in maxima.values() or not (value or most):
            continue
        amount = number(value, 2) if is_number(value) else markup.name(str(value))
        yield f"{words.name(key, 'attributes')} {amount}" + (f" of {number(most, 2)}" if is_number(most) else "")
