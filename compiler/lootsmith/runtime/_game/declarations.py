"""What a game's `[game]` table and its attributes declare, in the form that play asks for."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from .._core.formulas import names_in
from .._data import entries
from .._data.entries import Catalog, Entry
from .._data.errors import LootsmithError

MAX_DERIVATION = 30  # Attributes that one may be worked out through, which keeps a read within Python's stack.


class GameError(LootsmithError):
    """The build cannot be played as a game, or a call names something that cannot be in one."""


class Attribute(NamedTuple):
    id: str
    path: str
    default: Any  # None if it has none.
    formula: float | str | None
    low: float | None
    high: float | str | None  # A number, or the path of another attribute.
    regenerates: float | str
    is_pool: bool  # Only damage, healing and costs change a pool. Bonuses and equipment do not.


def path_to(attribute: str) -> str:
    return f"attributes/{attribute}"


def attribute_of(id: str, entry: Entry, health: str) -> Attribute:
    high = entry.get("max")
    is_pool = isinstance(high, str) or id == health
    return Attribute(
        id,
        path_to(id),
        entry.get("default"),
        entry.get("formula"),
        entry.get("min", 0 if is_pool else None),
        path_to(high) if isinstance(high, str) else high,
        entry.get("regenerates", 0),
        is_pool,
    )


class Declarations:
    def __init__(self, content: Catalog) -> None:
        table: Mapping[str, Any] | None = getattr(content, "game", None)
        if not table:
            raise GameError(
                "This build has no [game] table, so it does not say what health is. Add these two lines to "
                'lootsmith.toml, with the id of your own attribute, and build again:\n[game]\nhealth = "hp"'
            )
        self.table = table
        self.attack: Mapping[str, Any] = table.get("attack", {})
        written: dict[str, Entry] = {table["health"]: {}, **content.get("attributes", {})}
        declared = [attribute_of(id, entry, table["health"]) for id, entry in written.items()]
        self.attributes = {attribute.path: attribute for attribute in declared}
        self.health = self.attributes[path_to(table["health"])]
        self.pools = [attribute for attribute in declared if attribute.is_pool]
        self.regenerating = [attribute for attribute in declared if attribute.regenerates]

        self.resistances: dict[str, list[str]] = {}  # The paths that resist each damage type.
        for id, entry in written.items():
            resists = entry.get("resists", ())
            for damage_type in [resists] if isinstance(resists, str) else resists:
                self.resistances.setdefault(damage_type.lower(), []).append(path_to(id))

        variables = entries.variables(content)
        formulas = (formula for each in declared for formula in (each.formula or 0, each.regenerates))
        named = {variables.get(name) for formula in formulas for name in names_in(formula)}
        self.inputs = named | {attribute.high for attribute in declared}  # The paths that other attributes follow.
