"""Chooses the fields worth a column in a kind's list: those that most entries have, and that tell them apart."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...base.names import words
from ...project.compilation import Compiled
from ..index.catalog import name_of

FieldPath = tuple[str, ...]

_MAX_CELL_LENGTH = 40
_MAX_DEPTH = 2
_MAX_RECORD_SIZE = 12  # A larger mapping is a table of its own, and one of its members would be an arbitrary pick.
_MAX_NUMBERS = 4  # Before the fields that sort entries into groups have had their turn.
_LEAST_SCORE, _GOOD_SCORE = 0.1, 0.3
_NOT_COLUMNS = frozenset({"id", "name", "description", "icon", "hidden"})
_FILE_OR_ADDRESS = re.compile(r"^/|://|\w/\w.*/|[A-Za-z]{2}/[A-Za-z]|\w\.[a-z][a-z0-9]{2,3}$|^#[0-9A-Fa-f]{6,8}$")
_BOOKKEEPING = frozenset({"id", "index", "order", "version", "x", "y", "z"})  # As the last word of a number's field.
_PRESENTATION = re.compile(r"\b(?:draw|drawer|layer|shader|sprite|graphic|texture|sound|anim|animation|ui|offset)\b")
_OF_PLAY = re.compile(r"\b(?:cost|price|hp|hit points|health|damage|level|weight|mass|category|rarity)$")


class _Candidate(NamedTuple):
    path: FieldPath
    values: dict[Compiled, Any]
    position: float  # Where entries write it, on average. Authors tend to put first what matters most.
    score: float

    @property
    def is_number(self) -> bool:
        first, value = next(iter(self.values.items()))
        return type(value) in (int, float) and not _is_reference(first, self.path)


def telling_fields(sample: Sequence[Compiled], most: int) -> list[FieldPath]:
    candidates = [each for each in _candidates(sample) if each.score >= _LEAST_SCORE]
    candidates.sort(key=lambda each: (0, each.position) if each.score >= _GOOD_SCORE else (1, -each.score))
    distinct: list[_Candidate] = []
    for each in candidates:
        if len(distinct) < 4 * most and not any(_repeats(each.values, other.values) for other in distinct):
            distinct.append(each)
    # So that the columns vary: of `hitPoints`, `hitDice` and `hitPointsRoll`, only the first keeps its place.
    first_by_word = {words(each.path[0]).partition(" ")[0]: each.path for each in reversed(distinct)}
    spare = [each.path for each in distinct if each.path not in first_by_word.values()]
    spare += [each.path for each in distinct if each.is_number and each.path not in spare][_MAX_NUMBERS:]
    distinct.sort(key=lambda each: (each.score < _GOOD_SCORE, each.path in spare))
    naming = naming_field(sample)
    return list(dict.fromkeys([*([naming] if naming else []), *(each.path for each in distinct)]))[:most]


def telling_collections(sample: Sequence[Compiled]) -> list[str]:
    """The lists and mappings that most entries have, and whose members' names mostly differ, such as ingredients."""
    found: dict[str, list[tuple[str, ...]]] = defaultdict(list)
    for entry in sample:
        for key, value in entry.value.items():
            if key not in _NOT_COLUMNS and (names := member_names(value)):
                found[key].append(names)
    return [
        key
        for key, each in found.items()
        if 2 * len(each) > len(sample)
        and 4 * len(set(each)) > max(len(each), 4)
        and not _mostly(len(names[0]) > _MAX_CELL_LENGTH or _FILE_OR_ADDRESS.search(names[0]) for names in each)
    ]


def member_names(value: Any) -> tuple[str, ...]:
    """A mapping's keys, or the texts of a list that holds nothing else."""
    is_names = isinstance(value, dict | list) and all(isinstance(each, str) for each in value)
    return tuple(value) if is_names else ()


