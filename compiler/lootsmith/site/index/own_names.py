"""Finds an entry's name and description where a game keeps them in fields of its own."""

import re
from typing import Any

from ...base.field_paths import field_at
from ...base.model import Map, Seq, members, new_map, rebuilt
from ...base.names import DESCRIPTION_FIELDS, NAME_FIELDS, fold, upper_first
from ...project.compilation import Compilation, Compiled, owner_id
from .hiding import may_be_hidden

_SLUG = re.compile(r"[a-z0-9]+(?:[-_]+[a-z0-9]+)*")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
_ROMAN = re.compile(r"i{1,3}|iv|vi{1,3}|ix")
_MESSAGE_KEY = re.compile(r"(?=\S*[-_.])(?:\S+[-_.])?(?:name|title|desc|description)(?:[-_.]\S+)?", re.IGNORECASE)
_MOST_NAMES_JOINED = 2


def with_name(entry: Compiled, name_key: str) -> Map:
    """Its fields, with its name under `name` and its description under `description`."""
    is_existing = entry.spot[0].is_existing
    if not is_existing and not name_key:
        return entry.value
    fields = _own_first(entry) if is_existing else new_map(entry.value)
    keys = {fold(key): key for key in reversed(fields)} if is_existing else {}
    for ours, theirs in (
        ("name", [name_key, *map(keys.get, NAME_FIELDS)]),
        ("description", list(map(keys.get, DESCRIPTION_FIELDS))),
    ):
        texts = ((key, found) for key in filter(None, theirs) if (found := field_at(fields, key)))
        key, (value, spot) = next((each for each in texts if _text(each[1][0])), ("", ("", entry.spot)))
        if key in fields and not isinstance(value, Map):
            fields.take(key)
        if ours in fields and (key or is_existing):
            fields.put(f"_{ours}", *fields.take(ours))
        if _is_message_key(text := _text(value), entry.id):  # The text itself is in the game's translations.
            fields.put(f"{ours}Key", text, spot)
        elif text:
            fields.put(ours, _as_title(text) if ours == "name" else text, spot)
    return fields


def made_up_name(game: Compilation, entry: Compiled, named: dict[Compiled, Map]) -> str:
    """For a record with no name. A row that only links others, or has only a number, is called by what it names."""
    source = next((each for each in game.project.sources if each.kind == entry.kind), None)
    choices = game.project.kind(entry.kind).id_key or (source.id_choices if source else ())
    targets = {each.path[0]: game.target(each) for each in reversed(entry.references) if len(each.path) == 1}
    keys = choices[0].split("+") if choices and "+" in choices[0] and "$" not in choices[0] else []
    if not keys and entry.id.rpartition("-")[2].isdecimal():
        keys = [key for key in entry.value if key in targets][: 1 if entry.id.isdecimal() else _MOST_NAMES_JOINED]
    shown = [target for key in keys if (target := targets.get(key)) and not may_be_hidden(game, target)]
    names = [str(named[each].get("name", each.id)) for each in shown]
    if names or entry.id.lstrip("-").isdecimal():
        return " \N{MIDDLE DOT} ".join(names)
    return _as_title(_HUMP.sub(" ", entry.id))


def _is_message_key(text: str, entry_id: str) -> bool:
    """As `item-name-rope` is, and `menu-tools` for the entry `Tools`."""
    is_longer_id = entry_id[0].isupper() and _SLUG.fullmatch(text) and fold(text)[1:].endswith(fold(entry_id))
    return bool(_MESSAGE_KEY.fullmatch(text) or (is_longer_id and "-" in text))


def _own_first(entry: Compiled) -> Map:
    """What an entry sets itself says more of it than what it inherits. A field that repeats its id says nothing."""
    rows = []
    for key, value, spot in members(entry.value):
        is_id = key != "id" and spot[0] is entry.spot[0] and spot[2] == entry.spot[2] and str(value) == entry.id
        if not is_id or fold(key) in NAME_FIELDS or any(each.path == (key,) for each in entry.references):
            rows.append((key, value, spot))
        elif type(value) is int:
            rows.append((key, entry.id, spot))  # As text, it gets no comma.
    if entry.parents:
        rows.sort(key=lambda row: owner_id(row[2]) != entry.id)
    fields: Map = rebuilt(entry.value, rows)
    return fields


def _text(value: Any) -> str:
    """A list is paragraphs, and a mapping is one text in several languages or forms."""
    if isinstance(value, Map):
        value = value.get("en") or next((each for each in value.values() if isinstance(each, str)), "")
    if isinstance(value, Seq):
        return "\n\n".join(value) if all(isinstance(each, str) for each in value) else ""
    return str(value) if type(value) in (str, int, float) else ""


def _as_title(name: str) -> str:
    if not _SLUG.fullmatch(name):
        return upper_first(name)
    return " ".join([word.upper() if _ROMAN.fullmatch(word) else upper_first(word) for word in re.split("[-_]+", name)])
