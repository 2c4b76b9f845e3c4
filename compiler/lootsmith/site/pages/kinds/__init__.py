"""An entry goes in, and its card comes out: what the page says about it, in the words of its kind."""

from collections.abc import Callable

from ....project.compilation import Compiled
from ...render.context import Context
from ..card import Card
from . import abilities, class_paths, items, world

_FILLERS: dict[str, Callable[[Card], None]] = {
    "items": items.item,
    "itemTypes": items.item_type,
    "skills": abilities.skill,
    "spells": abilities.spell,
    "feats": abilities.feat,
    "classPaths": class_paths.class_path,
    "characters": world.creature,
    "monsters": world.creature,
    "treasures": world.treasure,
    "encounters": world.encounter,
    "shops": world.shop,
}


def card_of(context: Context, entry: Compiled) -> Card:
    card = Card(context, entry)
    if entry.kind in _FILLERS:
        _FILLERS[entry.kind](card)
    card.finish(is_plain=entry.kind not in _FILLERS)
    return card
