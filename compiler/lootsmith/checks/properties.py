"""Checks the property paths in skills, class paths and variables against what the game's creatures can have."""

from collections.abc import Iterator
from typing import NamedTuple

from ..base import codes
from ..base.findings import Finding, Note, at_key, at_value, fault
from ..base.model import Map, Spot, Steps, members
from ..base.names import noun
from ..base.suggest import Speller
from ..base.wording import quote, shown
from ..project.compilation import Compilation, Compiled
from ..runtime._core.formulas import is_formula
from ..runtime._core.operations import ARITHMETIC
from ..runtime._data.paths import BELONGINGS, KEYED_BY_ID

_TOTALS = ("attackProperties", "defenseProperties", "aimProperties", "dodgeProperties")


class _Use(NamedTuple):
    property: str
    spot: Spot
    path: Steps
    is_number: bool = True
    is_written: bool = False


def check_properties(game: Compilation) -> Iterator[Finding]:
    entries = [entry for kind in ("skills", "classPaths") for entry in game.entries.get(kind, {}).values()]
    variables = game.project.variable_spots
    uses = [_Use(game.project.variables[name], spot, ("variables", name)) for name, spot in variables.items()]
    by_entry = {entry: list(_uses(entry)) for entry in entries}
    uses += [use for own in by_entry.values() for use in own]
    yield from _unknown(game, uses)
    for use in uses:
        if use.is_written and (root := use.property.partition("/")[0]) in BELONGINGS:
            message = f"Only the inventory's own rules can change {quote(root)}."
            hint = "Change a property of the character, such as attributes/hp."
            yield fault(codes.RESERVED_PROPERTY, at_value(use.spot), message, hint, path=use.path)
    numbers = {use.property: use for use in reversed(uses) if use.is_number}
    for entry in entries:
        yield from _words_for_numbers(game, entry, numbers)
    yield from _lacking(game, by_entry)


def _modifiers(entry: Compiled) -> Iterator[tuple[Map, Steps]]:
    if entry.kind == "skills":
        for field in ("ownerEffects", "targetEffects"):
            yield from ((each, (field, index)) for index, each in enumerate(entry.value.get(field, ())))
        return
    for number, level in enumerate(entry.value.get("levels", ())):
        for index, each in enumerate(level.get("modifiers", ())):
            yield each, ("levels", number, "modifiers", index)


def _uses(entry: Compiled) -> Iterator[_Use]:
    def use(holder: Map, path: Steps, field: str, is_number: bool = True, is_written: bool = False) -> list[_Use]:
        return [_Use(holder[field], holder.at[field], (*path, field), is_number, is_written)] if field in holder else []

    def conditions(holder: Map, path: Steps, field: str) -> Iterator[_Use]:
        for index, condition in enumerate(holder.get(field, ())):
            yield from use(condition, (*path, field, index), "propertyKey", is_number=False)

    if entry.kind == "skills":
        yield from use(entry.value, (), "affectedProperty", is_written=True)
        yield from conditions(entry.value, (), "ownerConditions")
        for field in (field for field in _TOTALS if field in entry.value):
            yield from (_Use(text, spot, (field, index)) for index, text, spot in members(entry.value[field]))
    for modifier, path in _modifiers(entry):
        yield from use(modifier, path, "propertyKey", modifier.get("operation") in ARITHMETIC, is_written=True)
        yield from use(modifier, path, "minProperty") + use(modifier, path, "maxProperty")
        yield from conditions(modifier, path, "conditions")


def _unknown(game: Compilation, uses: list[_Use]) -> Iterator[Finding]:
    for kind in (kind for kind in KEYED_BY_ID if game.entries.get(kind) and game.is_whole):
        named = [(use, use.property.split("/")[1]) for use in uses if use.property.startswith(f"{kind}/")]
        if unknown := [(use, name) for use, name in named if name not in game.entries[kind]]:
            speller, renamed = Speller(game.entries[kind]), game.former_ids().get(kind, {})
            for use, name in unknown:
                near = renamed.get(name) or speller.nearest(name)
                hint = f"Did you mean '{kind}/{near}'?" if near else f"Correct the path, or add that {noun(kind)}."
                message = f"No {noun(kind)} has the id {quote(name)}, so nobody has {quote(use.property)}."
                yield fault(codes.UNKNOWN_PROPERTY, at_value(use.spot), message, hint, path=use.path)


def _words_for_numbers(game: Compilation, entry: Compiled, numbers: dict[str, _Use]) -> Iterator[Finding]:
    for modifier, path in _modifiers(entry):
        value, use = modifier.get("value"), numbers.get(modifier.get("propertyKey", ""))
        if not use or modifier.get("operation") != "set" or not isinstance(value, str | bool):
            continue
        if isinstance(value, bool) or not is_formula(value, game.project.variables):
            message = f"This sets {quote(use.property)} to the word {shown(value)}, but it has to stay a number."
            hint = "Write a number, a dice roll or a formula. A variable is in capitals, and listed in lootsmith.toml."
            notes = [Note(at_value(use.spot), "It is used as a number here.")]
            place = at_value(modifier.at["value"])
            yield fault(codes.UNKNOWN_PROPERTY, place, message, hint, path=(*path, "value"), notes=notes)


def _lacking(game: Compilation, uses: dict[Compiled, list[_Use]]) -> Iterator[Finding]:
    """A character that lacks an attribute which its own class path changes."""
    if not game.is_whole:
        return
    declared = game.entries.get("attributes", {})
    changed = {
        key: {use.property.removeprefix("attributes/"): use for use in uses[path] if use.is_written}
        for key, path in game.entries.get("classPaths", {}).items()
    }
    for character in game.entries.get("characters", {}).values():
        for name, use in changed.get(character.value.get("class", ""), {}).items():
            is_lacked = name not in character.value.get("attributes", ()) and not character.lost("attributes")
            if is_lacked and use.property.startswith("attributes/") and name in declared:
                message = f"This character has no {quote(name)}, so it could not gain a level that changes that."
                notes = [Note(at_value(use.spot), "Its class path changes it here.")]
                hint, place = f"Add {name} to its attributes, even as 0.", at_key(character.spot)
                path = ("attributes", name)
                yield fault(codes.UNKNOWN_PROPERTY, place, message, hint, path=path, notes=notes, severity="warning")
