"""Catches what the schemas allow but the runtime could not play."""

from collections.abc import Iterator
from itertools import pairwise

from ..compilation import Compiled
from ..findings import Finding, at_value, fault
from ..model import Map
from ..project import Project


def check_class_path(entry: Compiled, _project: Project) -> Iterator[Finding]:
    levels = [level for level in entry.value.get("levels", ()) if "level" in level and "requiredExperience" in level]
    for lower, higher in pairwise(sorted(levels, key=lambda level: level["level"])):
        if higher["requiredExperience"] <= lower["requiredExperience"]:
            message = f"Level {higher['level']} needs no more experience than level {lower['level']}."
            hint = f"Experience is a running total. Make it more than {lower['requiredExperience']}."
            yield fault("invalid-value", at_value(higher.at["requiredExperience"]), message, hint, path=("levels",))


def complete(entry: Compiled) -> Map:
    """A finished entry's value as its bundle holds it. Children inherit the value from before this step."""
    return entry.value


RULES = [("classPaths", check_class_path)]
