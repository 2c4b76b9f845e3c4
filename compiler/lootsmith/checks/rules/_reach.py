"""Words the causes that keep entries out of reach, for `unobtainable` and `unreachable`."""

from collections.abc import Iterator

from ...analysis.reach import Cause, Step, code_for, judges_every_kind, never_happens, reach
from ...analysis.sources import giving_fields, is_kept_by_monster
from ...base.codes import Code
from ...base.findings import Finding, Note, at_key, at_value, fault
from ...base.names import noun
from ...base.wording import count, listing, quote
from ...project.compilation import Compilation, Compiled
from ._references import place_of

_LONGEST_SHOWN_WHOLE = 12
_STEPS_SHOWN = 6  # Of a longer circle.


def out_of_reach(game: Compilation, code: Code) -> Iterator[Finding]:
    """The findings that have this code."""
    has_sources = game.entries.get("shops") or game.entries.get("treasures")
    if not (game.is_whole and (has_sources or game.cached(judges_every_kind))):
        return
    found = game.cached(reach)
    for entry in found.waived:  # So that its waiver counts as used.
        if code_for(entry.kind) == code.name:
            yield fault(code, at_key(entry.spot), f"{_opening(entry)}.", entry=(entry.kind, entry.id))
    explained = game.cached(_meant_by_unknown_ids)
    for cause in found.causes:
        entry = cause.entry
        if code_for(entry.kind) == code.name and entry not in explained:
            why, hint, notes = (_in_circle if cause.circle else _without_source)(game, cause)
            message = f"{_opening(entry)}: {why}."
            yield fault(code, at_key(entry.spot), message, hint, notes=notes, entry=(entry.kind, entry.id))


def _meant_by_unknown_ids(game: Compilation) -> set[Compiled]:
    """The entries that nothing names, in each kind that has no more of them than it has unknown ids in sources."""
    found = game.cached(reach)
    unnamed: dict[str, list[Compiled]] = {}
    for cause in found.causes:
        if not cause.circle and not cause.idle_source:
            unnamed.setdefault(cause.entry.kind, []).append(cause.entry)
    return {
        entry
        for kind, entries in unnamed.items()
        if len(entries) <= len(found.unknown_ids.get(kind, ()))
        for entry in entries
    }


def _opening(entry: Compiled) -> str:
    return f"No player can {'get' if entry.kind == 'items' else 'reach'} this {noun(entry.kind)}"


def _named(entry: Compiled) -> str:
    return f"the {noun(entry.kind)} {quote(entry.id)}"


def _without_source(game: Compilation, cause: Cause) -> tuple[str, str, list[Note]]:
    entry, notes = cause.entry, []
    why = {
        "items": "nothing sells, drops or carries it, and it has no recipe",
        "monsters": "no encounter has it, and nothing else leads to it",
        "treasures": "nothing rolls it",
    }.get(entry.kind, "nothing leads to it")
    hint = _source_hint(game, entry)
    if cause.idle_source:
        holder, reference = cause.idle_source
        if is_kept_by_monster(holder, reference) and game.cached(judges_every_kind):
            why = "a monster has it, but monsters drop only their treasure"
            notes.append(Note(place_of(reference), f"The monster {quote(holder.id)} keeps it."))
            hint = f"Add it to the monster's treasure, or to a shop. {_own_code_hint(game, entry)}"
            if reference.path[0] == "equipment":
                hint += " If players are not meant to have it, as with claws or a hide, waive this there."
        elif never_happens(game, holder):
            why = f"{_named(holder)} has it, but has a chance of 0"
            notes.append(Note(at_value(holder.value.at["chance"]), "So this never happens."))
            hint = f"Raise the chance. {_own_code_hint(game, holder)}"
        else:
            why = "it is listed only where it is never given"
            notes.append(Note(place_of(reference), "This never gives it."))
            hint = (
                f"Look there for a quantity, percent, weight or rolls of 0, and raise it. {_own_code_hint(game, entry)}"
            )
    if cause.required_by:
        holder, reference = cause.required_by
        notes.append(Note(place_of(reference), f"That also keeps players from {_named(holder)}."))
    return why, hint, notes


