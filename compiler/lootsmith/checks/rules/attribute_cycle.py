"""Reports attributes that are worked out from each other."""

from collections.abc import Iterator

from ...analysis.graphs import is_circle, ordered_groups
from ...base.codes import fatal
from ...base.findings import Finding, Note, at_key, fault
from ...base.wording import listing, quote
from ...project.compilation import Compilation
from ...runtime._core.formulas import names_in
from ...runtime._game.declarations import MAX_DERIVATION, attribute_of, path_to
from ..rule import Rule, at_member

CODE = fatal(
    "attribute-cycle",
    f"With `[game]`: an attribute's `formula` or `max` leads back to itself, or through over {MAX_DERIVATION} others; "
    "or its `regenerates` reads a value that regenerates.",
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
        named = {game.project.variables.get(name) for name in names_in(attribute.formula or 0)} | {attribute.high}
        links[path] = sorted(each for each in named if isinstance(each, str) and each in entries)
    moving = {path: path for path, entry in entries.items() if entry.value.get("regenerates")}
    depths: dict[str, int] = {}
    for group in ordered_groups(links):
        first, *others = (entries[path] for path in sorted(group))
        depth = 1 + max((depths.get(other, 0) for other in links[group[0]]), default=0)
        depths |= dict.fromkeys(group, depth)
        if read := next((moving[other] for other in links[group[0]] if other in moving), None):
            moving.setdefault(group[0], read)
        if is_circle(group, links):
            through = f", through {listing([quote(other.id) for other in others[:10]], 'and')}" if others else ""
            notes = [Note(at_key(other.spot), f"{quote(other.id)} is in the circle.") for other in others]
            hint = "Change a formula or a max, so that it no longer leads back."
            yield fault(CODE, at_key(first.spot), f"This is worked out from itself{through}.", hint, notes=notes)
        elif depth == MAX_DERIVATION + 2:
            message = f"This is worked out through a chain of over {MAX_DERIVATION} attributes."
            yield fault(CODE, at_key(first.spot), message, "Join some of the formulas into one.")
    for entry in entries.values():
        rate_reads = (game.project.variables.get(name) for name in sorted(names_in(entry.value.get("regenerates", 0))))
        if read := next((moving[path] for path in rate_reads if path in moving), None):
            message = f"This rate depends on {quote(entries[read].id)}, which itself changes as time passes."
            hint = "Work it out from something that does not regenerate, such as a maximum."
            yield at_member(CODE, entry.value, ("regenerates",), message, hint)
