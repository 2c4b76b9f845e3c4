"""The tree that dice notation parses to. Values only: parsing, rolling and odds live elsewhere."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from .._data.errors import LootsmithError, NoAnswerError
from .._data.numbers import round_down, round_half_up, round_up, snap

MAX_DICE = 10_000
MAX_LENGTH = 1_000
MAX_DEPTH = 50
MAX_SUFFIXES = 10
TARGET = "target."  # Before a variable that is read from the target.
MAX_NUMBER = 1e300  # Any total must fit a float, since damage is worked out in floats.

Bounds: TypeAlias = tuple[float, float]
Action: TypeAlias = Literal["highest", "lowest", "drop_highest", "drop_lowest", "reroll", "explode", "open"]


class DiceError(LootsmithError, ValueError):
    """Text that cannot be rolled. `reason` says why, and `column` (from 1) says where in `text`."""

    def __init__(self, reason: str, text: str = "", column: int = 1) -> None:
        super().__init__(reason, text, column)
        self.reason = reason
        self.text = text
        self.column = column

    def __str__(self) -> str:
        shown = self.text if len(self.text) <= 60 else self.text[:57] + "..."
        return f"{self.reason} (column {self.column} of {shown!r})"


class NoTotalError(DiceError, NoAnswerError):
    """A roll that fails for these values of its variables."""


# Each takes one number, but for the two that choose among several.
CHOOSERS: Mapping[str, Callable[..., float]] = {"min": min, "max": max}
ROUNDERS: Mapping[str, Callable[..., float]] = {
    "round": lambda number: round_half_up(snap(number)),
    "floor": round_down,
    "ceil": round_up,
}
FUNCTIONS: Mapping[str, Callable[..., float]] = {**CHOOSERS, "abs": abs, **ROUNDERS}


def floor_divide(left: float, right: float) -> int:
    # With decimals, 1 // 0.1 is 9. Dividing first gives the 10 that a designer expects.
    return left // right if isinstance(left, int) and isinstance(right, int) else math.floor(left / right)


@dataclass(frozen=True, slots=True)
class Suffix:
    action: Action
    number: int = 0

    def survivors(self, count: int) -> slice:
        """Which of `count` dice, sorted from low to high, a keep or a drop leaves."""
        number = min(self.number, count)
        if self.action == "highest":
            return slice(count - number, count)
        if self.action == "lowest":
            return slice(0, number)
        return slice(number, count) if self.action == "drop_lowest" else slice(0, count - number)


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice rolled together. Their total is a sum, unless a threshold makes it a count."""

    groups: tuple[tuple[int, int], ...]  # How many dice, and their sides.
    suffixes: tuple[Suffix, ...]
    success: int | None
    glitch: int | None
    column: int

    def score(self, face: int) -> int:
        """What one kept die adds to the total."""
        if self.success is not None:
            return int(face >= self.success)
        return face if self.glitch is None else int(face <= self.glitch)


@dataclass(frozen=True, slots=True)
class Number:
    value: float


@dataclass(frozen=True, slots=True)
class Variable:
    name: str
    column: int


@dataclass(frozen=True, slots=True)
class Labelled:
    node: "Node"
    label: str


@dataclass(frozen=True, slots=True)
class Factor:
    divides: bool
    node: "Node"
    column: int
    exact: bool = False  # Whether a division keeps its fraction.

    def apply(self, left: float, right: float) -> float:
        if not self.divides:
            return left * right
        return snap(left / right) if self.exact else floor_divide(left, right)


@dataclass(frozen=True, slots=True)
class Call:
    name: str
    arguments: tuple["Sum", ...]


@dataclass(frozen=True, slots=True)
class Counted:
    """Dice whose number is a formula, as in `(LVL/2)d6`."""

    count: "Node"
    one: Pool  # With a single die.

    def pool(self, count: float) -> Pool:
        return replace(self.one, groups=((max(0, round_down(count)), self.one.groups[0][1]),))


@dataclass(frozen=True, slots=True)
class Product:
    """A flat chain, as Sum is, so that only brackets make the tree deeper."""

    first: "Node"
    factors: tuple[Factor, ...]


@dataclass(frozen=True, slots=True)
class Addend:
    sign: int
    node: "Node"
    text: str


@dataclass(frozen=True, slots=True)
class Sum:
    addends: tuple[Addend, ...]


Node: TypeAlias = Pool | Number | Variable | Labelled | Call | Counted | Product | Sum


def parts(node: Node) -> tuple[Node, ...]:
    """The nodes directly inside one."""
    if isinstance(node, Sum):
        return tuple(addend.node for addend in node.addends)
    if isinstance(node, Product):
        return node.first, *(factor.node for factor in node.factors)
    if isinstance(node, Counted):
        return node.count, node.one
    return node.arguments if isinstance(node, Call) else (node.node,) if isinstance(node, Labelled) else ()


def pools_in(node: Node) -> list[Pool]:
    return [node] if isinstance(node, Pool) else [pool for part in parts(node) for pool in pools_in(part)]


@dataclass(frozen=True, slots=True)
class Expression:
    """Parsed notation. `bounds` encloses every total, and is None where variables decide it."""

    text: str
    variables: frozenset[str]
    bounds: Bounds | None
    root: Sum
