"""A class path's levels as the rules and the bundle see them."""

from ..base.model import Map, Seq, new_map, new_seq
from ..project.compilation import Compiled
from ..runtime._core import levels
from ..runtime._data.entries import Entry


def has_valid_levels(entry: Compiled) -> bool:
    """False where a level is incomplete or listed twice. That has a finding, and more would only follow from it."""
    try:
        return bool(levels.written(entry.value))
    except levels.LevelError:
        return False


def all_levels(entry: Compiled) -> list[Entry]:
    """The written and the generated levels. Empty where they cannot be made, which has a finding of its own."""
    try:
        return levels.complete(entry.value)
    except levels.LevelError:
        return []


def is_generated(level: Map, entry: Compiled) -> bool:
    """For a level of a finished class path. One that is generated has the spot of `autoFillRanges`."""
    return level.at["level"] == entry.value.at.get("autoFillRanges")


def with_generated_levels(entry: Compiled) -> Map:
    """A finished class path as its bundle holds it. Children inherit the value from before this step."""
    if not entry.value.get("autoFillRanges"):
        return entry.value
    written: Seq = entry.value.get("levels", new_seq())
    numbers = {level.get("level") for level in written}
    generated = [level for level in all_levels(entry) if level["level"] not in numbers]
    if not generated:
        return entry.value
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
