"""Lists a class path's levels in order, and generates those that `autoFillRanges` asks for."""

from itertools import pairwise

from .._data.entries import Entry
from .._data.errors import LootsmithError
from .._data.numbers import round_half_up
from .._data.paths import is_number
from .defaults import setting

MAX_GENERATED = 1_000
MAX_REPEATED_MODIFIERS = 20_000
MAX_EXPERIENCE = 2**53  # A client in JavaScript cannot count past this.


class LevelError(LootsmithError):
    """The levels are malformed, or the one asked for does not exist."""


def written(entry: Entry) -> list[Entry]:
    """The levels that the entry lists, from the lowest."""
    levels: dict[int, Entry] = {}
    for level in entry.get("levels", ()):
        number = level.get("level", level.get("key"))
        if not is_number(number) or number % 1 or not is_number(level.get("requiredExperience")):
            raise LevelError(f"A level needs a whole number and a requiredExperience, but is {dict(level)}.")
        if number in levels:
            raise LevelError(f"Level {number} is listed twice.")
        levels[int(number)] = {**level, "level": int(number)}
    if not levels:
        raise LevelError(f"The class path {entry.get('id')!r} has no levels.")
    return [levels[number] for number in sorted(levels)]


def generated(entry: Entry) -> list[Entry]:
    """The levels that `autoFillRanges` adds."""
    if not entry.get("autoFillRanges"):
        return []
    levels = written(entry)
    if levels[-1]["level"] - levels[0]["level"] + 1 - len(levels) > MAX_GENERATED:
        raise LevelError(f"autoFillRanges would generate more than {MAX_GENERATED:,} levels.")
    repeats = (
        (above["level"] - below["level"] - 1) * len(below.get("modifiers", ())) for below, above in pairwise(levels)
    )
    if sum(repeats) > MAX_REPEATED_MODIFIERS:
        raise LevelError(f"autoFillRanges would repeat more than {MAX_REPEATED_MODIFIERS:,} modifiers.")
    made: list[Entry] = []
    for below, above in pairwise(levels):
        experience = below["requiredExperience"]
        repeated = {"modifiers": below["modifiers"]} if "modifiers" in below else {}
        for number in range(below["level"] + 1, above["level"]):
            needed = min(experience, MAX_EXPERIENCE) * setting(entry, "autoFillExperienceMultiplier")
            if needed > MAX_EXPERIENCE:
                raise LevelError(f"The generated level {number} would need more than {MAX_EXPERIENCE:,} experience.")
            experience = round_half_up(needed)
            made.append({"level": number, "requiredExperience": experience, **repeated})
    return made


def complete(entry: Entry) -> list[Entry]:
    """Every level, written or generated, from the lowest."""
    return sorted([*written(entry), *generated(entry)], key=lambda level: level["level"])


def classes_of(creature: Entry) -> list[Entry]:
    """The rows of a creature's `classes`, each with its level."""
    return [{"level": 1, **({"id": one} if isinstance(one, str) else one)} for one in creature.get("classes", ())]


def starting_class(creature: Entry) -> tuple[str | None, int]:
    """The class and the level that a character or a monster starts with."""
    classes = classes_of(creature)
    current = next((one for one in classes if one.get("isCurrent")), classes[0] if classes else {"level": 1})
    return creature.get("class", current.get("id")), creature.get("level", current["level"])


def nearest(entry: Entry, number: int) -> Entry:
    """That level, or else the closest below it, or else the lowest."""
    every = complete(entry)
    return next((level for level in reversed(every) if level["level"] <= number), every[0])
