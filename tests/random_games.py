"""Makes content at random: small games with slips in them, and the sample with a value changed."""

import json
import re
from collections import defaultdict

from support import copy_sample, write

ODD_NUMBERS = [0, -1, -50, 0.5, 100, 1000, 1e308]
ODD_FORMULAS = ["10/STR", "STR-10", "LVL/2", "target.STR", "LUCK", "1d0", "1d4-4", "AMOUNT", "frozen", "-1d6"]
ODD_PATHS = [
    *("attribute/hp", "attributes/hq", "attributes/mood", "attributes", "attributes/hp/now", "attributes/hp"),
    *("name", "level", "money", "luck", "stats/hp", "skills/jab", "spells", "id", "class", "data", "experience"),
]
_SETTING = re.compile(r"""(\w+)(?:"?: +| = |="|>)("[^"\n]*"|[\w/.+*-]+)""")


def mutated_sample(rng, folder):
    """One or two values become odd ones, or ones that the same field has elsewhere, or their lines are lost."""
    copy_sample(folder)
    files = [path for path in sorted(folder.rglob("*.*")) if path.suffix != ".svg" and ".schema" not in path.name]
    for _ in range(rng.randint(1, 2)):
        settings, seen = defaultdict(list), defaultdict(list)
        for path in files:
            for found in _SETTING.finditer(path.read_text(encoding="utf-8")):
                settings[found[1]].append((path, found))
                seen[found[1]].append(found[2])
        field = rng.choice(sorted(settings))  # By field, so that names and descriptions are not most of them.
        path, found = rng.choice(settings[field])
        text, (start, end) = found.string, found.span(2)
        odd = ODD_PATHS if "/" in found[2] else ODD_NUMBERS if rng.random() < 0.7 else ODD_FORMULAS
        new = str(rng.choice(seen[field] if rng.random() < 0.4 else odd))
        if rng.random() < 0.15:
            start, end, new = text.rfind("\n", 0, start) + 1, text.find("\n", end) + 1, ""
        path.write_text(text[:start] + new + text[end:], encoding="utf-8")
    return folder


def generated_game(rng, folder):
    designer = _Designer(rng)
    files = {f"{kind}.json": json.dumps(entries, indent=1) for kind, entries in designer.kinds().items()}
    return write(folder, {**files, "lootsmith.toml": designer.project_file()})


