"""The "For designers" section of an entry's page: its ancestry, where each value was written, and its JSON."""

import html
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgspec
from markupsafe import Markup, escape

from ....analysis.graphs import breadth_first
from ....base.model import Calculation, Map, ModifiedSpot, Operation, Pending, Seq, Source, Span, Spot, map_of
from ....link.calc.reporting import working_lines
from ....project.compilation import Compiled, owner_id
from ...render.context import Context
from ...render.markup import markup
from ...render.text import escaped, join, number
from ...render.words import phrase, say
from .prototypes import prototype_link

_MAX_ANCESTORS = 24
_MAX_CHILDREN = 24
_MAX_VALUE_LENGTH = 80
_ABOVE = "'"  # Stands for the path to a container, so that its rows serve wherever it is. No escaped text has it.


@dataclass(slots=True)
class _Stretch:
    """The text that one entry is written in."""

    source: Source | None
    start: int
    end: int
    giver: str  # The cells for the entry and its file.
    label: Callable[[int], int | str]  # Gives the line or the cell of an offset, as HTML.


class Origins:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._rows: dict[int, str] = {}  # The compilation keeps each container, and so its id, alive.
        self._stretches: dict[tuple[Source, Span], _Stretch] = {}
        self._stretch = _Stretch(None, 0, 0, "", str)  # The last that was used.
        self._own = self._stretch  # That of the entry whose rows are being made.

    def template_values(self, entry: Compiled) -> dict[str, Markup]:
        """The `designer` variable of entry.html."""
        context = self._context
        own = self._own = self._stretch = self._stretch_at(entry.spot)
        place = markup(f"<code>{_file(entry.spot)}:{own.label(entry.spot[2])}</code>")
        where = say("{id}, at {place}", id=markup(f"<code>{escaped(entry.id)}</code>"), place=place)
        facts = f"<dt>{say('Id')}</dt><dd>{where}</dd>"
        if entry.parents:
            facts += f"<dt>{say('Ancestry')}</dt><dd>{context.cached(_ancestry, entry.kind, entry.parents)}</dd>"
        if children := context.cached(children_by_parent, entry.kind).get(entry.id):
            links = join(prototype_link(context, child) for child in children[:_MAX_CHILDREN])
            if len(children) > _MAX_CHILDREN:
                links = say("{entries} and {count} more", entries=links, count=number(len(children) - _MAX_CHILDREN))
            facts += f"<dt>{say('Parent of')}</dt><dd>{links}</dd>"
        value = context.catalog.compilation.as_built.get(entry, entry.value)
        text = html.escape(_to_json(value), quote=False)
        return {"facts": markup(facts), "origins": markup(self._all_rows(entry)), "json": markup(text)}

    def _all_rows(self, entry: Compiled) -> str:
        game = self._context.catalog.compilation
        rows = self._value_rows(game.waiting.get(entry) or game.as_built.get(entry, entry.value)).replace(_ABOVE, "")
        for working in () if entry.abstract else game.workings.get(entry, ()):
            (formula, spot), *mods = working_lines(working)
            rows += self._step_row(".".join(map(str, working.path)), f"$calc {formula}", spot)
            rows += "".join(self._step_row("", *each) for each in mods)
        return rows

    def _value_rows(self, container: Any) -> str:
        """A row for each value. This runs for every value in the game, so it makes as few calls as it can."""
        rows = []
        spots, stretch = container.at, self._stretch
        for key, value in container.items() if type(container) is Map else enumerate(container):
            value_type = type(value)
            if (value_type is Map or value_type is Seq) and value:
                if (inner := self._rows.get(id(value))) is None:
                    inner, stretch = self._value_rows(value), self._stretch
                    if stretch is not self._own:  # It is inherited, so other entries are likely to have it.
                        self._rows[id(value)] = inner
                row = inner.replace(_ABOVE, f"{_ABOVE}{escaped(key)}.")
            elif value_type is Pending:
                row = "".join(self._waiting_rows(key, each) for each in value.operations)
            else:
                spot = spots[key]
                if not (spot[0] is stretch.source and stretch.start <= spot[2] < stretch.end):
                    stretch = self._stretch = self._stretch_at(spot)
                is_short = value_type is str and len(value) <= _MAX_VALUE_LENGTH
                text = value if value_type is int else escaped(value) if is_short else _text(value)
                row = f"<tr><td>{_ABOVE}{escaped(key)}<td>{text}<td>{stretch.giver}:{stretch.label(spot[2])}"
                if type(spot) is ModifiedSpot:
                    row += self._step_row("", phrase("base {value}", value=spot.base), spot.base_spot)
                    row += "".join(self._step_row("", _mod_text(mod), mod.spot) for mod in spot.mods)
            rows.append(row)
        return "".join(rows)

    def _stretch_at(self, spot: Spot) -> _Stretch:
        source = spot[0]
        key = source, source.stretch(spot[2])
        if key not in self._stretches:
            label = source.labeller() if type(source) is Source else lambda offset: escaped(source.label(offset))
            self._stretches[key] = _Stretch(source, *key[1], f"{escaped(owner_id(spot))}<td>{_file(spot)}", label)
        return self._stretches[key]

    def _waiting_rows(self, key: str | int, operation: Operation) -> str:
        """An abstract entry's operator, which works on whatever a child inherits from its other parents."""
        name, argument, spot = operation
        return self._value_rows(map_of(f"{key}.{name}" if name.startswith("$") else str(key), argument, spot))

    def _step_row(self, path: str, text: str, spot: Spot) -> str:
        """One step towards a value, with a link to the entry that gives it."""
        source, offset = spot[0], spot[2]
        owner = self._context.catalog.compilation.find(*source.owner(offset) or ("", ""))
        giver = prototype_link(self._context, owner) if owner else escape(owner_id(spot))
        cells = f"<small>{escape(text)}</small><td>{giver}<td>{_file(spot)}:{escaped(source.label(offset))}"
        return f"<tr><td>{escaped(path)}<td>{cells}"


