"""Sorts files into kinds, where nothing inside them says what they hold: by their folders, names and fields."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ...base.names import fold
from ...read.discovery import KIND_IN_PATTERN
from ...read.existing.ids import own_kind_name
from ...read.existing.records import Located
from .draft import DataFile
from .layout import WHOLE, Layout
from .record_fields import field_counts, mappings, spelling, text_at, traits
from .vocabulary import CONTAINERS, IDS, is_id_name, specific_words


@dataclass(eq=False)
class FileRecords:
    """A file, with the records that it holds."""

    file: DataFile
    layout: Layout
    records: list[Located]

    @cached_property
    def fields(self) -> set[str]:
        return set(field_counts(mappings(each.value for each in self.records)))

    @cached_property
    def traits(self) -> set[str]:
        return _traits([self])

    @cached_property
    def ids(self) -> set[str]:
        values = mappings(each.value for each in self.records)
        if keys := spelling(values, (*IDS, "name")) or list(filter(is_id_name, field_counts(values))):
            return {text for each in values if (text := text_at(each, keys[0]))}
        return {each.key for each in self.records if each.is_key_data and each.key}


class Cluster(NamedTuple):
    kind: str
    holdings: list[FileRecords]
    pattern: str = ""  # One with {kind} in it that matches its files, and gives its name.


def find_clusters(holdings: list[FileRecords], folder_name: str) -> list[Cluster]:
    """`holdings` are of one format and one layout."""
    return list(_in_folder(holdings, (), folder_name))


def prefixed_where_ids_clash(clusters: list[Cluster]) -> list[Cluster]:
    """Files of one name in several folders are one kind, unless they use the same ids, as translations do."""
    by_name: dict[str, list[FileRecords]] = defaultdict(list)
    for each in clusters:
        by_name[fold(each.kind)] += each.holdings

    def renamed(cluster: Cluster) -> Cluster:
        named_alike, path = by_name[fold(cluster.kind)], cluster.holdings[0].file.path
        with_ids = [each for each in named_alike if each.ids]
        if len(named_alike) == len(cluster.holdings) or len(with_ids) < 2 or _have_own_ids(with_ids):
            return cluster
        folders = [part for part in path.parts[:-1] if own_kind_name(part) != cluster.kind]
        return Cluster(own_kind_name(f"{folders[-1]}_{cluster.kind}"), cluster.holdings) if folders else cluster

    return list(map(renamed, clusters))


def _in_folder(holdings: list[FileRecords], folder: tuple[str, ...], name: str) -> Iterator[Cluster]:
    here: list[FileRecords] = []
    below: dict[str, list[FileRecords]] = defaultdict(list)
    for each in holdings:
        parts = each.file.path.parts
        (below[parts[len(folder)]] if len(parts) > len(folder) + 1 else here).append(each)
    is_whole = holdings[0].layout == WHOLE
    is_only_a_way_down = not here and len(below) == 1
    if folder and specific_words(name) and not is_only_a_way_down and _is_one_kind(here, [*below.values()], is_whole):
        ending = holdings[0].file.path.suffix
        is_even = all(each.file.path.suffix == ending for each in holdings)
        pattern = "/".join([*folder[:-1], KIND_IN_PATTERN, f"**/*{ending}"]) * is_even
        yield Cluster(own_kind_name(name), holdings, pattern)
        return
    yield from (_single_records if is_whole else _lists)(here, name)
    for inner, inside in below.items():
        yield from _in_folder(inside, (*folder, inner), inner)


def _is_one_kind(here: list[FileRecords], below: list[list[FileRecords]], is_whole: bool) -> bool:
    everything = [*here, *(each for inside in below for each in inside)]
    if is_whole:
        if not below or len({each.file.path.name for each in everything}) == 1:
            return True
        usual = [_traits(group) for group in [here, *below] if group]
    else:
        usual = [each.traits for each in everything]
        if len(everything) < 2 or not _have_own_ids(everything):
            return False
    return bool(set.intersection(*usual)) or not any(usual)


def _traits(group: list[FileRecords]) -> set[str]:
    return traits(mappings(record.value for each in group for record in each.records))


def _have_own_ids(group: list[FileRecords]) -> bool:
    """Tables of different kinds tend to count from 1, each by itself."""
    distinct = len(set().union(*(each.ids for each in group)))
    repeats = sum(len(each.ids) for each in group) - distinct
    return all(each.ids for each in group) and repeats <= max(0.05 * distinct, min(len(each.ids) for each in group) > 2)


def _single_records(here: list[FileRecords], folder_name: str) -> Iterator[Cluster]:
    groups: list[tuple[set[str], list[FileRecords]]] = []
    for each in here:
        alike = (group for group in groups if 2 * len(each.fields & group[0]) >= len(each.fields))
        if group := next(alike, None):
            group[0].update(each.fields)
            group[1].append(each)
        else:
            groups.append((set(each.fields), [each]))
    for _, members in groups:
        stems = [each.file.path.stem for each in members]
        if len(members) == 1:
            yield Cluster(own_kind_name(stems[0]), members, str(members[0].file.path.with_stem(KIND_IN_PATTERN)))
        else:
            yield Cluster(own_kind_name(_common_start(stems) or folder_name), members)


def _lists(here: list[FileRecords], folder_name: str) -> Iterator[Cluster]:
    start, end = _affixes([each.file.path.stem for each in here])
    stems = {each: each.file.path.stem.removeprefix(start).removesuffix(end) for each in here}
    groups: dict[str, list[list[FileRecords]]] = defaultdict(list)
    for each in here:
        candidates = groups[each.layout.label or "".join(specific_words(stems[each])[:1])]
        if group := next((group for group in candidates if each.layout.label or _belongs(each, group)), None):
            group.append(each)
        else:
            candidates.append([each])
    for members in (group for candidates in groups.values() for group in candidates):
        first, stem = members[0], stems[members[0]]
        word = first.layout.label.lower() or (_common_start([stems[each] for each in members]) if members[1:] else stem)
        kind = own_kind_name(
            _trimmed(word) or (folder_name if specific_words(folder_name) and len(here) == 1 else stem)
        )
        path = first.file.path
        pattern = str(path.with_name(f"{start}{KIND_IN_PATTERN}{end}{path.suffix}"))
        yield Cluster(kind, members, pattern if len(members) == 1 and kind == own_kind_name(stem) else "")


def _belongs(holding: FileRecords, group: list[FileRecords]) -> bool:
    small, large = sorted([holding, group[0]], key=lambda each: len(each.traits))
    shared = small.traits & large.fields
    return bool(shared) and len(shared) >= 0.75 * len(small.traits) and _have_own_ids([group[-1], holding])


def _affixes(stems: list[str]) -> tuple[str, str]:
    """The whole words that all the names start and end with. Few names may share what says their kind."""
    start = re.sub(r"[^-_. ]*$", "", os.path.commonprefix(stems))  # noqa: RUF071  # These are no paths.
    end = re.sub(r"[^-_. ]*$", "", os.path.commonprefix([stem[::-1] for stem in stems]))[::-1]  # noqa: RUF071
    rests = [stem[len(start) : len(stem) - len(end)] for stem in stems]
    if len(stems) < 2 or not all(map(specific_words, rests)):
        return "", ""
    return start * (len(stems) > 4 or not specific_words(start)), end * (len(stems) > 4 or not specific_words(end))


def _common_start(stems: list[str]) -> str:
    """The whole words that the names start with, as `Map` for `Map001` and `Map002`."""
    pieces = [re.findall(r"[A-Z]?[^\W\dA-Z_]+|[A-Z]+(?![a-z])|\d+|.", stem) for stem in stems]
    same = next((at for at, row in enumerate(zip(*pieces, strict=False)) if len(set(row)) > 1), min(map(len, pieces)))
    return "".join(pieces[0][:same]).rstrip("-_. 0123456789")


def _trimmed(word: str) -> str:
    """Without a last word such as the `db` of `item_db`."""
    rest, last = re.fullmatch(r"(?s)(.*?)[-_. ]?([^-_. ]*)", word).groups()  # type: ignore[union-attr]
    return rest if last.lower() in CONTAINERS - {"table", "list", "object", "asset", "resource", "element"} else word
