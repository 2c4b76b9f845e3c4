"""Judges whether texts name entries, by their ids or by another field."""

import re
from collections import defaultdict
from functools import cache

from ....base.names import NAME_FIELDS, fold
from ....base.suggest import Speller
from ....checks.declared_references import without_namespace
from ....project.compilation import Compilation
from ....schema.kinds import Target
from ..field_values import as_number
from ..vocabulary import IDS, NAMING_WORDS, word_list
from .affinity import affinity
from .verdict import NEARLY_ALL, Match, Question

_LONGEST_NAME = 100
_MOST_TARGETS = 8
_MOST_SLIPS = 10
_COINED = re.compile(r"(?=.{6})\S*(?:[a-z][A-Z]|\w[_:./-]\w|[A-Za-z][0-9])\S*")  # No word of any language.

_Hits = dict[Target, set[str]]


class TextMatcher:
    def __init__(self, game: Compilation, is_mod: bool) -> None:
        self.names = _names(game)
        self._is_mod = is_mod
        self._homes: dict[str, list[Target]] = defaultdict(list)
        for target, names in self.names.items():
            for name in names:
                self._homes[name].append(target)
        self._abstract = {name for row in game.prototypes.values() for name in row}
        self._speller = cache(lambda target: Speller(self.names[target]))

    def homes_of(self, text: str) -> list[Target]:
        return self._homes.get(text) or (self._homes.get(without_namespace(text), []) if ":" in text else [])

    def match(self, asked: Question, used: dict[str, int]) -> Match | None:
        """`used` has how often each text is written."""
        hits = self._hits(asked, used)
        if not hits:
            return None
        best = self._best(asked, hits, set(used))
        is_named, found = affinity(asked.kind, asked.path, best.kind) > 0, hits[best]
        coined = sum(bool(_COINED.fullmatch(without_namespace(text))) for text in found)
        is_plain = not is_named and not coined  # Then only their number speaks for these words being ids.
        needs_name = asked.needs_name or (asked.is_echo and len(used) < 3)
        if (needs_name and not is_named) or (is_plain and (len(found) < 2 or max(map(len, found)) < 3)):
            return None
        targets = [best, *([] if is_plain else self._further(asked, hits, best, set(used)))]
        left = set(used).difference(*map(hits.__getitem__, targets))
        named = len(used) - len(left)
        unsure = Match(tuple(targets), named, tuple(sorted(left)), False)
        if not is_plain and _namespaces(left) - _namespaces(found) - {""}:  # Those are the base game's.
            return unsure
        slips = sum(self._is_slip(text, best) for text in left) if len(left) <= _MOST_SLIPS else 0
        is_rare = sum(used[text] for text in left) <= 0.05 * sum(used.values()) and named >= 0.75 * len(used)
        is_lone = len(left) == 1 and named >= (4 if is_plain else 2 if is_named else 3)
        if named + slips >= NEARLY_ALL * len(used) or is_rare or is_lone:
            is_category = is_plain and sum(used.values()) > 5 * len(used) and len(self.names[best]) > 5 * named
            return unsure._replace(
                is_sure=slips == len(left) or not (is_category or self._name_something_else(left, best))
            )
        if self._is_mod and (coined or (is_named and named > 1)):
            return unsure
        is_likely = 2 * named >= len(used) if is_named else named >= 0.8 * len(used) and 2 * coined >= len(found) >= 3
        return unsure if is_likely and best.field == "id" else None

    def _hits(self, asked: Question, used: dict[str, int]) -> _Hits:
        hits: _Hits = defaultdict(set)
        for text in used:
            is_digits = text.lstrip("-").isdecimal()
            for target in () if is_digits and isinstance(as_number(text.lstrip("-")), int) else self.homes_of(text):
                if is_digits and not affinity(asked.kind, asked.path, target.kind):  # Padded numbers overlap too.
                    continue
                if target.kind != asked.kind or not (asked.is_echo or (target.field,) == asked.path):
                    hits[target].add(text)
        return hits

    def _best(self, asked: Question, hits: _Hits, among: set[str]) -> Target:
        def rank(target: Target) -> tuple[int, int, bool, bool, bool, int, Target]:
            closeness, size = affinity(asked.kind, asked.path, target.kind), len(self.names[target])
            is_code = fold(target.field) not in NAME_FIELDS
            is_own = target.kind == asked.kind
            return len(hits[target] & among), closeness, target.field == "id", is_code, is_own, -size, target

        return max(hits, key=rank)

    def _further(self, asked: Question, hits: _Hits, first: Target, used: set[str]) -> list[Target]:
        """The other kinds that a field names, where it names several."""
        targets: list[Target] = []
        left = used - hits[first]
        while len(targets) + 1 < _MOST_TARGETS:
            others = {each: texts for each, texts in hits.items() if each.field == first.field and texts & left}
            other = self._best(asked, others, left) if others else None
            if not other or not (left <= hits[other] or any(map(_COINED.fullmatch, hits[other] & left))):
                break
            targets.append(other)
            left -= hits[other]
        return targets

    def _name_something_else(self, misses: set[str], target: Target) -> bool:
        """Whether they seem meant to name something else: a part of the base game, another kind, or nothing."""
        is_prose = any(" " in text for text in misses) and not any(" " in text for text in self.names[target])
        return self._is_mod or is_prose or 2 * sum(map(self._is_known, misses)) >= len(misses)

    def _is_slip(self, text: str, target: Target) -> bool:
        if any(map(self._is_known, re.split("[,;|]", text))):  # As in "ruby,2", which only holds a name.
            return False
        return bool(self._speller(target).nearest(without_namespace(text), surely=True))

    def _is_known(self, text: str) -> bool:
        return bool(self.homes_of(text)) or text in self._abstract


def _namespaces(texts: set[str]) -> set[str]:
    return {text.rpartition(":")[0] for text in texts}


def _names(game: Compilation) -> dict[Target, set[str]]:
    """What entries can be named by: their ids, and each field that has another name in nearly every one."""
    names = {}
    for kind, entries in game.entries.items():
        names[Target(kind, "id")] = set(entries)
        columns: dict[str, list[str]] = defaultdict(list)
        for entry in entries.values():
            for key, value in entry.value.items():
                if type(value) is str and value != entry.id and len(value) <= _LONGEST_NAME:
                    columns[key].append(value)
        for key, texts in columns.items():
            is_key = len(texts) >= NEARLY_ALL * len(entries) and len(set(texts)) >= 0.98 * len(texts)
            is_naming = fold(key) in IDS or not NAMING_WORDS.isdisjoint(word_list(key)[-1:])
            if is_key and is_naming and not re.search("[.?]", key):
                names[Target(kind, key)] = set(texts)
    return names
