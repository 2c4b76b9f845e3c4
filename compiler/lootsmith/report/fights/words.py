"""Figures, actions and policy steps in words."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from ...analysis.fights.actions import ATTACK, KIND_OF_VERB, WAIT, Action
from ...analysis.fights.fighter import TICK
from ...analysis.fights.steps import SELF, Step
from ...base.wording import count, listing
from ...runtime._data.entries import Catalog, Entry, title
from ..markup import Text

CUT_SHORT = "Actions or ticks came too fast to play to the end, which counts as a stalemate."
_UNITS = {"wins": "%", "health": "%", "seconds": " s"}
_VERBS = {"use": "Use", "skill": "Use", "cast": "Cast", "feat": "Use"}
_TARGETS = {
    "weakest-ally": "the most hurt ally",
    "fallen-ally": "a fallen ally",
    "weakest-enemy": "the weakest enemy",
    "strongest-enemy": "the strongest enemy",
    "random-enemy": "a random enemy",
}


def number(value: float, places: int = 1) -> str:
    """Rounded, but never to 0 from something else."""
    if value and abs(value) < 10**-places:
        return f"{value:.1g}" if abs(value) >= 1e-4 else f"{value:.6f}"
    return f"{value:,.{places}f}".rstrip("0").removesuffix(".") if places else f"{value:,.0f}"


def figure(name: str, value: float | None, places: int = 1) -> str:
    """`name` is as `expect` has it."""
    return "-" if value is None else number(value, places) + _UNITS.get(name, "")


def bounds(name: str, ends: Mapping[str, float]) -> str:
    low, high = (figure(name, ends[end], 6) if end in ends else "" for end in ("min", "max"))
    if low and high:
        return low if low == high else f"{low} to {high}"
    return f"at least {low}" if low else f"at most {high}" if high else "anything"


class Words:
    """Names entries as the content does."""

    def __init__(self, content: Catalog, markup: Text) -> None:
        self._content, self._markup = content, markup

    def name(self, entry_id: str, *kinds: str) -> str:
        entry = next(filter(None, (self._content.get(kind, {}).get(entry_id) for kind in kinds)), None)
        return self._markup.name(title(entry) if entry else entry_id)

    def source(self, action: Action) -> str:
        """What damage came from."""
        if action.verb == TICK:
            return f"{self.name(action.id, 'effects')} over time"
        return self.name(action.id, KIND_OF_VERB[action.verb]) if action.id else "Attacks"

    def step(self, step: Step) -> str:
        verb, target = step.action.verb, None if step.target == SELF else _TARGETS[step.target]
        if verb in (ATTACK, WAIT):
            said = f"Attack {target or 'itself'}" if verb == ATTACK else "Wait"
        else:
            said = f"{_VERBS[verb]} {self.source(step.action)}" + (f" on {target}" if target else "")
        tests = [*self._tests(step.when, "own", "it"), *self._tests(step.when.get("target", {}), "their", "the target")]
        said += f" if {listing(tests, 'and')}" if tests else ""
        if step.times < math.inf:
            said += ", once" if step.times == 1 else f", up to {count(int(step.times), 'time')}"
        return said + (", with a blow in between" if step.alternates else "")

    def _tests(self, when: Entry, whose: str, who: str) -> Iterator[str]:
        if "health" in when:
            yield f"{whose} health is {bounds('health', when['health'])}"
        for attribute, wanted in when.get("attributes", {}).items():
            yield f"{whose} {self.name(attribute, 'attributes')} is {self._wanted(wanted)}"
        for test in ("has", "lacks"):
            yield from (f"{who} {test} {self.name(each, 'effects', 'skills')}" for each in when.get(test, ()))
        if "enemies" in when:
            yield f"enemies standing are {bounds('enemies', when['enemies'])}"
        if "seconds" in when:
            yield f"the time is {bounds('seconds', when['seconds'])}"

    def _wanted(self, wanted: Any) -> str:
        if isinstance(wanted, Mapping):
            return bounds("", wanted)
        options = wanted if isinstance(wanted, list | tuple) else [wanted]
        return listing([self._markup.name(str(each)) for each in options] or ["nothing"])
