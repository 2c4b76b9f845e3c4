"""Catches what the schemas allow but the runtime could not play, and writes out a class path's generated levels."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from ..compilation import Compiled
from ..findings import Finding, Note, at_key, at_value, fault
from ..model import Map, Seq, Steps, new_map, new_seq
from ..project import Project
from ..runtime import dice, levels
from ..runtime.formulas import is_formula
from ..runtime.operations import ARITHMETIC
from ..wording import quote, shown
from .formulas import check_formula

_IRREVERSIBLE = {"mul": 0, "inc_p": -100, "dec_p": 100}  # The value at which each leaves 0, whatever was there.


def check_attacks(entry: Compiled, _project: Project) -> Iterator[Finding]:
    chances = [percent for effect in entry.value.get("onAttack", ()) if (percent := effect.get("percent", 100)) < 100]
    if round(sum(chances), 6) > 100:
        message = f"The chances of these attacks add up to {sum(chances):g}%, but only one of them can happen."
        hint = "Lower them to 100 in all. An effect that happens on every hit has a percent of 100."
        yield fault("attack-chances", at_key(entry.value.at["onAttack"]), message, hint, path=("onAttack",))


def check_skill(entry: Compiled, project: Project) -> Iterator[Finding]:
    skill = entry.value
    yield from _check_conditions(skill, "ownerConditions", ())
    for field in ("ownerEffects", "targetEffects"):
        for index, modifier in enumerate(skill.get(field, ())):
            yield from _check_modifier(modifier, (field, index), project, skill if field == "targetEffects" else None)
    for x, y in (("rangePropertyX", "rangePropertyY"), ("rangePropertyY", "rangePropertyX")):
        if x in skill and y not in skill:
            message = f"A position needs {y} as well as {x}."
            yield fault("missing-field", at_key(skill.at[x]), message, f"Add {y}, or remove {x}.", path=(y,))
    for key, operation in skill.get("propertiesTotalOperators", {}).items():
        if operation == "div":
            place, path = at_value(skill["propertiesTotalOperators"].at[key]), ("propertiesTotalOperators", key)
            message = f"This divides by {quote(key)}, so the skill fails whenever that is 0."
            hint = "Use dec_p, unless the property can never be 0."
            yield fault("division-by-zero", place, message, hint, path=path, severity="warning")


def check_class_path(entry: Compiled, project: Project) -> Iterator[Finding]:
    written = entry.value.get("levels", [])
    first: dict[int, tuple[int, Map]] = {}
    for index, level in enumerate(written):
        for position, modifier in enumerate(level.get("modifiers", ())):
            path = ("levels", index, "modifiers", position)
            yield from _check_modifier(modifier, path, project, None)
            yield from _check_reversible(modifier, path)
        if "level" in level and (other := first.setdefault(level["level"], (index, level))[1]) is not level:
            message, hint = f"Level {level['level']} is listed twice.", "Renumber one of them, or merge the two."
            notes = [Note(at_value(other.at["level"]), "The first is here.")]
            yield _at("duplicate-level", level, ("levels", index, "level"), message, hint, notes)
    if not written or len(first) < len(written) or not all("requiredExperience" in level for level in written):
        return  # What is wrong has been reported, and anything more would only follow from it.
    try:
        every = levels.complete(entry.value)
    except levels.LevelError as error:
        hint = "Write more of the levels yourself, or lower autoFillExperienceMultiplier."
        yield _at("limit", entry.value, ("autoFillRanges",), str(error), hint)
        return
    yield from _check_thresholds(every, first)
    numbers = {str(level["level"]) for level in every}
    for table in ("labelsByLevel", "skillsByLevel"):
        for number in (number for number in entry.value.get(table, ()) if number not in numbers):
            hint = "Add that level to levels, or use one that is there."
            place = at_key(entry.value[table].at[number])
            yield fault("unknown-level", place, f"This class path has no level {number}.", hint, path=(table, number))


def complete(entry: Compiled) -> Map:
    """A finished entry's value as its bundle holds it. Children inherit the value from before this step."""
    try:
        generated = levels.generated(entry.value) if entry.kind == "classPaths" else []
    except levels.LevelError:
        generated = []  # check_class_path has said why.
    if not generated:
        return entry.value
    written: Seq = entry.value["levels"]
    rows, spot = list(zip(written, written.at, strict=True)), entry.value.at["autoFillRanges"]
    for level in generated:
        made = new_map()
        for key, value in level.items():
            made.put(key, value, spot)
        rows.append((made, spot))
    completed = new_map(entry.value)
    completed["levels"] = new_seq()
    for level, spot in sorted(rows, key=lambda row: row[0]["level"]):
        completed["levels"].put(level, spot)
    return completed


