"""Makes small games at random that use every rule which the engine kits have."""

import json

from support import write

STATS = ["str", "agi", "maxhp", "ward", "hide", "dodge"]
AMOUNTS = [
    *("1d6", "2d4+1", "LVL", "1d4+STR/2", "(LVL/2)d6+1", "1d6[fire]+1d4", "2d6[fire]+1d8[cold]-1", "3d6k2", "1d4!"),
    *("max(1, STR-target.AGI)", "10/AGI", "1d4-3", "BONUS*1.5", "2.5", "round(STR/4)", "1d6[cold]*2/3", "10*1.1"),
]
ATTACKS = {
    "roll": ["1d20 + AGI/2", "2d20kh1 + LVL", "1d20 + STR", "STR"],
    "against": ["8 + target.DODGE", "10", "12/target.AGI"],
    "damage": ["max(1, AMOUNT + STR/3 - target.AGI/4)", "AMOUNT + 1d4[cold]", "AMOUNT*1.1", "AMOUNT - 4"],
    "critical_chance": ["AGI*3", "25", "100"],
    "critical_on": ["18", "20 - LVL"],
    "critical_multiplier": ["1.5", "3", "1 + STR/10"],
    "unarmed": ["1d2", "STR/3"],
}
EFFECTS = {
    "cut": {"type": "damage", "damageType": "Slashing"},
    "burn": {"type": "damage", "damageType": "fire", "damage": "AMOUNT + LVL/2"},
    "bolt": {"type": "damage", "roll": "1d20 + STR", "against": "target.AGI + 5"},
    "sap": {"type": "damage", "attribute": "mana"},
    "wither": {"type": "damage", "attribute": "str"},
    "poison": {"type": "damage", "every": 1, "stacking": "strongest"},
    "mend": {"type": "healing", "removes": ["poison", "stun"]},
    "raise": {"type": "healing", "revives": True},
    "might": {"type": "bonus", "attribute": "str", "stacking": "stack", "maxStacks": 2},
    "grace": {"type": "bonus", "attribute": "agi", "stacking": "strongest"},
    "bulk": {"type": "bonus", "attribute": "maxhp"},
    "knack": {"type": "bonus", "skill": "lore"},
    "stun": {"type": "condition", "blocks": ["attacks"], "endsOnDamage": True},
    "omen": {"type": "custom"},
}
GEAR = ["sword", "dagger", "maul", "bow", "shield", "helm", "ring", "band", "cloak"]


def kit_game(rng, folder):
    designer = Designer(rng)
    kinds = {
        f"{kind}.json": json.dumps({key: {"name": key.title(), **entry} for key, entry in entries.items()})
        for kind, entries in designer.kinds().items()
    }
    return write(folder, {**kinds, "lootsmith.toml": designer.project_file()})


