"""`lootsmith rename`. In the files here, ¤ stands for the id that changes, and «...» for text that is added."""

import json
import re
import shutil
from pathlib import Path

import pytest

from lootsmith.pipeline import compile_content
from sheets import workbook
from support import ROOT, files_of, run, write


def before(text, old):
    return re.sub("«.*?»", "", text, flags=re.DOTALL).replace("¤", old)


def after(text, new):
    return text.replace("«", "").replace("»", "").replace("¤", new)


def assert_renames(folder, address, new, files, layers=("",), save=str.encode):
    old = address.partition("/")[2]
    write(folder, {name: save(before(text, old)) for name, text in files.items()})
    result = run("rename", address, new, *(folder / layer for layer in layers))
    assert result.exit_code == 0, result.stderr
    assert files_of(folder) == {name: save(after(text, new)) for name, text in files.items()}
    return result.stdout


def refusal(folder, address, new, files, code=1):
    saved = files_of(write(folder, files))
    result = run("rename", address, new, folder)
    assert (result.exit_code, files_of(folder)) == (code, saved)
    return result.stderr


EVERY_FORMAT = {
    "lootsmith.toml": "tables = true\ncurrency = '¤'  # ore\nstart = [\"items/¤\"]\n",
    "items/a.yaml": """# ore, by the café
¤:  # ore
«  formerIds: [ore]
»  name: ore
  tags: [ore]
ingot: {name: Ingot, proto: '¤', crafting: {itemsRequired: [{id: "¤"}, {id: more}]}}
more:
  name: More
  proto: [ ¤ ]
""",
    "items/b.json": '{"b": {"name": "ore", /* ore */ "proto":"¤"}}\n',
    "items/c.ini": "; ore\n[c]\nname = C\nproto=¤ ; ore\nonAttack.0.id = ore\nonAttack.0.uses = more,¤\n",
    "Items.xml": '<Items><!-- ore -->\n<Item id="d" proto="¤"><Name>D</Name></Item>\n'
    "<Item><Id>e</Id><Proto> ¤ </Proto><Name>ore</Name></Item></Items>\n",
    "items/f.csv": 'id;name;proto;# note\nf; "ore; fine" ; ¤ ;ore\ng;G;"¤"\n',
    "effects.yaml": "ore: {name: Another kind's}\n",
    "shops.yaml": "s: {name: S, stock: [¤, more]}\nt: {name: T, stock: [{id: ¤}]}\n",
}


@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.rstrip().encode(),
    ],
    ids=["plain", "BOM and CRLF", "UTF-16", "no last line end"],
)
def test_every_format_keeps_its_other_bytes(tmp_path, save):
    assert_renames(tmp_path, "items/ore", "iron-ore", EVERY_FORMAT, save=save)


def test_an_attribute_in_keys_paths_and_formulas(tmp_path):
    files = {
        "lootsmith.toml": 'tables = true\n[kinds.perks]\n[variables]\nHP = "attributes/¤"\n[game]\nhealth = "¤"',
        "attributes.ini": "[¤]\n«formerIds = hp\n»id = ¤\nname = hp\ndefault = 5\n[hp2]\nname = B\ndefault = 1\n",
        "items/a.yaml": """
"@a": {attributes: {¤: 2, hp2: 1}, cost: {$calc: "attributes.¤ * hp + attributes.hp2"}, hp: 3}
b: {proto: "@a", name: B, requirements: {attributes.¤: {min: 1}}}
"{x}-c": {variants: {x: ["@a"]}, name: "C {x.attributes.¤} {player.hp}"}
""",
        "items/b.ini": "[d]\nname = D\nrequirements.attributes.¤.min = 1\nrequirements.attributes.¤.max = 3\n",
        "items/c.csv": 'id,name,attributes.¤,requirements:json\ne,E,1,"{""attributes"": {""¤"": {""min"": 1}}}"\n',
        "Items.xml": '<Items><Item id="f" name="F"><Attributes><Attribute><Id>¤</Id><Value>1</Value></Attribute>'
        '</Attributes></Item><Item id="g" name="G"><Attributes><¤>1</¤></Attributes></Item></Items>',
        "classPaths.yaml": "p: {name: P, levels: [{level: 2, modifiers: [{propertyKey: attributes/¤, "
        "operation: inc, value: HP, maxProperty: attributes/hp2}]}]}",
        "perks.yaml": "own: {modifiers: [{propertyKey: attributes/¤}]}",
    }
    assert_renames(tmp_path, "attributes/hp", "life", files)


