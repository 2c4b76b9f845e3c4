"""Solves a network of conditions, each met by all or by any one of its inputs, and finds why some are never met."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from .graphs import ordered_groups

Label = TypeVar("Label")

# No new pass starts once the search for causes has taken a step for each condition and input, and this many more.
_SPARE_STEPS = 100_000


class Conditions(Generic[Label]):
    """Conditions are numbers. Add them all, and then `meet` those that hold from the outset."""

    def __init__(self) -> None:
        self.inputs: dict[int, dict[int, Label]] = {}
        self.met: set[int] = set()
        self.met_by: dict[int, int] = {}  # The input that completed each condition, unless `meet` was given it.
        self._missing: dict[int, int] = {}
        self._users: defaultdict[int, list[int]] = defaultdict(list)

    def add(self, condition: int, inputs: dict[int, Label], *, needs_all: bool) -> None:
        """One without inputs is met only by `meet`."""
        self.inputs[condition] = inputs
        self._missing[condition] = len(inputs) if needs_all else 1
        for other in inputs:
            self._users[other].append(condition)

    def meet(self, conditions: Iterable[int]) -> None:
        """Mark these as met, and all that follows from them."""
        waiting = list(conditions)
        for condition in waiting:
            if condition not in self.met:
                self.met.add(condition)
                for user in self._users.get(condition, ()):
                    self._missing[user] -= 1
                    if not self._missing[user]:
                        waiting.append(user)
                        if user not in self.met:
                            self.met_by[user] = condition

    def blockers(self, condition: int) -> list[int]:
        return [other for other in self.inputs[condition] if other not in self.met]

    def causes(self) -> Iterator[list[int]]:
        """Each group of unmet conditions that waits for nothing outside itself: one with no inputs, or a circle.

        The caller must `meet` some or all of each group, so that what only waited for it is no cause. What remains
        of that group or of a later one takes another pass. To stay linear the passes are limited, so in a big network
        a cause that lies behind several others may be left out.
        """
        steps = sum(len(inputs) + 1 for inputs in self.inputs.values()) + _SPARE_STEPS
        unmet = list(self.inputs)
        while steps > 0 and (unmet := [each for each in unmet if each not in self.met]):
            steps -= sum(len(self.inputs[each]) + 1 for each in unmet)
            for group in ordered_groups({each: self.blockers(each) for each in unmet}):
                members = set(group)
                if self.met.isdisjoint(group) and all(members.issuperset(self.blockers(each)) for each in group):
                    yield group

    def circle(self, start: int, first: int) -> list[int]:
        """The shortest way from `start`, through its input `first` and other unmet ones, to `start` at both ends."""
        came_from = {first: start}
        waiting = [first]
        for condition in waiting:
            for other in self.blockers(condition):
                if other not in came_from:
                    came_from[other] = condition
                    waiting.append(other)
        way = [start, came_from[start]]
        while way[-1] != start:
            way.append(came_from[way[-1]])
        return way[::-1]
