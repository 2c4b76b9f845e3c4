"""Formats an entry for `lootsmith show`: each value with the entry and line that set it, and what refers to it."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ..base.findings import at_key
from ..base.model import Calculation, Spot, Steps
from ..link.calc.reporting import working_lines
from ..link.mods import leaves
from ..project.compilation import Compilation, Compiled, Overridden, owner_id
from .text import sanitize

_WIDEST_COLUMN = 64


def render_entry(game: Compilation, entry: Compiled) -> str:
    layers = _layer_names(game.project.folders)

    def where(spot: Spot) -> str:
        place = at_key(spot)
        layer = f" (layer {layers[spot[0].layer]})" if len(layers) > 1 else ""
        return f"{place.file}:{place.label}{layer}"

    def row(path: Steps, value: Any, spot: Spot) -> tuple[str, str, str]:
        return f"{'.'.join(map(str, path))}: {_value_text(value)}", owner_id(spot), where(spot)

    lines = [f"{entry.kind}/{entry.id}{' (abstract)' * entry.abstract}, written at {where(entry.spot)}"]
    if ancestors := _ancestors(game, entry):
        lines.append(f"Inherits from {', '.join(ancestors)}")
    values = sorted((each for each in leaves(entry.value) if each[0] != ("id",)), key=lambda each: each[0][0] != "name")
    lines += ["", *table_lines([row(*each) for each in values])]
    for working in sorted(game.workings.get(entry, ()), key=lambda each: str(each.path)):
        steps = [(text, owner_id(spot), where(spot)) for text, spot in working_lines(working)]
        lines += ["", f"How {'.'.join(map(str, working.path))} is worked out", *table_lines(steps)]
    if overridden := [row(*each) for each in _overridden(game, entry, ancestors)]:
        lines += ["", "Set by an earlier mod, and overridden by a later one", *table_lines(overridden)]
    referrers = [
        (f"{other.kind}/{other.id}", ".".join(map(str, reference.path)), where(reference.spot))
        for other in game.finished()
        for reference in other.references
        if reference.target == entry.id and game.target(reference) is entry
    ]
    lines += ["", "Referred to by", *table_lines(referrers)] if referrers else ["", "Nothing refers to it."]
    same_kind = (*game.prototypes[entry.kind].values(), *game.entries[entry.kind].values())
    if children := [other.id for other in same_kind if entry.id in other.parents]:
        lines += ["", f"Parent of {', '.join(children)}"]
    return "".join(sanitize(line) + "\n" for line in lines)


def _layer_names(folders: Sequence[Path]) -> list[str]:
    """The shortest end of each path that no other shares. A folder given twice is numbered."""
    paths = [folder.resolve().parts for folder in folders]
    names = []
    for layer, path in enumerate(paths):
        size = 1
        while any(other != path and other[-size:] == path[-size:] for other in paths):
            size += 1
        name = Path(*path[-size:]).as_posix()
        names.append(f"{name} #{paths[: layer + 1].count(path)}" if paths.count(path) > 1 else name)
    return names


def _ancestors(game: Compilation, entry: Compiled) -> list[str]:
    """The ids of the entry's ancestors, nearest first."""
    ids, seen = [entry.id], {entry.id}
    for each in ids:
        found = game.find(entry.kind, each)
        ids += [parent for parent in dict.fromkeys(found.parents if found else ()) if parent not in seen]
        seen.update(found.parents if found else ())
    return ids[1:]


def _overridden(game: Compilation, entry: Compiled, ancestors: list[str]) -> Iterator[Overridden]:
    """The entry's own, and an ancestor's where the entry takes that field from it."""
    spots = {path: spot for path, _, spot in leaves(entry.value)}
    for each in (entry, *filter(None, (game.find(entry.kind, ancestor) for ancestor in ancestors))):
        if each in game.overridden:
            theirs = {path: spot for path, _, spot in leaves(each.value)}
            yield from (lost for lost in game.overridden[each] if spots.get(lost.path) == theirs.get(lost.path))


def _value_text(value: Any) -> str:
    if isinstance(value, Calculation):
        return f"$calc {value.formula}"
    is_plain = isinstance(value, str) and value[:1].isalpha() and value not in ("true", "false", "null")
    return value if is_plain else json.dumps(value, ensure_ascii=False)


def table_lines(rows: list[tuple[str, str, str]]) -> list[str]:
    first, second = (max((len(row[n]) for row in rows if len(row[n]) <= _WIDEST_COLUMN), default=0) for n in (0, 1))
    return [f"  {one:{first}}  {two:{second}}  {three}" for one, two, three in rows]
