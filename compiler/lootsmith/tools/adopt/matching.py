"""Judges whether the values of one field name entries, and of which kind."""

import math
import re
from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

from ...base.field_paths import ANY_MEMBER, KEY, Path
from ...base.names import DESCRIPTION_FIELDS, NAME_FIELDS, fold
from ...base.suggest import Speller
from ...checks.declared_references import NO_REFERENCE, without_namespace
from ...project.compilation import Compilation
from ...schema.kinds import Target
from .vocabulary import CONTAINERS, IDS, is_id_name, telling_words, word_list

_NEARLY_ALL = 0.9
_LONGEST_NAME = 100
_MOST_TARGETS = 3
_MOST_SLIPS = 10
_SMALL_NUMBER = 100
_COINED = re.compile(r"(?=.{6})\S*(?:[a-z][A-Z]|\w[_:./-]\w|[A-Za-z][0-9])\S*")  # No word of any language.


class Match(NamedTuple):
    targets: tuple[Target, ...]
    hits: int  # Of distinct values.
    misses: tuple[str, ...]
    is_sure: bool  # Whether a value that names nothing is a fault.


class Matcher:
    def __init__(self, game: Compilation, is_mod: bool) -> None:
        """In a mod, a value that names nothing may well name something in the base game."""
        self.names = _names(game)
        self._is_mod = is_mod
        self._homes: dict[str, list[Target]] = defaultdict(list)
        for target, names in self.names.items():
            for name in names:
                self._homes[name].append(target)
        self._abstract = {name for row in game.prototypes.values() for name in row}
        self._speller = cache(lambda target: Speller(self.names[target]))
        ids = {
            kind: [int(each) for each in row if re.fullmatch("-?[0-9]{1,15}", each)]
            for kind, row in game.entries.items()
        }
        self._numbers = {kind: set(row) for kind, row in ids.items() if 2 * len(row) > len(game.entries[kind])}

    def match(
        self, kind: str, path: Path, values: Counter[str | int], needs_name: bool = False, is_echo: bool = False
    ) -> Match | None:
        """With `needs_name`, only a kind that the field is named for will do.

        With `is_echo`, most values are their own entry's id, so they must name another kind.
        """
        used = {value: times for value, times in values.items() if str(value).lower() not in NO_REFERENCE}
        numbers = {value for value in used if isinstance(value, int)}
        if 2 * len(numbers) > len(used):
            return self._of_numbers(kind, path, numbers, needs_name, is_echo) if len(numbers) == len(used) else None
        texts = {str(value): times for value, times in used.items()}
        return self._of_texts(kind, path, texts, needs_name or (is_echo and len(texts) < 3), is_echo)

    def covers(self, match: Match, values: Counter[str | int]) -> bool:
        """Whether these values too all name entries of the match's kinds."""
        texts = (each for each in values if str(each).lower() not in NO_REFERENCE)
        return all(isinstance(each, str) and not {*match.targets}.isdisjoint(self._homes_of(each)) for each in texts)

    def _homes_of(self, text: str) -> list[Target]:
        return self._homes.get(text) or (self._homes.get(without_namespace(text), []) if ":" in text else [])

    def _of_texts(self, kind: str, path: Path, used: dict[str, int], needs_name: bool, is_echo: bool) -> Match | None:
        hits: dict[Target, set[str]] = defaultdict(set)
        for text in used:
            for target in () if text.lstrip("-").isdecimal() else self._homes_of(text):
                if (target != (kind, path[0]) or len(path) > 1) and not (is_echo and target.kind == kind):
                    hits[target].add(text)
        if not hits:
            return None

        def rank(target: Target, among: set[str]) -> tuple[object, ...]:
            size, is_id = len(self.names[target]), target.field == "id"
            is_code = fold(target.field) not in NAME_FIELDS
            return len(hits[target] & among), _affinity(kind, path, target.kind), is_id, is_code, -size, target

        left = set(used)
        best = max(hits, key=lambda target: rank(target, left))
        is_named, found = _affinity(kind, path, best.kind) > 0, hits[best]
        coined = sum(bool(_COINED.fullmatch(without_namespace(text))) for text in found)
        is_plain = not is_named and not coined
        if (needs_name and not is_named) or (is_plain and (len(found) < 2 or max(map(len, found)) < 3)):
            return None
        targets, left = [best], left - found
        while left and len(targets) < _MOST_TARGETS and not is_plain:
            others = [each for each in hits if each.field == best.field and hits[each] & left]
            other = max(others, key=lambda target: rank(target, left), default=None)
            if not other or not (left <= hits[other] or any(map(_COINED.fullmatch, hits[other] & left))):
                break
            targets.append(other)
            left -= hits[other]
        spaces = {text.rpartition(":")[0] for text in found}
        foreign = {text for text in left if ":" in text and text.rpartition(":")[0] not in spaces}
        if foreign and (is_named or coined):  # These are in the base game's namespace.
            return Match(tuple(targets), len(used) - len(left), tuple(sorted(left)), False)
        named, misses = len(used) - len(left), tuple(sorted(left))
        slips = sum(self._is_slip(text, best) for text in left) if len(left) <= _MOST_SLIPS else 0
        is_rare = sum(used[text] for text in left) <= 0.05 * sum(used.values()) and named >= 0.75 * len(used)
        is_lone = len(left) == 1 and named >= (4 if is_plain else 2 if is_named else 3)
        if named + slips >= _NEARLY_ALL * len(used) or is_rare or is_lone:
            is_prose = any(" " in text for text in left) and not any(" " in text for text in self.names[best])
            is_category = is_plain and sum(used.values()) > 5 * len(used) and len(self.names[best]) > 5 * named
            is_explained = self._is_mod or is_prose or is_category or 2 * sum(map(self._is_known, left)) >= len(left)
            return Match(tuple(targets), named, misses, slips == len(left) or not is_explained)
        if self._is_mod and (coined or (is_named and named > 1)):
            return Match(tuple(targets), named, misses, False)
        is_likely = named >= (0.5 if is_named else 0.8) * len(used) and (is_named or 2 * coined >= len(found) >= 3)
        return Match(tuple(targets), named, misses, False) if is_likely and best.field == "id" else None

    def _is_slip(self, text: str, target: Target) -> bool:
        return not self._is_known(text) and bool(self._speller(target).nearest(without_namespace(text), surely=True))

    def _is_known(self, text: str) -> bool:
        return bool(self._homes_of(text)) or text in self._abstract

    def _of_numbers(self, kind: str, path: Path, used: set[int], needs_name: bool, is_echo: bool) -> Match | None:
        """Small numbers overlap by chance, so they count only in a field that is named for the kind."""
        says_id = any(map(is_id_name, [step for step in path if step != ANY_MEMBER][-1:]))
        ranked = []
        for target, ids in self._numbers.items():
            if is_echo and target == kind:
                continue
            found, affinity = used & ids, _affinity(kind, path, target)
            is_most = len(found) >= _NEARLY_ALL * len(used) or len(found) == len(used) - 1 > 1
            # `contest_type_id` is rather of a table that is absent, if it keeps to the first few of the types.
            is_other_table = max(used) < _SMALL_NUMBER and 2 * sum(each <= max(used) for each in ids) < len(ids)
            is_named = affinity > _PART or (affinity == _PART and says_id and not is_other_table)
            is_named = is_named and (says_id or min(used) >= _SMALL_NUMBER or affinity == _WHOLE)
            if is_most and (is_named or (not needs_name and not is_echo and _is_beyond_chance(found, ids, says_id))):
                ranked.append((affinity * is_named, len(found), -len(ids), target))
            elif says_id and affinity > _PART and 2 * len(found) >= len(used):
                ranked.append((0, 0, -len(ids), target))
        if not ranked:
            return None
        _, hits, _, target = max(ranked)
        misses = tuple(map(str, sorted(used - self._numbers[target])))
        is_sure = hits > 0 and not (misses and self._is_mod)
        return Match((Target(target, "id"),), len(used) - len(misses), misses, is_sure)