class _Designer:
    """Mostly writes sense. Each value has a small chance of being an odd one."""

    def __init__(self, rng):
        self.rng, self.slips = rng, rng.choice([0, 0.01, 0.03])

    def pick(self, usual, odd):
        return self.rng.choice(odd if self.rng.random() < self.slips else usual)

    def some(self, **fields):
        return {name: value for name, value in fields.items() if self.rng.random() < 0.5}

    def number(self, low=1, high=12):
        return self.pick(range(low, high + 1), ODD_NUMBERS)

    def formula(self):
        return self.pick(["1d6", "2d4+1", "LVL", "1d4+STR/2", "max(1, STR-AGI)", "3"], ODD_FORMULAS)

    def path(self):
        return self.pick(["attributes/str", "attributes/agi", "attributes/maxhp", "attributes/ward"], ODD_PATHS)

    def condition(self):
        return {
            "propertyKey": self.path(),
            "conditional": self.rng.choice(["ge", "lt", "ne"]),
            "value": self.number(1, 5),
        }

    def modifier(self):
        operation = self.pick(["inc", "inc", "dec", "inc_p", "dec_p"], ["mul", "div", "set", "set"])
        value = self.rng.choice([self.number(), self.formula() if operation in ("inc", "dec") else 10])
        value = self.rng.choice([value, "frozen", True]) if operation == "set" else value
        limits = self.some(conditions=[self.condition()], maxProperty=self.path()) if self.rng.random() < 0.3 else {}
        return {"propertyKey": self.path(), "operation": operation, "value": value, **limits}

    def effect(self):
        name = self.rng.choice(["cut", "burn", "poison", "mend", "might", "curse", "stun"])
        row = {"id": name, **self.some(percent=self.number(20, 99))}
        if name not in ("curse", "stun"):
            row |= self.rng.choice([{"dice": self.formula()}, {"value": self.number()}])
        if name not in ("cut", "burn", "mend"):
            row["duration"] = f"{self.number(2, 8)}s"
        return row if name in ("mend", "might") else {**row, "group": "enemies"}

    def effects(self):
        return [self.effect() for _ in range(self.rng.randint(1, 2))]

    def skill(self):
        own = self.rng.choice(
            [
                {"type": "attack", "affectedProperty": self.pick(["attributes/hp"], ODD_PATHS)}
                | {"hitDamage": self.formula()}
                | self.some(attackProperties=[self.path()], defenseProperties=[self.path()]),
                {"type": "effect", "targetEffects": [self.modifier()]} | self.some(duration=self.number()),
                {"effects": self.effects()},
            ]
        )
        times = self.some(skillDelay=self.number(1000, 4000), castTime=self.number(500, 2000))
        prices = self.some(cost={"mana": self.number(1, 8)}, ownerEffects=[self.modifier()])
        return own | times | prices | self.some(ownerConditions=[self.condition()])

    def creature(self):
        attributes = {"maxhp": self.number(20, 60)} | self.some(
            str=self.number(), agi=self.number(), ward=self.number()
        )
        own = self.some(luck=self.number(), equipment=[self.pick(["sword", "helm"], ["tonic"])], spells=["spark"])
        return {"attributes": attributes, "skills": {self.rng.choice(["jab", "hex"]): 1}, "feats": ["brawn"], **own}

    def kinds(self):
        levels = [{"level": 1, "requiredExperience": 0}]
        levels += [{"level": n, "requiredExperience": 50 * n, "modifiers": [self.modifier()]} for n in (2, 3)]
        drop = {"item": "tonic", "quantity": self.pick([1, "1d3"], ODD_FORMULAS + ODD_NUMBERS)}
        kinds = {
            "attributes": {
                "maxhp": {"default": self.number(20, 40), **self.some(min=1)},
                "hp": {"max": "maxhp", **self.some(regenerates=self.number(1, 2))},
                "maxmana": {"formula": self.pick(["10 + LVL", "10 + AGI"], ODD_FORMULAS)},
                "mana": {"max": "maxmana", "regenerates": self.pick([1, "LVL"], ODD_FORMULAS)},
                "str": {"default": self.number(), **self.some(min=1, max=self.number(15, 30))},
                "agi": {"default": self.number()},
                "ward": {"resists": ["fire"], **self.some(min=0, max=75)},
                "mood": {"default": "calm"},
            },
            "effects": {
                "cut": {"type": "damage"},
                "burn": {"type": "damage", "damageType": "fire", **self.some(damage="AMOUNT + LVL")},
                "poison": {"type": "damage", "every": self.number(1, 2)},
                "mend": {"type": "healing", **self.some(removes=["poison"])},
                "might": {"type": "bonus", "attribute": self.pick(["str", "maxhp"], ["mood", "hp"])}
                | self.some(stacking="stack"),
                "curse": {"type": "bonus", "modifiers": [self.modifier()]},
                "stun": {"type": "condition", "blocks": ["attacks", "skills"]},
            },
            "items": {
                "sword": {"slot": "mainHand", "onAttack": self.effects(), "cost": self.number()},
                "helm": {"slot": "head", "cost": self.number()}
                | {"attributes": {self.pick(["maxhp", "ward"], ["mood", "hp"]): self.number()}},
                "tonic": {"onUse": {"uses": self.number(1, 3), "effects": self.effects()}, "cost": self.number()},
            },
            "skills": {name: self.skill() for name in ("jab", "hex", "rush")},
            "spells": {"spark": {"cost": {"mana": self.number(1, 8)}, "effects": self.effects()}},
            "feats": {"brawn": {"effects": [{"id": "might", "dice": self.pick(["LVL", "2"], ODD_FORMULAS)}]}},
            "class-paths": {"knight": {"levels": levels, "skillsByLevel": {"1": ["jab", "hex"], "2": ["rush"]}}},
            "characters": {"hero": self.creature() | {"class": "knight", "money": 30, "spells": ["spark"]}},
            "monsters": {"ghoul": self.creature() | {"experience": self.number(40, 90), "treasure": "bones"}},
            "treasures": {"bones": {"always": [drop]}},
            "shops": {"stall": {"stock": ["sword", "helm", "tonic"]}},
        }
        return {kind: {key: {"name": key.title(), **each} for key, each in row.items()} for kind, row in kinds.items()}

    def project_file(self):
        return f"""
            [variables]
            STR = "{self.pick(["attributes/str"], ODD_PATHS)}"
            AGI = "attributes/agi"
            LUCK = "luck"
            [game]
            health = "hp"
            seconds = "{self.pick(["1", "max(1, 3 - AGI/5)"], ODD_FORMULAS)}"
            [game.attack]
            roll = "1d20 + {self.formula()}"
            against = "10 + target.AGI"
            damage = "{self.pick(["AMOUNT", "max(1, AMOUNT + STR - target.AGI)"], ODD_FORMULAS)}"
            unarmed = "1d2"
        """
