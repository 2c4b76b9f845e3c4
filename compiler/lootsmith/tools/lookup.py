"""Finds the entry or the kind that a user names on the command line."""

from collections.abc import Sequence

from ..base.errors import UsageError
from ..base.names import fold, noun, plural
from ..base.suggest import Speller, former_id_hint
from ..base.wording import listing, quote
from ..project.compilation import Compilation, Compiled

_LISTED = 8


def find_entry(game: Compilation, address: str) -> Compiled:
    """Look up an entry by KIND/ID, or by an id that only one kind has."""
    kind_name, slash, entry_id = address.partition("/") if "/" in address else ("", "", address)
    kinds = _kinds(game, kind_name if slash else None, "items/rapier")
    found = [entry for kind in kinds if (entry := game.find(kind, entry_id))]
    if len(found) > 1:
        raise UsageError(f"Say which is meant: {listing(f'{entry.kind}/{entry.id}' for entry in found)}.")
    if not found:
        hint = _hint(game, kinds, entry_id)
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


def find_finished(game: Compilation, address: str, kinds: Sequence[str]) -> Compiled:
    """Look up a finished entry in the first of these kinds that has it. KIND/ID chooses among them."""
    is_addressed = "/" in address and not any(game.find(kind, address) for kind in kinds)
    found = [find_entry(game, address)] if is_addressed else [game.find(kind, address) for kind in kinds]
    entry = next(filter(None, found), None)
    wanted = listing(map(noun, kinds))
    if entry is None:
        ids = [quote(each) for kind in kinds for each in game.entries.get(kind, ())]
        some = ids if len(ids) <= _LISTED else [*ids[:_LISTED], "others"]
        hint = _hint(game, kinds, address) or f"This game has {listing(some or ['none'], 'and')}."
        raise UsageError(f"No {wanted} has the id {quote(address)}. {hint}")
    if entry.kind not in kinds or entry.abstract:
        what = "only a parent of other entries" if entry.abstract else f"no {wanted}"
        raise UsageError(f"{quote(address)} is {what}.")
    return entry


def _hint(game: Compilation, kinds: Sequence[str], entry_id: str) -> str:
    renamed = game.former_ids()
    new_id = next((renamed[kind][entry_id] for kind in kinds if entry_id in renamed.get(kind, ())), None)
    ids = (each for kind in kinds for each in (*game.entries.get(kind, ()), *game.prototypes.get(kind, ())))
    return former_id_hint(new_id) if new_id else Speller(ids).hint(entry_id)
