"""Generates the second benchmark game: items four prototypes deep, each with attacks, requirements and a recipe.

The same tree is written as YAML or XML for Lootsmith, and as CUE and Jsonnet for its peers.
"""

import json
import random
from pathlib import Path

PER_FILE = 200
MATERIALS = 50
SMALL_KINDS = {
    "itemTypes": ["weapon", "misc"],
    "attributes": ["strength", "dexterity", "weight", "attackbonus"],
    "skills": ["swords", "smithing"],
    "effects": ["slashingdamage", "piercingdamage"],
    "feats": ["martial"],
}


def prototypes():
    """{id: (parent, fields)}: one root, 4 families, 20 models and 100 grades."""
    made = {"@weapon": (None, {"type": "weapon", "isEquipable": True, "slot": "rightHand", "cost": 10})}
    for n in range(4):
        fields = {"skillsUsed": ["swords"], "requirements": {"feats": {"has": ["martial"]}}}
        made[f"@family{n}"] = ("@weapon", fields)
    for n in range(20):
        made[f"@model{n}"] = (f"@family{n % 4}", {"unidentifiedName": f"Blade {n}", "attributes": {"weight": n + 1}})
    for n in range(100):
        made[f"@grade{n}"] = (f"@model{n % 20}", {"assayingValue": n, "attributes": {"attackbonus": n % 5}})
    return made


def items(count, faulty=False):
    """{id: (parent, fields)}. With `faulty`, each has a bad value or a misspelt reference of its own."""
    rng = random.Random(1)
    made = {f"ore{n}": (None, {"name": f"Ore {n}", "type": "misc", "cost": n + 1}) for n in range(MATERIALS)}
    for n in range(count - MATERIALS):
        share, ores = rng.randint(1, 99), rng.sample(range(MATERIALS), 2)
        fields = {
            "name": f"Sword {n}",
            "cost": rng.randint(10, 5000),
            "requirements": {"attributes": {"strength": {"min": rng.randint(1, 18)}}},
            "onAttack": [
                {"id": effect, "percent": percent, "minValue": rng.randint(1, 4), "maxValue": rng.randint(5, 20)}
                for effect, percent in (("slashingdamage", share), ("piercingdamage", 100 - share))
            ],
            "crafting": {
                "skills": {"smithing": rng.randint(1, 90)},
                "itemsRequired": [{"id": f"ore{ore}", "quantity": rng.randint(1, 5), "usedUp": True} for ore in ores],
            },
        }
        if faulty and n % 2:
            fields["cost"] = f"{n},5"
        elif faulty:
            fields["crafting"]["itemsRequired"][0]["id"] = f"swrod{n}"
        made[f"sword{n}"] = (f"@grade{n % 100}", fields)
    return made


def _files(count, faulty=False):
    yield "prototypes", prototypes()
    rows = list(items(count, faulty).items())
    for start in range(0, len(rows), PER_FILE):
        yield f"part{start // PER_FILE:04}", dict(rows[start : start + PER_FILE])


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def _small_kinds(folder):
    for kind, ids in SMALL_KINDS.items():
        _write(folder / f"{kind}.yaml", "".join(f"{each}: {{name: {each.title()}}}\n" for each in ids))


def _with_parent(parent, fields):
    return {"proto": parent, **fields} if parent else fields


def write_yaml(folder: Path, count, faulty=False):
    import yaml

    _small_kinds(folder)
    for name, entries in _files(count, faulty):
        tree = {entry_id: _with_parent(*entry) for entry_id, entry in entries.items()}
        _write(folder / "items" / f"{name}.yaml", yaml.dump(tree, Dumper=yaml.CSafeDumper, sort_keys=False))


def write_xml(folder: Path, count):
    _small_kinds(folder)
    entries = prototypes() | items(count)
    _write(folder / "Items.xml", items_xml({entry_id: _with_parent(*entry) for entry_id, entry in entries.items()}))


