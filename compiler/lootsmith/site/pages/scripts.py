"""The catalog goes in, and out come the data that the pages load as scripts: for search, and to compare items."""

import json
from typing import Any

from markupsafe import Markup

from ...base.names import noun
from ...project.compilation import Compiled
from ...runtime._data.paths import KEYED_BY_ID
from ..index.amounts import Ends, attack_chances, ends_of
from ..index.catalog import name_of
from ..render.context import Context
from ..render.effects import effect_amount
from ..render.requirements import requirement_phrases
from ..render.text import label, number, percent, span
from .kinds.items import HANDEDNESS, bonus_text, slot_text


def _script(name: str, data: Any) -> str:
    """Parsing JSON is quicker than parsing the same as code, and there `__proto__` is a key like any other."""
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    quoted = text.replace("\\", "\\\\").replace("'", "\\'")
    return f"lootsmith.{name} = JSON.parse('{quoted}');\n"


def search_index(context: Context) -> str:
    catalog = context.catalog
    labels: dict[str, int] = {}
    icons: dict[str, int] = {}
    rows = []
    for kind, entries in catalog.entries.items():
        kind_label = label(noun(kind))
        for entry in entries.values():
            item_type = catalog.get("itemTypes", entry.value.get("type")) if kind == "items" else None
            sort = labels.setdefault(name_of(item_type) if item_type else kind_label, len(labels))
            icon = icons.setdefault(catalog.icon(entry), len(icons))
            tags = entry.value.get("tags")
            words = (
                [tag for tag in tags if isinstance(tag, str) and not catalog.secrets.covers_in(kind, "tags", tag)]
                if isinstance(tags, list)
                else []
            )
            rows.append((name_of(entry), entry.id, catalog.path(entry), sort, icon, " ".join(words)))
    return _script("index", {"labels": list(labels), "icons": list(icons), "rows": rows})


def item_stats(context: Context) -> str:
    stems, items = context.catalog.stems("items"), context.catalog.entries["items"]
    return _script("stats", {stems.of(key): _stats(context, item) for key, item in items.items()})


def _stats(context: Context, item: Compiled) -> list[tuple[Any, ...]]:
    """Each row's label and text, then a score by which the best is marked."""
    catalog, value = context.catalog, item.value
    rows: list[tuple[Any, ...]] = []
    if "type" in value:
        rows.append(("Type", catalog.title("itemTypes", value["type"])))
    if slot := slot_text(context, item):
        rows.append(("Slot", slot))
    if "handedness" in value:
        rows.append(("Grip", HANDEDNESS[value["handedness"]]))
    if "cost" in value:
        rows.append(("Cost", number(value["cost"]), -value["cost"]))
    if damage := context.damage(item):
        rows += [("Damage", span(damage.low, damage.high)), ("Mean damage", number(damage.mean), round(damage.mean, 2))]
    for kind in KEYED_BY_ID:
        for key, bonus in value.get(kind, {}).items():
            if bonus:
                rows.append((catalog.title(kind, key), bonus_text(key, bonus), -bonus if key == "weight" else bonus))
    if value.get("onAttack"):
        rows.append(("Attack", _attack(context, value["onAttack"])))
    for name, effects in (("When used", value.get("onUse", {}).get("effects")), ("While worn", value.get("effects"))):
        if effects:
            rows.append((name, "\n".join(_effect(context, effect) for effect in effects)))
    if value.get("requirements") and (needs := context.shared(_requirements, value["requirements"])):
        rows.append(("Requires", needs))
    return rows


def _effect(context: Context, effect: Any) -> str:
    return context.once(_amount_of, effect.get("id", ""), ends_of(effect))


def _amount_of(context: Context, effect_id: str, ends: Ends) -> str:
    return f"{effect_amount(ends)} {context.catalog.title('effects', effect_id)}".strip()


def _attack(context: Context, effects: Any) -> str:
    chances = attack_chances([effect.get("percent", 100) for effect in effects])
    return "\n".join(
        f"{percent(chance)}: {_effect(context, each)}" for each, chance in zip(effects, chances, strict=True)
    )


def _requirements(context: Context, needs: Any) -> str:
    shape = context.shape("items").child("requirements")
    return "\n".join(map(Markup.striptags, requirement_phrases(context.catalog, needs, shape)))
