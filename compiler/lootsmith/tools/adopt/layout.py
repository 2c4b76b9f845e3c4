"""Works out where the records are in each file: it is one, it lists them, or it holds them under some names."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from ...base.field_paths import ANY_MEMBER, KEY, Path
from ...base.limits import count_values
from ...base.model import Map, Quoted, Seq
from ...base.names import fold
from ...read.existing.ids import FILE, GROUP
from ...read.existing.records import is_plain_value
from ...read.raw import Repeated
from .draft import DataFile
from .record_fields import (
    are_alike,
    are_mappings,
    field_counts,
    has_id,
    has_identity,
    have_identities,
    mappings,
    spelling,
    text_at,
    traits,
)
from .vocabulary import GROUPS, HEADERS, IDS, says_nothing, word_list

_DEEPEST = 3  # How many names records may stand under.
_MOST_KINDS_ALIKE = 30  # More lists than this with the same fields are no kinds, whatever they hold.
_MANY = 8  # A list this long is no longer likely to be a part of one record.


class Layout(NamedTuple):
    records: tuple[Path, ...]  # With none, the file holds nothing but what it says about itself.
    skip: tuple[Path, ...] = ()
    kind_key: str = ""  # Where the file does not give the kind, its name or its folder does.
    label: str = ""  # What its header says that it holds.


WHOLE, LIST = Layout(((),)), Layout(((ANY_MEMBER,),))


class _Collection(NamedTuple):
    path: Path
    members: list[Map]
    is_sure: bool  # Whether its members have ids.
    are_lists: bool = False  # Whether each record is a list, and `members` has what is in those.


def find_layouts(files: list[DataFile]) -> dict[DataFile, Layout]:
    """A file is judged with its peers, since what they all have at the top is the fields of a record."""
    tops = {file: top for file in files if file.documents and isinstance(top := file.documents[0].value, Map)}
    groups: dict[tuple[object, ...], list[DataFile]] = defaultdict(list)
    for file in tops:
        for key in _peer_keys(file):
            groups[key].append(file)
    peers_of = {file: max(_peer_keys(file), key=lambda key: len(groups[key])) for file in tops}
    shared = {key: _shared_keys([tops[file] for file in groups[key]]) for key in set(peers_of.values())}
    layouts = {file: _layout(file, shared[peers_of[file]] if file in tops else set()) for file in files}
    for key in shared:
        whole = [tops[file] for file in groups[key] if layouts[file] == WHOLE]
        fields = field_counts(whole)
        for file in groups[key] if len(whole) > 1 and 2 * len(whole) >= len(groups[key]) else ():
            if 2 * sum(fields[name] > 1 for name in tops[file]) > len(tops[file]):
                layouts[file] = WHOLE
    return layouts


def _peer_keys(file: DataFile) -> list[tuple[object, ...]]:
    """Its peers are beside it, have its name in the folders beside its own, or have the very same keys."""
    sort, path = (file.format, file.documents[0].name), file.path
    return [(*sort, path.parent), (*sort, path.parent.parent, path.name), (*sort, *file.documents[0].value)]


def _shared_keys(tops: list[Map]) -> set[str]:
    return {key for key, times in field_counts(tops).items() if times > 1 and 2 * times >= len(tops)}


def _layout(file: DataFile, shared: set[str]) -> Layout:
    if not file.documents:
        return Layout(())
    top, has_tags = file.documents[0].value, file.format in ("XML", "INI")
    if file.format == "XLSX":
        return LIST._replace(kind_key=FILE)
    if isinstance(top, Seq):
        if not are_mappings(top):
            return WHOLE
        path = _ungrouped(_Collection((ANY_MEMBER,), mappings(top), False)).path
        return Layout((path,), (), _kind_key([path]))
    body = {key: value for key, value in top.items() if not _is_header(key, top, file)}
    headers, label = tuple([(key,) for key in top if key not in body]), _label(top)
    if not body:
        return Layout((), headers)
    if 2 * len(shared.intersection(body)) < len(body) and _is_keyed(body, has_tags):
        return Layout(LIST.records, (*headers, *((key,) for key in body if type(body[key]) is not Map)), "", label)
    if not shared and (_has_one_id_twice(body) if file.format == "INI" else not has_tags and _is_keyed_lists(body)):
        return Layout(LIST.records, headers, "", label)
    if not shared and not has_tags and _is_keyed_text(top):
        return Layout(LIST.records, headers)
    found = list(map(_ungrouped, _collections(body, (), has_tags)))
    if not found or _is_one_record(top, body, found, shared):
        is_keyed = not found and not shared and all(type(each) is Map for each in body.values())
        return Layout(LIST.records, headers, "", label) if is_keyed and file.format != "XML" else WHOLE
    paths = [each.path for each in found]
    kind_key = _kind_key(paths)
    rest = dict(_left_over(top, (), paths))
    # A group of fields that stands beside the collections is a record of a kind of its own.
    lone = [path for path, value in rest.items() if kind_key and type(value) is Map and fold(path[-1]) not in HEADERS]
    lone = [path for path in lone if kind_key == KEY or (len(path) == 1 and not file.documents[0].name)]
    return Layout((*paths, *lone), tuple([path for path in rest if path not in lone]), kind_key, label)


def _is_header(key: str, top: Map, file: DataFile) -> bool:
    """In INI, a section of that name has the fields of the file's one record, and a word alone is a directive."""
    value = top[key]
    if fold(key) not in HEADERS or type(value) is not Map:
        return fold(key) in HEADERS or (file.format == "INI" and key.isupper() and value == "")
    usual = traits(mappings(each for name, each in top.items() if fold(name) not in HEADERS))
    return file.format != "INI" and 2 * len(usual.intersection(value)) <= len(value)


