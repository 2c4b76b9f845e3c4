"""`adopt` finds the records, kinds, ids and parents of small games in each shape."""

import pytest

from adopting import made_up
from sheets import workbook


def test_records_under_a_key_take_their_kind_from_the_header(tmp_path):
    def table(kind, *rows):
        return f"Header: {{Type: {kind}, Version: 1}}\nBody:\n" + "".join(f"- {row}\n" for row in rows)

    game = made_up(
        tmp_path,
        {
            "arms.yml": table("ITEM_DB", "{Id: 11, Name: Sword, Attack: 5}", "{Id: 12, Name: Axe, Attack: 6}"),
            "food.yml": table("ITEM_DB", "{Id: 51, Name: Apple, Heals: 5}"),
            "foes.yml": table("MOB_DB", "{Id: 11, Name: Rat, Ai: 09}"),
            "all.yml": "Header: {Type: ITEM_DB}\nFooter: {Imports: [{Path: arms.yml}]}\n",
        },
    )
    assert game.ids == {"item": ["11", "12", "51"], "mob": ["11"]}
    assert game.bundles["mob"]["11"] == {"id": "11", "Id": 11, "Name": "Rat", "Ai": "09"}
    assert game.findings == [] and "Header" in game.output


def test_a_list_in_each_file_needs_one_source(tmp_path):
    game = made_up(
        tmp_path,
        {
            "Items.json": [None, {"id": 1, "name": "Potion", "price": "dear"}, {"id": 2, "name": "Ether", "price": 9}],
            "Weapons.json": [None, {"id": 1, "name": "Sword", "price": 5}, {"id": 2, "name": "Axe", "price": 6}],
            "Troops.json": [None, {"id": 1, "name": "Bats", "type": "air"}],
        },
    )
    assert game.ids == {"Item": ["1", "2"], "Troops": ["1"], "Weapons": ["1", "2"]}
    assert game.settings["sources"] == [{"files": "{kind}.json", "records": "*"}]
    assert game.findings == []


def test_a_folder_of_alike_lists_is_one_kind(tmp_path):
    files = {"gear/hats.json": [{"id": "cap", "armor": 1}], "gear/boots.json": [{"id": "clog", "armor": 2}]}
    assert made_up(tmp_path, files).ids == {"gear": ["cap", "clog"]}


def test_files_of_one_name_with_the_same_ids_are_kept_apart(tmp_path):
    game = made_up(tmp_path, {f"{each}/lines.csv": "id,text\na,A\nb,B\n" for each in ("en", "de")})
    assert game.ids == {"de_lines": ["a", "b"], "en_lines": ["a", "b"]} and game.findings == []


def test_a_type_is_the_kind_only_where_the_records_differ(tmp_path):
    rat, gem = {"id": "rat", "type": "monster", "hp": 3}, {"id": "gem", "type": "loot", "worth": 5}
    assert made_up(tmp_path / "a", {"content.json": [rat, gem]}).ids == {"loot": ["gem"], "monster": ["rat"]}
    arms = [{"id": "axe", "type": "melee", "damage": 3}, {"id": "bow", "type": "ranged", "damage": 2}]
    assert made_up(tmp_path / "b", {"arms.json": arms}).bundles["arms"]["bow"] == arms[1]


def test_yaml_documents_are_records(tmp_path):
    game = made_up(tmp_path, {"all.yaml": "kind: Quest\nid: a\ngoal: x\n---\nkind: Zone\nid: b\nsize: 2\n"})
    assert game.ids == {"Quest": ["a"], "Zone": ["b"]}


def test_collections_in_one_file_and_ids_as_keys(tmp_path):
    whole = {
        "version": 3,
        "items": {"sword": {"cost": 5}, "axe": {"cost": 6}},
        "foes": [{"name": "Rat", "hp": 3}],
        "rules": {"speed": 2},
    }
    game = made_up(tmp_path, {"game.json": whole, "units.ini": "[archer]\nhp=5\n[knight]\nhp=9\nextends=archer\n"})
    assert game.ids == {"foes": ["Rat"], "item": ["axe", "sword"], "rules": ["game"], "units": ["archer", "knight"]}
    assert game.findings == []


