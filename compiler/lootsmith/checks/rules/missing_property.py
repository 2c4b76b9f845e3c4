"""Follows each property path and variable to the creatures that it is read from, and names one that lacks it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from ...analysis.amounts import variables_in
from ...analysis.creatures import Group, Owners, Spawned, bare_attributes, numeric_attributes
from ...analysis.effects import attribute_uses
from ...analysis.modifiers import PropertyUse, property_uses
from ...analysis.properties import PropertyValues, is_reserved
from ...base.codes import error
from ...base.findings import Finding, Note, at_key, at_value, fault
from ...base.suggest import Speller
from ...base.wording import quote, shown
from ...project.compilation import Compilation, Compiled
from ...runtime._data.paths import BELONGINGS, KEYED_BY_ID, MISSING, is_number
from ...runtime.dice.syntax import TARGET
from ..formulas import formulas_in
from ..rule import Rule

CODE = error(
    "missing-property",
    "A creature that can own a skill, item or class, or be its target, lacks a property that it reads or changes, or "
    "has a word there where a number is needed. Paths under `data/` are left to the game's code. Without `[game]` it "
    "is a warning, and a missing path is reported only if it is an attribute that others have. A variable that suits "
    "no creature is reported once, in lootsmith.toml.",
)
RULE = Rule(CODE)
_OF_OWNER = ("ownerEffects", "ownerConditions", "attackProperties", "aimProperties", "levels")
_PLAYED = ("attributes", "effects", "items", "spells", "feats", "skills", "classPaths", "treasures", "monsters")


class _Need(NamedTuple):
    """What a use asks of a creature."""

    path: str
    is_number: bool
    is_written: bool


class _Unfit(NamedTuple):
    """The creatures that do not meet a need."""

    first: Spawned
    value: Any  # What the first has, or MISSING.
    total: int


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    owners = game.cached(Owners)
    if not owners.everyone.members:
        return
    values_at = cache(game.cached(PropertyValues).at)

    @cache
    def fit(need: _Need) -> set[Compiled] | None:
        """The creatures that meet it. None where nothing is to be reported."""
        if _is_left_to_others(game, need):
            return None
        values = values_at(need.path)
        found = {entry for entry, value in values.items() if _meets(value, need)}
        is_met = len(found) == len(owners.everyone.members)
        if game.project.game is not None:
            return None if is_met else found
        is_wrong_type, do_others_have_it = len(found) < len(values), found and need.path.startswith("attributes/")
        return found if not is_met and (is_wrong_type or do_others_have_it or _corrected(game, need.path)) else None

    @cache
    def unfit(group: Group, need: _Need) -> _Unfit | None:
        if (found := fit(need)) is None:
            return None
        smaller, larger = sorted((found, group.members), key=len)
        total = len(group.members) - sum(entry in larger for entry in smaller)
        first = next((each for entry, each in group.members.items() if entry not in found), None)
        return first and _Unfit(first, values_at(need.path).get(first.entry, MISSING), total)

    def report(owned: Compiled | None, use: PropertyUse, role: str, variable: str = "") -> Iterator[Finding]:
        need = _Need(use.property, use.is_number, use.is_written)
        if fit(need) is not None:
            groups = owners.of(owned) if owned else [owners.targets if role else owners.everyone]
            if rows := [row for group in groups if (row := unfit(group, need))]:
                yield _finding(game, use, rows, role, variable)

    def report_use(entry: Compiled | None, use: PropertyUse, is_owner: bool, variable: str = "") -> Iterator[Finding]:
        return report(entry if is_owner else None, use, "use this" if is_owner else "be the target", variable)

    for entry, uses in game.cached(property_uses).items():
        for use in uses if entry else ():
            if not (game.project.game is None and use.is_written and use.path[0] == "levels" and _is_attribute(use)):
                yield from report_use(entry, use, use.path[0] in _OF_OWNER)

    for entry, use in game.cached(attribute_uses):
        yield from report_use(entry, use, entry.kind != "effects")

    variables, declared = game.project.variables, {use.path[-1]: use for use in game.cached(property_uses)[None]}
    doubtful = {name: found for name, path in variables.items() if (found := fit(_Need(path, True, False))) is not None}
    kinds = _PLAYED if game.project.game is not None else ("skills", "classPaths")
    for entry, formula in formulas_in(game, kinds) if doubtful else ():
        for written in sorted(variables_in(formula.text)):
            if (name := written.removeprefix(TARGET)) not in doubtful:
                continue
            if doubtful[name] or name not in declared:
                use = PropertyUse(variables[name], formula.spot, formula.path)
                yield from report_use(entry, use, name == written, name)
            else:  # It suits nobody, so the mistake is in its declaration.
                del doubtful[name]
                yield from report(None, declared[name], "", name)


def _is_attribute(use: PropertyUse) -> bool:
    """`unknown-property` reports the character that lacks an attribute which its class path changes."""
    return use.property.startswith("attributes/")


def _meets(value: Any, need: _Need) -> bool:
    return is_number(value) if need.is_number else not (need.is_written and isinstance(value, Mapping | list | tuple))


def _is_left_to_others(game: Compilation, need: _Need) -> bool:
    """Whether another rule reports what can be wrong with the path, or the game's code may supply it."""
    root, _, rest = need.path.partition("/")
    attributes = game.entries.get("attributes", {})
    if root == "attributes" and rest and attributes and rest.partition("/")[0] not in attributes:
        return True  # `unknown-property`
    if need.is_written and is_reserved(need.path, game.project):
        return True  # `reserved-property`
    if root == "skills" and rest:
        return True  # In a Game, a lacked skill counts as 0.
    if root in BELONGINGS:  # These come and go, which a condition may mean to test, but a sum cannot bear.
        return game.project.game is None or not need.is_number
    if game.project.game is None:
        return False
    is_always_a_number = root == "attributes" and rest in game.cached(numeric_attributes)  # Or else `invalid-value`.
    return is_always_a_number or need.path.startswith("data/") or need.path in game.cached(bare_attributes)