def naming_field(sample: Sequence[Compiled]) -> FieldPath | None:
    """Where entries have numbers for ids and no `name`, the first field that has a different text in most of them."""
    if 2 * sum(name_of(entry).isdecimal() for entry in sample) <= len(sample):
        return None
    for path, (values, _) in _values_by_path(sample).items():
        texts = {value for value in values.values() if isinstance(value, str) and not value.isdecimal()}
        if 2 * len(texts) > len(sample) and not _mostly(_FILE_OR_ADDRESS.search(text) for text in texts):
            return path
    return None


def scalar_at(entry: Compiled, path: FieldPath) -> Any:
    """None where the entry has no number, text or truth value there."""
    value: Any = entry.value
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return None if isinstance(value, dict | list) else value


def _values_by_path(sample: Sequence[Compiled]) -> dict[FieldPath, tuple[dict[Compiled, Any], list[int]]]:
    found: dict[FieldPath, tuple[dict[Compiled, Any], list[int]]] = defaultdict(lambda: ({}, []))
    for entry in sample:
        for position, (path, value) in enumerate(_short_values(entry.value, ())):
            found[path][0][entry] = value
            found[path][1].append(position)
    return found


def _short_values(record: Mapping[str, Any], above: FieldPath) -> Iterator[tuple[FieldPath, Any]]:
    for key, value in record.items():
        if not above and key in _NOT_COLUMNS:
            continue
        if isinstance(value, dict):
            if len(above) + 1 < _MAX_DEPTH and len(value) <= _MAX_RECORD_SIZE:
                yield from _short_values(value, (*above, key))
        elif isinstance(value, int | float) or (isinstance(value, str) and 0 < len(value) <= _MAX_CELL_LENGTH):
            yield (*above, key), value


def _candidates(sample: Sequence[Compiled]) -> Iterator[_Candidate]:
    for path, (values, positions) in _values_by_path(sample).items():
        if 4 * len(values) >= len(sample):
            yield _Candidate(path, values, sum(positions) / len(positions), _score(path, values, len(sample)))


def _score(path: FieldPath, values: dict[Compiled, Any], size: int) -> float:
    """Roughly, the share of entries that have the field times the chance that two entries differ in it."""
    if size == 1:
        return 1
    counts = Counter(values.values())
    same = sum(count * (count - 1) for count in [*counts.values(), size - len(values)])
    score = len(values) / size * (1 - same / (size * (size - 1))) / len(path)
    score *= (
        0.25 if _PRESENTATION.search(words(" ".join(path))) else len(path) if _OF_PLAY.search(words(path[-1])) else 1
    )
    if any(_is_reference(entry, path) for entry in values):
        return score
    texts = {entry: value for entry, value in values.items() if isinstance(value, str)}
    if not texts:
        return score / 4 if words(path[-1]).rpartition(" ")[2] in _BOOKKEEPING else score
    if _mostly(_FILE_OR_ADDRESS.search(text) or _echoes(entry, text) for entry, text in texts.items()):
        return 0
    is_key = len(texts) > 20 and len(counts) > 0.9 * len(texts)  # Such as the name of a sprite or a message.
    return score / 4 if is_key else score


def _is_reference(entry: Compiled, path: FieldPath) -> bool:
    return any(reference.path == path and not reference.is_key for reference in entry.references)


def _echoes(entry: Compiled, text: str) -> bool:
    """Whether a text only spells the entry's id or name again, as `item-name-iron-ore` does."""
    letters = _letters(text)
    return any(own and own in letters for own in (_letters(entry.id), _letters(name_of(entry))))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _repeats(values: dict[Compiled, Any], others: dict[Compiled, Any]) -> bool:
    """Whether one field is a copy of another, as `school.index` is of `school.name`. A few entries cannot show that."""
    same = sum(
        entry in others and _letters(str(value)) == _letters(str(others[entry])) for entry, value in values.items()
    )
    return same > max(0.9 * len(values), 5)


def _mostly(findings: Iterator[object]) -> bool:
    truths = list(map(bool, findings))
    return 2 * sum(truths) > len(truths)
