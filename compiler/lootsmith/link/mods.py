"""What a later mod does to an earlier mod's values: which it overrides, and which it undoes by copying an entry."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from ..base import codes
from ..base.findings import Finding, Note, at_key, fault
from ..base.model import Entry, Map, Pending, Seq, Spot, Steps, members
from ..base.wording import count, listing, quote, shown
from ..project.compilation import Overridden

_ABSENT: Any = object()
_SHARE_OF_A_COPY = 0.75  # A patch that has this much of the original's fields may be a copy of it.
_FIELDS_NAMED = 3


class Stage(NamedTuple):
    """An entry, once one more of its parts has been merged in."""

    part: Entry
    own: Map  # The part's fields, with a family's patterns filled in.
    merged: Map

    @property
    def layer(self) -> int:
        return self.part.spot[0].layer


def overridden_values(inherited: Map, stages: Sequence[Stage]) -> Iterator[Overridden]:
    """Each value that a mod set, and that a later mod replaced or removed."""
    befores = [inherited, *(stage.merged for stage in stages)]
    for before, stage in zip(befores, stages, strict=False):
        if stage.layer > 1:
            kept = {spot for _, _, spot in leaves(stage.merged)}
            for path, value, spot in leaves(before):
                if 0 < spot[0].layer < stage.layer and spot not in kept and not isinstance(value, Pending):
                    yield Overridden(path, value, spot)


def undone_mods(stages: Sequence[Stage]) -> Iterator[Finding]:
    """A finding for each patch that copies the entry, and so puts back values that an earlier mod had changed."""
    for index in range(2, len(stages)):
        *earlier, copy = stages[: index + 1]
        undone = list(_undone(earlier, copy))
        if undone and any(_is_copy(copy, each, earlier[-1]) for each in earlier if each.layer == stages[0].layer):
            yield _finding(copy, undone)


def _undone(earlier: Sequence[Stage], patch: Stage) -> Iterator[tuple[Steps, Stage]]:
    """The path of each value that the patch puts back as it once was, and the mod that had last changed it."""
    for path in _differing(earlier[-1].merged, patch.merged, ()):
        history = [_at(stage.merged, path) for stage in earlier]
        if _at(patch.merged, path) in history and not isinstance(_nearest(patch, path)[0], Pending):
            changers = [stage for stage, (old, new) in zip(earlier[1:], pairwise(history), strict=True) if old != new]
            if changers and earlier[0].layer < changers[-1].layer < patch.layer:
                yield path, changers[-1]


def _is_copy(patch: Stage, original: Stage, before: Stage) -> bool:
    """Whether the patch has most of the original's fields, and repeats something that it had no need to."""
    if len(patch.own.keys() & original.own.keys()) < _SHARE_OF_A_COPY * len(original.own):
        return False
    parents = [[name.text for name in stage.part.parents or ()] for stage in (patch, original)]
    return (bool(parents[0]) and parents[0] == parents[1]) or any(
        value == _at(original.own, path) == _at(before.merged, path) for path, value, _ in leaves(patch.own)
    )


def _finding(copy: Stage, undone: list[tuple[Steps, Stage]]) -> Finding:
    names = list(dict.fromkeys(_name(path) for path, _ in undone))
    more = len(names) - _FIELDS_NAMED
    named = listing([*names[:_FIELDS_NAMED], *[count(more, "other field")] * (more > 0)], "and")
    message = f"This looks like a copy of the whole entry, and it undoes what an earlier mod did to {named}."
    hint = (
        "Keep only the fields that this mod means to change, and delete the others here. "
        "An entry in a mod is a patch, so what it leaves out stays as it was."
    )
    notes = []
    for path, changer in undone:
        value = _at(changer.merged, path)
        did = f"changes {_name(path)}" + ("" if isinstance(value, Map | Seq | Pending) else f" to {shown(value)}")
        did = f"removes {_name(path)}" if value is _ABSENT else did
        notes.append(Note(at_key(_nearest(changer, path)[1]), f"The earlier mod {did} here."))
    first = undone[0][0]
    return fault(codes.UNDONE_MOD, at_key(_nearest(copy, first)[1]), message, hint, path=first, notes=notes)


def _name(path: Steps) -> str:
    return quote(next(step for step in reversed(path) if isinstance(step, str)))


def leaves(container: Map | Seq, path: Steps = ()) -> Iterator[tuple[Steps, Any, Spot]]:
    """The path, value and spot of each value that holds no others."""
    for key, value, spot in members(container):
        if isinstance(value, Map | Seq) and value:
            yield from leaves(value, (*path, key))
        else:
            yield (*path, key), value, spot


def _differing(old: Any, new: Any, path: Steps) -> Iterator[Steps]:
    """A list counts as one value where its length differs, since its positions then mean other things."""
    if isinstance(old, Map) and isinstance(new, Map):
        for key in new | old:
            yield from _differing(old.get(key, _ABSENT), new.get(key, _ABSENT), (*path, key))
    elif isinstance(old, Seq) and isinstance(new, Seq) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from _differing(*pair, (*path, index))
    elif old != new:
        yield path


def _at(value: Any, path: Steps) -> Any:
    for step in path:
        if not _has(value, step):
            return _ABSENT
        value = value[step]
    return value


def _nearest(stage: Stage, path: Steps) -> tuple[Any, Spot]:
    """The value and spot that a part has at a path, or at as much of the path as it has.

    It stops at a list, whose members may be merged by name and so stand at other positions.
    """
    value: Any = stage.own
    spot = stage.part.spot
    for step in path:
        if isinstance(step, int) or not _has(value, step):
            break
        value, spot = value[step], value.at[step]
    return value, spot


def _has(value: Any, step: str | int) -> bool:
    return (
        isinstance(value, Seq) and step < len(value)
        if isinstance(step, int)
        else isinstance(value, Map) and step in value
    )
