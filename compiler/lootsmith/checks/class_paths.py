"""Checks a class path's levels, and writes out the generated ones."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from ..base import codes
from ..base.findings import Finding, Note, at_key, at_value, fault
from ..base.model import Map, Seq, new_map, new_seq
from ..project.compilation import Compiled
from ..project.settings import Project
from ..runtime._core import levels
from ..runtime.dice.syntax import Bounds
from .modifiers import at_member, check_modifier, check_reversible


def check_class_path(entry: Compiled, project: Project) -> Iterator[Finding]:
    written = entry.value.get("levels", [])
    numbers = sorted(level["level"] for level in written if "level" in level)
    first: dict[int, tuple[int, Map]] = {}
    for index, level in enumerate(written):
        lvl = _levels_left(numbers, level.get("level", 1), entry.value.get("autoFillRanges", False))
        for position, modifier in enumerate(level.get("modifiers", ())):
            path = ("levels", index, "modifiers", position)
            yield from check_modifier(modifier, path, project, None, lvl)
            yield from check_reversible(modifier, path, lvl)
        if "level" in level and (other := first.setdefault(level["level"], (index, level))[1]) is not level:
            message, hint = f"Level {level['level']} is listed twice.", "Renumber one of them, or merge the two."
            notes = [Note(at_value(other.at["level"]), "The first is here.")]
            yield at_member(codes.DUPLICATE_LEVEL, level, ("levels", index, "level"), message, hint, notes)
    if not written or len(first) < len(written) or not all("requiredExperience" in level for level in written):
        return  # What is wrong has been reported, and anything more would only follow from it.
    try:
        every = levels.complete(entry.value)
    except levels.LevelError as error:
        hint = "Write more of the levels yourself, or lower autoFillExperienceMultiplier."
        yield at_member(codes.LIMIT, entry.value, ("autoFillRanges",), str(error), hint)
        return
    yield from _check_thresholds(every, first)
    known = {str(level["level"]) for level in every}
    for table in ("labelsByLevel", "skillsByLevel"):
        for number in (number for number in entry.value.get(table, ()) if number not in known):
            hint = "Add that level to levels, or use one that is there."
            place = at_key(entry.value[table].at[number])
            yield fault(
                codes.UNKNOWN_LEVEL, place, f"This class path has no level {number}.", hint, path=(table, number)
            )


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


def _levels_left(written: list[int], number: int, is_filled: bool) -> Bounds:
    """The range of LVL while a written level's modifiers are rolled, which is before the level is gained."""
    lower, higher = bisect_left(written, number), bisect_right(written, number)
    if not is_filled:
        return (written[lower - 1],) * 2 if lower else (number, number)
    first = number - 1 if lower else number
    return first, max(first, written[higher] - 2) if higher < len(written) else first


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
        yield at_member(codes.LEVEL_ORDER, level, ("levels", index, "requiredExperience"), message, hint)
