"""Decides what a public site leaves out: hidden entries, and any word that may be the id of one."""

from collections.abc import Iterable
from functools import cached_property

from ...project.compilation import Compilation, Compiled
from ...schema.kinds import builtin_kinds
from ...schema.shape import Shape


def may_be_hidden(entry: Compiled) -> bool:
    """A spoiler cannot be taken back, so an entry counts as hidden where a fault leaves that in doubt."""
    return entry.value.get("hidden") is True or entry.is_broken or entry.had_invalid("hidden")


class Redactor:
    def __init__(self, compilation: Compilation) -> None:
        self._compilation = compilation
        self._hidden_by_kind: dict[str, set[str]] = {}
        for kind, entries in compilation.entries.items() if compilation.project.site.public else ():
            hidden = list(filter(may_be_hidden, entries.values()))
            former = {each for entry in hidden for each in entry.value.get("formerIds", ()) if each not in entries}
            self._hidden_by_kind[kind] = former | {entry.id for entry in hidden}
        self._hidden_ids: set[str] = set().union(*self._hidden_by_kind.values())

    def visible_entries(self, kind: str) -> dict[str, Compiled]:
        entries, hidden = self._compilation.entries[kind], self._hidden_by_kind.get(kind)
        return {key: entry for key, entry in entries.items() if key not in hidden} if hidden else entries

    def hides_value(self, word: str, shape: Shape | None = None) -> bool:
        """Whether a value must be masked. Without a shape, it could name an entry of any kind."""
        return word in self._hidden_ids and (
            shape is None or word in self._hidden_by_field.get(shape, self._hidden_ids)
        )

    def hides_in_field(self, kind: str, field: str, word: str) -> bool:
        """Whether a word in a top-level field of a kind must be masked."""
        return word in self._hidden_ids and self.hides_value(
            word, self._compilation.project.kind(kind).shape.child(field)
        )

    def hides_key(self, key: str, shape: Shape) -> bool:
        """Whether a mapping's key must be masked. One that a schema lists is a field name, and is shown."""
        return key in self._hidden_ids and key not in shape.fields

    def hides_reference(self, kinds: Iterable[str], entry_id: str) -> bool:
        """Whether a reference must be masked.

        A dangling one is masked too, since it may name a hidden entry under the wrong kind. A reference to kinds of
        which the game has no entries is plain text.
        """
        if entry_id not in self._hidden_ids:
            return False
        present = [kind for kind in kinds if self._compilation.entries.get(kind)]
        return bool(present) and not any(
            entry_id in self._compilation.entries[kind] and entry_id not in self._hidden_by_kind[kind]
            for kind in present
        )

    @cached_property
    def _hidden_by_field(self) -> dict[Shape, set[str]]:
        """For each built-in field of plain text, the hidden ids that it can name."""
        by_field: dict[Shape, set[str]] = {}
        for name, kind in builtin_kinds().items():
            extended = self._compilation.project.kind(name).shape  # A project's schema may make one a reference.
            for field in kind.shape.fields:
                shape = extended.child(field)
                text = shape.members or shape
                if text.types == {"string"} and not (shape.link or text.link):
                    by_field[shape] = self._hidden_by_kind.get("races", set()) if field == "race" else set()
        return by_field