def _label(top: Map) -> str:
    headers = mappings(value for key, value in top.items() if fold(key) in HEADERS)
    return next((text_at(each, key) or "" for each in headers for key in each if fold(key) in ("type", "kind")), "")


def _is_keyed(holder: dict[str, Any], has_tags: bool) -> bool:
    """Whether its keys are the ids of records. An XML element's name is rather its kind, if it has an id."""
    members = mappings(holder.values())
    if len(members) < 2 or not are_mappings(holder.values()) or any(type(each) is Repeated for each in holder.values()):
        return False
    if has_tags and any(has_id(each) and key not in each.values() for key, each in holder.items() if type(each) is Map):
        return False
    return are_alike(members) and not all(type(value) is Repeated for each in members for value in each.values())


def _has_one_id_twice(sections: dict[str, Any]) -> bool:
    """Whether sections are named by ids although a few repeat. Were they named by kinds, many would."""
    rows = [each if type(each) is Repeated else [each] for each in sections.values()]
    members = [each for row in rows for each in row]
    if len(rows) < 3 or not 0 < len(members) - len(rows) <= max(1, 0.1 * len(rows)):
        return False
    return all(type(each) is Map and not has_id(each) for each in members) and are_alike(members)


def _is_keyed_lists(holder: dict[str, Any]) -> bool:
    """Whether it gives a list for each id, as a table of drops by monster does, and not a list for each kind."""
    if not all(isinstance(each, Seq) and (not each or are_mappings(each)) for each in holder.values()):
        return False
    lists = [mappings(each) for each in holder.values() if each]
    if len(lists) > 1 and all(map(str.isdecimal, holder)):
        return True
    if len(lists) < _MANY or 3 * len({frozenset(each[0]) for each in lists}) > len(lists):
        return False
    return len(lists) > _MOST_KINDS_ALIKE or not have_identities([member for each in lists for member in each])


def _is_keyed_text(top: Map) -> bool:
    """Whether it gives a text for each of many ids."""
    is_text = all(type(each) is Quoted or (isinstance(each, str) and " " in each) for each in top.values())
    return is_text and len(top) >= _MANY and not has_identity(top)