def test_a_damage_type_in_labels(tmp_path):
    files = {
        "lootsmith.toml": "[kinds.damageTypes]",
        "damageTypes.json": '{"¤": {"name": "Fire"«, "formerIds": ["fire"]»}, "fireball": {}}',
        "effects.yaml": "burn: {name: Burn, damageType: ¤}",
        "items.yaml": 'a: {name: "[fire]", onAttack: [{id: burn, dice: "1d4[ ¤ ] + 2[fireball] + 1[¤]"}]}',
    }
    assert_renames(tmp_path, "damageTypes/fire", "flame", files)


def test_a_race_in_creatures_and_conditions(tmp_path):
    files = {
        "lootsmith.toml": "[kinds.races]",
        "races.yaml": "¤: {name: Elf«, formerIds: [elf]»}",
        "characters.yaml": "a: {name: A, race: ¤}",
        "skills.yaml": "s: {name: S, ownerConditions: [{propertyKey: race, conditional: eq, value: ¤},"
        " {propertyKey: name, conditional: eq, value: elf}], requirements: {race: [¤]}}",
    }
    assert_renames(tmp_path, "races/elf", "fey", files)


def test_every_layer_and_what_a_mod_overrides(tmp_path):
    files = {
        "base/lootsmith.toml": 'currency = "¤"\n[[waivers]]\ncode = "unobtainable"\nentry = "items/¤"\nreason = "ore"',
        "base/items.yaml": "¤: {name: Ore, formerIds: [rock«, ore»]}\ncoin: {name: Coin}\n"
        "a: {name: A, crafting: {itemsRequired: [{id: ¤}, {id: coin}]}}\n"
        '"@rich": {crafting: {itemsRequired: {$edit: {¤: {quantity: 9}}}}}',
        "base/shops.yaml": "s: {name: S, stock: [¤]}",
        "mod/lootsmith.toml": 'currency = "coin"',
        "mod/items.yaml": "¤: {id: ¤, cost: 3}\na: {crafting: {itemsRequired: {$remove: [¤]}}}",
        "mod/Items.xml": '<Items><Item id="b" name="B" proto="a"><Crafting><ItemsRequired op="add"><Item id="¤"/>'
        "</ItemsRequired></Crafting></Item></Items>",
        "mod/shops.yaml": "s: {stock: [coin]}",
    }
    assert_renames(tmp_path, "items/ore", "iron", files, layers=("base", "mod"))


def test_scenarios_and_a_projects_own_schema(tmp_path):
    branches = {
        "if": {"properties": {"goal": {"const": "kill"}}},
        "then": {"properties": {"what": {"type": "string", "x-ref": "monsters"}}},
    }
    files = {
        "lootsmith.toml": '[game]\nhealth = "hp"\n[kinds.quests]\nschema = "quests.schema.json"',
        "quests.schema.json": json.dumps(branches),
        "quests.yaml": '"@say": {goal: say}\na: {goal: kill, what: ¤}\nb: {proto: "@say", what: rat}',
        "monsters.yaml": "¤: {name: Rat«, formerIds: [rat]», attributes: {hp: 1}}",
        "characters.yaml": "hero: {name: Hero, attributes: {hp: 1}}",
        "scenarios.yaml": "s: {party: [hero, {id: ¤, level: 2}], against: ¤}",
    }
    assert_renames(tmp_path, "monsters/rat", "vole", files)


