"""How each scenario's figures moved between two versions of a game."""

from collections.abc import Sequence
from typing import Any

from ...analysis.fights.comparison import Move
from ..markup import Text
from .results import HEADINGS, figure_cell, figures_record, method
from .words import figure


def render_moves(moves: Sequence[Move], markup: Text) -> str:
    rows = [(markup.name(each.new.id), *(_cell(each, name) for name in HEADINGS), _verdict(each)) for each in moves]
    table = markup.table(("Scenario", *HEADINGS.values(), "Beyond chance"), rows, numbers=range(1, len(HEADINGS) + 1))
    legend = "Only a figure that moved by more than chance shows its old value."
    return markup.page([markup.heading("Scenarios"), table, f"{method(moves[0].new)}\n{legend}"])


def moves_record(moves: Sequence[Move]) -> dict[str, Any]:
    return {
        new.id: {"old": old and figures_record(old), "new": figures_record(new), "moved": moved}
        for old, new, moved in moves
    }


def _cell(move: Move, name: str) -> str:
    was = f"{figure(name, move.old.figures[name])} → " if move.old and name in move.moved else ""
    return was + figure_cell(move.new, name)


def _verdict(move: Move) -> str:
    return ", ".join(HEADINGS[name].lower() for name in move.moved) or "nothing" if move.old else "(new)"
