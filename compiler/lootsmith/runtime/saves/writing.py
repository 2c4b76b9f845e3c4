"""Writes a character, with its class path, skills, buffs and lasting effects, as JSON."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from .. import items
from .._core.buffs import Buff
from .._core.lasting import running_on
from .._data import entries, paths
from .._data.bundles import derived
from .._data.entries import DEFAULT_HANDS, Catalog, Entry
from .._data.languages import in_source_language
from .._data.patches import difference
from .._items import appearance, slots, stacks
from ..effects import TimedEffect
from ..progression import LevelSet
from ..skills import Skill
from .layout import PATCH, VERSION, SaveError
from .updates import is_from_entry


def dump(
    character: Any,
    content: Catalog,
    *,
    path: LevelSet | None = None,
    skills: Iterable[Skill] | Mapping[str, Skill] = (),
) -> str:
    """Save a character, with the buffs and lasting effects that are on it."""
    record = character_record(character, content, path, skills.values() if isinstance(skills, Mapping) else skills)
    buffs = sorted(running_on(character, Buff), key=lambda buff: buff.order)
    effects = running_on(character, TimedEffect)
    return to_json(record | {"buffs": list(map(_buff, buffs)), "effects": list(map(_effect, effects))})


def character_record(
    character: Any, content: Catalog, path: LevelSet | None, skills: Iterable[Skill]
) -> dict[str, Any]:
    fields = {key: value for key, value in _fields(character) if key not in paths.BELONGINGS and not callable(value)}
    record: dict[str, Any] = {
        "character": fields,
        "equipped": {slot: item and _item(item, content) for slot, item in stacks.worn(character).items()},
        "inventory": [_item(item, content) for item in paths.field(character, "inventory", ())],
        "classPath": path and _path(path),
        "skills": [{"id": skill.id, "state": {"uses": skill.uses, "cooldown": skill.cooldown}} for skill in skills],
        "missing": paths.field(character, "missing", []),
    }
    # So that a load can tell what an update has added.
    lacked = [slot for slot in derived(content, slots.all_slots) if not slots.match(record["equipped"], slot)]
    known: dict[str, Any] = {
        "currency": entries.currency(content),
        "lackedSlots": lacked if is_from_entry(fields) else None,
    }
    known["hands"] = None if (hands := entries.hands(content)) == DEFAULT_HANDS else hands
    return record | {key: value for key, value in known.items() if value}


def to_json(save: dict[str, Any]) -> str:
    try:
        save = in_source_language(save)
        text = json.dumps({"saveVersion": VERSION, **save}, allow_nan=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise SaveError(f"The character holds something that cannot be saved: {error}.") from error
    _demand_text_keys(
        [each["character"] for each in save.get("creatures", [save])] + [save.get("game", {}).get("data")]
    )
    return text


def _demand_text_keys(value: Any) -> None:
    """JSON would turn any other key into text, and the character would come back changed."""
    if isinstance(value, dict):
        if others := [key for key in value if not isinstance(key, str)]:
            raise SaveError(f"The character holds the key {others[0]!r}, and only text can be saved as a key.")
        value = list(value.values())
    for inner in value if isinstance(value, list | tuple) else ():
        _demand_text_keys(inner)


def _fields(character: Any) -> Iterable[tuple[str, Any]]:
    if isinstance(character, Mapping):
        return character.items()
    bases = type(character).__mro__
    declared = [name for base in bases for name in getattr(base, "__slots__", ())]
    declared += [
        name for base in bases for name, each in vars(base).items() if isinstance(each, property) and each.fset
    ]
    found = ((name, paths.field(character, name)) for name in (*getattr(character, "__dict__", ()), *declared))
    return [(name, value) for name, value in found if value is not paths.MISSING]


def _item(item: Entry, content: Catalog) -> dict[str, Any]:
    """Only what differs from a new one, so that a later change to the entry reaches the saved item."""
    if not isinstance(item.get("id"), str):
        raise SaveError(f"{appearance.name(item)} has no id, so it cannot be saved.")
    new = items.create(content, item["id"]) if item["id"] in content.get("items", {}) else {"id": item["id"]}
    new, item = in_source_language(new), in_source_language(item)
    state = {key: value for key, value in item.items() if new.get(key, paths.MISSING) != value}
    nested = [key for key, value in state.items() if isinstance(value, Mapping) and isinstance(new.get(key), Mapping)]
    if nested:
        state[PATCH] = {key: difference(new[key], state.pop(key)) for key in nested}
    state.update(quantity=stacks.quantity_of(item), identified=appearance.is_identified(item))
    return {"id": item["id"], "state": state}


def _path(path: LevelSet) -> dict[str, Any]:
    changes = [{"level": level, "made": made} for level, made in path._made.items()]
    return {"id": path.id, "state": {"level": path.level, "experience": path.experience, "changes": changes}}


def _buff(buff: Buff) -> dict[str, Any]:
    return {"skill": buff.skill, "changes": buff.changes, "remaining": buff.remaining}


def _effect(timed: TimedEffect) -> dict[str, Any]:
    fields = {name: getattr(timed.outcome, name) for name in ("effect", "amount", "weapon", "saved")}
    return fields | {"remaining": timed.remaining}