def test_a_file_for_each_record(tmp_path):
    drops = {"pools": [{"rolls": 1, "entries": [{"name": "pack:ruby"}]}]}
    game = made_up(
        tmp_path,
        {
            "pack/loot_tables/blocks/ore.json": drops,
            "pack/loot_tables/mobs/golem.json": drops,
            "pack/goals/root.json": {"display": {"title": "Root"}},
            "pack/goals/mine.json": {"parent": "pack:root", "display": {"title": "Mine"}, "loot": ["pack:blocks/ore"]},
        },
    )
    assert game.ids == {"goals": ["mine", "root"], "loot_tables": ["blocks/ore", "mobs/golem"]}
    assert game.links == ["goals/mine goals/root", "goals/mine loot_tables/blocks/ore"]


def test_a_record_with_a_list_inside_is_still_one_record(tmp_path):
    files = {f"foes/{name}.json": {"hp": 3, "drops": [{"id": "tail"}, {"id": "fur"}]} for name in ("rat", "cat")}
    assert made_up(tmp_path, files).ids == {"foes": ["cat", "rat"]}


def test_records_in_groups_take_the_groups_values(tmp_path):
    columns = [
        {"era": "Old", "techs": [{"name": "Fire", "row": 1, "cost": 2}, {"name": "Wheel", "row": 2, "cost": 3}]},
        {"era": "New", "techs": [{"name": "Steam", "row": 1, "cost": 9}]},
    ]
    goods = '<shop><category name="Food"><ware id="pie"/><ware id="jam"/></category><category name="Ore"><ware id="tin"/></category></shop>'  # noqa: E501
    bundles = made_up(tmp_path, {"tree.json": columns, "goods.xml": goods}).bundles
    assert bundles["techs"]["Steam"] == {"id": "Steam", "name": "Steam", "row": 1, "cost": 9, "era": "New"}
    assert bundles["ware"]["tin"] == {"id": "tin", "_name": "Ore"}


def test_xml_with_attributes_pairs_and_ranges(tmp_path):
    items = """<items>
      <item id="1" name="water"/><item fromid="100" toid="102" name="wall"/>
      <item id="7" name="sword"><attribute key="weight" value="35"/><attribute key="attack" value="14"/></item>
    </items>"""
    monster = '<monster name="{}" race="blood"><health max="20"/><loot><drop name="gold" value="3"/></loot></monster>'
    index = '<monsters><monster name="Rat" file="rat.xml"/><monster name="Orc" file="orc.xml"/></monsters>'
    files = {"items.xml": items, "foes/all.xml": index}
    game = made_up(tmp_path, files | {f"foes/{name.lower()}.xml": monster.format(name) for name in ("Rat", "Orc")})
    assert game.ids["item"] == ["1", "100", "101", "102", "7"] and game.ids["monster"] == ["Orc", "Rat"]
    assert game.bundles["item"]["7"] == {"id": "7", "name": "sword", "weight": 35, "attack": 14}
    assert game.bundles["monster"]["Rat"]["loot"] == {"drop": {"name": "gold", "value": 3}}
    assert game.findings == []


def test_an_element_that_fell_out_of_its_record_is_reported(tmp_path):
    items = '<items>\n<item id="1"><sprite>a</sprite></item>\n<item id="2"/><sprite>b</sprite>\n</items>'
    (finding,) = made_up(tmp_path, {"items.xml": items}).game.findings
    assert (finding.code, finding.line) == ("stray-text", 3)


def test_a_mod_with_named_parents_and_lists_that_append(tmp_path):
    defs = """<Defs>
      <ThingDef Name="Base" ParentName="GameBase" Abstract="True"><tags><li>a</li></tags><hp>5</hp></ThingDef>
      <ThingDef Name="Lamps" ParentName="Base"><defName>Lamp</defName><tags><li>b</li></tags></ThingDef>
      <ThingDef ParentName="Base"><defName>Rock</defName><tags> </tags></ThingDef>
      <ThingDef ParentName="Lamps"><defName>Torch</defName><tags Inherit="False"><li>c</li></tags></ThingDef>
      <RecipeDef ParentName="GameRecipe"><defName>Make</defName><cost><Oil_Lamp>1</Oil_Lamp></cost></RecipeDef>
    </Defs>"""
    game = made_up(tmp_path, {"defs.xml": defs})
    assert game.bundles["ThingDef"] == {
        "Lamp": {"id": "Lamp", "defName": "Lamp", "Name": "Lamps", "tags": ["a", "b"], "hp": 5},
        "Rock": {"id": "Rock", "defName": "Rock", "tags": ["a"], "hp": 5},
        "Torch": {"id": "Torch", "defName": "Torch", "tags": ["c"], "hp": 5},
    }
    assert [each[:2] for each in game.findings] == [("warning", "unknown-proto")] * 2


