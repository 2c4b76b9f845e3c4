"""Content that would play otherwise than it reads gets one finding, and its near misses get none."""

import pytest

from lootsmith.checks.rules._ignored_fields import IGNORED, IGNORED_IN_A_USE
from lootsmith.checks.rules._records import shape_at
from lootsmith.schema.kinds import builtin_kinds
from support import compiled

GAME = '[game]\nhealth = "hp"\n'
BASE = {
    "attributes": "hp: {default: 20}\nmight: {default: 10, max: 20}\n",
    "effects": "cut: {type: damage}\nmend: {type: healing}\nrage: {type: bonus, attribute: might}\n"
    "daze: {type: condition}\ncall: {type: custom}\n",
    "items": "gem: {name: Gem}\n",
    "monsters": "rat: {name: Rat, attributes: {hp: 5, might: 3}}\n",
    "classPaths": "monk: {levels: [{level: 1, requiredExperience: 0}, {level: 9, requiredExperience: 90}]}\n",
}
GAIN = "{propertyKey: attributes/might, operation: inc, value: 1}"
ATTACK = "type: attack, affectedProperty: attributes/hp"
FIRST = f"{{level: 1, requiredExperience: 2, modifiers: [{GAIN}]}}"
MEND = "effects: [{id: mend, value: 5}]"


def found(folder, kind, text, game=True, **more):
    """The code and the path of each finding, for an entry that is added to a small game."""
    files = {**BASE, kind: f"{BASE.get(kind, '')}x: {{name: X, {text}}}\n"}
    files |= {name: files.get(name, "") + rows for name, rows in more.items()}
    files = {f"{name}.yaml": rows for name, rows in files.items()} | {"lootsmith.toml": GAME if game else ""}
    findings = compiled(folder, files)[1]
    return [f"{each.code} {each.path}" for each in findings if each.code not in ("unobtainable", "unreachable")]


def conditions(*tests):
    rows = (f"{{propertyKey: attributes/might, conditional: {test}, value: {value}}}" for test, value in tests)
    return f"type: base, ownerConditions: [{', '.join(rows)}]"


