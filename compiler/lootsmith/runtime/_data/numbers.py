"""Rounding that gives the answer a designer expects, although floats are a hair off: 0.29 * 100 rounds down to 29."""

import math

_HAIR = 1e-9


def tidy(number: float) -> float:
    """A whole float as an int, so that 100 / 4 is saved and sent as 25."""
    return int(number) if isinstance(number, float) and number.is_integer() and abs(number) < 2**53 else number


def snap(number: float) -> float:
    """The short decimal that a result is within a hair of, if there is one: 10 * 1.1 is 11."""
    if isinstance(number, int):
        return number
    short = round(number, 6)
    return tidy(short if abs(short - number) < _HAIR else number)


def round_down(number: float) -> int:
    return math.floor(snap(number))


def round_up(number: float) -> int:
    return math.ceil(snap(number))


def round_half_up(number: float) -> int:
    """Ties go toward +infinity, as in JavaScript. Python's `round` sends them to the even side."""
    floor = math.floor(number)
    return floor + (number - floor >= 0.5)