def test_types_that_inherit_from_each_other_are_one_kind(tmp_path):
    records = [
        {"type": "TOOL", "abstract": "blade", "weight": 5},
        {"type": "TOOL", "id": "knife", "copy-from": "blade"},
        {"type": "GENERIC", "id": "shard", "copy-from": "blade", "sharp": False},
        {"type": "terrain", "id": ["sand", "dune"], "slows": 2},
    ]
    game = made_up(tmp_path, {"data.json": records})
    assert game.ids == {"TOOL": ["knife", "shard"], "terrain": ["dune", "sand"]}
    assert game.bundles["TOOL"]["shard"] == {"id": "shard", "type": "GENERIC", "weight": 5, "sharp": False}


def test_components_are_matched_by_their_type(tmp_path):
    text = """
    - {type: entity, id: Door, components: [{type: Sprite, file: door, layer: 1}, {type: Hinge}], solid: true}
    - {type: entity, id: Gate, parent: Door, components: [{type: Sprite, file: gate}]}
    """
    gate = made_up(tmp_path, {"doors.yml": text}).bundles["entity"]["Gate"]
    assert gate["components"] == [{"type": "Sprite", "file": "gate", "layer": 1}, {"type": "Hinge"}]


def test_a_tree_of_categories_is_not_inheritance(tmp_path):
    game = made_up(tmp_path, {"shelves.csv": "id,name,parent_id\n1,All,\n2,Food,1\n3,Fruit,2\n"})
    assert "proto_key" not in game.text and game.links == ["shelves/2 shelves/1", "shelves/3 shelves/2"]


@pytest.mark.parametrize(
    ("table", "ids"),
    [
        ("foe_id,stat_id,amount\n1,1,40\n1,2,41\n2,1,42\n", ["1-1", "1-2", "2-1"]),
        ("Name;Damage\nBow;3\nClub;3\n", ["Bow", "Club"]),
        ("About,,Values,\nid,name,cost,mass\n4,Bow,1,2\n", ["4"]),
        ("id,cost\n,gold\n,each\n1,5\n2,6\n3,7\n", ["1", "2", "3", "gear-1", "gear-2"]),
        ("x,y\n1,2\n1,3\n", ["1", "2"]),
        ("\ufeffGearID,Cost\r\n7,1\r\n\r\n9,1\r\n", ["7", "9"]),
    ],
)
def test_a_table_with_no_id_column(table, ids, tmp_path):
    game = made_up(tmp_path, {"gear.csv": table})
    assert game.ids == {"gear": ids} and game.findings == []


def test_a_sheet_gives_its_kind_unless_it_has_no_name(tmp_path):
    sheets = {"Sheet1": [["id", "hp"], ["rat", 3]], "Traps": [["Made by us"], ["id", "harm"], ["pit", 2]]}
    assert made_up(tmp_path, {"foes.xlsx": workbook(sheets)}).ids == {"Traps": ["pit"], "foes": ["rat"]}


def test_files_whose_ending_gives_no_format(tmp_path):
    game = made_up(
        tmp_path,
        {
            "gear.txt": "INCLUDE more.txt\n[item]\nid=1\nname=Dagger\nbonus=a\nbonus=b\n[item]\nid=2\nname=Gem\n",
            "rules.rul": "units:\n  - type: STR_SCOUT\n    speed: 3\n  - type: STR_TANK\n    speed: 1\n",
            "README.txt": "A game.\nEnjoy it: really.\n",
            "package.json": {"name": "tools"},
        },
    )
    assert game.ids == {"item": ["1", "2"], "units": ["STR_SCOUT", "STR_TANK"]}
    assert game.bundles["item"]["1"]["bonus"] == ["a", "b"] and game.findings == []


def test_expected_faults_are_warnings_and_nothing_is_lost(tmp_path):
    rows = "".join(f"- {{id: {name}, hp: {at}}}\n" for at, name in enumerate("abcda"))
    game = made_up(tmp_path, {"foes.yaml": rows + "- {id: e, hp: 1, hp: 2}\n"})
    assert game.ids == {"foes": ["a", "a~2", "b", "c", "d", "e"]}
    assert game.settings["checks"] == {"duplicate-id": "warning", "duplicate-key": "warning"}
    assert {each[0] for each in game.findings} == {"warning"}


def test_a_games_own_fields_may_have_the_names_of_ours(tmp_path):
    record = {"id": "a", "name": {"en": "A"}, "description": ["x"], "icon": 7, "tags": 3, "proto": 1, "variants": [1]}
    record |= {"cost": {"$mod": 1}}
    game = made_up(tmp_path, {"items.json": [record], "monsters.json": [{"id": "@b{c}", "hidden": "yes"}]})
    assert game.bundles == {"item": {"a": record}, "monster": {"@b{c}": {"id": "@b{c}", "_hidden": "yes"}}}
    assert game.findings == []


