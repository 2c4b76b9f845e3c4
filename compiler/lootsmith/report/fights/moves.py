"""How each scenario's figures moved between two versions of a game."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...analysis.fights.comparison import Move
from ...base.wording import listing
from ..markup import Text
from .results import HEADINGS, figure_cell, figures_record, method
from .words import figure


def render_moves(moves: Sequence[Move], markup: Text) -> str:
    rows = [(markup.name(each.id), *(_cell(each, name) for name in HEADINGS), _verdict(each)) for each in moves]
    table = markup.table(("Scenario", *HEADINGS.values(), "Beyond chance"), rows, numbers=range(1, len(HEADINGS) + 1))
    legend = "A change that the last column does not name may be chance. More --runs can tell."
    methods = [f"{method(each.new)}\n{legend}" for each in moves if each.new]
    return markup.page([markup.heading("Scenarios"), table, *methods[:1], *_notes(moves, markup)])


def moves_record(moves: Sequence[Move]) -> dict[str, Any]:
    return {
        each.id: {
            "old": each.old and figures_record(each.old),
            "new": each.new and figures_record(each.new),
            "moved": each.moved,
            **({"problem": each.problem} if each.problem else {}),
        }
        for each in moves
    }


def _cell(move: Move, name: str) -> str:
    if not move.new:
        return "-"
    was, now = (figure(name, each.figures[name]) for each in (move.old or move.new, move.new))
    return (f"{was} → " if was != now else "") + figure_cell(move.new, name)


def _verdict(move: Move) -> str:
    if move.old and move.new:
        return ", ".join(HEADINGS[name].lower() for name in move.moved) or "nothing"
    return "(see below)" if move.problem else "(new)"


def _notes(moves: Sequence[Move], markup: Text) -> Iterator[str]:
    for each in moves:
        if each.problem:
            yield markup.name(each.problem)
        elif names := each.new_policies:
            yield f"In {markup.name(each.id)}, the policy of {listing(map(markup.name, names), 'and')} has changed too."
