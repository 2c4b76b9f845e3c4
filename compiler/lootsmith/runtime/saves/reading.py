"""Loads a saved character, with its class path and skills, against today's content.

A save holds values as they stood, modifiers included. Loading applies none: it restarts the timers that end them.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from .. import items, skills
from .._core import levels
from .._core.buffs import Buff
from .._core.changes import Change
from .._data import entries
from .._data.entries import Catalog, Entry
from .._data.languages import in_language_of
from .._data.patches import patched
from .._data.paths import BELONGINGS
from ..clocks import Clock
from ..effects import Outcome, Rules
from ..events import Events
from ..progression import ClassPath
from . import layout, updates
from .renames import Renames

_Record = dict[str, Any]


@dataclass(frozen=True)
class Loaded:
    """`missing` has the kind and id of whatever the content no longer has. The next save keeps those too.

    `changes` says in words all that today's content made different.
    """

    character: dict[str, Any]
    path: ClassPath | None
    skills: dict[str, skills.Skill]
    missing: list[tuple[str, str]]
    changes: list[str] = field(default_factory=list)


class Opened(NamedTuple):
    """A character with its belongings, and the saved state of what is still to be made for it."""

    character: _Record
    path: tuple[Entry, _Record] | None
    level_changes: dict[int, list[Change]]
    skills: dict[str, _Record]
    renames: Renames
    changes: list[str]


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
    save = layout.parse(text, layout.SAVE, "This is a whole game's save, for Game.restore.", "game")
    rules = rules or Rules(clock=clock, events=events)
    clock, events, variables = clock or rules.clock, events or rules.events, entries.variables(content)
    with layout.reporting_damage():
        character, saved_path, level_changes, saved_skills, renames, changes = open_character(save, content)
        buffs = [(renames.id("skills", one["skill"]), renames.changes(one["changes"])) for one in save["buffs"]]
        layout.check_changes(
            [each for made in (*level_changes.values(), *(b for _, b in buffs)) for each in made], character
        )
    path, own_skills = None, {}
    if saved_path:
        entry, state = saved_path
        level = levels.nearest(entry, state["level"])["level"]
        path = path_type(entry, character, level, state["experience"], rng=rng, events=events, variables=variables)
        path._made = level_changes
    for skill_id, state in saved_skills.items():
        entry = {**content["skills"][skill_id], "id": skill_id}
        skill = skills.create(entry, character, rng=rng, clock=clock, events=events, variables=variables, types=types)
        skill.uses, skill.cooldown = state["uses"], state["cooldown"]
        own_skills[skill_id] = skill
    for buff, one in zip(buffs, save["buffs"], strict=True):
        events._timers.start(Buff(character, *buff), clock, one["remaining"])
    for one in save["effects"]:
        effect = one["effect"] | {"id": renames.id("effects", one["effect"].get("id", ""))}
        outcome = Outcome(effect, one.get("amount"), target=character, weapon=one.get("weapon"), saved=one["saved"])
        rules._time(outcome, one["remaining"])
    return Loaded(
        character,
        path,
        own_skills,
        [(each["kind"], each["id"]) for each in character["missing"]],
        [*renames.in_words(), *changes],
    )


def open_character(save: _Record, content: Catalog, entry: Entry | None = None) -> Opened:
    """`entry` is the one that the character was made from, where that is known."""
    renames = Renames(content, save["character"])
    character = renames.character()
    character.update(equipped=dict.fromkeys(save["equipped"]), inventory=[], missing=[])
    path, level_changes, own_skills, changes = None, {}, {}, []
    for kind, record, slot in _records(save):
        current, state = renames.id(kind, record["id"]), record["state"]
        is_there = current in content.get(kind, {})
        if is_there and kind == "items":
            _place(character, _item(content, current, state, renames), slot)
        elif is_there and kind == "skills" and current not in own_skills:
            own_skills[current] = state
        elif is_there and kind == "classPaths" and path is None:
            path = {**content[kind][current], "id": current}, state
            level_changes = {change["level"]: renames.changes(change["made"]) for change in state["changes"]}
        else:
            character["missing"].append({"kind": kind, "id": record["id"], "state": state})
            changes += [] if record in save["missing"] else [f"{kind}/{record['id']} is gone, and was set aside."]
    entry = updates.entry_of(character, content) if entry is None else entry
    character |= {
        key: in_language_of(entry[key], character[key]) for key in character.keys() & entry.keys() - {*BELONGINGS}
    }
    changes += updates.update(character, save, content, entry, path[0] if path else None)
    return Opened(character, path, level_changes, own_skills, renames, changes)


def _records(save: _Record) -> list[tuple[str, _Record, str | None]]:
    """All that the save refers to, with its kind and slot. What was missing is tried again, in case it is back."""
    return [
        *(("items", item, slot) for slot, item in save["equipped"].items() if item),
        *(("items", item, None) for item in save["inventory"]),
        *(("classPaths", path, None) for path in [save.get("classPath")] if path),
        *(("skills", skill, None) for skill in save["skills"]),
        *((record["kind"], record, None) for record in save["missing"]),
    ]


def _item(content: Catalog, item_id: str, state: _Record, renames: Renames) -> _Record:
    whole = {key: value for key, value in renames.by_id(state).items() if key != layout.PATCH}
    return patched(
        {**items.create(content, item_id), **whole, "id": item_id}, renames.by_id(state.get(layout.PATCH) or {})
    )


def _place(character: _Record, item: _Record, slot: str | None) -> None:
    if slot is None:
        character["inventory"].append(item)
    else:
        character["equipped"][slot] = item
