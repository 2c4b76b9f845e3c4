"""Works out which id is to be renamed, and refuses a new one that it cannot have."""

from contextlib import suppress
from typing import NamedTuple

from ...base.errors import UsageError
from ...base.names import noun
from ...base.sheets import Sheet
from ...base.wording import quote
from ...link.variants import is_pattern
from ...project.compilation import Compilation, Compiled
from ..lookup import find_entry


class Target(NamedTuple):
    entry: Compiled
    old: str
    new: str

    @property
    def kind(self) -> str:
        return self.entry.kind

    @property
    def is_renamed_already(self) -> bool:
        """Whether the entry has been renamed by hand, as one in a workbook must be, so that only mentions are left."""
        return self.entry.id == self.new

    def renamed(self, kind: str | None, entry_id: str) -> str:
        return self.new if (kind, entry_id) == (self.kind, self.old) else entry_id


def find_target(game: Compilation, address: str, new: str) -> Target:
    """`address` is KIND/OLD, or an id that only one kind has. `new` may have the same KIND/ before it."""
    prefix = address[: address.find("/") + 1]
    old, new = address.removeprefix(prefix), new.removeprefix(prefix)
    if old == new:
        raise UsageError("The new id is the same as the old one.")
    with suppress(UsageError):
        if old in (renamed := find_entry(game, prefix + new)).value.get("formerIds", ()):
            return Target(renamed, old, new)
    entry = find_entry(game, address)
    if reason := _fault(game, entry, new):
        raise UsageError(reason)
    return Target(entry, old, new)


def _fault(game: Compilation, entry: Compiled, new: str) -> str | None:
    if not new or new != new.strip() or not new.isprintable():
        return "An id cannot be empty, start or end with a space, or hold a character that cannot be seen."
    if is_pattern(new):
        return f"{quote(new)} has a name in braces, which only a family's id can have."
    if other := game.find(entry.kind, new):
        reason, source = f"There is already another {noun(entry.kind)} with the id {quote(new)}.", other.spot[0]
        if isinstance(source, Sheet) and source.is_in_workbook:
            reason += (
                f" If {source.label(other.spot[1])} of {source.name} is this entry's row, "
                f"also write {quote(entry.id)} in it, under a heading formerIds."
            )
        return reason
    if (owner := game.former_ids().get(entry.kind, {}).get(new, entry.id)) != entry.id:
        return f"{quote(new)} is a former id of {quote(owner)}, so an old save could mean either. Choose another."
    if new.startswith("@") and not entry.abstract:
        return f"An id that starts with @ is abstract, and {quote(entry.id)} is not."
    return None