def _at(code: str, holder: Map, path: Steps, message: str, hint: str, notes: list[Note] | None = None) -> Finding:
    """A finding at the value of the last step of the path."""
    return fault(code, at_value(holder.at[str(path[-1])]), message, hint, path=path, notes=notes or ())


def _check_thresholds(every: list[Any], written: dict[int, tuple[int, Map]]) -> Iterator[Finding]:
    """At most one finding for a run of generated levels, charged to the written level that it starts from."""
    source = reported = None
    for lower, higher in pairwise(every):
        source = lower["level"] if lower["level"] in written else source
        low, high = lower["requiredExperience"], higher["requiredExperience"]
        if high > low or reported == source:
            continue
        reported = source
        message = f"Level {higher['level']} needs {high} experience, which is no more than level {lower['level']}."
        hint = f"Experience is a running total. Make it more than {low}."
        if higher["level"] not in written:
            message = "The generated l" + message[1:]
            hint = f"Write level {higher['level']} yourself, or raise autoFillExperienceMultiplier."
            hint = hint if low else f"Any multiple of 0 is 0. Write level {higher['level']} yourself."
        elif lower["level"] not in written:
            hint += f" Level {lower['level']} is generated, so lowering autoFillExperienceMultiplier would do too."
        index, level = written.get(higher["level"]) or written[source or 0]
        yield _at("level-order", level, ("levels", index, "requiredExperience"), message, hint)


def _check_conditions(holder: Map, field: str, path: Steps) -> Iterator[Finding]:
    for index, condition in enumerate(holder.get(field, ())):
        if isinstance(condition.get("value"), bool) and condition.get("conditional", "eq") not in ("eq", "ne"):
            message = f"Nothing is more or less than {shown(condition['value'])}, so this never holds."
            hint = "Compare with a number, or use eq or ne."
            yield _at("invalid-value", condition, (*path, field, index, "value"), message, hint)


def _check_modifier(modifier: Map, path: Steps, project: Project, critical: Map | None) -> Iterator[Finding]:
    """`critical` is the skill whose criticals raise the modifier's value, if any."""
    yield from _check_conditions(modifier, "conditions", path)
    if "minValue" in modifier and modifier["minValue"] > modifier.get("maxValue", modifier["minValue"]):
        message = f"minValue is more than maxValue ({modifier['maxValue']})."
        yield _at("invalid-value", modifier, (*path, "minValue"), message, "Swap the two.")
    operation, value, path = modifier.get("operation"), modifier.get("value"), (*path, "value")
    if operation == "method" and not isinstance(value, str | None):
        message = f"With method, the value is the name of one of the game's functions, not {shown(value)}."
        yield _at("invalid-value", modifier, path, message, "Ask a programmer for the name, or use another operation.")
    elif operation in ARITHMETIC and isinstance(value, bool):
        message = f"{operation} needs a number, a dice roll or a formula, not {shown(value)}."
        yield _at("invalid-value", modifier, path, message, "To make a property true or false, use set.")
    elif isinstance(value, str) and (operation in ARITHMETIC or (operation == "set" and is_formula(value, {}))):
        yield from check_formula(value, modifier.at["value"], path, project)
    if operation == "div" and (bounds := _bounds(value)):
        hint = "Divide by something that is never 0."
        if bounds[0] <= 0 <= bounds[1]:
            yield _at("division-by-zero", modifier, path, f"This {_verb(bounds, 'divide')} by zero.", hint)
        elif critical and critical.get("criticalChance"):
            times, plus = critical.get("criticalMultiplier", 1), critical.get("criticalFixedValue", 0)
            if (bounds[0] * times + plus) * (bounds[1] * times + plus) <= 0:
                yield _at("division-by-zero", modifier, path, "On a critical, this can divide by zero.", hint)


def _check_reversible(modifier: Map, path: Steps) -> Iterator[Finding]:
    fatal, bounds = _IRREVERSIBLE.get(modifier.get("operation", "")), _bounds(modifier.get("value"))
    if fatal is not None and bounds and bounds[0] <= fatal <= bounds[1]:
        message = f"This {_verb(bounds, 'leave')} the property at 0, which losing the level could not undo."
        hint = f"Use a value that is never {fatal}, or set with the value 0, which remembers what was there."
        yield _at("irreversible-modifier", modifier, (*path, "value"), message, hint)


def _bounds(value: Any) -> tuple[float, float] | None:
    try:
        return (value, value) if type(value) in (int, float) else dice.parse(value).bounds
    except dice.DiceError:
        return None


def _verb(bounds: tuple[float, float], verb: str) -> str:
    return f"{verb}s" if bounds[0] == bounds[1] else f"can {verb}"
