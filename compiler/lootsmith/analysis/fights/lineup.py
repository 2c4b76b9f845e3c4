"""Turns a scenario's members into creatures that a `Game` can spawn."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

from ...runtime._data.entries import Catalog, Entry, title
from ...runtime._game.spawning import CREATURE_KINDS
from ...runtime._items.stacks import quantity_range
from ...runtime.game import Creature, Game
from ...schema.documents import builtin_kind_names
from .scenario import AGAINST, Member

MAX_CREATURES = 200  # Each turn looks at every enemy, so a fight's time grows with the square of this.


class Role(NamedTuple):
    """The creatures of one side that start alike."""

    side: str
    kind: str
    entry_id: str  # In the lineup's content.
    source_id: str  # In the game's.
    name: str
    level: int | None
    fewest: int
    most: int

    def spawn(self, game: Game) -> Creature:
        return game.spawn(f"{self.kind}/{self.entry_id}", self.level)


class _Content(dict[str, Mapping[str, Entry]]):
    """The kinds that play reads, with room for patched creatures."""

    def __init__(self, content: Catalog) -> None:
        super().__init__({kind: content[kind] for kind in builtin_kind_names() if kind in content})
        self.update({kind: dict(content.get(kind, {})) for kind in CREATURE_KINDS})
        self._content = content

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._content, name)  # A setting, such as `variables`.
        setattr(self, name, value)
        return value


class Lineup:
    def __init__(self, content: Catalog, members: Sequence[Member]) -> None:
        self.content: Any = _Content(content)
        self._names: Counter[tuple[str, str]] = Counter()
        self._members = [(member, list(self._roles(index, member))) for index, member in enumerate(members)]
        self.roles = [role for _, roles in self._members for role in roles]

    @property
    def fault(self) -> tuple[str, str] | None:
        """Why no fight can be played with these creatures, and what to do."""
        if (size := sum(role.most for role in self.roles)) > MAX_CREATURES:
            message = f"This fight can have {size:,} creatures, and the most that can be simulated is {MAX_CREATURES}."
            return message, "Lower a quantity."
        if not any(role.most for role in self.roles if role.side == AGAINST):
            return "This fight has nobody to fight against.", "Give its encounter a monster, or name another."
        return None

    def spawn(self, game: Game) -> Iterator[tuple[Role, Creature]]:
        for member, roles in self._members:
            for _ in range(member.quantity):
                if member.kind == "encounters":
                    by_id = {role.entry_id: role for role in roles}
                    yield from ((by_id[each.entry_id], each) for each in game.spawn_encounter(member.id))
                else:
                    yield roles[0], roles[0].spawn(game)

    def _roles(self, index: int, member: Member) -> Iterator[Role]:
        entry = self.content[member.kind][member.id]
        if member.kind == "encounters":
            ranges: dict[str, list[tuple[int, int]]] = {}
            for row in entry.get("monsters", ()):
                ranges.setdefault(row["id"], []).append(quantity_range(row))
            for monster_id, rows in ranges.items():
                fewest, most = (member.quantity * sum(ends) for ends in zip(*rows, strict=True))
                name = self._unique_name(member.side, self.content["monsters"][monster_id])
                yield Role(member.side, "monsters", monster_id, monster_id, name, None, fewest, most)
            return
        entry_id = f"{member.id}#{index}"
        patched = self.content[member.kind][entry_id] = {"name": member.id, **entry, **member.patch}
        name = self._unique_name(member.side, patched)
        yield Role(member.side, member.kind, entry_id, member.id, name, member.level, member.quantity, member.quantity)

    def _unique_name(self, side: str, entry: Entry) -> str:
        name = title(entry)
        numbered = (name if number == 1 else f"{name} ({number})" for number in count(self._names[side, name] + 1))
        unique = next(each for each in numbered if not self._names[side, each])
        self._names.update({(side, name), (side, unique)})
        return unique
