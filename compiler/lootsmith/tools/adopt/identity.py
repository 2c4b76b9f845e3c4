"""Works out what gives each kind's ids."""

import re
from collections import Counter
from itertools import combinations, pairwise

from ...base import limits
from ...base.field_paths import KEY
from ...base.model import Map, Seq
from ...base.names import DESCRIPTION_FIELDS, fold
from ...read.existing.entries import as_flag
from ...read.existing.ids import FILE, NUMBER, PATH, RANGE, TOGETHER, place_of
from ...read.existing.records import Located
from .draft import SourceDraft
from .record_fields import field_counts, has_id, mappings, spelling, text_at
from .vocabulary import IDS, NAMES_AS_IDS, PARENTS, RANGES, is_id_name, specific_words, word_list

_LONGEST_ID = 80
_COLUMNS_COMBINED = 5
_SPAN = re.compile("([0-9]{1,15})(?: *- *([0-9]{1,15}))?")


def id_choices(kind: str, found: list[Located], source: SourceDraft) -> tuple[str, ...]:
    """An `id_key`. It is empty where every record is abstract, so that any would do."""
    found = [each for each in found if type(each.value) is not Map or not _is_abstract(each.value, source)]
    records = mappings(each.value for each in found)
    if not found:
        return ()
    is_keyed = all(each.is_key_data for each in found) and source.kind_key != KEY
    is_whole = source.records == ["."] and len({each.spot[0] for each in found}) == len(found)
    fields = [key for key in field_counts(records) if key != source.kind_key and fold(key) not in PARENTS]
    named = [key for key in spelling(records, IDS) if key in fields]
    named += [key for key in fields if is_id_name(key) and word_list(key)[:-1] == specific_words(kind)[-1:]]
    if is_keyed:
        return ("id",) if "id" in named and _rate(records, "id") == 1 else (KEY,)
    ranges = [RANGE.join(ends) for names in RANGES if len(ends := spelling(records, names)) == 2]
    if key := next((key for key in named if _is_id(records, key, ranges, 0.6 if fold(key) == "id" else 0.9)), None):
        return _with_fallbacks(
            [key, *_usable(ranges, [each for each in records if key not in each])], kind, found, named
        )
    names = [key for key in spelling(records, NAMES_AS_IDS) if key in fields]
    if ranges and not any(_rate(records, key) == 1 for key in names):
        return _with_fallbacks(_usable(ranges, records) or ranges, kind, found, named)
    if is_whole and (source.kind_key != KEY or not any(_rate(records, key) == 1 for key in names)):
        return (_place(kind, found),)
    names.sort(key=lambda key: key != fields[0])
    first = [key for key in fields[:1] if (is_id_name(key) or _is_ordinal(key)) and _rate(records, key) == 1]
    own = [key for key in first if word_list(key)[-2:-1] == specific_words(kind)[-1:]]
    texts = [key for key in fields[:2] if len(records) > 1 and _is_word_field(records, key)]
    likely = [*own, *(key for key in names if _is_id(records, key, [], 0.9)), *first]
    if key := next(iter(likely or [key for key in texts if _rate(records, key) == 1]), None):
        return _with_fallbacks([key], kind, found, [*named, *names])
    return (_combination(records, fields) or _place(kind, found),)


def _is_abstract(record: Map, source: SourceDraft) -> bool:
    text = text_at(record, source.abstract_key)
    return text is not None and (not has_id(record) if as_flag(text) is None else bool(as_flag(text)))


def _usable(ranges: list[str], records: list[Map]) -> list[str]:
    """Those that the records have. Where two fields give no range, together they give one id."""
    usable = []
    for key in ranges:
        first, last = key.split(RANGE)
        if ids := [f"{each[first]}-{each.get(last, each[first])}" for each in records if first in each]:
            usable.append(key if _are_ranges(ids) else key.replace(RANGE, TOGETHER))
    return usable


