"""Judges whether numbers are ids. Small ones overlap by chance, so they count only in a field named for the kind."""

import math
import re
from collections import defaultdict

from ....base.field_paths import ANY_MEMBER
from ....project.compilation import Compilation
from ....schema.kinds import Target
from ..vocabulary import is_id_name
from .affinity import Affinity, affinity, words_of_field, words_of_kind
from .verdict import NEARLY_ALL, Match, Question

_SMALL = 100
_WHOLE = re.compile("-?[0-9]{1,15}")


class NumberMatcher:
    def __init__(self, game: Compilation, is_mod: bool) -> None:
        self._is_mod = is_mod
        ids = {kind: {int(each) for each in row if _WHOLE.fullmatch(each)} for kind, row in game.entries.items()}
        self._ids = {kind: row for kind, row in ids.items() if 2 * len(row) > len(game.entries[kind])}
        self._by_last_word: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for kind in self._ids:
            self._by_last_word[words_of_kind(kind)[-1:]].append(kind)

    def match(self, asked: Question, used: set[int]) -> Match | None:
        says_id = any(map(is_id_name, [step for step in asked.path if step != ANY_MEMBER][-1:]))
        may_be_any = not asked.needs_name and not asked.is_echo and max(used) >= _SMALL and len(used) > 2
        named_for = {asked.kind, *self._by_last_word.get(words_of_field(asked.path)[-1:], ())}
        ranked = []
        for kind in self._ids if may_be_any else named_for & self._ids.keys():
            if (asked.is_echo and kind == asked.kind) or used.isdisjoint(self._ids[kind]):
                continue
            ids, closeness = self._ids[kind], affinity(asked.kind, asked.path, kind)
            found = used & ids
            is_most = len(found) >= NEARLY_ALL * len(used) or len(found) == len(used) - 1 > 1
            is_named = _is_named(closeness, says_id, used, ids)
            if is_most and (is_named or (may_be_any and _is_beyond_chance(found, ids, says_id))):
                ranked.append((closeness * is_named, len(found), -len(ids), kind))
            elif says_id and closeness > Affinity.QUALIFIED and 2 * len(found) >= len(used):
                ranked.append((0, 0, -len(ids), kind))
        if not ranked:
            return None
        _, hits, _, kind = max(ranked)
        misses = tuple(map(str, sorted(used - self._ids[kind])))
        return Match((Target(kind, "id"),), len(used) - len(misses), misses, hits > 0 and not (misses and self._is_mod))


def _is_named(closeness: Affinity, says_id: bool, used: set[int], ids: set[int]) -> bool:
    if closeness == Affinity.QUALIFIED:
        # `contest_type_id` is rather of a table that is absent, if it keeps to the first few of the types.
        top = max(used)
        return says_id and (top >= _SMALL or 2 * sum(each <= top for each in ids) >= len(ids))
    return closeness == Affinity.WHOLE or (closeness > Affinity.QUALIFIED and (says_id or min(used) >= _SMALL))


def _is_beyond_chance(found: set[int], ids: set[int], says_id: bool) -> bool:
    """Round numbers are prices and amounts as often as they are ids."""
    if min(found) < _SMALL or 2 * sum(each % 5 == 0 for each in found) > len(found):
        return False
    top = max(found)
    density = sum(0 < each <= top for each in ids) / top
    return density < 0.8 and len(found) >= 3 and len(found) * math.log10(density) < (-2 if says_id else -4)
