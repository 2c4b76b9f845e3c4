"""Reports references to ids that the game does not have."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import compress

from ...base.codes import error
from ...base.findings import Finding, at_value, fault
from ...base.names import noun, words
from ...base.suggest import Speller, former_id_hint
from ...base.wording import listing, quote
from ...project.compilation import Compilation, Reference, owner_id
from ..rule import Rule
from ._references import abstract_targets, dangling, place_of

CODE = error(
    "unknown-reference",
    "An id names no entry of the kind that the field refers to. This is a warning for a class or a required "
    "race, and a single warning when the game has no entries of that kind at all.",
)
RULE = Rule(CODE)


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    by_kinds: dict[tuple[str, ...], list[Reference]] = defaultdict(list)
    abstract = game.cached(abstract_targets)
    for reference in game.cached(dangling):
        if not (abstract and reference in abstract):
            by_kinds[reference.link.kinds].append(reference)
    for kinds, references in by_kinds.items():
        if any(game.entries.get(kind) or game.prototypes.get(kind) for kind in kinds):
            yield from _unknown_ids(game, [kind for kind in kinds if kind in game.entries], references)
        elif firm := [reference for reference in references if not reference.link.soft]:
            yield _no_such_kind(game, kinds, firm)


@RULE.whole_game
def check_start_kinds(game: Compilation) -> Iterator[Finding]:
    for kind, _, spot in game.project.start if game.is_whole else ():
        if kind not in game.entries:
            hint = Speller(game.entries).hint(kind, "Write a kind that the game has, and an id, as in zones/meadow.")
            yield fault(CODE, at_value(spot), f"This game has no kind called {quote(kind)}.", hint, path=("start",))


def _unknown_ids(game: Compilation, kinds: list[str], references: list[Reference]) -> Iterator[Finding]:
    speller = Speller({entry_id for kind in kinds for entry_id in game.entries[kind]})
    renamed = game.cached(Compilation.former_ids)
    for reference in references:
        target = reference.target
        now = next((renamed[kind][target] for kind in kinds if target in renamed.get(kind, ())), None)
        other = next((kind for kind, entries in game.entries.items() if target in entries), None)
        advice = f"Correct the id, or add that {noun(kinds[0])}."
        advice = f"That id is among the {words(other)}, which this field does not take. {advice}" if other else advice
        hint = former_id_hint(now) if now else speller.hint(target, advice)
        message = f"No {listing(map(noun, kinds))} has the id {quote(target)}."
        severity = "warning" if reference.link.soft else None
        yield fault(CODE, place_of(reference), message, hint, path=reference.path, severity=severity)


def _no_such_kind(game: Compilation, kinds: tuple[str, ...], references: list[Reference]) -> Finding:
    owners = [owner_id(each.spot) for each in references]
    lowest = min(owners)  # So that the same one is chosen wherever it is moved.
    first = min(compress(references, map(lowest.__eq__, owners)), key=lambda each: str(each.path))
    message = f"This game has no {listing(map(words, kinds))}, so references to them are not checked."
    hint = f"Add them in a file named {kinds[0]}.yaml, and a misspelt one will be caught."
    if kinds[0] not in game.project.kinds and (near := Speller(game.entries).nearest(kinds[0], surely=True)):
        hint = f"The schema's x-ref says {quote(kinds[0])}. Did you mean {quote(near)}?"
    return fault(CODE, place_of(first), message, hint, path=first.path, severity="warning")