def test_an_item_type_that_is_its_own_slot(tmp_path):
    files = {
        "itemTypes.yaml": "¤: {name: Belt«, formerIds: [belt]»}",
        "items.yaml": "a: {name: A, type: ¤, isEquipable: true}\nb: {name: B, slot: ¤}",
        "characters.yaml": "c: {name: C, slots: [¤], equipment: [{id: a, slot: ¤}]}",
    }
    assert_renames(tmp_path, "itemTypes/belt", "sash", files)


@pytest.mark.parametrize(
    "table",
    [
        "Prices\n\nid,name«,formerIds»\n¤,A«,a»\nb,B\n",
        "id\tname\tFormer Ids\tcost\n¤\tA\t«a»\t1\n",
        'id,name,formerIds\n¤,"A\n""x""",«"»z«, a"»\n',
        'id,name,formerIds:json\n¤,A,"[""z""«, ""a""»]"\n',
        "id,name,tags[]«,formerIds»\n¤,A,x«,a»\n¤,,y\n,,z\nb,B,a\n",
    ],
)
def test_an_entry_in_a_csv_file(tmp_path, table):
    assert_renames(tmp_path, "items/a", "new", {"items.csv": table})


def test_a_row_that_completes_an_entry(tmp_path):
    files = {
        "lootsmith.toml": "tables = true",
        "items/a.csv": "id,cost\n¤,1\n",
        "items/b.yaml": "¤: {name: A«, formerIds: [a]»}",
    }
    assert_renames(tmp_path, "items/a", "b", files)


def test_an_abstract_entry_needs_no_former_id(tmp_path):
    assert_renames(tmp_path, "items/@a", "@b", {"items.yaml": '"¤": {cost: 1}\nc: {name: C, proto: "¤"}'})


def test_renaming_back(tmp_path):
    write(tmp_path, {"items.yaml": "b: {name: A, formerIds: [a, z]}"})
    assert run("rename", "b", "a", tmp_path).exit_code == 0
    assert files_of(tmp_path) == {"items.yaml": b"a: {name: A, formerIds: [b, z]}"}


def test_an_alias_follows_its_anchor(tmp_path):
    files = {"items.yaml": "¤: {name: A«, formerIds: [a]»}\nb: {name: B, proto: &p ¤}\nc: {name: C, proto: *p}"}
    assert_renames(tmp_path, "items/a", "z", files)


def test_the_id_in_a_field_with_no_schema_is_listed_and_left(tmp_path):
    files = {"items.yaml": "¤: {name: A«, formerIds: [a]»}\nb:\n  name: a\n  upgrade: a"}
    assert re.findall(r"--> \S+:(\d+):", assert_renames(tmp_path, "items/a", "z", files)) == ["4"]


def test_a_warning_that_is_given_once_may_pass_to_another_entry(tmp_path):
    files = {"items.yaml": "¤: {name: A«, formerIds: [a]», attributes: {hp: 1}}\nb: {name: B, attributes: {hp: 2}}"}
    assert_renames(tmp_path, "items/a", "z", files)


def test_a_dry_run_lists_the_places(tmp_path):
    saved = files_of(write(tmp_path, {"items.yaml": "a: {name: A}\nb: {name: B, proto: a}"}))
    result = run("rename", "items/a", "z", tmp_path, "--dry-run")
    assert re.findall(r"items.yaml:(\d) +(\S+) +(\w+)", result.stdout) == [
        ("1", "items/a", "id"),
        ("2", "items/b", "proto"),
    ]
    assert (result.exit_code, files_of(tmp_path)) == (0, saved)


FAMILY = """
"@iron": {name: Iron}
ironbar: {name: Bar}
"{metal}-axe": {variants: {metal: ["@iron"]}, crafting: {itemsRequired: [{id: "{metal}bar"}]}}
"""


