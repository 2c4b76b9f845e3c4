"""The merge rules, operators and families."""

import pytest

from support import clean, compiled

PARENTS = """
"@sword":
  name: Sword
  cost: 100
  slot: rightHand
  tags: [blade, metal]
  attributes: {weight: 0.1, reach: 5}
  requirements: {class: warrior, level: {min: 2}}
  onAttack: [{id: cut, maxValue: 6}, {id: stab, maxValue: 4}]
"@fine": {cost: {$mod: "+50%"}}
"@heavy": {cost: {$mod: 10}, tags: {$add: [heavy]}}
"@free": {requirements: {$replace: {race: elf}}, slot: {$delete: true}}
"""
GONE = object()


@pytest.mark.parametrize(
    ("child", "field", "value"),
    [
        ("cost: {$mod: '+20%'}", "cost", 120),
        ("cost: {$mod: -3}", "cost", 97),
        ("attributes: {weight: {$mod: 0.2}, reach: {$mod: 50%}}", "attributes", {"weight": 0.3, "reach": 8}),
        ("attributes: {reach: {$mod: -150%}}", "attributes", {"weight": 0.1, "reach": -2}),
        ("tags: [light]", "tags", ["light"]),
        ("tags: {$add: [metal, light], $remove: [metal]}", "tags", ["blade", "metal", "light"]),
        ("skillsUsed: {$add: swords}", "skillsUsed", ["swords"]),
        ("requirements: {class: scout}", "requirements", {"class": "scout", "level": {"min": 2}}),
        ("requirements: {$replace: {class: scout}}", "requirements", {"class": "scout"}),
        ("requirements: {level: {$delete: true}, own: null}", "requirements", {"class": "warrior", "own": None}),
        ("slot: {$delete: true}", "slot", GONE),
        ("onAttack: {$remove: [cut]}", "onAttack", [{"id": "stab", "maxValue": 4}]),
        (
            "onAttack: {$each: {maxValue: {$mod: 2}}}",
            "onAttack",
            [{"id": "cut", "maxValue": 8}, {"id": "stab", "maxValue": 6}],
        ),
        ("onAttack: {$edit: {cut: {id: burn}, stab: {$delete: true}}}", "onAttack", [{"id": "burn", "maxValue": 6}]),
    ],
)
def test_operators(tmp_path, child, field, value):
    entry = clean(tmp_path, {"items.yaml": f"{PARENTS}a: {{proto: '@sword', {child}}}"})["items"]["a"]
    assert entry.get(field, GONE) == value


def test_mixins_apply_from_the_last_to_the_first(tmp_path):
    text = """
"@both": {proto: ["@fine", "@heavy"]}
a: {proto: ["@fine", "@heavy", "@sword"]}
b: {proto: ["@heavy", "@fine", "@sword"], cost: {$mod: 1}}
c: {proto: ["@both", "@free", "@sword"]}
"""
    a, b, c = clean(tmp_path, {"items.yaml": PARENTS + text})["items"].values()
    assert (a["cost"], b["cost"], c["cost"]) == (165, 161, 165)
    assert (c["tags"], c["requirements"], "slot" in c) == (["blade", "metal", "heavy"], {"race": "elf"}, False)


def test_abstract_and_former_ids_are_not_inherited(tmp_path):
    text = "a: {abstract: yes, cost: 1}\nb: {proto: a, name: B, formerIds: [old]}\nc: {proto: b}"
    assert clean(tmp_path, {"items.yaml": text})["items"] == {
        "b": {"id": "b", "name": "B", "cost": 1, "formerIds": ["old"]},
        "c": {"id": "c", "name": "B", "cost": 1},
    }


def test_xml_and_ini_operators_equal_yamls(tmp_path):
    files = {
        "items/a.yaml": PARENTS
        + """y:
  proto: ["@fine", "@sword"]
  cost: {$mod: "+20%"}
  slot: {$delete: true}
  tags: {$add: [light], $remove: [metal]}
  attributes: {reach: {$mod: 1}}
  requirements: {level: {min: {$mod: 1}}, feats: {has: {$add: [agile]}}}
  onAttack: {$each: {maxValue: {$mod: 2}}, $edit: {cut: {id: burn}}}
""",
        "items/b.xml": """<Item id="x">
  <Proto>@fine</Proto><Proto>@sword</Proto>
  <Cost op="mod">+20%</Cost><Slot op="delete"/>
  <Tags op="add"><Tag>light</Tag></Tags><Tags op="remove">metal</Tags>
  <Attributes><Attribute><Id>reach</Id><Value op="mod">1</Value></Attribute></Attributes>
  <Requirements><Level op="mod">1</Level><Feat op="add">agile</Feat></Requirements>
  <OnAttack op="each"><Effect><MaxValue op="mod">2</MaxValue></Effect></OnAttack>
  <OnAttack op="edit"><Effect match="cut"><Id>burn</Id></Effect></OnAttack>
</Item>""",
        "items/c.ini": """[i]
proto = @fine, @sword
cost.$mod = +20%
slot.$delete = true
tags.$add = light
tags.$remove = metal
attributes.reach.$mod = 1
requirements.level.min.$mod = 1
requirements.feats.has.$add = agile
onAttack.$each.maxValue.$mod = 2
onAttack.$edit.cut.id = burn
""",
    }
    items = clean(tmp_path, files)["items"]
    assert (items["y"]["cost"], items["y"]["onAttack"][0]) == (180, {"id": "burn", "maxValue": 8})
    assert items["x"] | {"id": "y"} == items["y"] == items["i"] | {"id": "y"}


