"""Proposes each kind's `refs`, in as few lines as will do."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from ...base.field_paths import ANY_DEPTH, ANY_MEMBER, KEY, Path, join_path
from ...base.model import OPERATORS, Entry
from ...base.names import DESCRIPTION_FIELDS, NAME_FIELDS, fold
from ...base.wording import quote
from ...project.compilation import Compilation
from .draft import Draft, RefDraft
from .field_values import FieldValues, as_number, gathered, united
from .matching import Match, Matcher, Question
from .vocabulary import ADDRESSES, IDS, is_id_name, word_list
from .widening import Field, fewer_lines

_UNWRITABLE = (KEY, ANY_DEPTH, *OPERATORS)  # Names that would mean something else in a path.
_OPEN_KEYS = 8  # A mapping with this many keys, all of which hold the same fields, has data for keys.
_ENTRIES_FOR_EACH_NAME = 1500  # In a big game, a field that names only a few entries is not worth a line.


def propose_references(draft: Draft, game: Compilation, written: list[Entry], is_mod: bool) -> None:
    matcher = Matcher(game, is_mod)
    by_kind: dict[str, list[Entry]] = defaultdict(list)
    for entry in written:
        by_kind[entry.kind].append(entry)
    tops = {kind: gathered(entries) for kind, entries in sorted(by_kind.items())}
    if address := _address_field(tops, matcher):
        draft.kind("*").refs.append(RefDraft(join_path([ANY_DEPTH, address]), (f"*.{address}",)))
    least = len(written) // _ENTRIES_FOR_EACH_NAME if any(len(row) > 100 for row in game.prototypes.values()) else 0
    fields = [each for kind, top in tops.items() for each in _Walk(kind, matcher, address).fields(top, ())]
    for kind, path, values, match in fewer_lines(fields, matcher):
        if match and values.total() >= least:
            draft.kind(kind).refs.append(_line(path, match))
        elif not match and len(word_list(path[-1])) > 1 and is_id_name(path[-1]) and len(values) > 1:
            draft.unlinked += [] if _are_own_ids(values, game, kind) else [f"{kind}.{join_path(path)}"]


def _are_own_ids(values: Counter[str | int], game: Compilation, kind: str) -> bool:
    return {*map(str, values)} >= game.entries.get(kind, {}).keys() and len(values) > 1


def _address_field(tops: dict[str, FieldValues], matcher: Matcher) -> str:
    """A field such as `url`, by which any record names one of any kind."""
    for key in dict.fromkeys(target.field for target in matcher.names if fold(target.field) in ADDRESSES):
        known = {name for target, names in matcher.names.items() if target.field == key for name in names}
        used = {value for top in tops.values() for each in top.inner().values() for value in _under(each, key)}
        if used and len(known.intersection(used)) >= 0.9 * len(used):
            return key
    return ""


def _under(here: FieldValues, key: str) -> Iterator[str | int]:
    for step, inner in here.inner().items():
        yield from inner.values if step == key else _under(inner, key)


class _Walk:
    def __init__(self, kind: str, matcher: Matcher, address: str) -> None:
        self._kind = kind
        self._matcher = matcher
        self._address = address

    def fields(self, here: FieldValues, path: Path) -> Iterator[Field]:
        inner = {step: each for step, each in here.inner().items() if step not in _UNWRITABLE}
        if path and here.fields:
            keys: Counter[str | int] = Counter()
            for key, each in here.fields.items():
                keys[as_number(key)] = each.values.total() + each.groups or 1
            is_open = len(keys) > 1 and keys.total() < here.groups * len(keys)
            match = self._match((*path, KEY), keys, needs_name=not is_open and len(keys) < 3)
            yield Field(self._kind, (*path, KEY), keys, match)
            if (inner and match and not match.misses) or _has_data_for_keys(here):
                inner = {ANY_MEMBER: united(list(inner.values()))}
        if here.values and ANY_MEMBER in inner and inner[ANY_MEMBER].values:  # A * would match these too.
            inner = inner | {ANY_MEMBER: united([inner[ANY_MEMBER], FieldValues(here.values)])}
        leaves = {step: self._leaf(each, (*path, step)) for step, each in inner.items() if each.values}
        for step, leaf in self._in_agreement(leaves).items():
            yield leaf._replace(match=None) if path and self._repeats_another(step, leaves) else leaf
        for step, each in inner.items():
            yield from self.fields(each, (*path, step))

    def _in_agreement(self, leaves: dict[str, Field]) -> dict[str, Field]:
        """Where several kinds would do, fields that differ only by a number name the same one."""
        series: dict[str, list[tuple[str, Match]]] = defaultdict(list)
        for step, leaf in leaves.items():
            series[re.sub("[0-9]+", "", step)] += [(step, leaf.match)] if leaf.match else []
        agreed = dict(leaves)
        for row in (row for row in series.values() if len(row) > 1):
            usual = Counter(match.targets for _, match in row).most_common(1)[0][0]
            for step, match in row:
                if self._matcher.covers(changed := match._replace(targets=usual), leaves[step].values):
                    agreed[step] = leaves[step]._replace(match=changed)
        return agreed

    def _leaf(self, here: FieldValues, path: Path) -> Field:
        name = fold(path[-1])
        is_own = len(path) == 1 and name in (*IDS, *NAME_FIELDS)
        if is_own or name in DESCRIPTION_FIELDS or here.fractions or path[-1] == self._address:
            return Field(self._kind, path, here.values, None)
        if 2 * here.echoes > here.values.total():  # As where a recipe has the id of what it makes.
            match = self._matcher.match(Question(self._kind, path, is_echo=True), here.values)
            return Field(
                self._kind, path, here.values, match if match and match.is_sure and not self._address else None
            )
        return Field(self._kind, path, here.values, self._match(path, here.values, needs_name=False))

    def _match(self, path: Path, values: Counter[str | int], needs_name: bool) -> Match | None:
        """A game that has addresses refers by them, so a word that happens to be an id is only a word."""
        match = self._matcher.match(Question(self._kind, path, needs_name), values)
        return match if match and self._address in ("", match.targets[0].field) else None

    def _repeats_another(self, step: str, leaves: dict[str, Field]) -> bool:
        """Whether it only copies a field of the entry that a field beside it names."""
        if self._address in leaves and fold(step) in (*IDS, *NAME_FIELDS):
            return True
        mine = leaves[step].match
        if not mine or mine.targets[0].field != step or step == "id":
            return False
        return any(each.match and each.match.targets[0] == (mine.targets[0].kind, "id") for each in leaves.values())


def _has_data_for_keys(here: FieldValues) -> bool:
    inner = list(here.fields.values())
    if here.fields.keys() - {"0"} and all(map(str.isdecimal, here.fields)):  # A lone 0 is the first of a pair.
        return True
    if len(inner) >= _OPEN_KEYS and all(len(key) == 1 for key in here.fields):  # The legend of a map.
        return True
    if len(inner) < _OPEN_KEYS or any(each.values for each in inner):
        return False
    counts = Counter(key for each in inner for key in each.inner())
    return 2 * max(counts.values(), default=0) >= len(inner)


def _line(path: Path, match: Match) -> RefDraft:
    targets = tuple([kind if field == "id" else f"{kind}.{field}" for kind, field in match.targets])
    total = match.hits + len(match.misses)
    remark = f"{match.hits} of {total} found; not {quote(match.misses[0])}" if match.misses else ""
    return RefDraft(join_path(path), targets, not match.is_sure, remark)
