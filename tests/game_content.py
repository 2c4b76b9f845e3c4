"""The content of a small game that uses every part of `[game]`."""

from lootsmith.runtime import Content


def modifier(attribute, operation, value, **more):
    return {"propertyKey": f"attributes/{attribute}", "operation": operation, "value": value, **more}


def usable(*effects, **use):
    return {"onUse": {"uses": 1, "effects": list(effects), **use}}


def weapon(*effects, **more):
    return {"type": "weapon", "onAttack": list(effects), **more}


VARIABLES = {"LVL": "level", "STR": "attributes/str", "AGI": "attributes/agi", "AC": "attributes/ac"}
KINDS = {
    "attributes": {
        "maxhp": {"default": 100},
        "hp": {"max": "maxhp"},
        "maxmana": {"default": 10},
        "mana": {"max": "maxmana", "regenerates": 0.5},
        "str": {"default": 10},
        "agi": {"default": 5},
        "ac": {},
        "crit": {"default": 0, "min": 0, "max": 75},
        "dodge": {"formula": "AGI/2"},
        "fireresist": {"resists": ["fire"]},
    },
    "effects": {
        "slash": {"type": "damage", "damageType": "slashing"},
        "burn": {"type": "damage", "damageType": "fire", "damage": "AMOUNT"},
        "blast": {"type": "damage"},
        "poison": {"type": "damage", "every": 1},
        "bleed": {"type": "damage", "every": 1, "stacking": "stack", "maxStacks": 2},
        "venom": {"type": "damage", "every": 1, "stacking": "strongest"},
        "regrowth": {"type": "healing", "every": 1},
        "mend": {"type": "healing", "removes": ["poison"]},
        "life": {"type": "healing", "revives": True},
        "might": {"type": "bonus", "attribute": "str", "stacking": "stack", "maxStacks": 3},
        "rage": {"type": "bonus", "attribute": "str"},
        "blessing": {"type": "bonus", "attribute": "str", "stacking": "strongest"},
        "vigor": {"type": "bonus", "attribute": "maxhp"},
        "stun": {"type": "condition", "blocks": ["attacks", "skills", "spells", "items"]},
        "sleep": {"type": "condition", "blocks": ["attacks"], "endsOnDamage": True},
        "summon": {"type": "custom"},
    },
    "items": {
        "sword": weapon({"id": "slash", "value": 10}, cost=10),
        "axe": weapon({"id": "slash", "dice": "1d8"}, {"id": "bleed", "percent": 50, "dice": "1d3", "duration": 3}),
        "bow": weapon({"id": "slash", "value": 4, "range": "missile", "uses": ["arrow"]}, isTwoHanded=True),
        "arrow": {"cost": 1},
        "helm": {"type": "helmet", "attributes": {"maxhp": 20, "ac": 1}, "cost": 5},
        "ring": {"type": "ring", "effects": [{"id": "might", "value": 2}]},
        "potion": usable({"id": "mend", "dice": "2d4"}, cooldown=3) | {"cost": 2},
        "bomb": usable({"id": "burn", "dice": "3d6", "group": "enemies", "target": "all"}),
        "feather": usable({"id": "life", "value": 30}),
    },
    "skills": {
        "cleave": {"type": "attack", "affectedProperty": "attributes/hp", "hitDamage": "2d6[fire]", "skillDelay": 2000},
        "haste": {"type": "effect", "duration": 2.5, "targetEffects": [modifier("agi", "mul", 1.1)]},
        "smite": {"castTime": 1500, "cost": {"mana": 4}, "effects": [{"id": "burn", "dice": "1d6 + LVL"}]},
    },
    "spells": {"lullaby": {"cost": {"mana": 3}, "effects": [{"id": "sleep", "group": "enemies", "duration": 4}]}},
    "feats": {"brawn": {"effects": [{"id": "blessing", "dice": "LVL"}]}},
    "classPaths": {
        "knight": {
            "autoFillRanges": True,
            "skillsByLevel": {"1": ["haste", "smite"], "3": ["cleave"]},
            "levels": [
                {"level": 1, "requiredExperience": 0},
                {"level": 2, "requiredExperience": 100, "modifiers": [modifier("maxhp", "inc", "2*LVL")]},
                {"level": 5, "requiredExperience": 900, "modifiers": [modifier("str", "inc", 5, maxValue=12)]},
            ],
        }
    },
    "characters": {
        "hero": {"name": "Hero", "class": "knight", "spells": ["lullaby"], "equipment": ["sword"], "money": 20}
    },
    "monsters": {"rat": {"name": "Rat", "experience": 120, "treasure": "scraps", "equipment": ["axe"]}},
    "treasures": {"scraps": {"always": [{"item": "arrow", "quantity": "1d4"}]}},
    "encounters": {"nest": {"monsters": [{"id": "rat", "minQuantity": 2, "maxQuantity": 3}], "loot": [{"id": "helm"}]}},
    "shops": {"stall": {"stock": [{"id": "potion", "quantity": 3}, "arrow"]}},
}


def content_with(game=None, attack=None, manifest=None, **kinds):
    """Entries given here replace those with their ids, and None removes one."""
    merged = {kind: KINDS.get(kind, {}) | kinds.get(kind, {}) for kind in {*KINDS, *kinds}}
    entries = {
        kind: {key: {"id": key} | each for key, each in row.items() if each is not None} for kind, row in merged.items()
    }
    table = {"health": "hp", "attack": attack or {}} | (game or {})
    return Content(entries, {"game": table, "variables": VARIABLES} | (manifest or {}))