def test_a_chain_of_any_length(tmp_path):
    links = "".join(f"e{n}: {{proto: e{n - 1}, cost: {{$mod: 1}}}}\n" for n in range(3000, 0, -1))
    assert clean(tmp_path, {"items.yaml": links + "e0: {name: E, cost: 0}"})["items"]["e3000"]["cost"] == 3000


def test_a_long_cycle_is_one_finding_with_every_link(tmp_path):
    links = "".join(f"e{n}: {{proto: e{(n + 1) % 2000}}}\n" for n in range(2000))
    _, (finding,) = compiled(tmp_path, {"items.yaml": links + "child: {proto: e5}"})
    assert finding.code == "proto-cycle"
    assert sorted(place["line"] for place in finding.related) == list(range(1, 2001))


CHOICES = """
"@iron": {name: Iron, tier: 1}
"@steel": {name: Steel, tier: 2, cost: {$mod: "+50%"}}
"@sabre": {name: Sabre, cost: 10}
"@dirk": {name: Dirk, cost: 4}
steel-sabre: {cost: {$mod: 1}}
"""


@pytest.mark.parametrize(
    "family",
    [
        {
            "items/family.yaml": """"{metal}-{blade}":
  variants: {metal: ["@iron", "@steel"], blade: ["@sabre", "@dirk"]}
  except: [iron-dirk]
  name: "{metal.name} {blade.name} of {player}"
  assayingValue: "{metal.tier}"
"""
        },
        {
            "family.xml": """<Item><Id>{metal}-{blade}</Id>
  <Variants>
    <Metal>@iron, @steel</Metal>
    <Variant><Id>blade</Id><Proto>@sabre</Proto><Proto>@dirk</Proto></Variant>
  </Variants>
  <Except><Id>iron-dirk</Id></Except>
  <Name>{metal.name} {blade.name} of {player}</Name><AssayingValue>{metal.tier}</AssayingValue>
</Item>"""
        },
    ],
    ids=["yaml", "xml"],
)
def test_a_family(tmp_path, family):
    items = clean(tmp_path, {"items/choices.yaml": CHOICES, **family})["items"]
    assert {key: (item["name"], item["cost"], item["assayingValue"]) for key, item in items.items()} == {
        "iron-sabre": ("Iron Sabre of {player}", 10, 1),
        "steel-sabre": ("Steel Sabre of {player}", 16, 2),
        "steel-dirk": ("Steel Dirk of {player}", 6, 2),
    }


def test_shallow_merging_and_matched_lists(tmp_path):
    files = {
        "lootsmith.toml": '[kinds.entity]\nmerge = "shallow"\nmerge_by = { parts = "type" }',
        "entity.yaml": """
a: {size: {x: 1, y: 2}, parts: [{type: Body, mass: 1, shape: {w: 1, h: 2}}, {type: Light}]}
b: {proto: a, size: {x: 3}, parts: [{type: Door}, {type: Body, shape: {w: 5}}]}
""",
    }
    assert clean(tmp_path, files)["entity"]["b"] == {
        "id": "b",
        "size": {"x": 3},
        "parts": [{"type": "Body", "mass": 1, "shape": {"w": 5}}, {"type": "Light"}, {"type": "Door"}],
    }


def test_an_adjustment_has_the_familys_patterns_and_adds_to_its_former_ids(tmp_path):
    text = """
"@iron": {name: Iron, code: "007", rank: 2}
"{m}-axe": {variants: {m: ["@iron"]}, name: Axe, mark: "{m.code}", tier: "{m.rank}", formerIds: ["{m}_axe"]}
iron-axe: {name: "Great {m.name} Axe", formerIds: [chopper]}
"""
    axe = clean(tmp_path, {"items.yaml": text})["items"]["iron-axe"]
    assert [axe[key] for key in ("name", "mark", "tier")] == ["Great Iron Axe", "007", 2]
    assert axe["formerIds"] == ["iron_axe", "chopper"]


def test_missing_fields_are_not_reported_when_a_parent_is_unreadable(tmp_path):
    files = {"items/a.yaml": "a: {cost: 1", "items/b.yaml": "b: {proto: a}", "shops.yaml": "s: {stock: [b]}"}
    assert [finding.code for finding in compiled(tmp_path, files)[1]] == ["syntax"]


@pytest.mark.parametrize("name", ["a.b", "base metal", "{metal}"])
def test_a_name_that_no_pattern_can_spell_is_refused(tmp_path, name):
    text = f'"@iron": {{}}\n"{{{name}}}-axe": {{variants: {{"{name}": ["@iron"]}}, name: "{{{name}}} Axe"}}'
    (finding,) = compiled(tmp_path, {"items.yaml": text})[1]
    assert (finding.code, finding.message) == ("invalid-variants", f"'{name}' cannot be a name in 'variants'.")
