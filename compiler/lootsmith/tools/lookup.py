"""Finds the entry or the kind that a user names on the command line."""

from ..base.errors import UsageError
from ..base.names import fold, noun, plural
from ..base.suggest import Speller, former_id_hint
from ..base.wording import listing, quote
from ..project.compilation import Compilation, Compiled


def find_entry(game: Compilation, address: str) -> Compiled:
    """Look up an entry by KIND/ID, or by an id that only one kind has."""
    kind_name, slash, entry_id = address.partition("/") if "/" in address else ("", "", address)
    kinds = _kinds(game, kind_name if slash else None, "items/rapier")
    found = [entry for kind in kinds if (entry := game.find(kind, entry_id))]
    if len(found) > 1:
        raise UsageError(f"Say which is meant: {listing(f'{entry.kind}/{entry.id}' for entry in found)}.")
    if not found:
        renamed = game.former_ids()
        new_id = next((renamed[kind][entry_id] for kind in kinds if entry_id in renamed.get(kind, ())), None)
        speller = Speller(each for kind in kinds for each in (*game.entries[kind], *game.prototypes[kind]))
        hint = former_id_hint(new_id) if new_id else speller.hint(entry_id)
        raise UsageError(f"No {noun(kinds[0]) if slash else 'entry'} has the id {quote(entry_id)}. {hint}".strip())
    return found[0]


def find_kind(game: Compilation, name: str) -> str:
    """Look up a kind that has content, in any letter case, or by its singular."""
    return name if name in game.entries else _kinds(game, name, "items")[0]


def _kinds(game: Compilation, name: str | None, example: str) -> list[str]:
    kinds = [kind for kind in game.entries if name is None or fold(kind) in (fold(name), fold(plural(name)))]
    if not kinds:
        hint = Speller(game.entries).hint(name or "", f"Write it like {example}.")
        raise UsageError(f"This game has no kind {quote(name or '')}. {hint}")
    return kinds
