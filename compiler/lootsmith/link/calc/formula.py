"""Parses and evaluates one `$calc` formula. It is the dice notation without dice, and with fields and `**`.

The arithmetic is in fractions, so that 0.1 * 3 reaches a bundle as 0.3.
"""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ...runtime._data.numbers import snap
from ...runtime.dice.parser import Parser
from ...runtime.dice.syntax import (
    FUNCTIONS,
    MAX_DEPTH,
    Addend,
    Call,
    Node,
    Number,
    Product,
    Sum,
    Variable,
    parts,
    pools_in,
)

_POWER = "**"
_STARS = re.compile(r"\*\*")
_NAME = re.compile(r"[^\W\d]\w*+(?:\.\w++)*+(?!\s*\()")
_DICE = re.compile(r"[0-9]+\s*[dD](?![^\W\d])|[dD](?:[0-9]+(?!\w)|%)")
_NO_DICE = "A $calc has no dice, since it is worked out once, when the game is built."
_SPREADSHEET_HABITS = {
    "^": "A power is written with **, as in level ** 2.",
    "%": "A formula has no percentages. Write 20% as 0.2.",
    ";": "Commas set a function's numbers apart, as in max(1, level).",
    "\N{MULTIPLICATION SIGN}": "Multiplication is written with *.",
    "÷": "Division is written with /.",
}
_EXACT_BITS = 1100  # More than any float has. Longer fractions are rounded, so that the time stays bounded.


class Parsed(NamedTuple):
    root: Sum
    names: tuple[Variable, ...]  # In the order that they are written.


class NoResult(Exception):
    """Its arguments are what the formula does wrong, and a hint."""


@lru_cache(4096)
def parse_formula(text: str) -> Parsed:
    """Raises `DiceError`."""
    root = _CalcParser(text, exact=True).root()
    return Parsed(root, tuple(_names_in(root)))


class _CalcParser(Parser):
    noun = "formula"

    def _labelled(self, depth: int) -> Node:
        """There are no labels here, and `**` binds as tightly as one would."""
        base = self._atom(depth)
        if advice := _SPREADSHEET_HABITS.get(self._peek()):
            self._fail(advice)
        if not self._take(_STARS):
            return base
        if depth >= MAX_DEPTH:
            self._fail(f"Powers and brackets may be at most {MAX_DEPTH} levels deep.")
        exponent = Addend(self._sign(), self._labelled(depth + 1), "")
        return Call(_POWER, (Sum((Addend(1, base, ""),)), Sum((exponent,))))

    def _atom(self, depth: int) -> Node:
        column, first = self._column(), self._peek()
        if self._take(_DICE):
            self._fail(_NO_DICE, column)
        if name := self._take(_NAME):
            return Variable(name[0], column)
        if not (first.isalnum() or first in ("(", ".")):
            found = f"found {first!r}" if first else "the formula ends here"
            self._fail(f"Expected a number, a field or a constant, but {found}.")
        node = super()._atom(depth)
        if pools_in(node):
            self._fail(_NO_DICE, column)
        return node


def _names_in(node: Node) -> list[Variable]:
    return [node] if isinstance(node, Variable) else [name for part in parts(node) for name in _names_in(part)]


def evaluate(node: Node, values: Mapping[str, Fraction]) -> Fraction:
    """Raises `NoResult`, `ZeroDivisionError` or `OverflowError`."""
    if isinstance(node, Variable):
        return values[node.name]
    if isinstance(node, Number):
        return exact(node.value)
    if isinstance(node, Sum):
        total = Fraction()
        for addend in node.addends:
            total = _shortened(total + addend.sign * evaluate(addend.node, values))
        return total
    if isinstance(node, Product):
        total = evaluate(node.first, values)
        for factor in node.factors:
            value = evaluate(factor.node, values)
            total = _shortened(total / value if factor.divides else total * value)
        return total
    assert isinstance(node, Call)  # The parser has refused dice and labels.
    arguments = [evaluate(argument, values) for argument in node.arguments]
    return _power(*arguments) if node.name == _POWER else Fraction(FUNCTIONS[node.name](*arguments))


def exact(number: float) -> Fraction:
    """The decimal that was typed, and not the float nearest to it."""
    if abs(number) == float("inf"):
        raise OverflowError
    return Fraction(number if isinstance(number, int) else str(number))


def as_number(value: Fraction) -> float:
    """As a bundle holds it: a whole number if it is one."""
    return value.numerator if value.denominator == 1 else snap(float(value)) or float(value)


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator == 1 and _bits(base) * abs(exponent) <= _EXACT_BITS:
        return base**exponent.numerator
    if base < 0 and exponent.denominator != 1:
        raise NoResult("raises a negative number to a fraction", "Put abs() or max(0, ...) around that number.")
    power = float(base) ** float(exponent)
    return exact(snap(power) or power)


def _shortened(value: Fraction) -> Fraction:
    return value if _bits(value) <= _EXACT_BITS else Fraction(float(value))


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())
