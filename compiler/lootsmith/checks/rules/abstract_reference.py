"""Reports references to abstract entries."""

from collections.abc import Iterator

from ...base.codes import fatal
from ...base.findings import Finding, Note, at_key, fault
from ...base.names import noun
from ...base.wording import quote
from ...project.compilation import Compilation
from ..rule import Rule
from ._references import abstract_targets, place_of

CODE = fatal("abstract-reference", "An id names an abstract entry, which is in no bundle and can only be a parent.")
RULE = Rule(CODE)


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    for reference, abstract in game.cached(abstract_targets).items():
        message = f"{quote(reference.target)} is abstract, so it is not in the game and can only be a parent."
        hint = f"Name a finished {noun(abstract.kind)}, such as one that inherits from it."
        notes = [Note(at_key(abstract.spot), "It is written here.")]
        yield fault(CODE, place_of(reference), message, hint, path=reference.path, notes=notes)
