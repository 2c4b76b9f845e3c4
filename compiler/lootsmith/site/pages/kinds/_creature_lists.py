"""The list columns of characters and monsters, with the stats that their own pages show."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from ....analysis.usual_names import usual_health
from ....project.compilation import Compiled
from ....runtime._core.levels import starting_class
from ...render.context import Context
from ...render.listing import Column
from ...render.text import rounded
from ..column_choice import telling_fields
from ..columns import attribute_column, field_columns, telling_attributes, with_description

_MAX_COLUMNS = 7
_MAX_FIELDS = 3  # Where attributes could fill the rest.


def creature_columns(context: Context, kind: str, sample: Sequence[Compiled]) -> list[Column]:
    @cache
    def attributes(entry: Compiled) -> Mapping[str, Any]:
        written, values = entry.value.get("attributes", {}), context.creature_stats.of(entry).values["attributes"]
        return {
            key: rounded(value) if isinstance(value, float) and value != written.get(key) else value
            for key, value in values.items()
        }

    sheets = list(map(attributes, sample))
    health = (
        context.project.game["health"] if context.project.game else usual_health(key for each in sheets for key in each)
    )
    pool = context.catalog.get("attributes", health)
    shown_as_health = (health, pool and pool.value.get("max"))
    others = [key for key in telling_attributes(sheets) if key not in shown_as_health]

    paths = [path for path in telling_fields(sample, 2 * _MAX_COLUMNS) if path[0] not in ("attributes", "skills")]
    own_health = usual_health(path[-1] for path in paths)
    paths.sort(key=lambda path: (path != ("level",), path[-1] != own_health))
    fields = field_columns(context, kind, sample, paths[: max(_MAX_FIELDS, _MAX_COLUMNS - 1 - len(others))])
    fields = [_as_in_play(context, column) for column in fields]
    stats = [attribute_column(context, key, attributes) for key in [*([health] if health else []), *others]]
    leading = int(paths[:1] == [("level",)])
    columns = [*fields[:leading], *stats[: bool(health)], *fields[leading:], *stats[bool(health) :]]
    return with_description(sample, columns[:_MAX_COLUMNS])


def _as_in_play(context: Context, column: Column) -> Column:
    """A level that is left out and an award that is a formula get the figures that the creature's page has."""

    def level(entry: Compiled) -> Any:
        is_known = context.creature_stats.of(entry).is_in_play
        return starting_class(entry.value)[1] if is_known else column.cell(entry)

    def experience(entry: Compiled) -> Any:
        mean = context.creature_stats.of(entry).experience if isinstance(entry.value.get("experience"), str) else None
        return column.cell(entry) if mean is None else rounded(mean)

    cell = {"field.level": level, "field.experience": experience}.get(column.key)
    return column._replace(cell=cell, is_numeric=True, has_filter=True) if cell and context.project.game else column
