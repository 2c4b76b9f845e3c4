"""Rolls a parsed expression."""

from collections.abc import Mapping
from itertools import compress
from random import Random
from typing import TypeAlias

from ..chance import DEFAULT_RNG
from .bounds import demand_dice
from .parser import parse
from .pools import Throw
from .results import UNTYPED, Roll, Term
from .syntax import (
    CHOOSERS,
    FUNCTIONS,
    MAX_DICE,
    MAX_NUMBER,
    Call,
    Counted,
    DiceError,
    Expression,
    Factor,
    Labelled,
    Node,
    NoTotalError,
    Number,
    Pool,
    Product,
    Sum,
    Variable,
)

# A number, and the parts of it that have a damage type. What those leave over is untyped.
_Value: TypeAlias = tuple[float, dict[str, float] | None]
_new = tuple.__new__  # Twice as fast as calling a NamedTuple.


def roll(text: str | Expression, rng: Random | None = None, variables: Mapping[str, float] | None = None) -> Roll:
    """Roll dice notation. `variables` gives the value of each name in it."""
    expression = text if isinstance(text, Expression) else parse(text)
    try:
        return _Roller(expression.text, rng or DEFAULT_RNG, variables or {}).run(expression.root)
    except OverflowError:
        raise NoTotalError("The total is too large a number.", expression.text) from None


def value_of(variable: Variable, variables: Mapping[str, float], text: str) -> float:
    if variable.name not in variables:
        raise DiceError(f"The variable {variable.name} has no value.", text, variable.column)
    value = variables[variable.name]
    if not isinstance(value, int | float) or not -MAX_NUMBER < value < MAX_NUMBER:
        raise DiceError(f"The variable {variable.name} is {value!r}, not a usable number.", text, variable.column)
    return value


class _Roller:
    __slots__ = ("allowance", "critical", "faces", "glitch", "kept", "rng", "text", "variables")

    def __init__(self, text: str, rng: Random, variables: Mapping[str, float]) -> None:
        self.text, self.rng, self.variables = text, rng, variables
        self.allowance = MAX_DICE
        self.glitch = self.critical = False
        self.faces: list[int] = []
        self.kept: list[bool] = []

    def run(self, root: Sum) -> Roll:
        terms = []
        total: float = 0
        modifier: float = 0
        by_type: dict[str, float] = {}
        for addend in root.addends:
            node = addend.node
            value, typed = (self._pool(node), None) if type(node) is Pool else self.evaluate(node)
            value *= addend.sign
            total += value
            if typed:
                _add_types(by_type, typed, addend.sign)
            if self.faces:
                text = addend.text if addend.sign > 0 else "-" + addend.text
                terms.append(_new(Term, (text, tuple(self.faces), tuple(self.kept), value)))
                self.faces, self.kept = [], []
            else:
                modifier += value
        if not -MAX_NUMBER < total < MAX_NUMBER:
            raise OverflowError
        if not by_type:
            by_type[UNTYPED] = total
        elif rest := total - sum(by_type.values()):
            _add_types(by_type, {UNTYPED: rest}, 1)
        return _new(Roll, (self.text, tuple(terms), modifier, total, by_type, self.glitch, self.critical))

    def evaluate(self, node: Node) -> _Value:
        if isinstance(node, Pool):
            return self._pool(node), None
        if isinstance(node, Number):
            return node.value, None
        if isinstance(node, Variable):
            return value_of(node, self.variables, self.text), None
        if isinstance(node, Labelled):
            value, inner = self.evaluate(node.node)
            typed = dict(inner or {})
            _add_types(typed, {node.label: value - sum(typed.values())}, 1)
            return value, typed
        if isinstance(node, Call):
            return self._call(node)
        if isinstance(node, Counted):
            pool = node.pool(self.evaluate(node.count)[0])
            demand_dice(pool, self.allowance, self.text)
            return self._pool(pool), None
        return self._sum(node) if isinstance(node, Sum) else self._product(node)

    def _call(self, node: Call) -> _Value:
        values, ends = [], [len(self.kept)]
        for argument in node.arguments:
            values.append(self._sum(argument))
            ends.append(len(self.kept))
        totals = [value for value, _ in values]
        result = FUNCTIONS[node.name](*totals)
        if node.name not in CHOOSERS:
            value, typed = values[0]
            return result, {name: part * result / value for name, part in typed.items()} if typed and value else None
        chosen = totals.index(result)
        for index in (*range(ends[0], ends[chosen]), *range(ends[chosen + 1], ends[-1])):
            self.kept[index] = False
        return values[chosen]

    def _pool(self, pool: Pool) -> int:
        throw = Throw(pool, self.rng, self.allowance, self.text)
        self.allowance = throw.allowance
        self.faces += throw.faces
        self.kept += throw.kept
        if pool.success is None and pool.glitch is None:
            return sum(compress(throw.faces, throw.kept))
        counted = list(compress(throw.faces, throw.kept))
        if pool.glitch is not None:
            glitches = sum(face <= pool.glitch for face in counted)
            self.glitch |= glitches > 0
            self.critical |= glitches * 2 > len(counted)
        return sum(map(pool.score, counted))

    def _sum(self, node: Sum) -> _Value:
        total: float = 0
        by_type: dict[str, float] = {}
        for addend in node.addends:
            value, typed = self.evaluate(addend.node)
            total += addend.sign * value
            _add_types(by_type, typed or {}, addend.sign)
        return total, by_type

    def _product(self, node: Product) -> _Value:
        total, typed = self.evaluate(node.first)
        for factor in node.factors:
            value, other = self.evaluate(factor.node)
            if not factor.divides:
                scaled, by = (typed, value) if typed else (other or {}, total)
                total, typed = total * value, {name: part * by for name, part in scaled.items()}
            elif value == 0:
                raise NoTotalError("This divides by zero.", self.text, factor.column)
            else:
                total, typed = factor.apply(total, value), _divide_types(typed or {}, factor, value)
            if not -MAX_NUMBER < total < MAX_NUMBER:
                raise OverflowError
        return total, typed


def _add_types(into: dict[str, float], typed: Mapping[str, float], sign: int) -> None:
    for name, part in typed.items():
        into[name] = into.get(name, 0) + sign * part


def _divide_types(typed: Mapping[str, float], factor: Factor, divisor: float) -> dict[str, float]:
    """Round the running sum, not each part, so that the parts still add up to the rounded whole."""
    divided: dict[str, float] = {}
    running: float = 0
    for name, part in typed.items():
        running += part
        divided[name] = factor.apply(running, divisor) - sum(divided.values())
    return divided