IN_ANY_GAME = [
    ("treasures", "entries: [{item: gem, percent: 35}, {}]", "misplaced-field entries.0.percent"),
    ("treasures", "always: [{item: gem, weight: 3}]", "misplaced-field always.0.weight"),
    ("treasures", "rolls: 2, always: [gem]", "misplaced-field rolls"),
    ("skills", f"{ATTACK}, duration: 5, targetEffects: [{GAIN}]", "misplaced-field targetEffects"),
    ("skills", "type: effect, hitDamage: 3, affectedProperty: attributes/hp", "misplaced-field hitDamage"),
    ("skills", "hitDamage: 3, skillDelay: 2s", "misplaced-field hitDamage"),
    ("classPaths", f"levels: [{FIRST}]", "misplaced-field levels.0.modifiers"),
    ("encounters", "monsters: [{id: rat, minQuantity: 3, maxQuantity: 2}]", "crossed-bounds monsters.0.maxQuantity"),
    ("encounters", "loot: [{id: gem, maxQuantity: 0}]", "crossed-bounds loot.0.maxQuantity"),
    ("encounters", "partyMinLevel: 5, partyMaxLevel: 2", "crossed-bounds partyMaxLevel"),
    ("skills", conditions(("gt", 5), ("le", 5)), "crossed-bounds ownerConditions.1.value"),
    ("feats", "requirements: {level: 4}", "exact-requirement requirements.level"),
    ("feats", "requirements: {attributes: {might: 12}}", "exact-requirement requirements.attributes.might"),
    ("feats", "requirements: {level: {min: 10}}", "impossible-requirement requirements.level"),
    ("skills", "type: base, skillDelay: 8", "time-unit skillDelay"),
    ("skills", "type: base, castTime: 1.5", "time-unit castTime"),
    ("skills", f"type: effect, duration: 5000, targetEffects: [{GAIN}]", "time-unit duration"),
    ("items", f"tags: [potion], onUse: {{{MEND}}}", "endless-consumable onUse.uses"),
]
ONLY_WITH_GAME = [
    ("monsters", "might: 3, attributes: {hp: 5}", "misplaced-field might"),
    ("spells", "effects: [{id: cut, value: 1, percent: 0.3}]", "idle-effect effects.0.percent"),
    ("attributes", "regen: 1", "misplaced-field regen"),
    ("spells", "manaCost: 4", "misplaced-field manaCost"),
    ("monsters", "onAttack: [{id: cut, value: 1}]", "misplaced-field onAttack"),
    ("monsters", "inventory: [{id: gem, slot: neck}]", "misplaced-field inventory.0.slot"),
    ("items", "onAttack: [{id: cut, value: 1}]", "misplaced-field onAttack"),
    ("items", "effects: [{id: mend, value: 5, percent: 50}]", "misplaced-field effects"),
    ("items", f"uses: 1, onUse: {{{MEND}}}", "misplaced-field uses"),
    ("items", f"isUsable: false, onUse: {{uses: 1, {MEND}}}", "misplaced-field onUse"),
    ("items", "unidentifiedName: Odd", "misplaced-field unidentifiedName"),
    ("items", "slot: neck, effects: [{id: rage, value: 1, percent: 5}]", "misplaced-field effects.0.percent"),
    ("spells", "effects: [{id: cut, value: 1, restriction: undead}]", "misplaced-field effects.0.restriction"),
    ("spells", "effects: [{id: cut, value: 1, duration: 5}]", "misplaced-field effects.0.duration"),
    ("spells", "effects: [{id: cut, value: 1, dice: 1d4}]", "misplaced-field effects.0.value"),
    ("spells", "effects: [{id: daze, value: 3}]", "misplaced-field effects.0.value"),
    ("spells", "effects: [{id: daze, savingThrows: {attribute: might}}]", "misplaced-field effects.0.savingThrows"),
    ("skills", "type: passive, skillDelay: 2s, usesLimit: 3", "misplaced-field skillDelay"),
    ("skills", f"{ATTACK}, criticalMultiplier: 2", "misplaced-field criticalMultiplier"),
    ("skills", f"{ATTACK}, magnitude: 2", "misplaced-field magnitude"),
    ("monsters", "attributes: {hp: 5, might: 30}", "crossed-bounds attributes.might"),
    ("feats", "requirements: {attributes: {might: {min: 21}}}", "impossible-requirement requirements.attributes.might"),
    ("spells", "effects: [{id: daze, duration: 3000}]", "time-unit effects.0.duration"),
    ("items", f"onUse: {{{MEND}}}", "endless-consumable onUse.uses"),
]
FINE = [
    ("items", f"tags: [potion], onUse: {{cooldown: 60s, {MEND}}}"),
    ("treasures", "always: [{item: gem, percent: 0.3}]"),
    ("items", "isEquipable: false, attributes: {might: 1}"),
    ("treasures", "rolls: 1, always: [{item: gem, percent: 35}]"),
    ("classPaths", f"autoFillRanges: true, levels: [{FIRST}, {{level: 3, requiredExperience: 9}}]"),
    ("skills", "type: passive, castTime: 0"),
    ("skills", "type: base, skillDelay: 50ms, castTime: '8ms'"),
    ("skills", f"type: effect, duration: 3600, targetEffects: [{GAIN}]"),
    ("skills", conditions(("gt", 5), ("lt", 6), ("ne", 5.5))),
    ("spells", "effects: [{id: cut, minValue: 6, maxValue: 1}, {id: call, restriction: undead}]"),
    ("feats", "requirements: {level: [4], attributes: {might: 1}}"),
    ("feats", "requirements: {level: {min: 9}}"),
    ("items", f"onUse: {{usesPerDay: 1, {MEND}}}"),
    ("items", "slot: neck, effects: [{id: rage, value: 1, duration: permanent, range: self}]"),
]


@pytest.mark.parametrize(("kind", "text", "expected"), IN_ANY_GAME + ONLY_WITH_GAME)
def test_one_finding(tmp_path, kind, text, expected):
    assert found(tmp_path, kind, text) == [expected]


@pytest.mark.parametrize(("kind", "text", "expected"), IN_ANY_GAME)
def test_a_likely_mistake_is_a_warning_without_game(tmp_path, kind, text, expected):
    assert found(tmp_path, kind, text, game=False) == [expected]
    assert {each.severity for each in compiled(tmp_path, {})[1]} == {"warning"}


@pytest.mark.parametrize(("kind", "text", "expected"), ONLY_WITH_GAME)
def test_the_rest_is_left_to_a_games_own_code(tmp_path, kind, text, expected):
    assert found(tmp_path, kind, text, game=False) == []


@pytest.mark.parametrize(("kind", "text"), FINE)
def test_near_miss(tmp_path, kind, text):
    assert found(tmp_path, kind, text) == []


def test_a_field_that_one_heir_uses_is_not_reported(tmp_path):
    parent = "'@move': {criticalMultiplier: 2}\n"
    heir = f"y: {{proto: '@move', {ATTACK}, criticalChance: 5}}\n"
    assert found(tmp_path / "a", "skills", f"proto: '@move', {ATTACK}", skills=parent + heir) == []
    assert len(found(tmp_path / "b", "skills", f"proto: '@move', {ATTACK}", skills=parent)) == 1


@pytest.mark.parametrize(
    ("given", "expected"),
    [("mana: 11", ["crossed-bounds attributes.mana"]), ("mana: 10", []), ("mana: 11, might: 12", [])],
)
def test_a_pool_above_its_maximum(tmp_path, given, expected):
    assert found(tmp_path, "monsters", f"attributes: {{{given}}}", attributes="mana: {max: might}\n") == expected


