"""Small judgements of parsed records: which fields they have, and whether those identify them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from ...base.model import Map
from ...base.names import fold
from .vocabulary import COMMON_FIELDS, IDS, NAMES_AS_IDS, is_id_name


def mappings(values: Iterable[Any]) -> list[Map]:
    return [each for each in values if type(each) is Map]


def are_mappings(values: Iterable[Any]) -> bool:
    """Whether nearly all are, apart from the gaps."""
    filled = [each for each in values if each is not None]
    return bool(filled) and len(mappings(filled)) >= 0.8 * len(filled)


def text_at(record: Map, key: str) -> str | None:
    value = record.get(key)
    return value if isinstance(value, str) and value.strip() else None


def has_id(record: Map) -> bool:
    return any(fold(key) in IDS and text_at(record, key) for key in record)


def has_identity(record: Map) -> bool:
    """Whether it has an id or a name."""
    return any(fold(key) in (*IDS, "name") and text_at(record, key) for key in record)


def have_identities(records: Sequence[Map]) -> bool:
    """Whether a field that is named like an id tells most of them apart."""
    keys = [key for key in field_counts(records) if fold(key) in (*IDS, *NAMES_AS_IDS) or is_id_name(key)]
    return any(len({text_at(each, key) for each in records} - {None}) > 0.6 * len(records) for key in keys)


def field_counts(records: Iterable[Map]) -> Counter[str]:
    """How many of the records have each field, in the order that the fields first come."""
    counts: Counter[str] = Counter()
    for record in records:
        counts.update(record.keys())
    return counts


def traits(records: Sequence[Map]) -> set[str]:
    """The fields that most of the records have, and that not just any kind would."""
    usual = (key for key, times in field_counts(records).items() if 2 * times >= len(records))
    return {key for key in usual if fold(key) not in COMMON_FIELDS}


def are_alike(records: Sequence[Map]) -> bool:
    """Whether much of what each has is also in another."""
    counts = field_counts(records)
    return sum(times for times in counts.values() if times > 1) >= 0.4 * counts.total() > 0


def spelling(records: Iterable[Map], names: Sequence[str]) -> list[str]:
    """The records' own spellings of these folded names, in the order of the names."""
    return sorted((key for key in field_counts(records) if fold(key) in names), key=lambda key: names.index(fold(key)))
