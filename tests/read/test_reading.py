"""Files as people really write them give the same result as clean ones, or a message that names the cause."""

from itertools import permutations

import pytest

from support import clean, compiled

SWORD = {
    "id": "sword",
    "name": "Épée",
    "description": "50% sharper",
    "cost": 10,
    "isEquipable": True,
    "tags": ["blade", "light"],
    "requirements": {"attributes": {"strength": {"min": 10}}, "feats": {"has": ["martial"]}},
}
TEXTS = {
    "Items.xml": """<?xml version="1.0" encoding="utf-8"?>
<Items>
  <!-- A comment -->
  <Item>
    <Cost> 010 </Cost>
    <Id> sword </Id>
    <Name>Épée</Name>
    <Description>50% <!-- in a text -->sharper</Description>
    <ItemType><IsEquipable>Yes</IsEquipable></ItemType>
    <Tags><Tag>blade</Tag><Tag>light</Tag></Tags>
    <OnUse><Effects/></OnUse>
    <Requirements>
      <Attribute><Id>strength</Id><Value>10</Value></Attribute>
      <Feats><Feat><Id>martial</Id></Feat></Feats>
    </Requirements>
  </Item>
  <Item><Id></Id><Name/></Item>
</Items>
""",
    "items.yaml": """# A comment
sword:
  name: Épée
  description: 50% sharper
  cost: 010
  isEquipable: yes
  onUse:
  tags:
    - blade
    - light
  requirements:
    attributes: {strength: {min: 10}}
    feats: {has: [martial]}
""",
    "items.json": """{
  // A comment
  "$schema": "items.schema.json",
  "sword": {
    "name": "\\u00c9pée", "description": "50% sharper", "cost": 10, "isEquipable": true, "tags": ["blade", "light"],
    "requirements": {"attributes": {"strength": {"min": 10}}, "feats": {"has": ["martial"]}}
  }
}
""",
    "items.ini": """; A comment
[ sword ]
Name   =   Épée
  description = 50% sharper
cost: 010 ; a comment
isequipable = ON
tags = blade, light
requirements.attributes.strength.min = 10
requirements.feats.has = martial
""",
}
SAVINGS = {
    "clean": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.replace("utf-8", "UTF-16").encode("utf-16"),
    "tabs": lambda text: text.replace("\n    ", "\n\t\t").replace("\n  ", "\n\t").encode(),
    "pasted": lambda text: "\n".join(
        "\xa0" * (len(x) - len(x.lstrip()) + 1) + x.lstrip() for x in text.split("\n")
    ).encode(),
    "blank-lines": lambda text: ("\n" + text.replace("\n", "  \n\n")).encode(),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", TEXTS)
def test_encoding_line_ends_and_indentation_do_not_change_the_result(tmp_path, name, saving):
    assert clean(tmp_path, {name: SAVINGS[saving](TEXTS[name])})["items"] == {"sword": SWORD}


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "windows-1252", "EUC-JP"])
def test_declared_xml_encoding(tmp_path, encoding):
    data = TEXTS["Items.xml"].replace("utf-8", encoding).encode(encoding)
    assert clean(tmp_path, {"Items.xml": data})["items"] == {"sword": SWORD}


def test_names_and_empty_files(tmp_path):
    files = {
        "ITEMS/A.YML": "a: {name: A}",
        "Item_Types.Json": '{"weapon": {}}',
        "notes.txt": "a: b",
        ".hidden.yaml": "[",
    }
    files |= {"empty.xml": "", "empty.yaml": "# nothing\n", "empty.json": " ", "empty.ini": "", "note.xml": "<!-- -->"}
    bundles, findings = compiled(tmp_path, files)
    assert bundles == {"items": {"a": {"id": "a", "name": "A"}}, "itemTypes": {"weapon": {"id": "weapon"}}}
    assert findings == []


