"""An entry goes in, and out comes its designers' fold: its ancestry, who gave each value and where, and its JSON."""

import json
from typing import Any

from markupsafe import Markup, escape

from ...compilation import Compiled, origin
from ...model import Map, Seq, Spot
from ..context import Context
from ..graph import nearest
from ..text import html, join
from .prototypes import prototype_link

_MOST_ANCESTORS = 24
_MOST_CHILDREN = 24
_LONGEST_VALUE = 80
_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


class Origins:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._rows: dict[tuple[int, str], str] = {}  # The compilation keeps each container, and so its id, alive.
        self._leaves: dict[tuple[str, Spot, type, Any], str] = {}
        self._places: dict[Spot, str] = {}

    def fold(self, entry: Compiled) -> dict[str, Markup]:
        context = self._context
        facts = f"<dt>Id</dt><dd><code>{escape(entry.id)}</code>, at <code>{_line(context, entry.spot)}</code></dd>"
        if entry.parents:
            facts += f"<dt>Ancestry</dt><dd>{context.once(_ancestry, entry.kind, entry.parents)}</dd>"
        if children := context.once(_children, entry.kind).get(entry.id):
            links = join(prototype_link(context, child) for child in children[:_MOST_CHILDREN])
            more = f" and {len(children) - _MOST_CHILDREN:,} more" if len(children) > _MOST_CHILDREN else ""
            facts += f"<dt>Parent of</dt><dd>{links}{more}</dd>"
        text = _to_json(entry.value).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        return {"facts": Markup(facts), "origins": Markup(self._members(entry.value, "")), "json": Markup(text)}

    def _members(self, container: Any, above: str) -> str:
        rows = []
        spots = container.at
        for key, value in container.items() if isinstance(container, Map) else enumerate(container):
            path = f"{above}{key}"
            sort = type(value)
            if sort is Map or sort is Seq:
                shared = id(value), path
                row = self._rows.get(shared)
                if row is None:
                    row = self._rows[shared] = self._members(value, path + ".") or self._leaf(path, value, spots[key])
            else:
                leaf = path, spots[key], sort, value
                row = self._leaves.get(leaf)
                if row is None:
                    row = self._leaves[leaf] = self._leaf(path, value, spots[key])
            rows.append(row)
        return "".join(rows)

    def _leaf(self, path: str, value: Any, spot: Spot) -> str:
        if type(value) is int:
            text = str(value)
        else:
            text = value if isinstance(value, str) else _to_json(value)
            text = html(text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "…")
        if spot not in self._places:
            self._places[spot] = f"{html(origin(spot).id)}<td>{_line(self._context, spot)}"
        return f"<tr><td>{html(path)}<td>{text}<td>{self._places[spot]}"


def _line(context: Context, spot: Spot) -> str:
    _, file, line, layer = origin(spot)
    return f"{html(file)}:{line}" + (f" (mod {layer})" if layer else "")


def _ancestry(context: Context, kind: str, parents: tuple[str, ...]) -> str:
    """Nearest first."""
    find = context.catalog.compilation.find

    def above(entry_id: str) -> tuple[str, ...]:
        entry = find(kind, entry_id)
        return entry.parents if entry else ()

    ids, is_all = nearest(parents, above, _MOST_ANCESTORS)
    links = [prototype_link(context, entry) for entry_id in ids if (entry := find(kind, entry_id))]
    return ", ".join(links) + ("" if is_all else " and more")


def _children(context: Context, kind: str) -> dict[str, list[Compiled]]:
    children: dict[str, list[Compiled]] = {}
    compilation = context.catalog.compilation
    for entry in (*compilation.prototypes[kind].values(), *compilation.entries[kind].values()):
        for parent in entry.parents:
            children.setdefault(parent, []).append(entry)
    return children
