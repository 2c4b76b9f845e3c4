"""Formats an entry for `lootsmith show`: each value with the entry and line that set it, and what refers to it."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ..base.findings import at_key
from ..base.model import Map, Seq, Spot, members
from ..project.compilation import Compilation, Compiled, owner_id
from .text import sanitize

_WIDEST_COLUMN = 64


def render_entry(game: Compilation, entry: Compiled) -> str:
    layers = _layer_names(game.project.folders)

    def where(spot: Spot) -> str:
        place = at_key(spot)
        layer = f" (layer {layers[spot[0].layer]})" if len(layers) > 1 else ""
        return f"{place.file}:{place.line}{layer}"

    lines = [f"{entry.kind}/{entry.id}{' (abstract)' * entry.abstract}, written at {where(entry.spot)}"]
    if ancestors := _ancestors(game, entry):
        lines.append(f"Inherits from {', '.join(ancestors)}")
    values = [(f"{path}: {text}", owner_id(spot), where(spot)) for path, text, spot in _leaf_values(entry.value, "")]
    lines += ["", *_table(values)]
    referrers = [
        (f"{other.kind}/{other.id}", ".".join(map(str, reference.path)), where(reference.spot))
        for other in game.finished()
        for reference in other.references
        if reference.target == entry.id and game.target(reference) is entry
    ]
    lines += ["", "Referred to by", *_table(referrers)] if referrers else ["", "Nothing refers to it."]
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


def _leaf_values(container: Any, prefix: str) -> Iterator[tuple[str, str, Spot]]:
    """The dotted path, text and spot of each value. The entry's name comes first, and its id is left out."""
    rows = members(container)
    for key, value, spot in rows if prefix else sorted(rows, key=lambda row: row[0] != "name"):
        if isinstance(value, Map | Seq) and value:
            yield from _leaf_values(value, f"{prefix}{key}.")
        elif prefix or key != "id":
            is_plain = isinstance(value, str) and value[:1].isalpha() and value not in ("true", "false", "null")
            yield f"{prefix}{key}", value if is_plain else json.dumps(value, ensure_ascii=False), spot


def _table(rows: list[tuple[str, str, str]]) -> list[str]:
    first, second = (max((len(row[n]) for row in rows if len(row[n]) <= _WIDEST_COLUMN), default=0) for n in (0, 1))
    return [f"  {one:{first}}  {two:{second}}  {three}" for one, two, three in rows]
