"""Turns the files and their layouts into as few [[sources]] tables as will do."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from ...base.field_paths import ANY_MEMBER, KEY, Path, join_path, split_path
from ...base.model import Map, new_map
from ...base.names import fold
from ...project.settings import RecordSource
from ...read.discovery import KIND_IN_PATTERN, matches
from ...read.existing.ids import FILE, part_of
from ...read.existing.records import Located, locate
from .clusters import Cluster, FileRecords, find_clusters, prefixed_where_ids_clash
from .draft import DataFile, Draft, SourceDraft
from .globs import OtherFiles, escaped, fewest_patterns
from .kind_field import kind_field
from .layout import WHOLE, Layout, find_layouts
from .record_fields import field_counts, have_identities, mappings
from .survey import Survey
from .vocabulary import DOCUMENTS, says_nothing

_MOST_PATHS_NAMED = 3


def draft_sources(surveyed: Survey, title: str, folder_name: str) -> Draft:
    layouts = find_layouts(surveyed.files)
    groups: dict[tuple[object, ...], list[FileRecords]] = defaultdict(list)
    roots = {file.documents[0].name for file, layout in layouts.items() if layout == WHOLE} - {None}
    for file, layout in layouts.items():
        if layout.kind_key == KEY and _is_index(file, layout, roots):
            layout = layout._replace(kind_key="", label=f"{layout.records[0][-1]}_index")
        if layout == WHOLE and not says_nothing(file.documents[0].name or ""):
            layout = layout._replace(kind_key=KEY)
        shape = layout.records if not layout.kind_key or layout.records == WHOLE.records else ()
        if layout.records:
            holding = FileRecords(file, layout, _located([file], layout.records, layout.skip))
            groups[file.format, file.has_known_ending, layout.kind_key, shape].append(holding)
    sources, clusters = [], []
    for holdings in groups.values():
        if key := holdings[0].layout.kind_key:
            sources.append(_by_kind_key(holdings, key))
            continue
        key, typed = kind_field(holdings)
        sources += [_by_kind_key(typed, key)] if typed else []
        rest = sorted({*holdings} - {*typed}, key=lambda each: each.file.name)
        clusters += find_clusters(rest, folder_name) if rest else []
    patterned, clusters = _by_pattern(prefixed_where_ids_clash(clusters), surveyed.others)
    sources = sorted([*sources, *map(_of_cluster, clusters)], key=lambda each: len(each.data))
    later = OtherFiles([*surveyed.others, *(file.name for each in patterned for file in each.data)])
    for source in reversed(sources):
        source.files = fewest_patterns([file.name for file in source.data], later)
        later.add(file.name for file in source.data)
    draft = Draft(title, [*sources, *patterned], surveyed.ignore)
    draft.passed_over = list(_passed_over(surveyed))
    _place_empty_files({file: layout for file, layout in layouts.items() if not layout.records}, draft)
    for source in draft.sources:
        texts = [tree.spot[0].text for file in source.data if file.format == "XML" for tree in file.documents]
        source.pairs = {tag: keys for tag, keys in surveyed.pairs.items() if any(f"<{tag}" in each for each in texts)}
    return draft


def _passed_over(surveyed: Survey) -> Iterator[str]:
    """The files in no known format that lie beside data with their ending."""
    homes = {(file.path.parent, file.path.suffix) for file in surveyed.files}
    for path in map(PurePosixPath, surveyed.others):
        if (path.parent, path.suffix) in homes and fold(path.stem) not in DOCUMENTS:
            yield str(path)


def _is_index(file: DataFile, layout: Layout, roots: set[str | None]) -> bool:
    """Whether its elements only say which file each record is in."""
    if not all(path[-1] in roots for path in layout.records):
        return False
    records = mappings(each.value for each in _located([file], layout.records, layout.skip))
    return all(any(str(value).endswith(file.path.suffix) for value in each.values()) for each in records)


def _located(files: list[DataFile], records: Iterable[Path], skip: Iterable[Path]) -> list[Located]:
    settings = RecordSource((), records=tuple(map(join_path, records)), skip=tuple(map(join_path, skip)))
    return [record for file in files for tree in file.documents for record in locate(tree, settings, [])]


def _source(holdings: list[FileRecords]) -> SourceDraft:
    """With the paths of all its files."""
    records = dict.fromkeys(path for each in holdings for path in each.layout.records)
    holders = {path[:depth] for path in records for depth in range(1, len(path))}
    skip = dict.fromkeys(path for each in holdings for path in each.layout.skip)
    strays = _strays(holdings)
    paths = [path for path in records if path not in holders and path not in strays]
    skipped = [path for path in skip if path not in records and path not in holders and path not in strays]
    wide = (ANY_MEMBER,) * max(map(len, paths))
    covered = [path for path in paths if len(path) == len(wide)]
    if len(covered) > _MOST_PATHS_NAMED and not strays:
        paths = [wide, *(path for path in paths if path not in covered)]
    return SourceDraft([each.file for each in holdings], [*map(join_path, paths)], [*map(join_path, skipped)])


def _strays(holdings: list[FileRecords]) -> set[Path]:
    """XML elements that stand beside the records, and belong inside one. Left unnamed, they are reported."""
    if holdings[0].file.format != "XML" or holdings[0].layout.kind_key != KEY:
        return set()
    by_tag: dict[str | None, list[Map]] = defaultdict(list)
    for record in (record for each in holdings for record in each.records):
        by_tag[record.key] += mappings([record.value])
    sure = {tag for tag, records in by_tag.items() if have_identities(records)}
    inner = field_counts(record for tag in sure for record in by_tag[tag])
    found: set[Path] = set()
    for each in holdings:
        (top,) = mappings([each.file.documents[0].value])
        for tag in (tag for tag in top if tag not in sure and inner[tag] > len(by_tag.get(tag, ()))):
            source, offset = top.at[tag][:2]
            found |= {(tag,)} if "<" in source.text[offset - 1 : offset + 1] else set()
    return found


def _by_kind_key(holdings: list[FileRecords], key: str) -> SourceDraft:
    source = _source(holdings)
    source.kind_key = key
    for record in _located(source.data, map(split_path, source.records), map(split_path, source.skip)):
        fields = record.value if type(record.value) is Map else new_map()
        word = part_of(record, fields, 0, key, "") or part_of(record, fields, 0, FILE, "")
        source.found.setdefault(str(word and word[0]), []).append(record)
    return source


def _of_cluster(cluster: Cluster) -> SourceDraft:
    source = _source(cluster.holdings)
    source.kind = cluster.kind
    source.found = {cluster.kind: [record for each in cluster.holdings for record in each.records]}
    return source


def _by_pattern(clusters: list[Cluster], others: list[str]) -> tuple[list[SourceDraft], list[Cluster]]:
    """One source for each group of kinds whose names a pattern gives, and the clusters that are left."""
    groups: dict[tuple[object, ...], list[Cluster]] = defaultdict(list)
    for each in clusters:
        last = each.pattern.rpartition("/")[2]
        first = each.holdings[0]
        groups[last if KIND_IN_PATTERN in last else each.pattern, first.file.format, first.layout.records].append(each)
    sources: list[SourceDraft] = []
    left, taken = [], list(others)
    for group in sorted(groups.values(), key=len, reverse=True):
        pattern = _one_pattern({each.pattern for each in group})
        has_signs = any(escaped(each.file.name) != each.file.name for cluster in group for each in cluster.holdings)
        if not pattern or has_signs or len(group) < 2 or any(matches(name, [pattern]) for name in taken):
            left += group
            continue
        source = _source([holding for each in group for holding in each.holdings])
        source.files = [pattern]
        for each in group:
            source.found.setdefault(each.kind, []).extend(_of_cluster(each).found[each.kind])
        taken += [file.name for file in source.data]
        sources.insert(0, source)
    return sources, left


def _one_pattern(patterns: set[str]) -> str:
    """They differ at most in their folders."""
    if len(patterns) == 1:
        return patterns.pop()
    shared = posixpath.commonpath(map(posixpath.dirname, patterns))
    return posixpath.join(shared, "**", posixpath.basename(patterns.pop()))


def _place_empty_files(layouts: dict[DataFile, Layout], draft: Draft) -> None:
    """A file with no records is read with the source that matches it, or else not at all."""
    unplaced = []
    for file, layout in layouts.items():
        source = next((each for each in draft.sources if matches(file.name, each.files)), None)
        if source and source.records != ["."] and source.data[0].format == file.format:
            source.skip += [path for path in map(join_path, layout.skip) if path not in source.skip]
        elif source or file.has_known_ending:
            unplaced.append(file.name)
    draft.ignore += fewest_patterns(unplaced, OtherFiles(file.name for each in draft.sources for file in each.data))


def records_of(source: SourceDraft) -> Iterator[Map]:
    return (each.value for row in source.found.values() for each in row if type(each.value) is Map)
