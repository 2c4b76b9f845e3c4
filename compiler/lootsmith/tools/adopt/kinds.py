"""Settles the kinds of a draft: their names, their ids and how they inherit."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from ...base.names import fold
from ...base.wording import listing, quote
from ...read.existing.ids import FILE, NUMBER, PATH, RANGE, own_kind_name, place_of
from .draft import Draft, SourceDraft
from .identity import id_choices
from .inheritance import ParentLink, find_abstract_key, find_parents
from .merging import appends_lists, set_merge
from .record_fields import field_counts, mappings, traits
from .vocabulary import INHERITS

_PATHS_LOOKED_FOR = 50


def settle_kinds(draft: Draft) -> None:
    choices: dict[SourceDraft, dict[str, tuple[str, ...]]] = {}
    links: dict[SourceDraft, list[ParentLink]] = {}
    for source in draft.sources:
        source.abstract_key = find_abstract_key(source)
        choices[source] = _id_keys(source, draft)
        links[source] = find_parents(source, choices[source])
        if source.abstract_key and not source.proto_key:
            source.abstract_key = ""
            choices[source] = _id_keys(source, draft)
    names = _kind_names(draft, [each for row in links.values() for each in row])
    _set_ids(draft, choices, names)
    by_kind: dict[str, list[ParentLink]] = defaultdict(list)
    for source, row in links.items():
        if not appends_lists(source):
            for each in row:
                by_kind[names[each.child_kind]].append(each)
        elif all(appends_lists(each) or not each.proto_key for each in draft.sources):
            draft.kind("*").merge = "append"
        else:
            for word in source.found:
                draft.kind(names[word]).merge = "append"
    for kind, row in by_kind.items():
        set_merge(draft.kind(kind), row)
    draft.doubts += dict.fromkeys(_doubts_about_parents(draft))


def _doubts_about_parents(draft: Draft) -> Iterator[str]:
    """These guesses change the values in the bundles."""
    for source in draft.sources:
        if source.proto_key and fold(source.proto_key) not in INHERITS and not source.abstract_key:
            yield f"Records inherit from their {quote(source.proto_key)}. If they only refer to it, delete proto_key."
    if any(kind.merge or kind.merge_by for kind in draft.kinds.values()):
        yield "How a child's values combine with its parent's is a guess: see the lines that start with merge."


def _id_keys(source: SourceDraft, draft: Draft) -> dict[str, tuple[str, ...]]:
    keys = {word: id_choices(own_kind_name(word), row, source) for word, row in source.found.items()}
    return {word: (PATH,) if _is_named_by_path(word, source, key, draft) else key for word, key in keys.items()}


def _is_named_by_path(word: str, source: SourceDraft, id_key: tuple[str, ...], draft: Draft) -> bool:
    """Whether the game calls a file by its folder too, as in `blocks/stone`."""
    if id_key != (FILE,):
        return False
    paths = [path for each in source.found[word] if "/" in (path := place_of(each, 0, PATH, word) or "")]
    files = (file for each in draft.sources for file in each.data)
    texts = (file.documents[0].spot[0].text for file in files if paths)
    any_path = "|".join(map(re.escape, paths[:_PATHS_LOOKED_FOR]))
    pattern = re.compile(rf"""[:"' ](?:{any_path})["'\n]""")
    return any(map(pattern.search, texts))


def _kind_names(draft: Draft, links: list[ParentLink]) -> dict[str, str]:
    """The kind for each word. Words are one kind if they are spelt alike, or their records inherit from each other."""
    sizes: Counter[str] = Counter()
    for source in draft.sources:
        sizes.update({word: len(row) for word, row in source.found.items()})
    groups = {word: [word] for word in sizes}
    spellings: dict[str, str] = {}
    alike = [(word, spellings.setdefault(fold(own_kind_name(word)), word)) for word in sizes]
    keyed = {word for source in draft.sources if not source.kind for word in source.found}
    crossing = [each for each in links if each.child_kind != each.parent_kind]
    related = _related([each for each in crossing if {each.child_kind, each.parent_kind} <= keyed], draft)
    for one, other in dict.fromkeys([*alike, *related]):
        if groups[one] is not groups[other]:
            joined = groups[one] + groups[other]
            groups |= dict.fromkeys(joined, joined)
    names = {word: own_kind_name(max(sorted(group), key=sizes.__getitem__)) for word, group in groups.items()}
    for word, group in groups.items():
        if len({own_kind_name(each) for each in group}) > 1 and not draft.kind(names[word]).aliases:
            draft.kind(names[word]).aliases = sorted(group)
            if len({fold(each) for each in group}) > 1:
                draft.doubts.append(f"{listing(sorted(group), 'and')} inherit from each other, so they are one kind.")
    return names


def _related(links: list[ParentLink], draft: Draft) -> list[tuple[str, str]]:
    """A record of another kind may have a parent's id by chance. It is one if it is abstract, or has such fields."""
    fields: dict[str, set[str]] = defaultdict(set)
    for source in draft.sources if links else ():
        for word, row in source.found.items():
            fields[word].update(field_counts(mappings(each.value for each in row)))
    marks = {source.abstract_key for source in draft.sources}
    return [
        (each.child_kind, each.parent_kind)
        for each in links
        if marks & each.parent.keys()
        or 2 * len(traits([each.parent]) & fields[each.child_kind]) >= len(traits([each.parent]))
    ]


def _set_ids(draft: Draft, choices: dict[SourceDraft, dict[str, tuple[str, ...]]], names: dict[str, str]) -> None:
    """Each source gets its commonest `id_key`, and the kinds that differ get their own."""
    wanted: dict[str, dict[str, None]] = defaultdict(dict)
    odd = []
    for source, by_word in choices.items():
        source.id_key = next(iter(Counter(filter(None, by_word.values())).most_common(1)), (("id",),))[0]
        for word, keys in by_word.items():
            wanted[names[word]] |= dict.fromkeys(keys)
            odd += [names[word]] if keys and keys != source.id_key else []
    for kind in odd:
        draft.kind(kind).id_key = tuple(sorted(wanted[kind], key=lambda key: key.startswith("$")))
    if ranged := [kind for kind, keys in wanted.items() if any(RANGE in key for key in keys)]:
        draft.doubts.append(f"A range of ids makes an entry for each number in it, in {listing(ranged, 'and')}.")
    if numbered := [kind for kind, keys in wanted.items() if any(NUMBER in key for key in keys)]:
        more = f" and {len(numbered) - 5} more" if len(numbered) > 5 else ""
        draft.doubts.append(f"No id was found for {', '.join(numbered[:5])}{more}, so those records are numbered.")
