"""Joins the lines of `refs` that say the same, with the wildcards that a person would use."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ...base.field_paths import ANY_DEPTH, ANY_MEMBER, KEY, Path
from .matching import Match, Matcher

_FEWEST_JOINED = 3
_LINES_THAT_ARE_MANY = 60


class Field(NamedTuple):
    kind: str
    path: Path
    values: Counter[str | int]
    match: Match | None


_Widening = Callable[[Field], tuple[str, Path] | None]  # Gives the kind and the wider path that a field could go under.


def fewer_lines(fields: list[Field], matcher: Matcher) -> list[Field]:
    """A wider path is used only if all else that it leads to names such entries too."""
    ways: list[_Widening] = [partial(_by_ending, length, False) for length in (1, 2, 3)]
    if sum(bool(each.match) for each in fields) > _LINES_THAT_ARE_MANY:
        ways[:0] = [partial(_by_ending, length, True) for length in (1, 2)]
    lines: list[Field] = []
    joined: set[tuple[str, Path]] = set()
    # A * also matches the members of a list that stands where others have a mapping.
    lists = {each[:2] for each in fields}
    ways.append(partial(_by_holder, lists))
    for way in ways:
        for (kind, path), group in _groups(fields, way).items():
            fresh = [each for each in group if each.match and each[:2] not in joined]
            if len(fresh) >= _FEWEST_JOINED and (match := _common_match(group, matcher)):
                lines.append(Field(kind, path, sum((each.values for each in fresh), Counter()), match))
                joined.update(each[:2] for each in group)
    return [*(each for each in fields if each[:2] not in joined), *lines]


def _groups(fields: list[Field], way: _Widening) -> dict[tuple[str, Path], list[Field]]:
    groups = defaultdict(list)
    for each in fields:
        if key := way(each):
            groups[key].append(each)
    return groups


def _by_ending(length: int, is_for_every_kind: bool, field: Field) -> tuple[str, Path] | None:
    ending = field.path[-length:]
    if len(ending) < length or ending[0] in (ANY_MEMBER, KEY):
        return None
    return "*" if is_for_every_kind else field.kind, (ANY_DEPTH, *ending)


def _by_holder(lists: set[tuple[str, Path]], field: Field) -> tuple[str, Path] | None:
    is_named = len(field.path) > 1 and field.path[-1] not in (ANY_MEMBER, KEY) and field.path[-2] != ANY_MEMBER
    return (
        (field.kind, (*field.path[:-1], ANY_MEMBER))
        if is_named and (field.kind, field.path[:-1]) not in lists
        else None
    )


def _common_match(group: list[Field], matcher: Matcher) -> Match | None:
    matches = [each.match for each in group if each.match]
    targets = Counter(each.targets for each in matches).most_common(1)[0][0]
    same = [each for each in matches if each.targets == targets]
    misses = {miss for each in same for miss in each.misses}
    names = {str(value) for each in group for value in each.values}
    whole = Match(targets, len(names - misses), tuple(sorted(misses)), all(each.is_sure for each in same))
    others = (each for each in group if not each.match or each.match.targets != targets)
    return whole if all(matcher.covers(whole, each.values) for each in others) else None