@pytest.mark.parametrize(
    ("field", "written", "value"),
    [
        ("name", "no", "no"),
        ("name", "1.10", "1.10"),
        ("name", "3,75", "3,75"),
        ("name", ".inf", ".inf"),
        ("name", '" a "', " a "),
        ("cost", '"12"', 12),
        ("standardQuantity", "2.0", 2),
        ("onUse", "{useWhen: Non-Combat}", {"useWhen": "non-combat"}),
        (
            "own",
            "[no, 010, 0x1F, 1e3, ~, true, '1', 2001-01-01, 1:30]",
            ["no", 10, 31, 1000.0, None, True, "1", "2001-01-01", "1:30"],
        ),
        ("own", "{010: a, no: b, id: 007}", {"010": "a", "no": "b", "id": "007"}),
        ("own", "340282300000000000000000000000000000001", 340282300000000000000000000000000000001),
    ],
)
def test_a_value_is_coerced_to_the_type_in_its_schema(tmp_path, field, written, value):
    entry = clean(tmp_path, {"items.yaml": f"'@a': {{name: A}}\n010:\n  proto: '@a'\n  {field}: {written}"})["items"][
        "010"
    ]
    assert repr(entry[field]) == repr(value)  # Not ==, for which 1, 1.0 and True are the same.


def test_field_and_value_aliases_are_resolved(tmp_path):
    text = """
a: {name: A, slotName: head, isTwoHanded: yes, onAttack: [{id: x, savingThrows: {saveEffect: 1/2 Damage}}]}
b: {proto: a, handedness: Bastard}
"""
    a, b = clean(tmp_path, {"items.yaml": text})["items"].values()
    assert (a["slot"], a["handedness"], a["onAttack"][0]["savingThrows"]) == (
        "head",
        "twohanded",
        {"saveEffect": "halfdamage"},
    )
    assert "slotName" not in a
    assert (b["handedness"], b["isTwoHanded"]) == ("bastard", False)


def test_anchors_merge_keys_and_documents(tmp_path):
    text = "a: &a {name: A, cost: 1}\nb: {cost: 2, <<: [*a, {cost: 3, ar: 4}]}\n---\n- {id: c, name: C}\n"
    items = clean(tmp_path, {"items.yaml": text})["items"]
    assert items["b"] == {"id": "b", "name": "A", "cost": 2, "ar": 4}
    assert items["c"] == {"id": "c", "name": "C"}


def test_escaped_emoji_in_json(tmp_path):
    assert clean(tmp_path, {"items.json": '{"a": {"name": "\\ud83d\\udde1"}}'})["items"]["a"]["name"] == "\U0001f5e1"


def test_ini_lists_quotes_and_long_text(tmp_path):
    text = """[DEFAULT]
name = "A ; b"
description = One, two
    Three: four
onAttack.1.id = b
onAttack.0.id = a
requirements.class = scout, bard
own = [1, "2"]
tags = "a, b"
"""
    assert clean(tmp_path, {"items.ini": text})["items"]["DEFAULT"] == {
        "id": "DEFAULT",
        "name": "A ; b",
        "description": "One, two\nThree: four",
        "onAttack": [{"id": "a"}, {"id": "b"}],
        "requirements": {"class": ["scout", "bard"]},
        "own": [1, "2"],
        "tags": ["a", "b"],
    }


@pytest.mark.parametrize(
    "inner",
    [
        "<Feat><Id>a</Id></Feat><Class><Id>x</Id><Level>3</Level></Class><Feat>b</Feat><Skill id='s'>5</Skill>",
        "<Feats><Feat>a</Feat></Feats><Feat>b</Feat><Classes><Class>x</Class></Classes><Level>3</Level>"
        "<Skills><S>5</S></Skills>",
    ],
)
def test_xml_requirements_bare_or_wrapped(tmp_path, inner):
    text = f"<Item id='a' name='A'><Requirements>{inner}</Requirements></Item>"
    assert clean(tmp_path, {"a.xml": text})["items"]["a"]["requirements"] == {
        "feats": {"has": ["a", "b"]},
        "class": ["x"],
        "level": {"min": 3},
        "skills": {"s": {"min": 5}},
    }


def test_without_a_schema_a_path_is_a_list_if_it_repeats_anywhere_in_the_kind(tmp_path):
    files = {
        "a.xml": "<Quests><Quest><Id>a</Id><Step>1</Step><Goals><Goal>x</Goal></Goals><By>g</By></Quest></Quests>",
        "b.xml": "<Quest><Id>b</Id><Step>1</Step><Step>two</Step></Quest>",
    }
    assert clean(tmp_path, files)["quests"] == {
        "a": {"id": "a", "step": [1], "goals": ["x"], "by": "g"},
        "b": {"id": "b", "step": [1, "two"]},
    }


