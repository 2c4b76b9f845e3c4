"""What the pages of attributes and skills list: who has one, and all that changes it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from markupsafe import Markup

from ....analysis.amounts import ends_with_constants
from ....analysis.stat_changes import Change, stat_changes
from ....project.compilation import Compiled
from ....runtime._game.spawning import CREATURE_KINDS
from ...render.context import Context
from ...render.effects import effect_amount
from ...render.modifiers import change_text
from ...render.text import EMPTY, amount, join, number, signed
from ...render.words import say
from ..relations import Heading
from . import _headings as headings

_HOLDERS = {"attributes": Heading(200, "Who has it"), "skills": Heading(190, "Known by")}
_MAX_NOTES = 3


def stat_backlinks(context: Context, stat: Compiled) -> Iterator[tuple[Heading, Compiled, str]]:
    game, catalog = context.catalog.compilation, context.catalog
    notes: dict[Compiled, dict[Markup, None]] = defaultdict(dict)
    for change in game.cached(stat_changes).get(f"{stat.kind}/{stat.id}", ()):
        if catalog.get(change.holder.kind, change.holder.id) and not context.idle.covers(change.holder, change.path):
            notes[change.holder][_note(context, change)] = None
    for holder in sorted(notes, key=catalog.sort_key):
        shown = list(filter(None, notes[holder]))
        yield (
            headings.CHANGED_BY,
            holder,
            join(shown[:_MAX_NOTES]) + ("\N{HORIZONTAL ELLIPSIS}" * bool(shown[_MAX_NOTES:])),
        )
    for creature, value in context.cached(_holders).get((stat.kind, stat.id), ()):
        yield _HOLDERS[stat.kind], creature, value


def stat_text(context: Context, value: Any, written: Any) -> Markup:
    """A creature's value in play."""
    return context.links.text(amount(value) if value == written or isinstance(value, str) else number(value))


def _holders(context: Context) -> dict[tuple[str, str], list[tuple[Compiled, Markup]]]:
    """By section and id. A 0 counts only where the creature's entry gives it."""
    found = defaultdict(list)
    creatures = (each for kind in CREATURE_KINDS for each in context.catalog.entries.get(kind, {}).values())
    for creature in sorted(creatures, key=context.catalog.sort_key):
        for section, values in context.creature_stats.of(creature).values.items():
            written = creature.value.get(section, {})
            for key, value in values.items():
                if value or key in written:
                    found[section, key].append((creature, stat_text(context, value, written.get(key))))
    return found


def _note(context: Context, change: Change) -> Markup:
    if change.modifier:
        return change_text(context, change.modifier)
    if change.row is None:
        return EMPTY
    ends = ends_with_constants(change.row, context.project)
    if "id" in change.row:
        name = context.links.title("effects", change.row["id"])
        return say("{amount} {effect}", amount=effect_amount(ends), effect=name).strip()
    return Markup(signed(ends[0])) if len(ends) == 1 and not isinstance(ends[0], str) else effect_amount(ends)
