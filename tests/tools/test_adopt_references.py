"""`adopt` proposes the references that are there, and no others."""

from adopting import made_up

GEAR = [{"Id": 500 + at, "Code": f"Gear_{name}", "Name": name} for at, name in enumerate(["Axe", "Bow", "Cap", "Dart"])]


def test_by_another_field_with_the_slip_as_a_finding(tmp_path):
    drops = [{"Item": code, "Rate": 1} for code in ("Gear_Axe", "Gear_Bow", "Gear_Cap", "Gear_Drat")]
    game = made_up(tmp_path, {"items.json": GEAR, "mobs.json": [{"Id": 1, "Name": "Rat", "Drops": drops}]})
    assert game.settings["kinds"]["mobs"]["refs"] == {"Drops.*.Item": "item.Code"}
    assert game.links == ["mobs/1 item/500", "mobs/1 item/501", "mobs/1 item/502"]
    assert game.findings == [("warning", "unknown-reference", "No item has the Code 'Gear_Drat'.")]
    assert game.game.findings[0].hint == "Did you mean 'Gear_Dart'?"


def test_small_numbers_count_only_in_a_field_that_is_named_for_the_kind(tmp_path):
    types = "id,name\n" + "".join(f"{at},type {at}\n" for at in range(1, 11))
    moves = "id,type_id,power,level,contest_type_id\n1,1,2,1,1\n2,9,3,2,2\n3,4,5,3,1\n"
    game = made_up(tmp_path, {"types.csv": types, "moves.csv": moves})
    assert game.settings["kinds"] == {"moves": {"refs": {"type_id": "types"}}}
    assert "moves.contest_type_id" in game.output


def test_large_numbers_that_cannot_be_chance(tmp_path):
    mobs = [{"Id": 1, "Spoils": [501, 502, 503], "Hp": 500}]
    game = made_up(tmp_path, {"items.json": GEAR, "mobs.json": mobs})
    assert game.settings["kinds"]["mobs"]["refs"] == {"Spoils": "item"}


def test_a_word_that_happens_to_be_an_id_is_no_reference(tmp_path):
    foes = [{"id": "imp", "mood": "fire"}, {"id": "elf", "mood": "calm"}, {"id": "orc", "mood": "wild"}]
    assert made_up(tmp_path, {"foes.json": foes, "elements.json": [{"id": "fire"}, {"id": "ice"}]}).links == []


def test_keys_pairs_and_several_kinds(tmp_path):
    recipe = {"id": "stew", "needs": {"raw_meat": 1, "sea_salt": 2, "hot_pot": 1}, "gives": [["raw_meat", 2]]}
    files = {"foods.json": [{"id": "raw_meat"}, {"id": "sea_salt"}], "tools.json": [{"id": "hot_pot"}]}
    game = made_up(tmp_path, files | {"dishes.json": [recipe]})
    assert game.settings["kinds"]["dishes"]["refs"] == {"needs.$key": ["foods", "tools"], "gives.*.0": "foods"}
    assert game.findings == []


def test_addresses_need_one_line(tmp_path):
    fire = {"index": "fire", "name": "Fire", "url": "/harms/fire"}
    bolt = {"index": "bolt", "name": "Bolt", "url": "/charms/bolt", "does": {"harm": fire}}
    game = made_up(tmp_path, {"harms.json": [fire], "charms.json": [bolt]})
    assert game.settings["kinds"] == {"*": {"refs": {"**.url": "*.url"}}}
    assert game.links == ["charms/bolt harms/fire"]


def test_lines_that_say_the_same_are_joined(tmp_path):
    worn = {"head": "Gear_Cap", "left": "Gear_Axe", "right": "Gear_Bow"}
    game = made_up(tmp_path, {"items.json": GEAR, "kits.json": [{"Id": 1, "worn": worn}]})
    assert game.settings["kinds"]["kits"]["refs"] == {"worn.*": "item.Code"}


