"""Decides which entries a public site hides."""

from collections import defaultdict
from collections.abc import Iterator

from ...base import codes
from ...base.field_paths import field_at, join_path
from ...project.compilation import Compilation, Compiled


def lacks_parent(game: Compilation, entry: Compiled) -> bool:
    """False where the project expects existing data to have parents that are not among its files."""
    if not entry.is_broken:
        return False
    return not entry.spot[0].is_existing or game.project.severities.get(codes.UNKNOWN_PROTO.name, "error") == "error"


def may_be_hidden(game: Compilation, entry: Compiled) -> bool:
    """A spoiler cannot be taken back, so an entry counts as hidden where a fault leaves that in doubt."""
    return entry.value.get("hidden") is True or lacks_parent(game, entry) or entry.had_invalid("hidden")


def named_after_hidden(game: Compilation) -> set[Compiled]:
    """The records whose `id_key` makes their ids from references to hidden entries, or to other such records."""
    waiting = [entry for entry in game.finished() if may_be_hidden(game, entry)]
    named_after: dict[Compiled, list[Compiled]] = defaultdict(list)
    for kind in game.entries if waiting else ():
        choices = game.project.kind(kind).id_key or [key for each in game.project.sources for key in each.id_choices]
        keys = {"id", *choices, *(key for choice in choices for key in choice.split("+"))}
        for entry in game.entries[kind].values():
            for target in _id_parts(game, entry, keys):
                named_after[target].append(entry)
    found: set[Compiled] = set()
    while waiting:
        rows = named_after.pop(waiting.pop(), [])
        found.update(rows)
        waiting += rows
    return found


def _id_parts(game: Compilation, entry: Compiled, keys: set[str]) -> Iterator[Compiled]:
    for reference in entry.references if entry.spot[0].is_existing else ():
        key = join_path(map(str, reference.path))
        written = field_at(entry.value, key) if key in keys else None
        if written and f"-{written[0]}-" in f"-{entry.id}-" and (target := game.target(reference)):
            yield target
