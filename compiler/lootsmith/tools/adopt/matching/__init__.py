"""Judges whether the values of one field name entries, and of which kind."""

from collections import Counter

from ....checks.declared_references import NO_REFERENCE
from ....project.compilation import Compilation
from .numbers import NumberMatcher
from .texts import TextMatcher
from .verdict import NEARLY_ALL, Match, Question

__all__ = ["Match", "Matcher", "Question"]


class Matcher:
    def __init__(self, game: Compilation, is_mod: bool) -> None:
        """In a mod, a value that names nothing may well name something in the base game."""
        self._numbers = NumberMatcher(game, is_mod)
        self._texts = TextMatcher(game, is_mod)
        self.names = self._texts.names

    def match(self, asked: Question, values: Counter[str | int]) -> Match | None:
        used = _used(values)
        numbers = {value for value in used if isinstance(value, int)}
        if 2 * len(numbers) <= len(used):
            return self._texts.match(asked, {str(value): times for value, times in used.items()})
        match = self._numbers.match(asked, numbers) if len(numbers) >= NEARLY_ALL * len(used) else None
        return match and match._replace(misses=(*match.misses, *(each for each in used if isinstance(each, str))))

    def covers(self, match: Match, values: Counter[str | int]) -> bool:
        """Whether these values too all name entries of the match's kinds."""
        targets = set(match.targets)
        return all(isinstance(each, str) and targets & {*self._texts.homes_of(each)} for each in _used(values))


def _used(values: Counter[str | int]) -> dict[str | int, int]:
    return {value: times for value, times in values.items() if str(value).lower() not in NO_REFERENCE}
