"""Reports a field that is written where play ignores it. `_ignored_fields.py` says which those are."""

from collections.abc import Iterator

from ...analysis.modifiers import property_uses
from ...base.codes import warning
from ...base.findings import Finding, at_key, fault
from ...base.model import Spot
from ...base.wording import listing, quote
from ...project.compilation import Compilation
from ...runtime._game.spawning import CREATURE_KINDS
from ..rule import Rule
from ._idle_records import idle_records

CODE = warning(
    "misplaced-field",
    "A field stands where play ignores it, as `percent` does under a treasure's `entries`, or `hitDamage` in an effect "
    "skill. Without `[game]`, only treasures, skills of the wrong type and a class path's first level are checked. "
    "A field that one heir has a use for is not reported for the others.",
)
RULE = Rule(CODE)


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    """One for each record and cause."""
    for idle, in_use in game.cached(idle_records):
        reported: set[Spot] = set()
        for site, row, fields in idle:
            spots = site.record.at
            if fields := [field for field in fields if spots[field] not in in_use and spots[field] not in reported]:
                reported.update(spots[field] for field in fields)
                verb = "does" if len(fields) == 1 else "do"
                message = f"{listing(map(quote, fields), 'and')} {verb} nothing {row.where}."
                yield fault(CODE, at_key(spots[fields[0]]), message, row.hint, path=(*site.path, fields[0]))


@RULE.whole_game
def check_attack_table(game: Compilation) -> Iterator[Finding]:
    attack, key = game.project.game and game.project.game.get("attack"), "critical_multiplier"
    if attack and key in attack and not attack.keys() & {"critical_chance", "critical_on"}:
        message, hint = f"{key} does nothing, as no attack is critical.", "Add critical_chance = 5, or delete it."
        yield fault(CODE, at_key(attack.at[key]), message, hint, path=("game", "attack", key))


@RULE.whole_game
def check_loose_attributes(game: Compilation) -> Iterator[Finding]:
    if game.project.game is None:
        return
    paths = {use.property for uses in game.cached(property_uses).values() for use in uses}
    unread = game.entries.get("attributes", {}).keys() - paths
    for kind in CREATURE_KINDS:
        loose = unread - game.project.kind(kind).shape.fields.keys()
        for entry in game.entries.get(kind, {}).values():
            for key in (key for key in entry.value if key in loose):
                if not any(each.path == key for each in entry.findings):
                    message = f"{quote(key)} does not set the attribute, as it is outside attributes."
                    hint = f"Move it inside, as in attributes: {{{key}: ...}}."
                    yield fault(CODE, at_key(entry.value.at[key]), message, hint, path=(key,))