def _corrected(game: Compilation, path: str) -> str | None:
    root, _, rest = path.partition("/")
    near = Speller(KEYED_BY_ID).nearest(root, surely=True) if root not in KEYED_BY_ID else None
    return f"{near}/{rest}" if near and rest in game.entries.get(near, {}) else None


def _finding(game: Compilation, use: PropertyUse, unfit: Sequence[_Unfit], role: str, variable: str) -> Finding:
    """`role` is what the creature can do, such as "use this". It is empty where no creature at all is fit."""
    (first, value, _), path = unfit[0], quote(use.property)
    subject = f"{variable} stands for {path}" if variable else f"This {'changes' if use.is_written else 'reads'} {path}"
    who = f"{quote(first.label)} can {role} and" if role else quote(first.label)
    others = sum(row.total for row in unfit) - 1
    more = f" So {'does' if others == 1 else 'do'} {others} more." if others else ""
    notes = [Note(at_key(first.entry.spot), f"This {'lacks' if value is MISSING else 'has'} it.{more}")]
    if near := _corrected(game, use.property):
        message, hint, notes = f"{subject}, which no creature has.", f"Did you mean {quote(near)}?", []
    elif value is not MISSING:
        found = "a list or a group of fields" if isinstance(value, Mapping | list | tuple) else shown(value)
        message = f"{subject}, which has to be {'a number' if use.is_number else 'one value'}, but {who} has {found}."
        hint = "Name another property, such as an attribute that is a number."
    else:
        message = f"{subject}, but {who} has none." if role else f"{subject}, which no creature has."
        *holders, name = use.property.split("/")
        whom, notes = ("it", notes) if role else ("each creature", [])
        hint = f"Give {whom} {' under '.join([name, *reversed(holders)])}, even as 0, or correct the path."
        if not use.is_number:
            hint = f"Give every creature {name}, with a word such as none where it does not apply, or correct the path."
        if holders and holders[0] in BELONGINGS:
            hint = "What a creature carries comes and goes. Name an attribute, and let the item add to that."
    severity = "warning" if game.project.game is None else "error"
    return fault(CODE, at_value(use.spot), message, hint, path=use.path, notes=notes, severity=severity)
