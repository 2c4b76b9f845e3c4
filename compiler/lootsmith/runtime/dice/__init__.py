"""Parses and rolls dice notation."""

from .parser import parse, traps
from .results import Roll, Term
from .rolling import roll
from .syntax import DiceError, Expression

__all__ = ["DiceError", "Expression", "Roll", "Term", "parse", "roll", "traps"]
