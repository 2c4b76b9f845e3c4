"""Reports a field that is written where play ignores it. `_ignored_fields.py` says which those are."""

from collections.abc import Iterable, Iterator
from typing import Any

from ...analysis.effects import effect_uses
from ...analysis.modifiers import property_uses
from ...base.codes import warning
from ...base.findings import Finding, at_key, fault
from ...base.model import Spot
from ...base.wording import listing, quote
from ...project.compilation import Compilation
from ...runtime._game.spawning import CREATURE_KINDS
from ...schema.kinds import builtin_kinds
from ..rule import Rule
from ._ignored_fields import IGNORED, IGNORED_IN_A_USE, Ignored, Site
from ._records import may_mislead, records, shape_at
from ._wearing import needs_unworn_item

CODE = warning(
    "misplaced-field",
    "A field stands where play ignores it, as `percent` does under a treasure's `entries`, or `hitDamage` in an effect "
    "skill. Without `[game]`, only treasures, skills of the wrong type and a class path's first level are checked. "
    "A field that one heir has a use for is not reported for the others.",
)
RULE = Rule(CODE)


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    for kind, patterns in IGNORED.items():
        entries = game.entries.get(kind, {}).values()
        for pattern, rows in patterns.items():
            yield from _findings(game, ((entry, *each) for entry in entries for each in records(entry, pattern)), rows)
    uses = (use for use in game.cached(effect_uses) if not needs_unworn_item(game, use))
    yield from _findings(game, ((use.holder, use.row, use.path, use) for use in uses), IGNORED_IN_A_USE)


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


def _findings(game: Compilation, found: Iterable[tuple[Any, ...]], table: list[Ignored]) -> Iterator[Finding]:
    """One for each record and cause. `found` has the fields of each `Site`, after its game."""
    rows = [(row, row.fields.split()) for row in table if game.project.game or not row.needs_game]
    watched = {field for _, fields in rows for field in fields}
    idle: list[tuple[Site, Ignored, list[str]]] = []
    in_use: set[Spot] = set()
    for parts in found if rows else ():
        if watched.isdisjoint(parts[1]):
            continue
        site = Site(game, *parts)
        left = watched.intersection(site.record)
        for row, fields in rows:
            if not left.isdisjoint(fields) and _holds(row, site):
                idle.append((site, row, [field for field in fields if field in left and _matters(field, row, site)]))
                left.difference_update(fields)
        in_use.update(site.record.at[field] for field in left)
    reported: set[Spot] = set()
    for site, row, fields in idle:
        spots = site.record.at
        if fields := [field for field in fields if spots[field] not in in_use and spots[field] not in reported]:
            reported.update(spots[field] for field in fields)
            message = (
                f"{listing(map(quote, fields), 'and')} {'does' if len(fields) == 1 else 'do'} nothing {row.where}."
            )
            yield fault(CODE, at_key(spots[fields[0]]), message, row.hint, path=(*site.path, fields[0]))


def _holds(row: Ignored, site: Site) -> bool:
    if row.when is None:
        return True
    definition = site.game.find("effects", site.record.get("id", "")) if site.use else None
    is_unsure = may_mislead(site.entry, site.path) or (definition is not None and may_mislead(definition, ()))
    return not is_unsure and bool(row.when(site))


def _matters(field: str, row: Ignored, site: Site) -> bool:
    """False for a value that asks for nothing, and for a field that the project's own schema adds."""
    value, kind = site.record[field], site.entry.kind
    shape = shape_at(site.game.project.kind(kind).shape, site.path).fields.get(field)
    if value in (None, [], {}, *row.harmless):
        return False
    if shape is None:
        return not any(each.path == ".".join(map(str, (*site.path, field))) for each in site.entry.findings)
    built_in = builtin_kinds(with_game=site.game.project.game is not None)[kind]
    return field in shape_at(built_in.shape, site.path).fields and value != shape.default
