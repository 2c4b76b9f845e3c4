"""Finds the field that gives each record's kind. Most fields called `type` are only a category, and do not."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import combinations

from ...base.model import Map
from .clusters import FileRecords
from .layout import LIST
from .record_fields import mappings, spelling, text_at, traits
from .vocabulary import IDS, KINDS, specific_words

_TYPES_COMPARED = 12


def kind_field(holdings: list[FileRecords]) -> tuple[str, list[FileRecords]]:
    """The field, and the files that have it."""
    is_stream = any(len(each.file.documents) > 1 for each in holdings)
    if holdings[0].file.format == "CSV" or not (is_stream or holdings[0].layout.records == LIST.records):
        return "", []
    values = {each: mappings(record.value for record in each.records) for each in holdings}
    for key in spelling((record for row in values.values() for record in row), KINDS):
        typed = {each: [record for record in row if text_at(record, key)] for each, row in values.items()}
        typed = {each: row for each, row in typed.items() if len(row) > 0.9 * len(values[each])}
        if len(typed) >= 0.8 * len(holdings) and _gives_kinds(key, typed):
            return key, list(typed)
    return "", []


def _gives_kinds(key: str, typed: dict[FileRecords, list[Map]]) -> bool:
    records = [record for row in typed.values() for record in row]
    by_type: dict[str, list[Map]] = defaultdict(list)
    for record in records:
        by_type[record[key]].append(record)
    if not spelling(records, (*IDS, "name")) or len(by_type) == len(records) > 3:
        return False
    if any(word[0].isdigit() for word in by_type):
        return False
    is_named_for_kinds = len(typed) < 3 and all(specific_words(each.file.path.stem) for each in typed)
    comes_first = sum(next(iter(record)) == key for record in records) >= 0.8 * len(records)
    usual = {word: traits(row) - {key} for word, row in by_type.items()}
    in_files = [[word for word, _ in Counter(each[key] for each in row).most_common()] for row in typed.values()]
    are_mixed = _mostly_unlike((pair for row in in_files for pair in combinations(row[:_TYPES_COMPARED], 2)), usual)
    if is_named_for_kinds or comes_first:
        return comes_first and (are_mixed or not is_named_for_kinds or all(len(row) == 1 for row in in_files))
    homes = Counter(word for row in in_files for word in row)
    commonest = [word for word, _ in homes.most_common(_TYPES_COMPARED)]
    spans_files = sum(times > 1 for times in homes.values()) > 1
    return are_mixed or (spans_files and _mostly_unlike(combinations(commonest, 2), usual))


def _mostly_unlike(pairs: Iterable[tuple[str, str]], usual: dict[str, set[str]]) -> bool:
    """Whether at least half of the pairs of types have few fields in common."""
    unlike = [4 * len(usual[one] & usual[other]) < len(usual[one] | usual[other]) for one, other in pairs]
    return 2 * sum(unlike) >= len(unlike) > 0
