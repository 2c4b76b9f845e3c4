"""The list columns of characters and monsters, with the stats that their own pages show."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ....base.names import fold
from ....project.compilation import Compiled
from ...render.context import Context
from ...render.listing import Column
from ..column_choice import telling_fields
from ..columns import attribute_column, field_columns, telling_attributes, with_description

_MAX_COLUMNS = 7
_MAX_FIELDS = 3  # Where attributes could fill the rest.
# Only `[game]` says which attribute is health. Without it, these are the usual names.
_HEALTH = ("maxhp", "maximumhp", "maxhealth", "maximumhealth", "hp", "health", "hitpoints", "life")


def creature_columns(context: Context, kind: str, sample: Sequence[Compiled]) -> list[Column]:
    def attributes(entry: Compiled) -> Mapping[str, Any]:
        return context.creature_stats.of(entry).values["attributes"]

    sheets = list(map(attributes, sample))
    health = (
        context.project.game["health"]
        if context.project.game
        else _usual_health(key for each in sheets for key in each)
    )
    pool = context.catalog.get("attributes", health)
    shown_as_health = (health, pool and pool.value.get("max"))
    others = [key for key in telling_attributes(context, sheets) if key not in shown_as_health]

    paths = [path for path in telling_fields(sample, 2 * _MAX_COLUMNS) if path[0] not in ("attributes", "skills")]
    own_health = _usual_health(path[-1] for path in paths)
    paths.sort(key=lambda path: (path != ("level",), path[-1] != own_health))
    fields = field_columns(context, kind, sample, paths[: max(_MAX_FIELDS, _MAX_COLUMNS - 1 - len(others))])
    stats = [attribute_column(context, key, attributes) for key in [*([health] if health else []), *others]]
    leading = int(paths[:1] == [("level",)])
    columns = [*fields[:leading], *stats[: bool(health)], *fields[leading:], *stats[bool(health) :]]
    return with_description(sample, columns[:_MAX_COLUMNS])


def _usual_health(names: Iterable[str]) -> str | None:
    by_spelling = {fold(name): name for name in names}
    return next((by_spelling[name] for name in _HEALTH if name in by_spelling), None)
