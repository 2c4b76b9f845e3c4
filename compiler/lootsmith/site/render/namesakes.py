"""Writes a short note for each entry that shares its name with another, so that lists and search tell them apart."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ...base.names import fold
from ...project.compilation import Compiled
from ..index.catalog import name_of
from .context import Context
from .words import phrase

_MAX_PARTS = 2
_MAX_PART_LENGTH = 60
_MAX_NAMES = 3
_NOT_NOTES = frozenset({"id", "name", "description", "icon"})

_Parts = dict[Compiled, str]  # What each entry would say about one field.


def namesake_note(context: Context, entry: Compiled) -> str:
    """Plain text. Empty for a visible entry that needs none."""
    return context.cached(namesake_notes, entry.kind).get(entry, "")


def namesake_notes(context: Context, kind: str) -> dict[Compiled, str]:
    """Plain text. Entries in different categories need none, as the category is always shown beside the name."""
    groups: dict[tuple[str, Compiled | None], list[Compiled]] = defaultdict(list)
    for entry in context.catalog.entries[kind].values():
        groups[name_of(entry).casefold(), context.catalog.category(entry)].append(entry)
    notes: dict[Compiled, str] = {}
    for group in groups.values():
        notes |= _notes(context, group) if len(group) > 1 else {}
    return notes


def _notes(context: Context, group: Sequence[Compiled]) -> dict[Compiled, str]:
    """The few fields that split the group best, and the id of each entry that those leave with a twin."""
    choices = [*_short_fields(context, group), *_references(context, group)]
    said: dict[Compiled, tuple[str, ...]] = dict.fromkeys(group, ())
    for _ in range(_MAX_PARTS):
        tried = ({entry: (*said[entry], parts.get(entry, "")) for entry in group} for parts in choices)
        said = max([said, *tried], key=lambda each: len(set(each.values())))
    notes = {entry: " \N{MIDDLE DOT} ".join(filter(None, parts)) for entry, parts in said.items()}
    uses = Counter(notes.values())
    return {
        entry: note if note and uses[note] == 1 else " \N{MIDDLE DOT} ".join(filter(None, (note, entry.id)))
        for entry, note in notes.items()
    }


def _short_fields(context: Context, group: Sequence[Compiled]) -> list[_Parts]:
    shape = context.shape(group[0].kind)
    found: dict[str, _Parts] = defaultdict(dict)
    for entry in group:
        for key, value in entry.value.items():
            if key not in _NOT_NOTES and (isinstance(value, int | float) or _is_telling_text(entry, value)):
                name, shown = context.fields.facts(entry.value, shape, [key])[0]
                found[key][entry] = phrase("{field}: {value}", field=name.striptags(), value=shown.striptags())
    return list(found.values())


def _is_telling_text(entry: Compiled, value: object) -> bool:
    """Whether a value is short text, and not the entry's name or id in another spelling."""
    if not isinstance(value, str) or len(value) > _MAX_PART_LENGTH:
        return False
    return fold(name_of(entry)) not in fold(value) and value != entry.id


def _references(context: Context, group: Sequence[Compiled]) -> list[_Parts]:
    """For each field, the names of what an entry refers to there and some of the others do not."""
    catalog = context.catalog
    named: dict[str | int, dict[Compiled, dict[str, None]]] = defaultdict(lambda: defaultdict(dict))
    for entry in group:
        for reference in entry.references:
            if (target := catalog.compilation.target(reference)) and catalog.get(target.kind, target.id):
                named[reference.path[0]][entry][name_of(target)] = None
    choices = []
    for by_entry in named.values():
        uses = Counter(name for names in by_entry.values() for name in names)
        own = {entry: [name for name in names if uses[name] < len(group)] for entry, names in by_entry.items()}
        choices.append({entry: ", ".join(names[:_MAX_NAMES]) for entry, names in own.items()})
    return choices
