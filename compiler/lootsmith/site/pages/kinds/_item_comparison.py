"""The data behind the side-by-side comparison of items. Its words are those of each item's own page."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from ....analysis.attacks import Attack
from ....analysis.usual_names import is_burden
from ....project.compilation import Compiled
from ....runtime._data.paths import KEYED_BY_ID
from ....runtime._effects.amounts import Ends
from ...render.context import Context
from ...render.effects import EffectText, attack_texts, effect_texts
from ...render.formulas import assuming
from ...render.text import amount, number, span
from ...render.words import phrase, word
from ..card import entry_requirements
from ..scripts import data_script
from ._item_text import HANDEDNESS, bonus_text, slot_text, use_terms

_ABOVE_BONUSES = ("Type", "Slot", "Grip", "Cost", "Damage", "Mean damage", "Mean damage over time")
_BELOW_BONUSES = ("Attack", "When used", "While worn", "Wielded with", "Requires")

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
    items = list(map(context.idle.played, context.catalog.entries["items"].values()))
    used = Counter((kind, key) for kind in KEYED_BY_ID for item in items for key in item.get(kind, ()))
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
    links, value = context.links, context.idle.played(item)
    if "type" in value:
        yield word("Type"), links.title("itemTypes", value["type"])
    if slot := slot_text(context, item):
        yield word("Slot"), slot
    if "handedness" in value:
        yield word("Grip"), word(HANDEDNESS[value["handedness"]])
    if "cost" in value:
        yield word("Cost"), amount(value["cost"]), -value["cost"]
    attack = context.attack(item)
    yield from context.cached(_damage_rows, attack)
    for kind in KEYED_BY_ID:
        for key, bonus in value.get(kind, {}).items():
            if bonus:
                yield bonuses[kind, key], bonus_text(key, bonus), -bonus if is_burden(key) else bonus
    if attack.effects:
        yield word("Attack"), context.cached(_attack_lines, attack)
    if use := value.get("onUse"):
        effects = _lines(effect_texts(context, use.get("effects", ())))
        yield word("When used"), f"{_as_text(use_terms(context, use))}\n\n{effects}".strip()
    if worn := value.get("effects"):
        yield word("While worn"), _lines(effect_texts(context, worn))
    if skills := value.get("skillsUsed"):
        yield word("Wielded with"), ", ".join(links.title("skills", each) for each in skills)
    if needs := entry_requirements(context, value.get("requirements") or {}):
        yield word("Requires"), "\n".join(map(_as_text, needs))


def _damage_rows(_context: Context, attack: Attack) -> list[tuple[Any, ...]]:
    rows: list[tuple[Any, ...]] = []
    if damage := attack.damage:
        rows.append((word("Damage"), _figure(span(damage.low, damage.high), damage.amounts)))
        rows.append((word("Mean damage"), _figure(number(damage.mean), damage.amounts), round(damage.mean, 2)))
    if attack.over_time and (mean := attack.over_time.mean()) is not None:
        rows.append((word("Mean damage over time"), _figure(number(mean), attack.over_time.amounts), round(mean, 2)))
    return rows


def _figure(text: str, amounts: list[Ends]) -> str:
    return assuming(text, *amounts, level="1").unescape()


def _attack_lines(context: Context, attack: Attack) -> str:
    return _lines(attack_texts(context, attack))


def _lines(effects: Iterable[EffectText]) -> str:
    """With a blank line between effects."""
    return "\n\n".join(map(_effect_lines, effects))


def _effect_lines(effect: EffectText) -> str:
    what = " ".join(filter(None, (effect.chance, _as_text(effect.amount), _as_text(effect.name))))
    if effect.mean:
        what += " \N{MIDDLE DOT} " + phrase("mean {mean}", mean=_as_text(effect.mean))
    return "\n".join(filter(None, (what, _as_text(effect.notes), _as_text(effect.save))))


@lru_cache(8192)
def _as_text(text: Markup) -> str:
    return text.striptags()