def _collections(holder: dict[str, Any], above: Path, has_tags: bool) -> Iterator[_Collection]:
    for key, value in holder.items():
        path = (*above, key)
        if fold(key) in HEADERS:
            continue
        if isinstance(value, Seq) and are_mappings(value):
            members = mappings(value)
            yield _Collection(
                path if type(value) is Repeated else (*path, ANY_MEMBER), members, have_identities(members)
            )
        elif type(value) is not Map:
            continue
        elif has_tags and has_id(value):
            yield _Collection(path, [value], True)
        elif _is_keyed(value, has_tags):
            yield _Collection((*path, ANY_MEMBER), mappings(value.values()), True)
        elif not has_tags and _is_keyed_lists(value):
            yield _Collection((*path, ANY_MEMBER), mappings(chain(*value.values())), len(value) >= _MANY, True)
        elif len(path) < _DEEPEST and _share(inner := list(_collections(value, path, has_tags)), value) > 0.6:
            yield from inner if not has_tags or not has_identity(value) else [_Collection(path, [value], True)]
        elif has_tags and has_identity(value):
            yield _Collection(path, [value], True)
        elif not has_tags and are_mappings(value.values()):
            members = mappings(value.values())
            yield _Collection((*path, ANY_MEMBER), members, all(map(has_identity, members)))


def _ungrouped(outer: _Collection) -> _Collection:
    """The records inside the members, where those only sort them into groups, as `<category>` does."""
    name = next((step for step in reversed(outer.path) if step != ANY_MEMBER), "")
    is_named_so = not GROUPS.isdisjoint(word_list(name)) and len(word_list(name)) == 1
    if outer.are_lists or (not is_named_so and any(map(has_identity, outer.members))):
        return outer
    inside = [(key, value) for each in outer.members for key, value in each.items() if isinstance(value, Map | Seq)]
    if len({key for key, _ in inside}) != 1 or len(inside) < len(outer.members):
        return outer
    is_tag = any(type(value) is Repeated for _, value in inside)
    if not all(isinstance(value, Seq) or is_tag for _, value in inside):
        return outer
    members = mappings(each for _, value in inside for each in (value if isinstance(value, Seq) else [value]))
    keys = spelling(members, (*IDS, "name") if is_named_so else ("name",))
    is_rich = sum(map(len, members)) > 2 * len(members) or is_named_so
    if not keys or not is_rich or len({text_at(each, keys[0]) for each in members} - {None}) < 0.95 * len(members):
        return outer
    return _Collection((*outer.path, inside[0][0], *[ANY_MEMBER] * (not is_tag)), members, True)


def _share(found: list[_Collection], holder: dict[str, Any]) -> float:
    """How much of the holder the collections make up."""
    whole = sum(map(count_values, holder.values()))
    return sum(count_values(member) for each in found for member in each.members) / max(whole, 1)


def _is_one_record(top: Map, body: dict[str, Any], found: list[_Collection], shared: set[str]) -> bool:
    own = set(body).difference(each.path[0] for each in found)
    is_sure, longest = any(each.is_sure for each in found), max(len(each.members) for each in found)
    share = _share(found, body)
    if len(own) > 3 and sum(len(each.members) for each in found) < 4 * len(own):
        return True
    if is_sure and longest >= _MANY and share >= 0.8 and not (has_id(top) and shared):
        return False
    if has_id(top) or (has_identity(top) and len(own) > 2) or own & shared:
        return True
    if shared and not is_sure:
        return longest < _MANY and not all(each.path[-1] != ANY_MEMBER for each in found)
    is_slight = not is_sure and longest < 3 and all(each.path[-1] == ANY_MEMBER for each in found)
    return is_slight or (bool(own) and share < 0.5)


def _kind_key(paths: list[Path]) -> str:
    names = Counter(KEY if path[-1] != ANY_MEMBER and not says_nothing(path[-1]) else GROUP for path in paths)
    if KEY in names and not any(path[-1] == ANY_MEMBER for path in paths):
        return KEY
    return (
        GROUP
        if any(
            len(path) > 1 and path[-2] != ANY_MEMBER and (len(paths) > 1 or not says_nothing(path[-2]))
            for path in paths
        )
        else ""
    )


def _left_over(holder: Map, above: Path, paths: list[Path]) -> Iterator[tuple[Path, Any]]:
    for key, value in holder.items():
        path = (*above, key)
        inside = [each for each in paths if each[: len(path)] == path]
        if not inside and value is not None and (*above, ANY_MEMBER) not in paths:
            yield path, value
        elif inside and path not in paths and type(value) is Map:
            # The records that it holds take its plain values.
            yield from (each for each in _left_over(value, path, inside) if not is_plain_value(each[1]))
