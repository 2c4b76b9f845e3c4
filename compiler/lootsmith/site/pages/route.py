"""The section that says how an entry is reached: the shortest way from the start, and what must come first."""

from markupsafe import Markup

from ...analysis.reach import Routes, is_started, judges_every_kind, reach
from ...base.names import noun
from ...project.compilation import Compiled
from ..index.aliases import is_alias
from ..render.context import Context
from ..render.links import secret
from ..render.text import EMPTY, html, join, label
from ..render.words import all_of, say
from .card import small

_MAX_STEPS = 6
_GIVES = {"characters": "starts with it", "monsters": "drops it", "treasures": "drops it", "shops": "sells it"}


def route_section(context: Context, entry: Compiled) -> Markup:
    """Empty where the game does not say what leads to what, or where there is nothing to reach."""
    game = context.catalog.compilation
    if not game.cached(judges_every_kind) or not (routes := game.cached(reach).routes).covers(entry):
        return EMPTY
    needs, source = routes.requirements(entry), routes.source(entry)
    lead = EMPTY
    if not routes.is_reached(entry):
        lead, source = EMPTY if context.cached(_has_hidden_treasure) else say("No way to it is known."), None
    elif routes.is_crafted(entry):
        lead = say("Craft it.")
    elif routes.needs_source(entry):
        lead = say("The shortest way to it:" if source else "The game's own code leads to it.")
    elif not needs and (is_started(game, entry) or any(each.link.source for each in entry.references)):
        lead = say("It is there from the start.")
    first = say("It needs {entries} first.", entries=_names(context, needs)) if needs else EMPTY
    steps = context.cached(_steps, routes, source, entry.kind) if source else EMPTY
    return join((_paragraph(lead), steps, _paragraph(first)), "")


def _has_hidden_treasure(context: Context) -> bool:
    """What it holds is not in the public copy of the game, so it may be the way to anything."""
    return any(map(is_alias, context.catalog.compilation.entries.get("treasures", ())))


def _paragraph(text: Markup) -> Markup:
    return Markup(f"<p>{text}</p>") if text else EMPTY


def _steps(context: Context, routes: Routes, last: Compiled, next_kind: str) -> Markup:
    """What leads to a hidden entry is part of the secret, so the way starts there."""
    rows: list[str] = []
    step: Compiled | None = last
    while step and len(rows) < _MAX_STEPS:
        if context.catalog.get(step.kind, step.id) is None:
            rows.append(secret())
            break
        notes = [html(label(noun(step.kind)))] + ([say("crafted")] if routes.is_crafted(step) else [])
        if next_kind == "items" and step.kind in _GIVES:
            notes.append(say(_GIVES[step.kind]))
        if needs := routes.requirements(step):
            notes.append(say("needs {entries} first", entries=_names(context, needs)))
        rows.append(context.links.link(step) + small(notes))
        next_kind, step = step.kind, routes.source(step)
    else:
        rows += ["&hellip;"] if step else []
    return Markup(f'<ol class="route"><li>{"</li><li>".join(reversed(rows))}</li></ol>')


def _names(context: Context, entries: list[Compiled]) -> Markup:
    return all_of(context.links.mention(each.kind, each.id) for each in entries)
