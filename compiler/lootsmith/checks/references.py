"""Checks that every reference names a finished entry, and that former ids are free."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from ..base import codes
from ..base.findings import Finding, Note, Place, at_key, at_value, fault
from ..base.model import members
from ..base.names import noun, words
from ..base.suggest import Speller
from ..base.wording import listing, quote
from ..project.compilation import Compilation, Compiled, Reference, writer
from ..schema.shape import Link


def check_references(
    game: Compilation, entries: Iterable[Compiled], may_exist: Callable[[str], bool]
) -> Iterator[Finding]:
    """`may_exist` says whether a file that could not be read mentions an id."""

    @cache
    def ids(kinds: tuple[str, ...]) -> set[str]:
        return {entry_id for kind in kinds for entry_id in game.entries.get(kind, ())}

    @cache
    def speller(kinds: tuple[str, ...]) -> Speller:
        return Speller(ids(kinds))

    dangling = [
        each for entry in entries for each in entry.written_references if each.target not in ids(each.link.kinds)
    ]
    if (money := game.project.currency) and money.text not in ids(("items",)):
        dangling.append(Reference(("currency",), money.text, Link(("items",), False, False), money.spot, False))
    renamed = game.former_ids() if dangling else {}
    unchecked: dict[tuple[str, ...], list[Reference]] = {}
    for reference in dangling:
        kinds = reference.link.kinds
        if may_exist(reference.target):
            continue
        if any(game.entries.get(kind) or game.prototypes.get(kind) for kind in kinds):
            yield _dangling(game, reference, renamed, speller(kinds))
        elif not reference.link.soft:
            unchecked.setdefault(kinds, []).append(reference)
    for kinds, references in unchecked.items():
        first = min(references, key=lambda each: (writer(each.spot), str(each.path)))  # The same wherever it is moved.
        message = f"This game has no {listing(map(words, kinds))}, so references to them are not checked."
        hint = f"Add them in a file named {kinds[0]}.yaml, and a misspelt one will be caught."
        if kinds[0] not in game.project.kinds and (near := Speller(game.entries).nearest(kinds[0], surely=True)):
            hint = f"The schema's x-ref says {quote(kinds[0])}. Did you mean {quote(near)}?"
        yield fault(codes.UNKNOWN_REFERENCE, _place(first), message, hint, path=first.path, severity="warning")


def _place(reference: Reference) -> Place:
    return (at_key if reference.is_key else at_value)(reference.spot)


def _dangling(game: Compilation, reference: Reference, renamed: dict[str, dict[str, str]], speller: Speller) -> Finding:
    target, place, path = reference.target, _place(reference), reference.path
    kinds = [kind for kind in reference.link.kinds if kind in game.entries]
    for kind in kinds:
        if abstract := game.find(kind, target):
            message = f"{quote(target)} is abstract, so it is not in the game and can only be a parent."
            hint = f"Name a finished {noun(kind)}, such as one that inherits from it."
            notes = [Note(at_key(abstract.spot), "It is written here.")]
            return fault(codes.ABSTRACT_REFERENCE, place, message, hint, path=path, notes=notes)
    now = next((renamed[kind][target] for kind in kinds if target in renamed.get(kind, ())), None)
    hint = speller.hint(target, f"Correct the id, or add that {noun(kinds[0])}.")
    if now:
        hint = f"That is a former id. It is now called {quote(now)}."
    message = f"No {listing(map(noun, kinds))} has the id {quote(target)}."
    severity = "warning" if reference.link.soft else None
    return fault(codes.UNKNOWN_REFERENCE, place, message, hint, path=path, severity=severity)


def check_former_ids(game: Compilation) -> Iterator[Finding]:
    for kind, entries in game.entries.items():
        claimed: dict[str, tuple[str, Place]] = {}
        for entry in entries.values():
            if "formerIds" not in entry.value:
                continue
            for index, former, spot in members(entry.value["formerIds"]):
                owner, first = claimed.setdefault(former, (entry.id, at_value(spot)))
                if former in entries:
                    message = f"The former id {quote(former)} is still in use."
                    note = Note(at_key(entries[former].spot), f"This {noun(kind)} has it.")
                elif owner != entry.id:
                    message = f"The former id {quote(former)} belongs to {quote(owner)} too."
                    note = Note(first, "It is also listed here.")
                else:
                    continue
                hint = "An old save could mean either of the two. Delete it here, or rename the other."
                yield fault(codes.FORMER_ID, at_value(spot), message, hint, path=("formerIds", index), notes=[note])