class Designer:
    def __init__(self, rng):
        self.rng, self.pick = rng, rng.choice

    def some(self, chance=0.5, **fields):
        return {name: value for name, value in fields.items() if self.rng.random() < chance}

    def several(self, make, most=3):
        return [make() for _ in range(self.rng.randint(1, most))]

    def path(self):
        return self.pick([*(f"attributes/{name}" for name in STATS), "skills/lore"])

    def modifier(self):
        operation = self.pick(["inc", "inc", "dec", "inc_p", "dec_p", "mul", "div", "set"])
        value = self.pick([1, 2, 3, 0.1, 1.5, 25, 50, "LVL", "1d4", "STR/4"])
        condition = {"propertyKey": self.path(), "conditional": self.pick(["eq", "ne", "lt", "gt", "le", "ge"])}
        limits = self.some(0.1, minValue=2, maxValue=40, minProperty=self.path(), maxProperty=self.path())
        limits |= self.some(0.2, conditions=[condition | {"value": self.rng.randint(0, 9)}])
        if self.rng.random() < 0.05:
            return {"propertyKey": "attributes/mood", "operation": "set", "value": "frozen"}
        return {"propertyKey": self.path(), "operation": operation, "value": value, **limits}

    def amount(self):
        ends = self.pick([(1, 6), (0.5, 2.5), (2, "STR+2"), ("1d4", 9)])
        value = self.pick([1, 3, 7, 2.5])
        dice = {"dice": self.pick(AMOUNTS)}
        return self.pick([dice, dice, {"value": value}, dict(zip(("minValue", "maxValue"), ends, strict=True))])

    def use(self):
        name = self.pick([*EFFECTS, "curse", "cut", "cut", "burn"])
        row = {"id": name, **({} if name in ("stun", "curse") else self.amount())}
        save = {"attribute": "agi", "value": self.pick([15, "10+LVL"]), "saveEffect": self.pick(["half", "negate"])}
        if name not in ("cut", "burn", "bolt", "mend"):
            row |= self.some(0.8, duration=self.pick([3, 8, "500ms", "permanent"]))
        return row | self.some(0.2, percent=self.pick([30, 60, 12.5]), savingThrows=save, canBeResisted=False)

    def blow(self):
        aims = [{"range": "self"}, {"group": "allies"}, {"target": "weapon"}, {"range": "touch"}, {"range": "short"}]
        return self.use() | self.pick(aims + [{}] * 10) | self.some(0.2, toHit={self.pick(["agi", "str"]): 3})

    def held(self):
        value = self.pick([{"value": 2}, {"dice": "LVL"}, {"dice": "1d4"}, {"dice": "STR/3"}, {"dice": "12/AGI"}])
        return self.pick([{"id": "curse"}, *({"id": name, **value} for name in ("might", "grace", "bulk", "knack"))])

    def worn(self, **fields):
        bonus = {self.pick(STATS): self.pick([1, 2, -3, 0.5, 30])}
        return fields | self.some(attributes=bonus, effects=self.several(self.held, 2))

    def creature(self):
        numbers = {name: self.pick([0, 1, 4, 7, 9, 12, 15, 6.5]) for name in ("str", "agi", "dodge", "hp")}
        attributes = {"maxhp": self.rng.randint(20, 90), **self.some(ward=self.pick([-50, 25, 33, 120]))}
        gear = [self.pick([name, name, name, {"id": name, "quantity": 2}]) for name in self.rng.sample(GEAR, 4)]
        return {
            "attributes": attributes | self.some(0.3, **numbers),
            "equipment": gear + [{"id": "dagger", "slot": "leftHand"}] * (self.rng.random() < 0.2),
            "feats": self.rng.sample(["brawn", "bulwark", "rage"], self.rng.randint(0, 2)),
            **self.some(inventory=[{"id": "arrow", "quantity": 2}], skills={"lore": 2}, level=2, money=12),
        }

    def row(self):
        quantity = self.some(quantity=self.pick([2, "1d3", "LVL", "1d4-2", "6/AGI"]))
        return self.pick([{"item": self.pick(GEAR)}, {"item": "arrow"}, {"treasure": "purse"}]) | quantity

    def kinds(self):
        levels = [{"level": 1, "requiredExperience": 0}]
        levels += [
            {"level": n, "requiredExperience": 50 * n * n, "modifiers": self.several(self.modifier)} for n in (2, 3, 6)
        ]
        shot = {"id": "cut", "dice": "1d8", "range": "long", "uses": ["arrow", "stone"]}
        path = {"levels": levels, "skillsByLevel": {"1": ["lore"], "3": ["grit"]}, **self.some(autoFillRanges=True)}
        return {
            "attributes": {
                "maxhp": {"default": 30, "min": 1},
                "hp": {"max": "maxhp"},
                "maxmana": {"formula": self.pick(["10 + LVL", "10 + AGI/2", "40/AGI"])},
                "mana": {"max": "maxmana", **self.some(default=3)},
                "str": {"default": 8, **self.some(min=1, max=18)},
                "agi": {"default": self.pick([0, 5, 10])},
                "dodge": {"formula": "AGI/2"},
                "ward": {"resists": ["fire", "cold"], **self.some(max=75)},
                "hide": {"default": 10, "resists": ["slashing", "fire"]},
                "mood": {"default": "calm"},
            },
            "effects": EFFECTS | {"curse": {"type": "bonus", "modifiers": self.several(self.modifier)}},
            "items": {
                "sword": self.worn(type="weapon", onAttack=self.several(self.blow)),
                "dagger": self.worn(type="weapon", onAttack=self.several(self.blow), formerIds=["knife"]),
                "maul": self.worn(type="weapon", isTwoHanded=True, onAttack=self.several(self.blow)),
                "bow": self.worn(slot="rightHand", onAttack=[shot, self.blow()]),
                "shield": self.worn(type="shield"),
                "helm": self.worn(type="helmet"),
                "ring": self.worn(type="ring"),
                "band": self.worn(type="ring"),
                "cloak": self.worn(slot="Back"),
                **{name: {} for name in ("arrow", "stone", "coin")},
            },
            "skills": {"lore": {}, "grit": {"type": "passive", "effects": [self.held()]}},
            "feats": {
                "brawn": {"effects": [self.held()]},
                "bulwark": {"replaces": "brawn", "effects": [{"attribute": "hide", "value": 15}]},
                "rage": {"usesPerDay": 1, "effects": [{"id": "might", "value": 4, "duration": 5}]},
            },
            "class-paths": {"knight": path},
            "characters": {name: self.creature() | {"class": "knight"} for name in ("hero", "squire")},
            "monsters": {
                name: self.creature() | {"treasure": self.pick(["hoard"] * 3 + ["flood"])}
                for name in ("ghoul", "troll")
            },
            "treasures": {
                "purse": {"always": [{"item": "coin", "quantity": "2d6"}, {"item": "stone", "percent": 33.3}]},
                "flood": {"always": [{"item": "coin"}, {"treasure": "purse", "quantity": "100001 * LVL"}]},
                "hoard": {
                    "rolls": self.pick([1, 3, "1d3", "LVL"]),
                    "entries": self.several(lambda: self.row() | self.some(weight=self.pick([1, 5, 0.3])), 5),
                    **self.some(always=[self.row()]),
                },
            },
        }

    def project_file(self):
        attack = self.some(0.7, **{name: self.pick(choices) for name, choices in ATTACKS.items()})
        if not {"roll", "against"} <= attack.keys():
            attack = {key: value for key, value in attack.items() if key not in ("roll", "against", "critical_on")}
        variables = [f'{name.upper()} = "attributes/{name}"' for name in ("str", "agi", "dodge")]
        seconds = self.pick(["2", "0.5", '"max(1, 3 - AGI/5)"'])
        lines = ['currency = "coin"', "[variables]", *variables, "[constants]", "BONUS = 3"]
        lines += ["[game]", 'health = "hp"', f"seconds = {seconds}", "[game.attack]"]
        return "\n".join([*lines, *(f'{key} = "{value}"' for key, value in attack.items())])
