"""The "For designers" section of an entry's page: its ancestry, where each value was written, and its JSON."""

from typing import Any

import msgspec
from markupsafe import Markup, escape

from ....analysis.graphs import breadth_first
from ....base.model import Map, Seq, Source, Spot
from ....project.compilation import Compiled, origin
from ...render.context import Context
from ...render.text import escaped, join
from .prototypes import prototype_link

_MAX_ANCESTORS = 24
_MAX_CHILDREN = 24
_MAX_VALUE_LENGTH = 80
_MAX_CACHED_ROWS = 5_000


class Origins:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._rows: dict[tuple[int, str], str] = {}  # The compilation keeps each container, and so its id, alive.
        self._owner_cells: dict[tuple[object, ...], str] = {}

    def template_values(self, entry: Compiled) -> dict[str, Markup]:
        """The `designer` variable of entry.html."""
        context = self._context
        if len(self._rows) > _MAX_CACHED_ROWS:
            self._rows.clear()  # Most belong to one entry and are never asked for again.
        place = f"{_file(entry.spot)}:{escaped(entry.spot[0].label(entry.spot[2]))}"
        facts = f"<dt>Id</dt><dd><code>{escape(entry.id)}</code>, at <code>{place}</code></dd>"
        if entry.parents:
            facts += f"<dt>Ancestry</dt><dd>{context.cached(_ancestry, entry.kind, entry.parents)}</dd>"
        if children := context.cached(_children, entry.kind).get(entry.id):
            links = join(prototype_link(context, child) for child in children[:_MAX_CHILDREN])
            more = f" and {len(children) - _MAX_CHILDREN:,} more" if len(children) > _MAX_CHILDREN else ""
            facts += f"<dt>Parent of</dt><dd>{links}{more}</dd>"
        text = _to_json(entry.value).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        return {"facts": Markup(facts), "origins": Markup(self._value_rows(entry.value, "")), "json": Markup(text)}

    def _value_rows(self, container: Any, prefix: str) -> str:
        """A row for each value. This runs for every value in the game, so it makes as few calls as it can."""
        rows = []
        spots = container.at
        for key, value in container.items() if type(container) is Map else enumerate(container):
            path = f"{prefix}{key}"
            value_type = type(value)
            if (value_type is Map or value_type is Seq) and value:
                row = self._rows.get((id(value), path))
                if row is None:
                    row = self._rows[id(value), path] = self._value_rows(value, path + ".")
            else:
                spot = spots[key]
                source, offset = spot[0], spot[2]
                owner = source.owner(offset)
                owner_cells = self._owner_cells.get((source, owner))
                if owner_cells is None:
                    owner_cells = self._owner_cells[source, owner] = f"{escape(origin(spot).id)}<td>{_file(spot)}"
                text = value if value_type is int else _text(value)
                where = source.position(offset)[0] if type(source) is Source else escaped(source.label(offset))
                row = f"<tr><td>{escaped(path)}<td>{text}<td>{owner_cells}:{where}"
            rows.append(row)
        return "".join(rows)


def _to_json(value: Any) -> str:
    return msgspec.json.encode(value).decode()


def _text(value: Any) -> str:
    if isinstance(value, str):
        return escaped(value if len(value) <= _MAX_VALUE_LENGTH else value[:_MAX_VALUE_LENGTH] + "…")
    return "true" if value is True else "false" if value is False else _to_json(value)


def _file(spot: Spot) -> str:
    source = spot[0]
    return (f"mod {source.layer}: " if source.layer else "") + escaped(source.name)


def _ancestry(context: Context, kind: str, parents: tuple[str, ...]) -> str:
    """Nearest first."""
    find = context.catalog.compilation.find

    def parents_of(entry_id: str) -> tuple[str, ...]:
        entry = find(kind, entry_id)
        return entry.parents if entry else ()

    ids, is_all = breadth_first(parents, parents_of, _MAX_ANCESTORS)
    links = [prototype_link(context, entry) for entry_id in ids if (entry := find(kind, entry_id))]
    return ", ".join(links) + ("" if is_all else " and more")


def _children(context: Context, kind: str) -> dict[str, list[Compiled]]:
    children: dict[str, list[Compiled]] = {}
    compilation = context.catalog.compilation
    for entry in (*compilation.prototypes[kind].values(), *compilation.entries[kind].values()):
        for parent in entry.parents:
            children.setdefault(parent, []).append(entry)
    return children
