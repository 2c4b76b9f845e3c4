"""Finds the fields that play ignores, by the table in `_ignored_fields.py`. A check and the site both read them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ...analysis.effects import effect_uses
from ...base.model import Spot
from ...project.compilation import Compilation
from ...schema.kinds import builtin_kinds
from ._ignored_fields import IGNORED, IGNORED_IN_A_USE, Ignored, Site
from ._records import may_mislead, records, shape_at
from ._wearing import needs_unworn_item


class Idle(NamedTuple):
    """For one sort of record."""

    found: list[tuple[Site, Ignored, list[str]]]  # Each record and cause, with the fields that are ignored.
    in_use: set[Spot]  # Where those fields are written for an entry that does have a use for them.


def idle_records(game: Compilation) -> list[Idle]:
    found = []
    for kind, patterns in IGNORED.items():
        entries = game.entries.get(kind, {}).values()
        for pattern, rows in patterns.items():
            sites = ((entry, *each) for entry in entries for each in records(entry, pattern))
            found.append(_search(game, sites, rows))
    uses = (use for use in game.cached(effect_uses) if not needs_unworn_item(game, use))
    return [*found, _search(game, ((use.holder, use.row, use.path, use) for use in uses), IGNORED_IN_A_USE)]


def _search(game: Compilation, found: Iterable[tuple[Any, ...]], table: list[Ignored]) -> Idle:
    """`found` has the fields of each `Site`, after its game."""
    rows = [(row, row.fields.split()) for row in table if game.project.game or not row.needs_game]
    watched = {field for _, fields in rows for field in fields}
    idle: list[tuple[Site, Ignored, list[str]]] = []
    in_use: set[Spot] = set()
    for parts in found if rows else ():
        if watched.isdisjoint(parts[1]):
            continue
        site = Site(game, *parts)
        left = watched.intersection(site.record)
        for row, fields in rows:
            if not left.isdisjoint(fields) and _holds(row, site):
                idle.append((site, row, [field for field in fields if field in left and _matters(field, row, site)]))
                left.difference_update(fields)
        in_use.update(site.record.at[field] for field in left)
    return Idle(idle, in_use)


def _holds(row: Ignored, site: Site) -> bool:
    if row.when is None:
        return True
    definition = site.game.find("effects", site.record.get("id", "")) if site.use else None
    is_unsure = may_mislead(site.entry, site.path) or (definition is not None and may_mislead(definition, ()))
    return not is_unsure and bool(row.when(site))


def _matters(field: str, row: Ignored, site: Site) -> bool:
    """False for a value that asks for nothing, and for a field that the project's own schema adds."""
    value, kind = site.record[field], site.entry.kind
    shape = shape_at(site.game.project.kind(kind).shape, site.path).fields.get(field)
    if value in (None, [], {}, *row.harmless):
        return False
    if shape is None:
        return not any(each.path == ".".join(map(str, (*site.path, field))) for each in site.entry.findings)
    built_in = builtin_kinds(with_game=site.game.project.game is not None)[kind]
    return field in shape_at(built_in.shape, site.path).fields and value != shape.default
