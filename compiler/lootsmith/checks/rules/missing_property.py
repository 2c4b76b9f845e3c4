"""Follows each property path and variable to the creatures that it is read from, and names one that lacks it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from ...analysis.amounts import variables_in
from ...analysis.creatures import Owners, Spawned
from ...analysis.effects import attribute_uses
from ...analysis.modifiers import PropertyUse, property_uses
from ...base.codes import error
from ...base.findings import Finding, Note, at_key, at_value, fault
from ...base.suggest import Speller
from ...base.wording import quote, shown
from ...project.compilation import Compilation, Compiled, Formula
from ...runtime._core import stats
from ...runtime._data.paths import BELONGINGS, KEYED_BY_ID, MISSING, is_number
from ...runtime.dice.syntax import TARGET
from ..annotated import find_annotated
from ..formulas import game_table_formulas, modifier_formulas
from ..rule import Rule

CODE = error(
    "missing-property",
    "A creature that can own a skill, item or class, or be its target, lacks a property that it reads or changes, or "
    "has a word there where a number is needed. Paths under `data/` are left to the game's code. Without `[game]` it "
    "is a warning, and a missing path is reported only if it is an attribute that others have.",
)
RULE = Rule(CODE)
_OF_OWNER = ("ownerEffects", "ownerConditions", "attackProperties", "aimProperties", "levels")
_PLAYED = ("attributes", "effects", "items", "spells", "feats", "skills", "classPaths", "treasures", "monsters")
_Unfit = dict[Compiled, tuple[Spawned, Any]]  # Those that cannot serve, each with the value that it has.


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    owners = game.cached(Owners)

    @cache
    def unfit(path: str, needs_number: bool, is_written: bool) -> _Unfit:
        values = ((each, stats.find(each.creature, path.split("/"))) for each in owners.everyone)
        found = {each.entry: (each, value) for each, value in values if not _serves(value, needs_number, is_written)}
        return found if _is_ours(game, path, found) else {}

    def report(entry: Compiled | None, use: PropertyUse, is_owner: bool, variable: str = "") -> Iterator[Finding]:
        lacking = unfit(use.property, use.is_number, use.is_written)
        if lacking and is_owner and entry:
            lacking = {each.entry: lacking[each.entry] for each in owners.of(entry) if each.entry in lacking}
        elif game.project.game is None:  # The game's code may never let one with no attributes be a target.
            lacking = {key: row for key, row in lacking.items() if "attributes" in key.value}
        if lacking:
            yield _finding(game, use, list(lacking.values()), "use this" if is_owner else "be the target", variable)

    for entry, uses in game.cached(property_uses).items():
        for use in uses if entry else ():
            if not (game.project.game is None and use.is_written and use.path[0] == "levels" and _is_attribute(use)):
                yield from report(entry, use, use.path[0] in _OF_OWNER)

    for entry, use in game.cached(attribute_uses):
        yield from report(entry, use, entry.kind != "effects")

    doubtful = {name: path for name, path in game.project.variables.items() if unfit(path, True, False)}
    for entry, formula in _formulas(game) if doubtful else ():
        for written in sorted(variables_in(formula.text)):
            if path := doubtful.get(name := written.removeprefix(TARGET)):
                yield from report(entry, PropertyUse(path, formula.spot, formula.path), name == written, name)


def _is_attribute(use: PropertyUse) -> bool:
    """`unknown-property` reports the character that lacks an attribute which its class path changes."""
    return use.property.startswith("attributes/")


def _serves(value: Any, needs_number: bool, is_written: bool) -> bool:
    if needs_number:
        return is_number(value)
    return value is not MISSING and not (is_written and isinstance(value, Mapping | list | tuple))


def _is_ours(game: Compilation, path: str, unfit: _Unfit) -> bool:
    """False for a path that another rule reports, or that the game's code may supply."""
    root, _, rest = path.partition("/")
    attributes = game.entries.get("attributes", {})
    is_unknown = root == "attributes" and rest and attributes and rest.partition("/")[0] not in attributes
    if root in BELONGINGS or is_unknown or (root == "skills" and rest):  # In a Game, a lacked skill counts as 0.
        return False
    if game.project.game is not None:
        return not path.startswith("data/") and path not in attributes
    is_wrong_type = any(value is not MISSING for _, value in unfit.values())
    do_others_have_it = root == "attributes" and len(unfit) < len(game.cached(Owners).everyone)
    return do_others_have_it or is_wrong_type or _corrected(game, path) is not None


def _corrected(game: Compilation, path: str) -> str | None:
    root, _, rest = path.partition("/")
    near = Speller(KEYED_BY_ID).nearest(root, surely=True) if root not in KEYED_BY_ID else None
    return f"{near}/{rest}" if near and rest in game.entries.get(near, {}) else None


def _formulas(game: Compilation) -> Iterator[tuple[Compiled | None, Formula]]:
    project = game.project
    yield from ((None, formula) for formula in game_table_formulas(project))
    for kind in _PLAYED if project.game is not None else ("skills", "classPaths"):
        for entry in game.entries.get(kind, {}).values():
            if not any(finding.severity == "error" for finding in entry.findings):
                found = find_annotated(entry.value, project.kind(kind).shape).formulas
                yield from ((entry, formula) for formula in (*found, *modifier_formulas(entry, project)))


def _finding(
    game: Compilation, use: PropertyUse, unfit: Sequence[tuple[Spawned, Any]], role: str, variable: str
) -> Finding:
    (first, value), path = unfit[0], quote(use.property)
    subject = f"{variable} stands for {path}" if variable else f"This {'changes' if use.is_written else 'reads'} {path}"
    who = f"{quote(first.label)} can {role} and"
    if near := _corrected(game, use.property):
        message, hint = f"{subject}, which no creature has.", f"Did you mean {quote(near)}?"
    elif value is MISSING:
        message = f"{subject}, but {who} has none."
        *holders, name = use.property.split("/")
        hint = f"Give it {' under '.join([name, *reversed(holders)])}, even as 0, or correct the path."
    else:
        found = "a list or a group of fields" if isinstance(value, Mapping | list | tuple) else shown(value)
        message = f"{subject}, which has to be {'a number' if use.is_number else 'one value'}, but {who} has {found}."
        hint = "Name another property, such as an attribute that is a number."
    more = f" So do {len(unfit) - 1} more." if len(unfit) > 2 else " So does 1 more." if len(unfit) == 2 else ""
    notes = [] if near else [Note(at_key(first.entry.spot), f"This {'lacks' if value is MISSING else 'has'} it.{more}")]
    severity = "warning" if game.project.game is None else "error"
    return fault(CODE, at_value(use.spot), message, hint, path=use.path, notes=notes, severity=severity)