def _are_ranges(ids: list[str]) -> bool:
    """Whether some are like `100-103`, and those count upwards, are not too wide and hardly overlap."""
    spans = sorted((int(ends[1]), int(ends[2] or ends[1])) for ends in map(_SPAN.fullmatch, ids) if ends)
    wide = [(low, high) for low, high in spans if low != high]
    if not wide or sum(high - low for low, high in wide) >= limits.VARIANTS:
        return False
    overlaps = sum(later[0] <= earlier[1] and earlier != later for earlier, later in pairwise(spans))
    return max(overlaps, sum(low > high for low, high in wide)) <= 0.1 * len(wide)


def _ids(records: list[Map], key: str) -> list[str]:
    """One for each record that has the field. A list of ids counts as its first."""
    values = (value[0] if isinstance(value := each.get(key), Seq) and value else value for each in records)
    return [each for each in values if isinstance(each, str) and each.strip() and len(each) <= _LONGEST_ID]


def _rate(records: list[Map], key: str) -> float:
    return len(set(_ids(records, key))) / len(records)


def _is_id(records: list[Map], key: str, ranges: list[str], least: float) -> bool:
    """A few repeats are faults to report, and no reason to pass the field over."""
    ids = _ids(records, key)
    ranged = sum(each.partition(RANGE)[0] in record for each in ranges for record in records)
    repeats = len(ids) - len(set(ids))
    return (
        bool(ids) and 2 * (len(ids) + ranged) >= len(records) and repeats <= max((1 - least) * len(ids), len(ids) > 3)
    )


def _is_word_field(records: list[Map], key: str) -> bool:
    return fold(key) not in DESCRIPTION_FIELDS and all(text[0].isalpha() for text in _ids(records, key))


def _with_fallbacks(choices: list[str], kind: str, found: list[Located], others: list[str]) -> tuple[str, ...]:
    """Where more than a few records lack an id, that is the game's way and no fault."""
    records = mappings(each.value for each in found)
    ids = _ids(records, choices[0])
    if any(map(str.isdecimal, ids)) and _are_ranges(ids):
        choices = [choices[0] + RANGE, *choices[1:]]
    firsts = [key.partition(RANGE)[0].partition(TOGETHER)[0] for key in choices]
    lacking = [each for each in records if not any(_ids([each], key) for key in [*choices, *firsts])]
    if len(lacking) <= max(0.02 * len(found), len(found) > 3):
        return tuple(choices)
    other = next((key for key in others if key not in choices and _rate(lacking, key) == 1), None)
    return (*choices, other or _place(kind, found, is_alone=False))


def _combination(records: list[Map], fields: list[str]) -> str | None:
    """The fewest of the first fields that together tell all the records apart, as in a table of links."""
    single = [key for key in fields[:_COLUMNS_COMBINED] if all(text_at(each, key) for each in records)]
    columns = {key: ids for key in single if len(ids := _ids(records, key)) == len(records)}
    keys = [key for key in columns if TOGETHER not in key and fold(key) not in DESCRIPTION_FIELDS]
    sure = [key for key in keys if is_id_name(key) or _is_word_field(records, key)]
    tries = [each for size in (2, 3, 4) for each in combinations(keys, size) if set(each) & set(sure)]
    # An amount can tell rows apart by chance, so it is the last resort.
    tries.sort(key=lambda each: sum(key not in sure and not _is_ordinal(key) for key in each))
    for each in tries if len(records) > 1 else ():
        if len(set(map("-".join, zip(*(columns[key] for key in each), strict=True)))) == len(records):
            return TOGETHER.join(each) if all(key in sure or _is_ordinal(key) for key in each) else None
    return None


def _is_ordinal(key: str) -> bool:
    return not {"level", "slot", "number", "index", "order", "rank", "tier", "step", "stage"}.isdisjoint(word_list(key))


def _place(kind: str, found: list[Located], is_alone: bool = True) -> str:
    """Unless it `is_alone`, other records have ids, which a bare number might repeat."""
    sources = {each.spot[0]: each for each in found}
    if is_alone and len(sources) == 1 and len(found) > 1:
        return NUMBER
    stems = Counter(place_of(each, 0, FILE, kind) for each in sources.values())
    file = FILE if len(stems) == len(sources) else PATH
    return file if len(sources) == len(found) else f"{file}{TOGETHER}{NUMBER}"
