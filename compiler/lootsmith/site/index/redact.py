"""A compilation goes in, and out comes what a public site keeps back: entries, and the words that may name them."""

from collections.abc import Iterable
from functools import cached_property

from ...project.compilation import Compilation, Compiled
from ...schema.kinds import builtin_kinds
from ...schema.shape import Shape


def may_be_hidden(entry: Compiled) -> bool:
    """A spoiler cannot be taken back, so an entry counts as hidden where a fault leaves that in doubt."""
    return entry.value.get("hidden") is True or entry.is_broken or entry.lost("hidden")


class Secrets:
    def __init__(self, compilation: Compilation) -> None:
        self._compilation = compilation
        self._by_kind: dict[str, set[str]] = {}
        for kind, entries in compilation.entries.items() if compilation.project.site.public else ():
            hidden = list(filter(may_be_hidden, entries.values()))
            former = {each for entry in hidden for each in entry.value.get("formerIds", ()) if each not in entries}
            self._by_kind[kind] = former | {entry.id for entry in hidden}
        self._ids: set[str] = set().union(*self._by_kind.values())

    def shown(self, kind: str) -> dict[str, Compiled]:
        entries, hidden = self._compilation.entries[kind], self._by_kind.get(kind)
        return {key: entry for key, entry in entries.items() if key not in hidden} if hidden else entries

    def covers(self, word: str, shape: Shape | None = None) -> bool:
        """Whether a value must be masked. Without a shape, it could name an entry of any kind."""
        return word in self._ids and (shape is None or word in self._nameable.get(shape, self._ids))

    def covers_in(self, kind: str, field: str, word: str) -> bool:
        """The same, for a word in one of an entry's own fields."""
        return word in self._ids and self.covers(word, self._compilation.project.kind(kind).shape.child(field))

    def covers_key(self, key: str, shape: Shape) -> bool:
        """A key that a schema lists is the name of a field."""
        return key in self._ids and key not in shape.fields

    def covers_reference(self, kinds: Iterable[str], entry_id: str) -> bool:
        """One that dangles may have the right id and the wrong kind. One to kinds that the game lacks is a word."""
        if entry_id not in self._ids:
            return False
        present = [kind for kind in kinds if self._compilation.entries.get(kind)]
        return bool(present) and not any(
            entry_id in self._compilation.entries[kind] and entry_id not in self._by_kind[kind] for kind in present
        )

    @cached_property
    def _nameable(self) -> dict[Shape, set[str]]:
        """For each built-in field of plain text, the hidden ids that it can name."""
        nameable: dict[Shape, set[str]] = {}
        for name, kind in builtin_kinds().items():
            extended = self._compilation.project.kind(name).shape  # A project's schema may make one a reference.
            for field in kind.shape.fields:
                shape = extended.child(field)
                text = shape.members or shape
                if text.types == {"string"} and not (shape.link or text.link):
                    nameable[shape] = self._by_kind.get("races", set()) if field == "race" else set()
        return nameable
