"""Compares the content before and after a rename, both as it is written and as it is compiled."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...base.findings import Finding, Place, at_key, at_value, fault
from ...base.model import Calculation, Entry, Map, Name, Pending, Seq, Spot
from ...base.wording import quote
from ...project.compilation import Compilation, Compiled
from .codes import CANNOT_RENAME
from .mentions import Text
from .target import Target

_SHARED = "If it shares a YAML anchor or a family's pattern with another value, write it out in full first."


class Comparison:
    def __init__(self, target: Target, changes: Mapping[Text, str]) -> None:
        """`changes` has what each mention should become. Everything else should stay."""
        self._target = target
        self._changes = changes
        self._seen: set[tuple[int, int]] = set()  # Both games keep their containers, and so these ids, alive.

    def written(self, before: list[Entry], after: list[Entry]) -> Iterator[Finding]:
        """This covers what no finished entry shows, such as a value that a mod overrides."""
        if len(before) != len(after):
            yield _differs(at_key(self._target.entry.spot))
            return
        for old, new in zip(before, after, strict=True):
            if self._target.renamed(old.kind, old.id) != new.id:
                yield _differs(at_key(old.spot))
            for (text, spot), now in zip(parent_names(old), parent_names(new), strict=False):
                yield from self.values(text, now.text, spot)
            yield from self._fields(old.fields, new.fields, old.spot, (old.kind, old.id))

    def compiled(self, before: Compilation, after: Compilation) -> Iterator[Finding]:
        for old in before.finished():
            new = after.entries.get(old.kind, {}).get(self._target.renamed(old.kind, old.id))
            if new is None or tuple(self._target.renamed(old.kind, each) for each in old.parents) != new.parents:
                yield _differs(at_key(old.spot))
            else:
                yield from self._fields(old.value, new.value, old.spot, (old.kind, old.id))
                yield from self._other_targets(old, before, after)
        if sum(map(len, before.entries.values())) < sum(map(len, after.entries.values())):
            message = f"Without the @, {quote(self._target.new)} would be an entry of the game, and not only a parent."
            hint = "Keep the @, or first give it 'abstract: true'."
            yield fault(CANNOT_RENAME, at_key(self._target.entry.spot), message, hint)

    def values(self, old: Any, new: Any, spot: Spot) -> Iterator[Finding]:
        if isinstance(old, Map | Seq) and type(old) is type(new) and len(old) == len(new):
            if (id(old), id(new)) not in self._seen:
                self._seen.add((id(old), id(new)))
                yield from self._members(old, new, old if isinstance(old, Map) else range(len(old)))
        elif isinstance(old, Pending) and isinstance(new, Pending) and len(old.operations) == len(new.operations):
            for one, other in zip(old.operations, new.operations, strict=True):
                yield from self.values(one.argument, other.argument, one.spot)
        elif isinstance(old, Calculation) and isinstance(new, Calculation):
            yield from self.values(old.formula, new.formula, old.spot)
        elif isinstance(old, str | int) and (wanted := self._changes.get(Text(spot, False, str(old)))) is not None:
            if str(new) != wanted:
                yield _differs(at_value(spot), "This cannot be changed by itself.")
        elif old != new:
            yield _differs(at_value(spot))

    def _fields(self, old: Map, new: Map, spot: Spot, entry: tuple[str, str]) -> Iterator[Finding]:
        own = {"id", "formerIds"} if entry == (self._target.kind, self._target.old) else set()
        if len(old.keys() - own) != len(new.keys() - own):
            yield _differs(at_key(spot))
        yield from self._members(old, new, [key for key in old if key not in own])

    def _members(self, old: Any, new: Any, keys: Any) -> Iterator[Finding]:
        for key in keys:
            spot = old.at[key]
            now = self._changes.get(Text(spot, True, key), key) if isinstance(key, str) else key
            if isinstance(now, str) and now not in new:
                yield _differs(at_key(spot))
            else:
                yield from self.values(old[key], new[now], spot)

    def _other_targets(self, entry: Compiled, before: Compilation, after: Compilation) -> Iterator[Finding]:
        """Where a field takes the ids of several kinds, the new id may be one that another of them has."""
        for reference in entry.references:
            if reference.target in (self._target.old, self._target.new) and (was := before.target(reference)):
                now = after.target(reference._replace(target=self._target.renamed(was.kind, was.id)))
                if now and now.kind != was.kind:
                    message = f"This names {was.kind}/{was.id}, and would name {now.kind}/{now.id} instead."
                    yield fault(CANNOT_RENAME, at_value(reference.spot), message, "Choose another id.")


def parent_names(entry: Entry) -> list[Name]:
    """Its parents, and a family's choices."""
    axes = entry.family.axes.values() if entry.family else ()
    return [*(entry.parents or ()), *(name for choices in axes for name in choices)]


def _differs(place: Place, message: str = "This would change too, though it does not name the entry.") -> Finding:
    return fault(CANNOT_RENAME, place, message, _SHARED)
