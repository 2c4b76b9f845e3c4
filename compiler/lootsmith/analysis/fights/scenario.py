"""A scenario as the simulator takes it: who fights, by which steps, and what is expected."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ...runtime._data.entries import Catalog, Entry
from ...runtime._game.spawning import CREATURE_KINDS
from ...schema.kinds import builtin_kinds

KIND = "scenarios"
PARTY, AGAINST = SIDES = ("party", "against")
KINDS_ON_SIDE = {PARTY: CREATURE_KINDS, AGAINST: ("monsters", "encounters", "characters")}  # In the order looked in.
NOT_PATCHED = ("id", "encounter", "level", "quantity")  # `level` is the level to spawn it at, so it gains levels.


@dataclass(frozen=True)
class Member:
    """Some of one creature, or of one encounter."""

    side: str
    kind: str
    id: str
    level: int | None = None
    quantity: int = 1
    patch: Entry = field(default_factory=dict)


@dataclass(frozen=True)
class Scenario:
    id: str
    members: Sequence[Member]
    policy: Mapping[str, Sequence[Entry]] = field(default_factory=dict)  # By side.
    expect: Mapping[str, Mapping[str, float]] = field(default_factory=dict)  # A range for each figure.
    name: str = ""
    former_ids: Sequence[str] = ()


def is_scenario(content: Catalog, kind: str, entry_id: str) -> bool:
    """The schema is asked, since a build does not say whether its kind of this name is the project's own."""
    has_game = bool(getattr(content, "game", None))
    return kind == KIND and has_game and builtin_kinds(with_game=True)[KIND].validator.is_valid(content[KIND][entry_id])


def scenarios_of(content: Catalog) -> dict[str, Scenario]:
    """Those that are whole."""
    entries = (entry for key, entry in content.get(KIND, {}).items() if is_scenario(content, KIND, key))
    return {scenario.id: scenario for entry in entries if (scenario := read_scenario(entry, content))}


def read_scenario(entry: Entry, content: Catalog) -> Scenario | None:
    """None where a side is empty or names something that the content lacks, as only faulty content does."""
    members = [read_member(side, row, content) for side in SIDES for row in entry.get(side) or [{}]]
    if None in members:
        return None
    policy, expect = entry.get("policy", {}), entry.get("expect", {})
    return Scenario(
        entry["id"], list(filter(None, members)), policy, expect, entry.get("name", ""), entry.get("formerIds", ())
    )


def read_member(side: str, row: Entry, content: Catalog) -> Member | None:
    entry_id = row.get("id", row.get("encounter"))
    kinds = KINDS_ON_SIDE[side] if "id" in row else ("encounters",)
    kind = next((kind for kind in kinds if entry_id in content.get(kind, {})), None)
    patch = {key: value for key, value in row.items() if key not in NOT_PATCHED}
    return Member(side, kind, entry_id, row.get("level"), row.get("quantity", 1), patch) if kind else None


def is_within(value: float, bounds: Mapping[str, float]) -> bool:
    return bounds.get("min", value) <= value <= bounds.get("max", value)
