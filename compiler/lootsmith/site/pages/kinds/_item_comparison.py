"""The data behind the side-by-side comparison of items. Its words are those of each item's own page."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from ....analysis.attacks import Attack
from ....project.compilation import Compiled
from ....runtime._data.paths import KEYED_BY_ID
from ....runtime._items.uses import use_of
from ...render.context import Context
from ...render.effects import attack_rows, effect_rows
from ...render.text import caveat, number, span
from ...render.words import phrase, word
from ..card import entry_requirements
from ..scripts import data_script
from ._item_text import HANDEDNESS, bonus_text, slot_text

_ABOVE_BONUSES = ("Type", "Slot", "Grip", "Cost", "Damage", "Mean damage")
_BELOW_BONUSES = ("Attack", "When used", "While worn", "Wielded with", "Requires")
_TAG = re.compile("<[^>]*>")

_Bonus = tuple[str, str]  # `attributes` or `skills`, and an id.


def comparison_script(context: Context) -> str:
    """`stats` has each item's rows. `statLabels` has their order, and what stands in a row that an item lacks."""
    stems, items = context.catalog.stems("items"), context.catalog.entries["items"]
    bonuses = _bonus_labels(context)
    labels = [
        *((word(name), "\N{EM DASH}") for name in _ABOVE_BONUSES),
        *((name, "0", 0) for name in bonuses.values()),
        *((word(name), "\N{EM DASH}") for name in _BELOW_BONUSES),
    ]
    stats = {stems.stem_of(key): list(_stats(context, item, bonuses)) for key, item in items.items()}
    used = {row[0] for rows in stats.values() for row in rows}
    return data_script("statLabels", [each for each in labels if each[0] in used]) + data_script("stats", stats)


def _bonus_labels(context: Context) -> dict[_Bonus, str]:
    """A label for each attribute and skill that an item changes. No two rows may share one."""
    items = context.catalog.entries["items"].values()
    used = Counter((kind, key) for kind in KEYED_BY_ID for item in items for key in item.value.get(kind, ()))
    labels, taken = {}, Counter(map(word, (*_ABOVE_BONUSES, *_BELOW_BONUSES)))
    for kind, key in used:
        name = context.links.title(kind, key)
        if taken[name]:
            name = phrase("{name} (skill)" if kind == "skills" else "{name} (attribute)", name=name)
        taken[name] += 1
        labels[kind, key] = name if taken[name] == 1 else f"{name} {taken[name]}"
    return labels


def _stats(context: Context, item: Compiled, bonuses: dict[_Bonus, str]) -> Iterator[tuple[Any, ...]]:
    """Each row's label and text, then a score by which the best is marked."""
    links, value = context.links, item.value
    if "type" in value:
        yield word("Type"), links.title("itemTypes", value["type"])
    if slot := slot_text(context, item):
        yield word("Slot"), slot
    if "handedness" in value:
        yield word("Grip"), word(HANDEDNESS[value["handedness"]])
    if "cost" in value:
        yield word("Cost"), number(value["cost"]), -value["cost"]
    attack = context.attack(item)
    if damage := attack.damage:
        assuming = caveat(*damage.amounts)
        yield word("Damage"), f"{span(damage.low, damage.high)} {assuming}".strip()
        yield word("Mean damage"), f"{number(damage.mean)} {assuming}".strip(), round(damage.mean, 2)
    for kind in KEYED_BY_ID:
        for key, bonus in value.get(kind, {}).items():
            if bonus:
                yield bonuses[kind, key], bonus_text(key, bonus), -bonus if key == "weight" else bonus
    if attack.effects:
        yield word("Attack"), context.cached(_attack_lines, attack)
    for name, effects in (("When used", (use_of(value) or {}).get("effects")), ("While worn", value.get("effects"))):
        if effects:
            yield word(name), _lines(effect_rows(context, effects))
    if skills := value.get("skillsUsed"):
        yield word("Wielded with"), ", ".join(links.title("skills", each) for each in skills)
    if needs := entry_requirements(context, value.get("requirements") or {}):
        yield word("Requires"), "\n".join(map(_as_text, needs))


def _attack_lines(context: Context, attack: Attack) -> str:
    return _lines(attack_rows(context, attack))


def _lines(rows: Markup) -> str:
    """The text of a page's list of effects: a line for each paragraph, and a blank line between effects."""
    text = " ".join(str(rows).split()).replace('<span class="mean">', "\N{MIDDLE DOT} ")
    effects = (
        [line.strip() for line in _TAG.sub("", row.replace("</p>", "\n")).split("\n")] for row in text.split("</li>")
    )
    return html.unescape("\n\n".join("\n".join(filter(None, lines)) for lines in effects).strip())


@lru_cache(8192)
def _as_text(text: Markup) -> str:
    return text.striptags()
