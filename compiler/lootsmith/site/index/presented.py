"""Makes the copy of a game that pages are drawn from, where its data does not follow our conventions.

In the copy, an entry's name and description are in the fields that pages look for, and each value that `refs` resolved
says which entry it names.
"""

import re
from dataclasses import replace
from typing import Any

from ...base import codes
from ...base.field_paths import field_at
from ...base.model import Map, Seq, Steps, members, new_map, rebuilt
from ...base.names import DESCRIPTION_FIELDS, NAME_FIELDS, fold, upper_first
from ...project.compilation import Compilation, Compiled, Reference

_SLUG = re.compile(r"[a-z0-9]+(?:[-_][a-z0-9]+)*")


class Mention(str):
    """An id, with the kind of the entry that has it."""

    kind: str


def presented(game: Compilation) -> Compilation:
    """The game itself, unless it has existing data, `refs` or a `name_key`."""
    project = game.project
    kinds = map(project.kind, game.entries)
    if not any(each.records for each in project.sources) and not any(kind.refs or kind.name_key for kind in kinds):
        return game
    named = {entry: _with_name(entry, project.kind(entry.kind).name_key) for entry in game.finished()}
    copies = {entry: _copy(game, entry, named) for entry in named}
    return replace(
        game,
        entries={kind: {key: copies[each] for key, each in row.items()} for kind, row in game.entries.items()},
        written=[copies.get(each, each) for each in game.written],
        overridden={copies.get(each, each): values for each, values in game.overridden.items()},
        workings={copies.get(each, each): steps for each, steps in game.workings.items()},
        as_built={copy: entry.value for entry, copy in copies.items() if copy is not entry},
        _results={},
    )


def _with_name(entry: Compiled, name_key: str) -> Map:
    is_existing = entry.spot[0].is_existing
    if not is_existing and not name_key:
        return entry.value
    fields = new_map(entry.value)
    keys = {fold(key): key for key in reversed(fields)} if is_existing else {}
    for ours, theirs in (
        ("name", [name_key, *map(keys.get, NAME_FIELDS)]),
        ("description", list(map(keys.get, DESCRIPTION_FIELDS))),
    ):
        for key in filter(None, theirs):
            if (found := field_at(fields, key)) and (text := _text(found[0])):
                if key in fields and not isinstance(found[0], Map):
                    fields.take(key)
                if ours in fields:
                    fields.put(f"_{ours}", *fields.take(ours))
                fields.put(ours, _as_title(text) if ours == "name" else text, found[1])
                break
    return fields


def _text(value: Any) -> str:
    """A list is paragraphs, and a mapping is one text in several languages or forms."""
    if isinstance(value, Map):
        value = value.get("en") or next((each for each in value.values() if isinstance(each, str)), "")
    if isinstance(value, Seq):
        return "\n\n".join(value) if all(isinstance(each, str) for each in value) else ""
    return str(value) if type(value) in (str, int, float) else ""


def _as_title(name: str) -> str:
    return " ".join(map(upper_first, re.split("[-_]", name))) if _SLUG.fullmatch(name) else upper_first(name)


def _copy(game: Compilation, entry: Compiled, named: dict[Compiled, Map]) -> Compiled:
    fields, references = named[entry], []
    changes: dict[Steps, Reference] = {}
    for each in entry.references:
        if each.link.is_declared and each.path[0] in fields and each.path[0] not in ("id", "name", "description"):
            each = each._replace(path=each.path[:-1]) if _is_stub(game, entry, each) else each
            changes[(*each.path, "") if each.is_key else each.path] = each
        references.append(each)
    if changes:
        fields = _with_mentions(fields, (), changes, {path[:depth] for path in changes for depth in range(len(path))})
    if "name" not in fields and entry.spot[0].is_existing and (name := _name_of_link(game, entry, named)):
        fields.put("name", name, entry.spot)
    is_expected = game.project.severities.get(codes.UNKNOWN_PROTO.name, "error") != "error"
    is_broken = entry.is_broken and not (is_expected and entry.spot[0].is_existing)
    if fields is entry.value:
        return entry
    return replace(entry, value=fields, references=tuple(references), is_broken=is_broken)


def _is_stub(game: Compilation, entry: Compiled, reference: Reference) -> bool:
    """Whether the reference is in a record that only repeats some fields of what it names."""
    target, holder = game.target(reference), entry.value
    if not target or reference.is_key or len(reference.path) < 2 or isinstance(reference.path[-1], int):
        return False
    for step in reference.path[:-1]:
        holder = holder[step]  # type: ignore[index]
    return all(key in target.value and str(target.value[key]) == str(value) for key, value in holder.items())


def _with_mentions(value: Any, path: Steps, changes: dict[Steps, Reference], above: set[Steps]) -> Any:
    if path in changes:
        return _mention(changes[path])
    if path not in above or not isinstance(value, Map | Seq):
        return value
    rows = []
    for key, inner, spot in members(value):
        as_key = changes.get((*path, key, ""))
        is_free = as_key and (as_key.target == key or as_key.target not in value)
        rows.append(
            (_mention(as_key) if as_key and is_free else key, _with_mentions(inner, (*path, key), changes, above), spot)
        )
    return rebuilt(value, rows)


def _mention(reference: Reference) -> Mention:
    mention = Mention(reference.target)
    mention.kind = reference.link.kinds[0]
    return mention


def _name_of_link(game: Compilation, entry: Compiled, named: dict[Compiled, Map]) -> str:
    """A row whose id is made of references is called by what they name."""
    source = next((each for each in game.project.sources if each.kind == entry.kind), None)
    choices = game.project.kind(entry.kind).id_key or (source.id_choices if source else ())
    keys = choices[0].split("+") if choices else []
    targets = {each.path: game.target(each) for each in entry.references}
    names = [
        str(named[target].get("name", target.id))
        for key in keys
        if (target := targets.get((key,))) and target.value.get("hidden") is not True
    ]
    return " \N{MIDDLE DOT} ".join(names)
