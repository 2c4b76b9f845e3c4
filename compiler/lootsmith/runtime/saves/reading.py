"""Loads a saved character, with its class path and skills, against today's content.

A save holds values as they stood, modifiers included. Loading applies none: it restarts the timers that end them.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from .. import items, skills
from .._core import levels
from .._core.buffs import Buff
from .._data import entries
from .._data.entries import Catalog
from ..clocks import Clock
from ..effects import Outcome, Rules
from ..events import Events
from ..progression import ClassPath
from . import layout
from .renames import Renames

_Record = dict[str, Any]


@dataclass(frozen=True)
class Loaded:
    """`missing` has the kind and id of whatever the content no longer has. The next save keeps those too."""

    character: dict[str, Any]
    path: ClassPath | None
    skills: dict[str, skills.Skill]
    missing: list[tuple[str, str]]


def load(
    text: str | bytes,
    content: Catalog,
    *,
    rng: Random | None = None,
    clock: Clock | None = None,
    events: Events | None = None,
    rules: Rules | None = None,
    types: Mapping[str, type[skills.Skill]] | None = None,
    path_type: type[ClassPath] = ClassPath,
) -> Loaded:
    """Open a save. `rules` ends the lasting effects of items and spells, and supplies the default clock and events."""
    save = layout.parse(text)
    rules = rules or Rules(clock=clock, events=events)
    clock, events, variables = clock or rules.clock, events or rules.events, entries.variables(content)
    renames = Renames(content, save["character"])
    character = renames.character()
    character.update(equipped=dict.fromkeys(save["equipped"]), inventory=[], missing=[])
    path, own_skills = None, {}
    for kind, record, slot in _records(save):
        current, state = entries.current_id(content, kind, record["id"]), record["state"]
        if current is not None and kind == "items":
            _place(character, {**items.create(content, current), **state, "id": current}, slot)
        elif current is not None and kind == "skills" and current not in own_skills:
            entry = {**content[kind][current], "id": current}
            skill = skills.create(
                entry, character, rng=rng, clock=clock, events=events, variables=variables, types=types
            )
            skill.uses, skill.cooldown = state["uses"], state["cooldown"]
            own_skills[current] = skill
        elif current is not None and kind == "classPaths" and path is None:
            entry = {**content[kind][current], "id": current}
            level = _nearest_level(entry, state["level"])
            path = path_type(entry, character, level, state["experience"], rng=rng, events=events, variables=variables)
            path._made = {change["level"]: renames.changes(change["made"]) for change in state["changes"]}
        else:
            character["missing"].append({"kind": kind, "id": record["id"], "state": state})
    for one in save["buffs"]:
        buff = Buff(character, renames.id("skills", one["skill"]), renames.changes(one["changes"]))
        events._timers.start(buff, clock, one["remaining"])
    for one in save["effects"]:
        effect = one["effect"] | {"id": renames.id("effects", one["effect"].get("id", ""))}
        outcome = Outcome(effect, one.get("amount"), target=character, weapon=one.get("weapon"), saved=one["saved"])
        rules._time(outcome, one["remaining"])
    return Loaded(character, path, own_skills, [(record["kind"], record["id"]) for record in character["missing"]])


def _records(save: _Record) -> list[tuple[str, _Record, str | None]]:
    """All that the save refers to, with its kind and slot. What was missing is tried again, in case it is back."""
    return [
        *(("items", item, slot) for slot, item in save["equipped"].items() if item),
        *(("items", item, None) for item in save["inventory"]),
        *(("classPaths", path, None) for path in [save.get("classPath")] if path),
        *(("skills", skill, None) for skill in save["skills"]),
        *((record["kind"], record, None) for record in save["missing"]),
    ]


def _place(character: _Record, item: _Record, slot: str | None) -> None:
    if slot is None:
        character["inventory"].append(item)
    else:
        character["equipped"][slot] = item


def _nearest_level(entry: entries.Entry, level: int) -> int:
    """The saved level, or the closest below it if the designers have removed that one."""
    numbers: list[int] = [one["level"] for one in levels.complete(entry)]
    return max((number for number in numbers if number <= level), default=numbers[0])
