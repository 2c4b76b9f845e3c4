"""Settles the kinds of a draft: their names, their ids and how they inherit."""

import re
from collections import Counter, defaultdict

from ...base.names import fold
from ...base.wording import listing
from ...read.existing.ids import FILE, NUMBER, PATH, own_kind_name, place_of
from .draft import Draft, SourceDraft
from .identity import id_choices
from .inheritance import Descent, appends_lists, find_abstract_key, find_parents, set_merge

_PATHS_LOOKED_FOR = 50


def settle_kinds(draft: Draft) -> None:
    choices: dict[SourceDraft, dict[str, tuple[str, ...]]] = {}
    descents: dict[SourceDraft, list[Descent]] = {}
    for source in draft.sources:
        source.abstract_key = find_abstract_key(source)
        choices[source] = {word: id_choices(own_kind_name(word), row, source) for word, row in source.found.items()}
        choices[source] |= {
            word: (PATH,) for word in source.found if _is_named_by_path(word, source, choices[source][word], draft)
        }
        descents[source] = find_parents(source, choices[source])
    names = _names(draft, [each for row in descents.values() for each in row])
    _set_ids(draft, choices, names)
    by_kind: dict[str, list[Descent]] = defaultdict(list)
    for source, row in descents.items():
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


def _names(draft: Draft, descents: list[Descent]) -> dict[str, str]:
    """The kind for each word. Words are one kind if they are spelt alike, or their records inherit from each other."""
    sizes: Counter[str] = Counter()
    for source in draft.sources:
        sizes.update({word: len(row) for word, row in source.found.items()})
    groups = {word: [word] for word in sizes}
    spellings: dict[str, str] = {}
    alike = [(word, spellings.setdefault(fold(own_kind_name(word)), word)) for word in sizes]
    keyed = {word for source in draft.sources if not source.kind for word in source.found}
    related = [(each.child_kind, each.parent_kind) for each in descents if {each.child_kind, each.parent_kind} <= keyed]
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
    if numbered := [kind for kind, keys in wanted.items() if any(NUMBER in key for key in keys)]:
        more = f" and {len(numbered) - 5} more" if len(numbered) > 5 else ""
        draft.doubts.append(f"No id was found for {', '.join(numbered[:5])}{more}, so those records are numbered.")
