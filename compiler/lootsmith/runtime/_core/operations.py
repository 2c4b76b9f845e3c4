"""The arithmetic of a modifier's operations, and of reverting them."""

import math
from collections.abc import Callable

from .._data.errors import LootsmithError, NoAnswerError
from .._data.numbers import round_half_up, tidy

_Step = Callable[[float, float], float]


class ModifierError(LootsmithError, ValueError):
    """A modifier or a condition is malformed, or its arithmetic has no answer."""


class _NoAnswer(ModifierError, NoAnswerError):
    pass


ARITHMETIC: dict[str, tuple[_Step, _Step]] = {
    "inc": (lambda x, v: x + v, lambda x, v: x - v),
    "dec": (lambda x, v: x - v, lambda x, v: x + v),
    "mul": (lambda x, v: x * v, lambda x, v: x / v),
    "div": (lambda x, v: x / v, lambda x, v: x * v),
    "inc_p": (lambda x, v: x + round_half_up(x * v / 100), lambda x, v: round_half_up(x / (1 + v / 100))),
    "dec_p": (lambda x, v: x - round_half_up(x * v / 100), lambda x, v: round_half_up(x / (1 - v / 100))),
}
OPERATIONS = (*ARITHMETIC, "set", "method")


def calculate(operation: str, value: float, operand: float, path: str, *, revert: bool = False) -> float:
    """Apply or revert one operation. `path` is for the error."""
    if operation == "set":
        return operand
    if operation not in ARITHMETIC:
        raise ModifierError(f"{operation!r}, on '{path}', is not one of {', '.join(ARITHMETIC)} and set.")
    try:
        result = ARITHMETIC[operation][revert](value, operand)
        if math.isfinite(result):
            return tidy(result)
        problem = "gives too large a number"
    except ZeroDivisionError:
        problem = "divides by zero"
    except (OverflowError, ValueError):
        problem = "gives too large a number"
    except TypeError:
        problem = "needs a number"
    raise _NoAnswer(f"{'Reverting' if revert else 'Applying'} {operation} {operand} on '{path}' {problem}.")