def test_parents_named_by_their_paths_and_a_name_inside_a_group(tmp_path):
    unit = '<Entity parent="{}"><Identity><Name>{}</Name></Identity></Entity>'
    files = {
        "base.xml": "<Entity><Health><Max>100</Max></Health></Entity>",
        "greek/spear.xml": unit.format("base", "Hoplite"),
        "greek/guard.xml": unit.format("greek/spear", "Guard"),
        "roman/spear.xml": unit.format("base", "Triarius"),
    }
    game = made_up(tmp_path, files)
    assert game.bundles["Entity"]["greek/guard"]["Health"] == {"Max": 100}
    assert game.settings["kinds"]["Entity"]["name_key"] == "Identity.Name"


def test_pairs_may_hold_the_id_and_the_parent(tmp_path):
    def thing(**fields):
        return "<thing>" + "".join(f'<property name="{k}" value="{v}"/>' for k, v in fields.items()) + "</thing>"

    game = made_up(tmp_path, {"all.xml": f"<things>{thing(id='a', hp=2)}{thing(id='b', Extends='a')}</things>"})
    assert game.bundles == {"thing": {"a": {"id": "a", "hp": 2}, "b": {"id": "b", "hp": 2}}}


def test_a_text_for_each_id(tmp_path):
    game = made_up(tmp_path, {"lines.json": {f"line{at}": f"Text {at}" for at in range(8)}})
    assert game.bundles["lines"]["line3"] == {"id": "line3", "value": "Text 3"}


@pytest.mark.parametrize("keys", [["7", "9"], [f"foe_{letter}" for letter in "abcdefgh"]])
@pytest.mark.parametrize("is_named", [False, True])
def test_a_list_for_each_id_is_one_kind(keys, is_named, tmp_path):
    rows = [{"gives": "fur", "odds": 2}, {"gives": "tail", "odds": 1}]
    lists = dict.fromkeys(keys, rows)
    game = made_up(tmp_path, {"drops.json": {"data": lists} if is_named else lists})
    assert game.bundles == {"drops": {key: {"id": key, "value": rows} for key in keys}}


def test_one_repeated_section_is_a_repeated_id(tmp_path):
    game = made_up(tmp_path, {"units.ini": "[Tank]\nhp=1\n[Jeep]\nhp=2\n[Boat]\nhp=3\n[Tank]\nhp=9\n"})
    assert game.ids == {"units": ["Boat", "Jeep", "Tank", "Tank~2"]}
    assert [each[1] for each in game.findings] == ["duplicate-id"]


def test_ini_of_one_line_or_with_a_directive(tmp_path):
    marks = "APPEND\n[mark]\nid=low\nhue=1\n[mark]\nid=high\nhue=2\n"
    game = made_up(tmp_path, {"marks.txt": marks, "foes/rat.txt": "# Small.\nhp=1\n", "foes/cat.txt": "hp=2\nmp=1\n"})
    assert game.ids == {"foes": ["cat", "rat"], "mark": ["high", "low"]}


def test_any_ending_is_tried_where_nothing_else_is_data(tmp_path):
    files = {"gear/axe.thing": {"cost": 1}, "gear/bow.thing": {"cost": 2}, "gear/axe.png": b"\x89PNG\r\n\x1a\n\0="}
    game = made_up(tmp_path, files)
    assert (game.ids, game.findings) == ({"gear": ["axe", "bow"]}, [])


def test_a_name_in_several_languages_is_no_part_of_an_id(tmp_path):
    hero = '<hero><side>{}</side><called>{}</called><called lang="de">X</called></hero>'
    rows = [("red", "Ann"), ("red", "Bo"), ("blue", "Ann")]
    game = made_up(tmp_path, {"heroes.xml": f"<heroes>{''.join(hero.format(*each) for each in rows)}</heroes>"})
    assert (game.ids, game.findings) == ({"hero": ["1", "2", "3"]}, [])


def test_a_file_that_is_passed_over_beside_data_is_told(tmp_path):
    files = {"units.txt": "[tank]\nhp=1\n[jeep]\nhp=2\n", "boats.txt": "boat {\n hp 3\n}\n", "README.txt": "Hello.\n"}
    output = made_up(tmp_path, files).output
    assert "boats.txt: Its format could not be told." in output and "README" not in output
