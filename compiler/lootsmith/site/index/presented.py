"""Makes the copy of a game that pages are drawn from, where its data does not follow our conventions.

In the copy, an entry's name and description are in the fields that pages look for, and each value that `refs` resolved
says which entry it names.
"""

import re
from dataclasses import replace
from typing import Any

from ...base.model import Map, Seq, Steps, members, rebuilt
from ...project.compilation import Compilation, Compiled, Reference
from .hiding import lacks_parent, named_after_hidden
from .own_names import made_up_name, with_name

_ID_ENDING = re.compile(r"(?<=.)[-_ ](?:id|Id|ID)$|(?<=[a-z])(?:Id|ID)$")
_OUR_FIELDS = ("name", "description", "icon", "hidden", "tags")


class Mention(str):
    """A value or a key, with the entry that it names."""

    kind: str
    id: str


def presented(game: Compilation) -> Compilation:
    """The game itself, unless it has existing data, `refs` or a `name_key`."""
    project = game.project
    kinds = map(project.kind, game.entries)
    if not any(each.records for each in project.sources) and not any(kind.refs or kind.name_key for kind in kinds):
        return game
    named = {entry: with_name(entry, project.kind(entry.kind).name_key) for entry in game.finished()}
    for entry in named_after_hidden(game) if project.site.public else ():
        named[entry].put("hidden", True, entry.spot)
    return with_copies(game, {entry: _copy(game, entry, named) for entry in named})


def with_copies(game: Compilation, copies: dict[Compiled, Compiled]) -> Compilation:
    """The game with some finished entries replaced. It remembers what they were, for the designers' folds."""
    built = {copy: game.as_built.get(entry, entry.value) for entry, copy in copies.items() if copy is not entry}
    return replace(
        game,
        entries={
            kind: {key: copies.get(each, each) for key, each in row.items()} for kind, row in game.entries.items()
        },
        written=[copies.get(each, each) for each in game.written],
        overridden={copies.get(each, each): values for each, values in game.overridden.items()},
        workings={copies.get(each, each): steps for each, steps in game.workings.items()},
        as_built=game.as_built | built,
        _results={},
    )


def _copy(game: Compilation, entry: Compiled, named: dict[Compiled, Map]) -> Compiled:
    fields, references = named[entry], []
    changes: dict[Steps, Reference] = {}
    for each in entry.references:
        if each.link.is_declared and (each.path[0] not in fields or each.path[0] in ("id", "name", "description")):
            each = each._replace(path=("id",), is_key=False)  # It is not shown, but what it names still lists it.
        elif each.link.is_declared:
            each = each._replace(path=each.path[:-1]) if _is_stub(game, entry, each) else each
            changes[(*each.path, "") if each.is_key else each.path] = each
        references.append(each)
    if changes:
        fields = _with_mentions(fields, (), changes, {path[:depth] for path in changes for depth in range(len(path))})
    if not entry.spot[0].is_existing:
        return entry if fields is entry.value else replace(entry, value=fields, references=tuple(references))
    if "name" not in fields and (name := made_up_name(game, entry, named)):
        fields.put("name", name, entry.spot)
    # A link shows a name, so `type_id` is headed `type`.
    shorter = {path[0]: _ID_ENDING.sub("", str(path[0])) for path in changes if len(path) == 1}
    free = [name for name in shorter.values() if name not in fields and name not in _OUR_FIELDS]
    if shorter := {key: name for key, name in shorter.items() if free.count(name) == 1}:
        fields = rebuilt(fields, [(shorter.get(key, key), value, spot) for key, value, spot in members(fields)])
        references = [
            each._replace(path=(shorter.get(each.path[0], each.path[0]), *each.path[1:])) for each in references
        ]
    return replace(entry, value=fields, references=tuple(references), is_broken=lacks_parent(game, entry))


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
        return _mention(changes[path], changes[path].target)
    if path not in above or not isinstance(value, Map | Seq):
        return value
    rows = []
    for key, inner, spot in members(value):
        as_key = changes.get((*path, key, ""))
        rows.append(
            (_mention(as_key, key) if as_key else key, _with_mentions(inner, (*path, key), changes, above), spot)
        )
    return rebuilt(value, rows)


def _mention(reference: Reference, text: str) -> Mention:
    mention = Mention(text)
    mention.kind, mention.id = reference.link.kinds[0], reference.target
    return mention
