"""The entry model that every format is read into: JSON data that remembers where each value was written.

Positions travel inside the containers, so a merge keeps them by copying a second dict, and tracing a value is a
look-up. Working them out afterwards from the ancestry would need the merge rules written twice.
"""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cached_property, partial
from itertools import pairwise
from operator import attrgetter
from typing import Any, NamedTuple

Steps = tuple[str | int, ...]  # The path to a value inside an entry.
Span = tuple[int, int]  # The offset of the first character, and the offset after the last.


@dataclass(eq=False)
class Source:
    """One file's text, with LF line ends and no BOM. Offsets count its characters.

    Only `position` turns an offset into a line and a column, and those are the ones of the file as it was saved.
    """

    path: str  # As findings show it.
    name: str  # Relative to its content folder, and so the same on every machine.
    text: str = ""
    layer: int = 0  # Which of the content folders it is in.
    list_hint: str = ""  # How its format writes a list, for hints.
    text_hint: str = 'To keep it as text, put it in quotes: "{}".'  # The same, given a value that is read as a number.
    operator_hint: str = "Write ${}, with the dollar sign."  # The same, given an operator's name.
    encoding: str = "utf-8"  # That of the saved file.
    is_existing: bool = False  # Whether it is a game's existing data, which is read as it is.
    has_aliases: bool = False  # Whether an entry may have values that are written in another.
    _starts: list[int] = field(default_factory=list, repr=False)
    _owners: list[tuple[str, str]] = field(default_factory=list, repr=False)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *map(re.Match.end, re.finditer("\n", self.text))]

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, both from 1."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def end_position(self, offset: int) -> tuple[int, int]:
        """The line and the column after a span that ends at an offset."""
        return self.position(offset)

    def line_start(self, line: int) -> int:
        return self._line_starts[min(line, len(self._line_starts)) - 1]

    def offset(self, line: int, column: int) -> int:
        return self.line_start(line) + column - 1

    def label(self, offset: int) -> str:
        """What follows the file's name and a colon, to say where an offset is: its line, or in a table its cell."""
        return str(self.position(offset)[0])

    def labeller(self) -> Callable[[int], int | str]:
        """As `label`, but with a line as a number, and several times as quick."""
        return partial(bisect_right, self._line_starts) if type(self) is Source else self.label

    def begin_entry(self, offset: int, kind: str, entry_id: str) -> None:
        """Note that the text from here on belongs to this entry. The id is empty for a record without one."""
        index = bisect_right(self._starts, offset)
        self._starts.insert(index, offset)
        self._owners.insert(index, (kind, entry_id))

    def owner(self, offset: int) -> tuple[str, str] | None:
        """The kind and id of the entry that is written at an offset."""
        index = bisect_right(self._starts, offset)
        return self._owners[index - 1] if index and self._owners[index - 1][1] else None

    def stretch(self, offset: int) -> Span:
        """The text around an offset that has the same owner."""
        index = bisect_right(self._starts, offset)
        end = self._starts[index] if index < len(self._starts) else len(self.text)
        return self._starts[index - 1] if index else 0, end

    def stretches(self) -> list[tuple[tuple[str, str], Span]]:
        """Each entry's kind and id, with the text from its start to the next one's."""
        return list(zip(self._owners, pairwise([*self._starts, len(self.text)]), strict=True))


# Where a member is written: its file, the offsets of its key and of its value, and the lengths of the two. There is one
# for every value in the game, so it is a plain tuple, and has lengths, not ends, as Python shares small ints.
Spot = tuple[Source, int, int, int, int]


def make_spot(source: Source, key: Span, value: Span | None = None) -> Spot:
    """Given one span, as for a member of a list, that span is both the key and the value."""
    start, end = value or key
    return source, key[0], start, key[1] - key[0], end - start


def key_span(spot: Spot) -> Span:
    return spot[1], spot[1] + spot[3]


def value_span(spot: Spot) -> Span:
    return spot[2], spot[2] + spot[4]


class Map(dict[str, Any]):
    """A mapping, with the spot of each member in `at`. Never changed once a pass has returned it."""

    __slots__ = ("at", "value_count")
    at: dict[str, Spot]
    value_count: int

    def put(self, key: str, value: Any, spot: Spot) -> None:
        self[key] = value
        self.at[key] = spot

    def take(self, key: str) -> tuple[Any, Spot]:
        return self.pop(key), self.at.pop(key)

    # A big game is read on several cores, and pickle's own way with slots takes nearly twice as long.
    def __reduce__(self) -> tuple[Any, ...]:
        return Map, (), self.at, None, iter(self.items())

    def __setstate__(self, at: dict[str, Spot]) -> None:
        self.at = at