def _to_json(value: Any) -> str:
    return msgspec.json.encode(value).decode()


def _mod_text(mod: Operation) -> str:
    return f"$mod {mod.argument}" if isinstance(mod.argument, str) else f"$mod {mod.argument:+}"


def _text(value: Any) -> str:
    if type(value) is bool:
        return "true" if value else "false"
    if isinstance(value, Calculation):
        text = f"$calc {value.formula}"
        for mod in value.mods:
            text = phrase("{steps}, then {step}", steps=text, step=_mod_text(mod))
        return escaped(text)
    if isinstance(value, str):
        return escaped(value if len(value) <= _MAX_VALUE_LENGTH else value[:_MAX_VALUE_LENGTH] + "…")
    return _to_json(value)


def _file(spot: Spot) -> str:
    source = spot[0]
    return escaped(phrase("mod {layer}: {file}", layer=source.layer, file=source.name) if source.layer else source.name)


def _ancestry(context: Context, kind: str, parents: tuple[str, ...]) -> str:
    """Nearest first."""
    find = context.catalog.compilation.find

    def parents_of(entry_id: str) -> tuple[str, ...]:
        entry = find(kind, entry_id)
        return entry.parents if entry else ()

    ids, is_all = breadth_first(parents, parents_of, _MAX_ANCESTORS)
    links = [prototype_link(context, entry) for entry_id in ids if (entry := find(kind, entry_id))]
    return join(links) if is_all else say("{entries} and more", entries=join(links))


def children_by_parent(context: Context, kind: str) -> dict[str, list[Compiled]]:
    children: dict[str, list[Compiled]] = {}
    compilation = context.catalog.compilation
    for entry in (*compilation.prototypes[kind].values(), *compilation.entries[kind].values()):
        for parent in entry.parents:
            children.setdefault(parent, []).append(entry)
    return children
