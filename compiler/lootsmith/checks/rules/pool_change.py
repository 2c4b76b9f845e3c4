"""Reports a timed or worn change to a pool, which play ignores."""

from collections.abc import Iterator

from ...analysis.content import ContentView
from ...analysis.effects import effect_uses
from ...base.codes import error
from ...base.findings import Finding, Place, at_key, at_value, fault
from ...base.model import Steps
from ...base.wording import quote
from ...project.compilation import Compilation
from ...runtime._data.bundles import derived
from ...runtime._game.declarations import Attribute, Declarations, path_to
from ...runtime._game.definitions import Type, stat_of, stays, type_of
from ...runtime._items import slots
from ..rule import Rule

CODE = error(
    "pool-change",
    "With `[game]`: equipment, a held effect or a timed one changes health or another pool. Only damage, healing and "
    "costs can, since nothing could say how much to take back.",
)
RULE = Rule(CODE)


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    if game.project.game is None:
        return
    content = game.cached(ContentView)
    pools = {pool.path: pool for pool in derived(content, Declarations).pools}
    for item in game.entries.get("items", {}).values():
        for key, bonus in item.value.get("attributes", {}).items():
            if bonus and path_to(key) in pools and slots.fitting(slots.in_game(item.value, content)):
                place = at_key(item.value["attributes"].at[key])
                yield _finding(pools[path_to(key)], "while it is worn", place, ("attributes", key))
    for skill in game.entries.get("skills", {}).values():
        for index, modifier in enumerate(skill.value.get("targetEffects", ()) if skill.value.get("duration") else ()):
            if pool := pools.get(modifier.get("propertyKey")):
                place = at_value(modifier.at["propertyKey"])
                yield _finding(pool, "for a time", place, ("targetEffects", index, "propertyKey"))
    for _, path, row, effect, is_held in game.cached(effect_uses):
        changed = [each.get("propertyKey") for each in effect.get("modifiers", ())]
        changed += [stat_of(effect)] if type_of(effect) == Type.BONUS else []
        for pool in filter(None, map(pools.get, changed)) if stays(row, effect, is_held) else ():
            place = at_value(row.at["id" if "id" in row else "attribute"])
            yield _finding(pool, "while it is held" if is_held else "for a time", place, path)


def _finding(pool: Attribute, how_long: str, place: Place, path: Steps) -> Finding:
    message = (
        f"This changes {quote(pool.id)} {how_long}, but that is a pool, which only damage, healing and costs change."
    )
    maximum = quote(pool.high.partition("/")[2]) if isinstance(pool.high, str) else "an attribute that is its max"
    return fault(CODE, place, message, f"Change {maximum} in its place, or use a healing or damage effect.", path=path)