@pytest.mark.parametrize(
    ("address", "new", "files", "words"),
    [
        ("items/iron-axe", "z", {"items.yaml": FAMILY}, "This pattern makes the id 'iron-axe'"),
        ("items/@iron", "@z", {"items.yaml": FAMILY}, "This pattern makes ids from '@iron'"),
        ("items/ironbar", "z", {"items.yaml": FAMILY}, "A family's pattern makes 'ironbar' here"),
        ("items/@a", "z", {"items.yaml": '"@a": {name: A}\nb: {proto: "@a", name: B}'}, "Without the @"),
        ("items/a", "z", {"items.yaml": "a: {name: A}\nb: {proto: &p a, name: *p}"}, "items.yaml:2"),
        ("items/a", "z", {"items.yaml": "a: {name: &p a}\nb: {proto: *p, name: B}"}, "items.yaml:"),
        ("items/a", "z", {"items.yaml": "a: {name: A}", "shops.yaml": "s: {stock: [a"}, "cannot be read"),
        (
            "mob/a",
            "z",
            {"lootsmith.toml": '[[sources]]\nfiles = "m.json"\nkind = "mob"\nrecords = "*"', "m.json": '[{"id": "a"}]'},
            "the game's own format",
        ),
        (
            "attributes/hp",
            "max-hp",
            {
                "attributes.yaml": "hp: {name: H}",
                "items.yaml": "a: {name: A, attributes: {hp: 1}, cost: {$calc: attributes.hp}}",
            },
            "cannot name 'attributes.max-hp'",
        ),
        (
            "itemTypes/ring",
            "band",
            {"itemTypes.yaml": "ring: {name: Ring}", "items.yaml": "a: {name: A, type: ring}"},
            "be worn in other slots",
        ),
        (
            "characters/a",
            "b",
            {
                "lootsmith.toml": '[game]\nhealth = "hp"',
                "characters.yaml": "a: {name: A, attributes: {hp: 1}}",
                "monsters.yaml": "b: {name: B, attributes: {hp: 1}}",
                "scenarios.yaml": "s: {party: [b], against: b}",
            },
            "This names monsters/b, and would name characters/b",
        ),
    ],
)
def test_what_cannot_be_rewritten_is_listed(tmp_path, address, new, files, words):
    assert words in refusal(tmp_path, address, new, files)


@pytest.mark.parametrize(
    ("address", "new", "words"),
    [
        ("items/swrod", "z", "Did you mean 'sword'?"),
        ("items/sword", "axe", "already another item"),
        ("items/sword", "hatchet", "a former id of 'axe'"),
        ("items/sword", "sword", "the same"),
        ("items/sword", "@sword", "abstract"),
        ("items/sword", "{a}-b", "braces"),
        ("items/sword", "", "cannot be empty"),
    ],
)
def test_an_id_that_cannot_be_had(tmp_path, address, new, words):
    files = {"items.yaml": "sword: {name: Sword}\naxe: {name: Axe, formerIds: [hatchet]}"}
    assert words in refusal(tmp_path, address, new, files, code=2)


def test_a_workbook_is_changed_by_hand_and_the_rest_by_the_command(tmp_path):
    def save_workbook(*rows):
        write(tmp_path, {"items.xlsx": workbook({"items": rows})})

    files = {
        "lootsmith.toml": "tables = true",
        "items.yaml": "¤: {name: A}",
        "shops.yaml": "s: {name: S, stock: [¤]}",
    }
    save_workbook(["id", "cost", "proto", "name"], ["a", 5], ["b", None, "a", "B"])
    said = refusal(tmp_path, "items/a", "z", {name: before(text, "a") for name, text in files.items()})
    assert "A2" in said
    assert "C3" in said
    save_workbook(["id", "cost", "proto", "name", "formerIds"], ["z", 5, None, None, "a"], ["b", None, "z", "B"])
    assert run("rename", "items/a", "z", tmp_path).exit_code == 0
    game = compile_content([tmp_path])
    assert game.entries["items"]["z"].value == {"id": "z", "name": "A", "cost": 5, "formerIds": ["a"]}
    assert not [each for each in game.findings if each.severity == "error"]


