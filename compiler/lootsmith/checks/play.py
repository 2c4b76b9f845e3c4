"""Catches the items and skills that the schemas allow but the runtime could not play."""

from collections.abc import Iterator

from ..base import codes
from ..base.findings import Finding, at_key, at_value, fault
from ..base.wording import quote
from ..project.compilation import Compiled
from ..project.settings import Project
from .formulas import range_of
from .modifiers import at_member, check_conditions, check_modifier

_ITEM_STATE = {"typeSlots", "usesLeft", "usesToday"}


def check_item_fields(entry: Compiled, _project: Project) -> Iterator[Finding]:
    for field in _ITEM_STATE & entry.value.keys():
        message = f"The runtime keeps its own {quote(field)} on each item in play."
        yield fault(
            codes.RESERVED_PROPERTY, at_key(entry.value.at[field]), message, "Choose another name.", path=(field,)
        )


def check_attacks(entry: Compiled, _project: Project) -> Iterator[Finding]:
    chances = [percent for effect in entry.value.get("onAttack", ()) if (percent := effect.get("percent", 100)) < 100]
    if round(sum(chances), 6) > 100:
        message = f"The chances of these attacks add up to {sum(chances):g}%, but only one of them can happen."
        hint = "Lower them to 100 in all. An effect that happens on every hit has a percent of 100."
        yield fault(codes.ATTACK_CHANCES, at_key(entry.value.at["onAttack"]), message, hint, path=("onAttack",))


def check_skill(entry: Compiled, project: Project) -> Iterator[Finding]:
    skill = entry.value
    yield from check_conditions(skill, "ownerConditions", ())
    for field in ("ownerEffects", "targetEffects"):
        for index, modifier in enumerate(skill.get(field, ())):
            yield from check_modifier(modifier, (field, index), project, skill if field == "targetEffects" else None)
    if (damage := range_of(skill.get("hitDamage"))) and damage[0] < 0 < damage[1]:
        hint = "Subtract less, so that the lowest roll is 0 or more."
        yield at_member(
            codes.DICE_TRAP, skill, ("hitDamage",), "This can come to less than 0, which heals the target.", hint
        )
    for x, y in (("rangePropertyX", "rangePropertyY"), ("rangePropertyY", "rangePropertyX")):
        if x in skill and y not in skill:
            message = f"A position needs {y} as well as {x}."
            yield fault(codes.MISSING_FIELD, at_key(skill.at[x]), message, f"Add {y}, or remove {x}.", path=(y,))
    for key, operation in skill.get("propertiesTotalOperators", {}).items():
        if operation == "div":
            place, path = at_value(skill["propertiesTotalOperators"].at[key]), ("propertiesTotalOperators", key)
            message = f"This divides by {quote(key)}, so the skill fails whenever that is 0."
            hint = "Use dec_p, unless the property can never be 0."
            yield fault(codes.DIVISION_BY_ZERO, place, message, hint, path=path, severity="warning")