def _in_circle(game: Compilation, cause: Cause) -> tuple[str, str, list[Note]]:
    entry, steps = cause.entry, cause.circle
    if len(steps) == 1 and steps[0].how == "recipe" and steps[0].is_only_way:
        return "nothing sells, drops or carries it, and its recipe needs the item itself", _source_hint(game, entry), []
    shown = steps if len(steps) <= _LONGEST_SHOWN_WHOLE else steps[:_STEPS_SHOWN]
    clauses = [f"{_verb(step)} {_named(step.entry)}" for step in shown]
    if len(steps) == len(shown):
        clauses[-1] = f"{_verb(steps[-1])} {f'this {noun(entry.kind)}' if steps[1:] else 'itself'}"
    else:
        clauses[-1] += f", and so on for {count(len(steps) - len(shown), 'more step')}, back to this {noun(entry.kind)}"
    notes = [
        Note(at_value(step.spot), _link_note(waiting, step))
        for waiting, step in zip([entry, *(step.entry for step in shown)], shown, strict=False)
    ]
    if len(shown) < len(steps):  # The step that closes the circle is often the one to change.
        notes.append(Note(at_value(steps[-1].spot), _link_note(steps[-2].entry, steps[-1])))
    if steps[0].how != "requires":
        hint = f"Nothing leads into this circle. {_source_hint(game, entry)}"
    elif cause.key:
        hint = f"Give players a way to {_named(cause.key)} from outside this circle, or take the requirement away."
    else:
        hint = "Take one of these requirements away." if steps[1:] else "Require something else, or nothing."
    others = "" if all(step.is_only_way for step in steps) else ". Every other way to these is out of reach too"
    return f"it {', which '.join(clauses)}{others}", hint, notes


def _verb(step: Step) -> str:
    if step.how == "requires":
        return "requires"
    if step.how == "recipe":
        return "is crafted with"
    return "comes only from" if step.is_only_way else "comes from"


def _link_note(waiting: Compiled, step: Step) -> str:
    if step.how == "source":
        return f"{quote(step.entry.id)} gives {quote(waiting.id)}."
    return f"{quote(waiting.id)} {_verb(step)} {quote(step.entry.id)}."


def _source_hint(game: Compilation, entry: Compiled) -> str:
    fields: dict[str, list[str]] = {}
    for kind, name in game.cached(giving_fields).get(entry.kind, ()):
        fields.setdefault(kind, []).extend([quote(name)] if name else [])
    if entry.kind == "items":
        kinds = dict.fromkeys(["shops", "treasures", "characters", *(fields if game.cached(judges_every_kind) else ())])
        return f"Add it to {listing(_one(kind) for kind in kinds)}. {_own_code_hint(game, entry)}"
    if not fields:
        return f"Add {_start_line(entry)}."
    places = [f"{_one(kind)}'s {' / '.join(names)}" if names else _one(kind) for kind, names in fields.items()]
    return f"Name it in {listing(places)}. {_own_code_hint(game, entry)}"


def _own_code_hint(game: Compilation, entry: Compiled) -> str:
    if not game.cached(judges_every_kind):  # There, a first `start` would have every other kind judged too.
        return "If the game's own code gives it, waive this in lootsmith.toml."
    return f"If the game's own code {'gives' if entry.kind == 'items' else 'leads to'} it, add {_start_line(entry)}."


def _start_line(entry: Compiled) -> str:
    return f'it to start = ["{entry.kind}/{entry.id}"] at the top of lootsmith.toml'


def _one(kind: str) -> str:
    return f"{'an' if noun(kind)[0] in 'aeiou' else 'a'} {noun(kind)}"