def test_every_cell_that_is_in_the_way_is_listed(tmp_path):
    rows = [["id", "proto"], *([f"b{number}", "a"] for number in range(20))]
    files = {"lootsmith.toml": "tables = true", "items.yaml": "a: {name: A}", "items.xlsx": workbook({"items": rows})}
    said = refusal(tmp_path, "items/a", "z", files)
    assert re.findall(r"items!B(\d+)", said) == [str(row) for row in range(2, 22)]


def test_a_file_that_cannot_be_replaced_leaves_all_as_they_were(tmp_path, monkeypatch):
    def move(source, target):
        if target.name == "shops.yaml" and source.name.endswith(".new"):
            raise OSError(28, "No space left on device")
        Path(source).replace(target)

    monkeypatch.setattr("lootsmith.tools.editing.saving.move", move)
    files = {"items.yaml": "a: {name: A}", "shops.yaml": "s: {name: S, stock: [a]}"}
    assert "Nothing was changed" in refusal(tmp_path, "items/a", "z", files, code=2)


@pytest.mark.parametrize("address", ["attributes/strength", "items/ironore", "skills/scribing", "items/goldpiece"])
def test_the_sample_stays_the_same_game(tmp_path, address):
    def as_text(folder):
        game = compile_content([folder])
        assert game.findings == []
        rows = (
            json.dumps({key: each.value[key] for key in each.value if key != "formerIds"}) for each in game.finished()
        )
        return sorted(row.replace("_renamed", "") for row in rows)

    content = shutil.copytree(ROOT / "content", tmp_path / "content")
    assert run("rename", address, f"{address}_renamed", content).exit_code == 0
    assert as_text(content) == as_text(ROOT / "content")


@pytest.mark.parametrize(
    "table", ["id,name,proto\n#REF!,C,a", "id,name,proto,proto\nc,C,,a", 'id,name,proto:json\nc,C,"[a"']
)
def test_a_mention_in_cells_that_were_not_read_is_in_the_way(table, tmp_path):
    files = {"lootsmith.toml": "tables = true", "items/a.yaml": "a: {name: A}\nb: {name: B}", "items/c.csv": table}
    assert "they may name 'a'" in refusal(tmp_path, "items/a", "z", files)
    assert run("rename", "items/b", "z", tmp_path).exit_code == 0


def test_a_table_that_is_not_read_is_pointed_out(tmp_path):
    files = {"items.yaml": "¤: {name: A«, formerIds: [a]», 2hand: great axe}", "more.csv": "id,proto\nb,a"}
    assert "warning[unread-file]" in assert_renames(tmp_path, "items/a", "z", files)


@pytest.mark.parametrize(
    ("old", "new", "saved"),
    [
        ("a", "+1", "'+1,A,,a\nb,B,'+1"),
        ("a", "=x", "'=x,A,,a\nb,B,'=x"),
        ("a", "#x", "'#x,A,,a\nb,B,'#x"),
        ("-a", "+1", "+1,A,,'-a\nb,B,+1"),
    ],
)
def test_a_csv_cell_is_marked_as_text_when_it_comes_to_need_that(old, new, saved, tmp_path):
    write(tmp_path, {"items.csv": f"id,name,proto,formerIds\n{old},A,,\nb,B,{old}"})
    assert run("rename", f"items/{old}", new, tmp_path).exit_code == 0
    assert files_of(tmp_path) == {"items.csv": f"id,name,proto,formerIds\n{saved}".encode()}


def test_a_former_id_with_a_comma_is_one_member_in_csv(tmp_path):
    write(tmp_path, {"items.csv": 'id,name\n"a,b",A'})
    assert run("rename", "items/a,b", "c", tmp_path).exit_code == 0
    assert compile_content([tmp_path]).entries["items"]["c"].value["formerIds"] == ["a,b"]


def test_an_id_changed_by_hand_without_its_former_id_gets_the_missing_step(tmp_path):
    files = {"items.yaml": "a: {name: A}", "items.xlsx": workbook({"items": [["id", "cost"], ["b", 1]]})}
    files["lootsmith.toml"] = "tables = true"
    assert "items!A2 of items.xlsx is this entry's row" in refusal(tmp_path, "items/a", "b", files, code=2)