def test_a_mod_may_name_what_only_its_base_game_has(tmp_path):
    defs = [
        {"id": "Mod_Saw", "extends": "BaseTool", "needs": ["Mod_Bench", "Steel", "Wood"]},
        {"id": "Mod_Bench", "extends": "BaseTable"},
    ]
    game = made_up(tmp_path, {"things.json": defs})
    assert game.settings["kinds"]["things"]["refs"] == {"needs": "things?"}
    assert game.links == ["things/Mod_Saw things/Mod_Bench"]
    assert {each[1] for each in game.findings} == {"unknown-proto"}


def test_an_entrys_own_id_is_no_reference_at_any_depth(tmp_path):
    table = {"id": "chest", "a": {"id": "raw_meat"}, "b": [{"id": "sea_salt"}], "c": {"d": {"id": "raw_meat"}}}
    game = made_up(tmp_path, {"foods.json": [{"id": "raw_meat"}, {"id": "sea_salt"}], "hoards.json": [table]})
    assert game.settings["kinds"]["hoards"]["refs"] == {"**.id": "foods"} and game.findings == []


def test_numeric_ids_in_quotes(tmp_path):
    game = made_up(tmp_path, {"items.json": GEAR, "crops.json": [{"id": "pea", "itemId": "501"}]})
    assert game.links == ["crops/pea item/501"]


def test_a_field_with_a_dollar_sign_and_ids_with_a_point(tmp_path):
    files = {"items.json": GEAR, "kits.json": [{"id": "a", "$gives": "Gear_Axe"}], "sales.csv": "id,item_id\nx,502.0\n"}
    assert made_up(tmp_path, files).links == ["kits/a item/500", "sales/x item/502"]


def test_padded_numbers_count_in_a_field_that_is_named_for_the_kind(tmp_path):
    drops = "id,item_id,sprite\n1,001,002\n2,002,001\n"
    game = made_up(tmp_path, {"items.csv": "id,hp\n001,5\n002,6\n", "drops.csv": drops})
    assert game.settings["kinds"] == {"drops": {"refs": {"item_id": "item"}}}


def test_of_kinds_with_the_same_ids_its_own_wins_and_a_series_agrees(tmp_path):
    files = {
        "foes.csv": "id,grows\nbig_rat,big_cat\nbig_cat,big_bat\nbig_bat,\nbig_elk,\n",
        "looks.csv": "id,hue\nbig_rat,1\nbig_cat,2\nbig_bat,3\n",
        "zones.csv": "id,m1,m2,m3\na,big_elk,big_elk,big_rat\nb,big_rat,big_cat,big_cat\n",
    }
    kinds = made_up(tmp_path, files).settings["kinds"]
    assert kinds["foes"]["refs"] == {"grows": "foes"}
    assert kinds["zones"]["refs"] == {"m1": "foes", "m2": "foes", "m3": "foes"}


def test_a_field_may_name_many_kinds(tmp_path):
    kinds = ["hulls", "guns", "wheels", "radars", "brains"]
    files = {f"{kind}.json": [{"id": f"{kind}_mk1"}] for kind in kinds}
    game = made_up(tmp_path, files | {"studies.json": [{"id": kind, "gives": f"{kind}_mk1"} for kind in kinds]})
    assert sorted(game.settings["kinds"]["studies"]["refs"]["gives"]) == sorted(kinds)


def test_numbers_as_keys_become_a_wildcard(tmp_path):
    mills = [{"id": "a", "lines": {"15": {"makes": "Gear_Axe"}}}, {"id": "b", "lines": {"58": {"makes": "Gear_Bow"}}}]
    game = made_up(tmp_path, {"items.json": GEAR, "mills.json": mills})
    assert game.settings["kinds"]["mills"]["refs"] == {"lines.*.makes": "item.Code"}


def test_a_name_with_an_amount_is_no_slip(tmp_path):
    cures = [{"id": at, "charm": text} for at, text in enumerate(["long_shield", "dark_veiling", "dark_veiling,1"])]
    cures.append({"id": 9, "charm": "long_shield,0"})
    game = made_up(tmp_path, {"charms.json": [{"id": "long_shield"}, {"id": "dark_veiling"}], "cures.json": cures})
    assert game.findings == []
