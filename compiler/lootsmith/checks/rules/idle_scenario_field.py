"""Reports a field of a scenario that stands where the simulator does not read it."""

from collections.abc import Iterator

from ...analysis.content import ContentView
from ...analysis.fights.scenario import KIND, SIDES, read_member
from ...base.codes import error
from ...base.findings import Finding, at_key, fault
from ...base.model import Map, Steps
from ...base.wording import quote
from ...project.compilation import Compilation
from ..rule import Rule
from ._records import records
from ._scenarios import scenario_entries

CODE = error(
    "idle-scenario-field",
    "With `[game]`: a scenario has a figure outside `expect`, or a member has an attribute outside `attributes`, or "
    "either has a setting that belongs elsewhere. The fight would be played or judged without it.",
)
RULE = Rule(CODE)
_OPTIONS = {name: f"Give it on the command line, as --{name}." for name in ("runs", "seed")}
_OF_MEMBERS = {
    **dict.fromkeys(("count", "number", "amount"), "For several of a creature, write quantity."),
    "policy": "A policy is for a whole side. Write it beside party, as policy: {party: [...]}.",
    "expect": "Write it beside party, and not inside a member.",
}


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    content, shape = game.cached(ContentView), game.project.kind(KIND).shape
    for entry in scenario_entries(game):
        figures = {name: f"Write it as expect: {{{name}: ...}}." for name in shape.child("expect").fields}
        yield from _misplaced(entry.value, (), figures | _OPTIONS)
        for side in SIDES:
            for row, path in records(entry, f"{side}/*"):
                member = read_member(side, row, content)
                own = {*shape.child(side).child(0).fields, *(content[member.kind][member.id] if member else row)}
                attributes = (name for name in row if name in game.entries.get("attributes", ()))
                hints = _OF_MEMBERS | {name: f"Write it as attributes: {{{name}: ...}}." for name in attributes}
                yield from _misplaced(row, path, {name: hint for name, hint in hints.items() if name not in own})


def _misplaced(record: Map, path: Steps, hints: dict[str, str]) -> Iterator[Finding]:
    for name in (name for name in record if name in hints):
        yield fault(CODE, at_key(record.at[name]), f"{quote(name)} does nothing here.", hints[name], path=(*path, name))