class ByPosition(Map):
    """Edits to the members of an inherited list, by position, as a table's `onAttack.0.dice` is read."""

    __slots__ = ()


class Seq(list[Any]):
    """A list, with the spot of each member in `at`. Never changed once a pass has returned it."""

    __slots__ = ("at", "value_count")
    at: list[Spot]
    value_count: int

    def put(self, value: Any, spot: Spot) -> None:
        self.append(value)
        self.at.append(spot)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (), self.at, iter(self)

    def __setstate__(self, at: list[Spot]) -> None:
        self.at = at


def new_map(like: Map | None = None) -> Map:
    made = Map(like or ())
    made.at = like.at.copy() if like else {}
    return made


def map_of(key: str, value: Any, spot: Spot) -> Map:
    made = new_map()
    made.put(key, value, spot)
    return made


def new_seq(like: Seq | None = None) -> Seq:
    made = Seq(like or ())
    made.at = list(like.at) if like else []
    return made


def seq_of(value: Any, spot: Spot) -> Seq:
    made = new_seq()
    made.put(value, spot)
    return made


def members(container: Map | Seq) -> list[tuple[Any, Any, Spot]]:
    """The key or index, value and spot of each member."""
    if isinstance(container, Map):
        return [(key, value, container.at[key]) for key, value in container.items()]
    return list(zip(range(len(container)), container, container.at, strict=True))


def rebuilt(like: Map | Seq, rows: list[tuple[Any, Any, Spot]]) -> Any:
    """A container of the same type as `like`, from rows such as `members` gives."""
    if isinstance(like, Map):
        mapping = Map({key: value for key, value, _ in rows})
        mapping.at = {key: spot for key, _, spot in rows}
        return mapping
    sequence = Seq(value for _, value, _ in rows)
    sequence.at = [spot for _, _, spot in rows]
    return sequence


class Quoted(str):
    """Text that its author marked as text. Readers give every other scalar as a plain str, for the schema to type."""

    __slots__ = ()


# In the order that they apply.
OPERATORS = ("$replace", "$delete", "$calc", "$mod", "$remove", "$edit", "$each", "$add")
AT_POSITIONS = "positions"  # The operation that `ByPosition` becomes. It is never written.


def operator_without_dollar(mapping: Map) -> str | None:
    """The first key, where every key would be an operator if it had a $, as in `{mod: 5}`."""
    return next(iter(mapping), None) if all(f"${key}" in OPERATORS for key in mapping) else None


class Operation(NamedTuple):
    name: str  # "$mod", "$add" and so on.
    argument: Any
    spot: Spot


@dataclass(frozen=True, eq=False, slots=True)
class Pending:
    """Operators that stand in place of a value until there is an inherited one to work on."""

    operations: tuple[Operation, ...]


@dataclass(frozen=True, slots=True)
class Calculation:
    """A `$calc`. It merges as a number does, and is worked out when an entry is finished."""

    formula: str
    spot: Spot = field(compare=False)
    mods: tuple[Operation, ...] = ()  # Each `$mod` that is to be applied to its result.

    def __str__(self) -> str:
        return "a $calc"


class ModifiedSpot(tuple[Source, int, int, int, int]):
    """The spot of a number that `$mod` made, which also says what it was made from."""

    base: float
    base_spot: Spot
    mods: tuple[Operation, ...]  # In the order that they were applied.


class Name(NamedTuple):
    """An id, as written somewhere."""

    text: str
    spot: Spot


@dataclass(frozen=True, eq=False, slots=True)
class Family:
    """An entry's `variants`: the choices for each name in its id, and the combinations left out."""

    axes: dict[str, tuple[Name, ...]]
    left_out: tuple[Name, ...]


@dataclass(eq=False, slots=True)
class Entry:
    """One entry as its author wrote it, with its values typed. `None` means that the author did not say.

    It is never changed. Nor is it frozen, since that would take several times as long to make.
    """

    kind: str
    id: str
    spot: Spot
    fields: Map
    parents: tuple[Name, ...] | None
    abstract: bool | None
    has_operators: bool
    family: Family | None = None
    alias: str | None = None  # What its children call it, where that is not its id.
    replaced: tuple[Steps, ...] = ()  # Where it inherits nothing.

    def __reduce__(self) -> tuple[Any, ...]:
        return Entry, _entry_fields(self)  # Quicker than a state with each field's name.


_entry_fields = attrgetter(*(each.name for each in fields(Entry)))
