"""Reports attributes that are worked out from each other."""

from collections.abc import Iterator

from ...analysis.graphs import is_circle, ordered_groups
from ...base.codes import fatal
from ...base.findings import Finding, Note, at_key, fault
from ...base.wording import listing, quote
from ...project.compilation import Compilation
from ...runtime._core.formulas import names_in
from ...runtime._game.declarations import MAX_DERIVATION, attribute_of, path_to
from ..rule import Rule

CODE = fatal(
    "attribute-cycle",
    f"With `[game]`: an attribute's `formula` or `max` leads back to itself, or through over {MAX_DERIVATION} others.",
)
RULE = Rule(CODE)


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    if game.project.game is None:
        return
    entries = {path_to(key): entry for key, entry in game.entries.get("attributes", {}).items()}
    links = {}
    for path, entry in entries.items():
        attribute = attribute_of(entry.id, entry.value, game.project.game["health"])
        read = {game.project.variables.get(name) for name in names_in(attribute.formula or 0)} | {attribute.high}
        links[path] = sorted(each for each in read if isinstance(each, str) and each in entries)
    depths: dict[str, int] = {}
    for group in ordered_groups(links):
        first, *others = (entries[path] for path in sorted(group))
        depth = 1 + max((depths.get(other, 0) for other in links[group[0]]), default=0)
        depths |= dict.fromkeys(group, depth)
        if is_circle(group, links):
            through = f", through {listing([quote(other.id) for other in others[:10]], 'and')}" if others else ""
            notes = [Note(at_key(other.spot), f"{quote(other.id)} is in the circle.") for other in others]
            hint = "Change a formula or a max, so that it no longer leads back."
            yield fault(CODE, at_key(first.spot), f"This is worked out from itself{through}.", hint, notes=notes)
        elif depth == MAX_DERIVATION + 2:
            message = f"This is worked out through a chain of over {MAX_DERIVATION} attributes."
            yield fault(CODE, at_key(first.spot), message, "Join some of the formulas into one.")