_SOME, _PART, _END, _OWN, _WHOLE = range(1, 6)


def _affinity(holder: str, path: Path, kind: str) -> int:
    """How plainly a field is named for a kind, from 0. Under a name such as `id`, the name above it counts."""
    steps = [step for step in path if step not in (ANY_MEMBER, KEY, "0") and fold(step) not in (*IDS, "name", "ref")]
    said = tuple([word for word in telling_words(steps[-1]) or word_list(steps[-1]) if word != "id"]) if steps else ()
    meant = telling_words(kind) or word_list(kind)
    if not said or not meant:
        return 0
    if said == meant:
        return _WHOLE
    if (*telling_words(holder)[:1], *said) == meant:
        return _OWN
    if meant[-len(said) :] == said:
        return _END
    if said[-1] == meant[-1]:
        return _PART if len(meant) == 1 or said[-len(meant) :] == meant or kind == holder else _SOME
    if kind == holder and said == ("parent",):
        return _END
    return _SOME if set(said) & set(meant) - CONTAINERS else 0


def _is_beyond_chance(found: set[int], ids: set[int], says_id: bool) -> bool:
    if min(found) < _SMALL_NUMBER or 2 * sum(each % 5 == 0 for each in found) > len(found):
        return False
    density = sum(0 < each <= max(found) for each in ids) / max(found)
    return density < 0.8 and len(found) >= 3 and len(found) * math.log10(density) < (-2 if says_id else -4)


def _names(game: Compilation) -> dict[Target, set[str]]:
    """What entries can be named by: their ids, and each field that has another text in nearly every one."""
    names = {}
    for kind, entries in game.entries.items():
        names[Target(kind, "id")] = set(entries)
        columns: dict[str, list[str]] = defaultdict(list)
        for entry in entries.values():
            for key, value in entry.value.items():
                if type(value) is str and value != entry.id and len(value) <= _LONGEST_NAME:
                    columns[key].append(value)
        for key, texts in columns.items():
            is_key = len(texts) >= _NEARLY_ALL * len(entries) and len(set(texts)) >= 0.98 * len(texts)
            if is_key and fold(key) not in DESCRIPTION_FIELDS and _is_naming(key) and not re.search("[.?]", key):
                names[Target(kind, key)] = set(texts)
    return names


def _is_naming(key: str) -> bool:
    naming = (
        "name",
        "id",
        "key",
        "code",
        "slug",
        "identifier",
        "tag",
        "alias",
        "symbol",
        "url",
        "uri",
        "href",
        "title",
    )
    return fold(key) in IDS or not set(word_list(key)[-1:]).isdisjoint((*naming, "abbreviation"))