@pytest.mark.parametrize(
    ("name", "data", "line", "words"),
    [
        ("items.yaml", b"\x89PNG\r\n\x1a\n\x00\x00", 1, "not a text file"),
        ("items.ini", b"[a]\nname = \xc9p\xe9e\n", 2, "not text in UTF-8"),
        ("items.json", '{"a": {"name": "A",\n"own": NaN}}', 2, "JSON can hold"),
        ("items.json", '{"a": {"name": "A",\n"cost": 1e999}}', 2, "JSON can hold"),
        ("items.json", '{"a": {"name": "A",\n"cost": 9007199254740993}}', 2, "JSON can hold"),
        ("items.json", '{"a":\n{"name": "\\ud83d"}}', 2, "half of"),
        ("items.ini", "[a]\nname = A\ncost = Infinity", 3, "JSON can hold"),
        ("items.ini", "[a]\nname = A\ncost = 1\ncost.base = 2", 4, "set twice"),
        ("items.yaml", "a:\n  name:\xa0A\n  cost: 1", 2, "no-break space"),
        ("items.yaml", "a:\n  name: A\n  own: {$append: [x]}", 3, "not an operator"),
        ("items.yaml", "a:\n  name: !!python/object/apply:os.getcwd A", 2, "tag"),
        ("items.yaml", 'a:\n  name: "x\u2028y"\n  cost: z', 3, "must be a number"),
        ("Items.xml", "<?xml version='1.0' encoding='klingon'?><Items/>", 1, "not a known one"),
        (
            "Items.xml",
            "<Items>" + "\n" * 70_000 + "<Item><Id>é</Id><Name>A</Name>\n<Cost>x</Cost></Item></Items>",
            70_002,
            "number",
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_one_finding_names_the_cause(tmp_path, name, data, line, words):
    _, (finding,) = compiled(tmp_path, {name: data})
    assert (finding.severity, finding.line) == ("error", line)
    assert words in finding.message


def test_records_in_a_games_own_convention(tmp_path):
    files = {
        "lootsmith.toml": """ignore = ["old"]
[[sources]]
files = "data/*.yml"
kind_key = "type"
id_key = "key"
proto_key = "parent"
abstract_key = "base"
keep_tags = true
""",
        "data/a.yml": """
- {type: tile, key: a, base: true, proto: x, variants: 4, $odd: 1}
- {type: tile, key: b, parent: a, rules: [!type:Near {range: 2}, !type:Always , !type:Single 3]}
""",
        "old/a.yml": "[",
    }
    rules = [
        {"_tag": "!type:Near", "range": 2},
        {"_tag": "!type:Always", "value": None},
        {"_tag": "!type:Single", "value": 3},
    ]
    assert clean(tmp_path, files) == {
        "tile": {"b": {"id": "b", "proto": "x", "variants": 4, "$odd": 1, "rules": rules}}
    }


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("items/axe.json", '{"$schema": "a.json", "id": "axe", "name": "Axe", "tags": ["a"], "cost": 5}'),
        ("items/axe.yaml", "name: Axe\nid: axe\ntags: [a]\ncost: 5"),
        ("items.ini", "[axe]\nname = Axe\ntags = a\n  cost: 5"),
    ],
)
def test_one_entry_alone_in_its_file(tmp_path, name, text):
    bundles, findings = compiled(tmp_path, {name: text})
    assert (bundles["items"], findings) == ({"axe": {"id": "axe", "name": "Axe", "tags": ["a"], "cost": 5}}, [])


@pytest.mark.parametrize("order", list(permutations(["class", "race", "sex"])))
def test_xml_requirements_keep_their_written_order(tmp_path, order):
    needs = "".join(f"<{name.title()}>any</{name.title()}>" for name in order)
    text = f'<Items><Item id="axe" name="Axe"><Requirements>{needs}</Requirements></Item></Items>'
    assert tuple(clean(tmp_path, {"Items.xml": text})["items"]["axe"]["requirements"]) == order