@pytest.mark.parametrize(
    ("damage", "amount", "expected"),
    [("LVL", "dice: 1d8", ["game.attack.damage"]), ("AMOUNT + LVL", "dice: 1d8", []), ("LVL", "value: 1", [])],
)
def test_a_damage_formula_that_ignores_weapons(tmp_path, damage, amount, expected):
    files = {f"{kind}.yaml": BASE[kind] for kind in ("attributes", "effects")}
    files["lootsmith.toml"] = f'{GAME}[game.attack]\ndamage = "{damage}"\n'
    files["items.yaml"] = f"axe: {{name: Axe, slot: rightHand, onAttack: [{{id: cut, {amount}}}]}}\n"
    assert [each.path for each in compiled(tmp_path, files)[1]] == expected


def test_a_weapons_damage_under_effects_is_sent_to_on_attack(tmp_path):
    assert found(tmp_path, "items", "slot: rightHand, effects: [{id: cut, dice: 1d8}]") == ["idle-effect effects.0"]
    assert any("to onAttack" in each.hint for each in compiled(tmp_path, {})[1])


def test_equipment_that_cannot_be_equipped_has_one_finding(tmp_path):
    hero = "hero: {name: Hero, equipment: [x]}\n"
    assert found(tmp_path, "items", "isEquipable: false, slot: rightHand", characters=hero) == ["misplaced-field slot"]


def test_a_misspelt_type_is_the_only_finding(tmp_path):
    assert found(tmp_path, "skills", "type: atack, hitDamage: 3") == ["invalid-value type"]


def test_an_item_that_starts_in_a_named_slot_is_worn(tmp_path):
    wolf = "wolf: {name: Wolf, attributes: {hp: 5}, equipment: [{id: x, slot: mouth}]}\n"
    assert found(tmp_path, "items", "onAttack: [{id: cut, value: 1}]", monsters=wolf) == []


def test_a_field_of_the_projects_own_schema_is_its_own(tmp_path):
    files = {
        "lootsmith.toml": GAME + '[kinds.attributes]\nschema = "own.schema.json"\n',
        "own.schema.json": '{"properties": {"regen": {"type": "number"}}}',
        "attributes.yaml": "hp: {default: 5, regen: 1}\n",
    }
    assert compiled(tmp_path, files)[1] == []


@pytest.mark.parametrize(
    ("usual", "other", "is_slip"),
    [
        ("chest", "chets", True),
        ("mainHand", "main_hand", True),
        ("chest", "Chest", False),
        ("ring1", "ring2", False),
        ("handL", "handR", False),
        ("hands", "hand", False),
        ("belt", "pelt", False),
    ],
)
def test_slot_names(tmp_path, usual, other, is_slip):
    rows = "".join(f"{key}: {{name: {key}, slot: {usual}}}\n" for key in "ab")
    assert found(tmp_path, "items", f"slot: {other}", items=rows) == ["stray-name slot"] * is_slip


def test_a_slot_that_no_creature_has(tmp_path):
    files = {
        "lootsmith.toml": GAME,
        "attributes.yaml": BASE["attributes"],
        "characters.yaml": "hero: {name: Hero, slots: [chest]}\n",
        "items.yaml": "cape: {name: Cape, slot: back}\nmail: {name: Mail, slot: chest}\n",
    }
    assert [each.id for each in compiled(tmp_path, files)[1] if each.code == "stray-name"] == ["cape"]


def test_damage_types(tmp_path):
    dealt = "sting: {type: damage, damageType: poison}\n"
    assert found(tmp_path / "a", "attributes", "resists: [posion]", effects=dealt) == ["stray-name resists.0"]
    assert found(tmp_path / "b", "attributes", "resists: [Poison, fire]", effects=dealt) == []


def test_each_condition_in_the_table_is_about_fields_that_exist():
    """A row with a condition would otherwise stop working unnoticed when a field is renamed."""
    tables = [(kind, pattern, rows) for kind, patterns in IGNORED.items() for pattern, rows in patterns.items()]
    foreign = set()
    for kind, pattern, rows in [*tables, ("spells", "effects/*", IGNORED_IN_A_USE)]:
        path = tuple(0 if step == "*" else step for step in pattern.split("/") if step)
        known = shape_at(builtin_kinds(with_game=True)[kind].shape, path).fields
        assert known, (kind, pattern)
        foreign |= {field for row in rows if row.when for field in row.fields.split() if field not in known}
    assert foreign == {
        "value",
        "base",
        "xp",
        "exp",
        "loot",
        "drops",
        "price",
        "damage",
        "damageType",
        "attribute",
        "modifiers",
    }