def items_xml(tree):
    rows = (_xml("item", {"id": entry_id, **fields}) for entry_id, fields in tree.items())
    return f"<Items>\n{''.join(rows)}</Items>\n"


def _xml(name, value):
    members = {"onAttack": "effect", "itemsRequired": "item", "skillsUsed": "skill", "feats": "feat"}
    tag = name[0].upper() + name[1:]
    if name in ("attributes", "skills"):
        inner = "".join(_xml(name[:-1], {"id": key, "value": number}) for key, number in value.items())
    elif name in members:
        inner = "".join(_xml(members[name], each) for each in (value["has"] if name == "feats" else value))
    elif isinstance(value, dict):
        inner = "".join(_xml(key, each) for key, each in value.items())
    else:
        inner = str(value)
    return f"<{tag}>{inner}</{tag}>\n"


# The quickest way that we found to have CUE reject an unknown item. A disjunction of ids takes far longer.
CUE_ITEM_CHECK = "if items[id].id == _|_ {id: _|_}"
CUE_SCHEMA = """package game
#Attribute: "strength" | "dexterity" | "weight" | "attackbonus"
#Skill: "swords" | "smithing"
#Item: {
    id: string
    name!: string & !=""
    type?: "weapon" | "misc"
    cost?: number & >=0
    isEquipable?: bool
    slot?: string
    unidentifiedName?: string
    assayingValue?: number & >=0
    skillsUsed?: [...#Skill]
    attributes?: [#Attribute]: number
    requirements?: {attributes?: [#Attribute]: {min?: number, max?: number}, feats?: has: [..."martial"]}
    onAttack?: [...{
        id!: "slashingdamage" | "piercingdamage"
        percent?: number & >=0 & <=100
        minValue?: number | string
        maxValue?: number | string
    }]
    crafting?: {
        skills?: [#Skill]: number
        itemsRequired?: [...{id!: string, quantity?: int & >=1, usedUp?: bool, ITEM_CHECK}]
    }
}
items: [ID=string]: #Item & {id: ID}
"""


def write_cue(folder: Path, count, checks_items=True):
    """CUE cannot override a value, so the root's cost, the one value that children change, is a default."""
    _write(folder / "schema.cue", CUE_SCHEMA.replace("ITEM_CHECK", CUE_ITEM_CHECK * checks_items))
    for name, entries in _files(count):
        lines = ["package game"]
        for entry_id, (parent, fields) in entries.items():
            label = f"_{entry_id[1:]}" if entry_id.startswith("@") else f"items: {entry_id}"
            body = json.dumps(fields)
            if entry_id == "@weapon":
                body = body.replace('"cost": 10', '"cost": *10 | number')
            lines.append(f"{label}: {f'_{parent[1:]} & ' if parent else ''}{body}")
        _write(folder / f"{name}.cue", "\n".join(lines) + "\n")


def write_jsonnet(folder: Path, count):
    def body(value):
        fields = (
            f"{key}+: {body(each)}" if isinstance(each, dict) else f"{key}: {json.dumps(each)}"
            for key, each in value.items()
        )
        return f"{{{', '.join(fields)}}}"

    parts = []
    for name, entries in _files(count):
        lines = ["local p = self," if name == "prototypes" else ""]
        for entry_id, (parent, fields) in entries.items():
            own = body(fields if name == "prototypes" else {"id": entry_id, **fields})
            lines.append(f"{entry_id.lstrip('@')}: {f'p.{parent[1:]} + ' if parent else ''}{own},")
        head = "" if name == "prototypes" else "local p = import 'prototypes.libsonnet';\n"
        _write(folder / f"{name}.libsonnet", head + "{\n" + "\n".join(lines) + "\n}\n")
        parts += [] if name == "prototypes" else [f"(import '{name}.libsonnet')"]
    _write(folder / "main.jsonnet", " + ".join(parts) + "\n")
