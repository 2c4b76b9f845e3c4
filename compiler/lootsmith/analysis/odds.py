"""Works out the exact chance of each total of a roll, as a fraction."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import takewhile
from typing import TYPE_CHECKING, Any, TypeAlias

from ..runtime.dice import DiceError, parse
from ..runtime.dice.bounds import bounds, demand_dice
from ..runtime.dice.rolling import value_of
from ..runtime.dice.syntax import (
    CHOOSERS,
    FUNCTIONS,
    MAX_DICE,
    Addend,
    Call,
    Counted,
    Labelled,
    Node,
    Number,
    Pool,
    Suffix,
    Sum,
    Variable,
    parts,
    pools_in,
)

if TYPE_CHECKING:
    from icepool import Die  # type: ignore[import-untyped]

EXPLOSION_DEPTH = 10  # A die explodes at most this often. Its last highest face then stands.
_BUDGET = 1_500_000  # In pairs of outcomes combined. Counting work, not time, refuses the same rolls on any machine.
_OUTCOME_COST = 15  # Making an outcome costs about as much as combining this many pairs.
_JOIN_COST = 100
_MOST_RANKED_FACES = 400  # icepool recurses once for each face of a pool.
_PER_DIE = ("reroll", "explode", "open")

_Hand: TypeAlias = tuple[tuple[int, int], ...]  # The kept dice as (face, sides), sorted.


class OddsTooLargeError(DiceError):
    """The roll is valid, but has too many outcomes to work out exactly."""


def distribution(text: str | float, variables: Mapping[str, float] | None = None) -> dict[float, Fraction]:
    """The chance of each total, from the lowest to the highest."""
    if not isinstance(text, str):
        return {text: Fraction(1)}
    return _chances(parse(text).root, text, variables or {})


def mean_and_range(text: str, variables: Mapping[str, float], exact: bool = False) -> tuple[float, float, float]:
    """The mean, the lowest total and the highest. With `exact`, a division keeps its fraction.

    Each term of the sum is taken alone, so other values of the variables cost little where they leave the dice alone.
    """
    average = low = high = 0.0
    for term, names, has_dice in _terms(text, exact):
        values = tuple([(name.name, value_of(name, variables, text)) for name in names])
        if has_dice:
            part = _term_with_dice(term, values)
        else:
            ends = bounds(Sum((term,)), text, {name: (value, value) for name, value in values})
            assert ends
            part = ends[0], *ends
        average, low, high = average + part[0], low + part[1], high + part[2]
    return average, low, high


@lru_cache(4096)
def _terms(text: str, exact: bool) -> list[tuple[Addend, list[Variable], bool]]:
    """Each with its variables, and whether it has dice."""

    def variables_in(node: Node) -> list[Variable]:
        return [node] if isinstance(node, Variable) else [each for part in parts(node) for each in variables_in(part)]

    return [(term, variables_in(term.node), bool(pools_in(term.node))) for term in parse(text, exact).root.addends]


@lru_cache(8192)
def _term_with_dice(term: Addend, values: tuple[tuple[str, float], ...]) -> tuple[float, float, float]:
    chances = _chances(Sum((term,)), term.text, dict(values))
    return float(mean(chances)), min(chances), max(chances)


def _chances(root: Node, text: str, variables: Mapping[str, float]) -> dict[float, Fraction]:
    try:
        die = _Calculator(text, variables).die(root)
    except OverflowError:
        raise DiceError("The total is too large a number.", text) from None
    whole = die.denominator()
    return {total: Fraction(ways, whole) for total, ways in die.items()}


def mean(chances: Mapping[float, Fraction]) -> Fraction:
    """The mean of a distribution."""
    return sum((Fraction(total) * chance for total, chance in chances.items()), Fraction(0))


def is_cut_off(text: str) -> bool:
    """Whether the roll explodes, so that its distribution stops at EXPLOSION_DEPTH."""
    pools = pools_in(parse(text).root)
    return any(suffix.action in ("explode", "open") for pool in pools for suffix in pool.suffixes)


class _Calculator:
    def __init__(self, text: str, variables: Mapping[str, float]) -> None:
        import icepool  # Late, because a plain roll has no need of it.

        self.icepool = icepool
        self.text, self.variables = text, variables
        self.budget: float = _BUDGET

    def die(self, node: Node) -> Die[Any]:
        if isinstance(node, Number):
            return self._certain(node.value)
        if isinstance(node, Variable):
            return self._certain(value_of(node, self.variables, self.text))
        if isinstance(node, Labelled):
            return self.die(node.node)
        if isinstance(node, Pool):
            return self._pool(node)
        if isinstance(node, Call):
            return self._call(node)
        if isinstance(node, Counted):
            return self._counted(node)
        if isinstance(node, Sum):
            total = self._certain(0)
            for addend in node.addends:
                total = self._join(total, self.die(addend.node), operator.add if addend.sign > 0 else operator.sub)
            return total
        total = self.die(node.first)
        for factor in node.factors:
            other = self.die(factor.node)
            if factor.divides and 0 in other:
                raise DiceError("This can divide by zero.", self.text, factor.column)
            self._spend(len(total) * len(other) * _OUTCOME_COST / 3)  # Products, unlike sums, seldom coincide.
            total = self._join(total, other, factor.apply)
        return total

    def _call(self, node: Call) -> Die[Any]:
        total, *others = map(self.die, node.arguments)
        for other in others:
            total = self._join(total, other, FUNCTIONS[node.name])
        return total if node.name in CHOOSERS else total.unary_operator(FUNCTIONS[node.name])

    def _counted(self, node: Counted) -> Die[Any]:
        counts = self.die(node.count)
        pools = list(map(node.pool, counts.outcomes()))
        demand_dice(pools[-1], MAX_DICE, self.text)
        return self.icepool.Die(list(map(self._pool, pools)), times=counts.quantities())

    def _afford(self, work: float) -> None:
        if work > self.budget:
            raise OddsTooLargeError("This roll has too many outcomes to work out its exact odds.", self.text)

    def _spend(self, work: float) -> None:
        self._afford(work)
        self.budget -= work

    def _certain(self, outcome: Any) -> Die[Any]:
        return self.icepool.Die({outcome: 1})

    def _join(self, left: Die[Any], right: Die[Any], combine: Callable[[Any, Any], Any]) -> Die[Any]:
        self._spend(len(left) * len(right) + _JOIN_COST)
        return left.binary_operator(right, combine)

    def _pool(self, pool: Pool) -> Die[Any]:
        """Rerolls and explosions before the first keep work on each die alone, which keeps most pools cheap."""
        alone = list(takewhile(lambda suffix: suffix.action in _PER_DIE, pool.suffixes))
        together = pool.suffixes[len(alone) :]
        groups = [(count, self._follow(self._faces(1, sides), alone)) for count, sides in pool.groups if count]

        def score(hand: _Hand) -> int:
            return sum(pool.score(face) for face, _ in hand)

        if not together or not groups:
            total = self._certain(0)
            for count, hands in groups:
                one = hands.map(score, star=False)
                self._afford(count * (count - 1) * len(one) * (len(one) - 1) // 2 + count * _JOIN_COST)
                for _ in range(count):  # icepool's own `count @ one` recurses once for each die.
                    total = self._join(total, one, operator.add)
            return total
        fixed_count = not any(step.action in _PER_DIE for step in together) and Suffix("explode") not in alone
        if fixed_count and sum(len(hands) for _, hands in groups) <= _MOST_RANKED_FACES:
            return self._ranked(pool, groups, together)
        early = together[0] if together[0].action in ("highest", "lowest") else None
        hands = self._merge([hands for count, hands in groups for _ in range(count)], early)
        return self._follow(hands, together).map(score, star=False)

    def _ranked(self, pool: Pool, groups: list[tuple[int, Die[_Hand]]], keeps: Sequence[Suffix]) -> Die[Any]:
        """Keeps and drops on a fixed number of dice leave one run of the sorted faces."""
        dice = [(count, hands.map(lambda hand: hand[0][0], star=False)) for count, hands in groups]
        size, faces = sum(count for count, _ in dice), max(len(die) for _, die in dice)
        ranks = range(size)
        for keep in keeps:
            ranks = ranks[keep.survivors(len(ranks))]
        if not ranks:
            return self._certain(0)
        # Fitted to icepool, which is quicker when it can stop early at one end of the sorted faces.
        reach = len(ranks) if ranks.start == 0 or ranks.stop == size else size
        work = faces * (faces * (len(ranks) - 1) // 8 + _OUTCOME_COST) * reach * (1 + size // 100)
        for count, _ in dice:
            work *= count + 1
        self._spend(work)
        kept = self.icepool.Pool([die for count, die in dice for _ in range(count)])[ranks.start : ranks.stop]
        total: Die[Any] = kept.sum(pool.score)
        return total

    def _faces(self, low: int, sides: int) -> Die[_Hand]:
        self._spend((sides - low + 1) * _OUTCOME_COST * 3)
        return self.icepool.Die({((face, sides),): 1 for face in range(low, sides + 1)})

    def _merge(self, parts: Sequence[Die[_Hand]], keep: Suffix | None = None) -> Die[_Hand]:
        """All the parts in one hand. A keep can be applied as they arrive, which leaves far fewer hands."""

        def both(left: _Hand, right: _Hand) -> _Hand:
            hand = tuple(sorted(left + right))
            return hand[keep.survivors(len(hand))] if keep else hand

        merged: Die[_Hand] = self._certain(())
        for held, part in enumerate(parts):
            self._spend(len(merged) * len(part) * (3 + held))
            merged = self._join(merged, part, both)
        return merged

    def _follow(self, hands: Die[_Hand], suffixes: Sequence[Suffix]) -> Die[_Hand]:
        for suffix in suffixes:
            self._spend(sum(map(len, hands.outcomes())) * _OUTCOME_COST)
            hands = self.icepool.Die([self._step(hand, suffix) for hand in hands.outcomes()], times=hands.quantities())
        return hands

    def _step(self, hand: _Hand, suffix: Suffix) -> _Hand | Die[_Hand]:
        if suffix.action not in _PER_DIE:
            return hand[suffix.survivors(len(hand))]
        changes = [(self._changed(face, sides, suffix), (face, sides)) for face, sides in hand]
        same = tuple(die for change, die in changes if change is None)
        if len(same) == len(hand):
            return hand
        return self._merge([self._certain(same), *(change for change, _ in changes if change is not None)])

    def _changed(self, face: int, sides: int, suffix: Suffix) -> Die[_Hand] | None:
        """What a reroll or an explosion turns one die into, or None if it leaves the die alone."""
        if suffix.action == "reroll":
            return self._faces(suffix.number, sides) if face < suffix.number else None
        if face != sides:
            return None
        self._spend(sides * EXPLOSION_DEPTH * _OUTCOME_COST * 3)
        ways: dict[_Hand, int] = {}
        for depth in range(1, EXPLOSION_DEPTH + 1):
            for last in range(1, sides + (depth == EXPLOSION_DEPTH)):
                faces = [last + sides * depth] if suffix.action == "open" else [last] + [sides] * depth
                ways[tuple((face, sides) for face in faces)] = sides ** (EXPLOSION_DEPTH - depth)
        return self.icepool.Die(ways)
