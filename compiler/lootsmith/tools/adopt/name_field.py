"""Finds the field that holds an entry's name, where it is none of those that pages look for."""

from ...base.field_paths import join_path
from ...base.model import Map
from ...base.names import NAME_FIELDS, fold
from ...project.compilation import Compilation
from .draft import Draft
from .record_fields import field_counts, mappings, text_at
from .vocabulary import word_list

_ENTRIES_SAMPLED = 200
_NOT_OF_THE_ENTRY = frozenset(["def", "file", "class", "icon", "image", "sprite", "texture", "sound", "internal"])


def propose_names(draft: Draft, game: Compilation) -> None:
    for kind, entries in game.entries.items():
        sample = [each.value for each in entries.values()][:: len(entries) // _ENTRIES_SAMPLED + 1]
        fields = field_counts(sample)
        if any(fold(key) in NAME_FIELDS for key in fields):
            continue
        paths = [(key,) for key in fields if _is_name(key)]
        inner = {key: field_counts(mappings(each.get(key) for each in sample)) for key in fields}
        nested = [(key, name) for key, names in inner.items() for name in names if fold(name) in NAME_FIELDS]
        if path := next((each for each in [*paths, *nested] if _tells_apart(sample, each)), None):
            draft.kind(kind).name_key = join_path(path)


def _is_name(key: str) -> bool:
    return word_list(key)[-1:] == ("name",) and _NOT_OF_THE_ENTRY.isdisjoint(word_list(key))


def _tells_apart(sample: list[Map], path: tuple[str, ...]) -> bool:
    holders = sample if len(path) == 1 else mappings(each.get(path[0]) for each in sample)
    return len({text_at(each, path[-1]) for each in holders} - {None}) > max(0.6 * len(sample), 1)
