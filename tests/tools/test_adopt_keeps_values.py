"""`adopt` neither loses nor invents a value where data only looks like a convention, and says what it guessed."""

import os

import pytest

from adopting import adopted, made_up
from lootsmith.pipeline import compile_content
from lootsmith.read.existing.ids import own_kind_name
from lootsmith.schema.kinds import builtin_kinds
from support import write

TWO = [{"id": "a", "hp": 1}, {"id": "b", "hp": 2}]


def said(game):
    return " ".join(game.output.split())


def test_a_tree_hands_nothing_down(tmp_path):
    shelves = [{"id": "arms", "icon": "a.png", "desc": "All"}, {"id": "axes", "parent": "arms"}]
    zones = "id,name,parent_id,boss,reward\n1,World,,Dragon,100\n2,Town,1,,\n3,Cave,1,Bat,\n"
    bundles = made_up(tmp_path, {"shelves.json": shelves, "zones.csv": zones}).bundles
    assert bundles["shelves"]["axes"] == shelves[1]
    assert bundles["zones"]["2"] == {"id": "2", "name": "Town", "parent_id": 1}


def test_parents_under_a_vague_name_are_told(tmp_path):
    game = made_up(tmp_path, {"arms.json": [{"id": "a", "hp": 1, "cost": 2}, {"id": "b", "base": "a"}]})
    assert "Records inherit from their 'base'." in said(game)


def test_prose_is_no_parent_and_no_abstract_id(tmp_path):
    books = [{"id": "a", "basedOn": "A Novel"}, {"id": "b", "basedOn": "True events"}]
    papers = [{"id": "a", "abstract": "Short", "parent": "root"}, {"id": "b", "abstract": "Tiny"}]
    notes = [{"id": "a", "abstract": "Short"}, {"id": "b", "extends": "a", "abstract": "Tiny"}]
    bundles = made_up(tmp_path, {"books.json": books, "papers.yml": papers, "notes.jsonc": notes}).bundles
    assert [*bundles["books"].values(), *bundles["papers"].values()] == books + papers
    assert [each["abstract"] for each in bundles["notes"].values()] == ["Short", "Tiny"]


def test_an_abstract_record_keeps_its_name_where_others_are_numbered(tmp_path):
    rows = [{"abstract": "meal", "time": 5}, *({"copy-from": "meal", "serves": at} for at in (1, 2))]
    game = made_up(tmp_path, {"recipes.json": rows})
    assert [each["time"] for each in game.bundles["recipes"].values()] == [5, 5] and game.findings == []


def test_a_parent_is_not_a_namesake_of_an_unlike_kind(tmp_path):
    rows = [
        {"type": "armor", "id": "cap", "mass": 1, "warmth": 2},
        {"type": "armor", "id": "hat", "copy-from": "cap"},
        {"type": "recipe", "id": "knit", "copy-from": "cap", "time": 5},
    ]
    bundles = made_up(tmp_path, {"data.json": rows}).bundles
    assert bundles["recipe"] == {"knit": {"id": "knit", "time": 5}} and bundles["armor"]["hat"]["mass"] == 1


def test_a_mod_may_name_the_record_that_it_changes_as_its_parent(tmp_path):
    changed = [{"id": "b", "copy-from": "b", "cost": 9}]
    game = made_up(tmp_path / "alone", {"gear.json": changed})
    assert game.findings == [("warning", "unknown-proto", "There is no earlier 'b' for this one to inherit from.")]
    made_up(tmp_path, {"gear.json": [TWO[0], {"id": "b", "copy-from": "a", "cost": 1}]})
    mod = write(tmp_path / "mod", {"gear.json": '[{"id": "b", "copy-from": "b", "cost": 9}]'})
    both = compile_content([tmp_path / "data", mod])
    assert (both.entries["gear"]["b"].value, both.findings) == ({"id": "b", "hp": 1, "cost": 9}, [])


def test_a_name_of_ours_replaces_no_field(tmp_path):
    rows = {key: {"hidden": "x", "_hidden": "mine", "id": f"{key}1", "_key": "mine too"} for key in "ab"}
    expected = {"id": "a1", "_hidden": "mine", "__hidden": "x", "_key": "mine too", "__key": "a"}
    assert made_up(tmp_path, {"gear.json": rows}).bundles["gear"]["a1"] == expected


@pytest.mark.parametrize(
    ("table", "ids"),
    [
        ("id,hp\n1-1,1\n1-2,1\n2-1,1\n2-2,1\n9,1\n", ["1-1", "1-2", "2-1", "2-2", "9"]),
        ("id,hp\n1,1\n2,1\n1-3,1\n2-4,1\n", ["1", "1-3", "2", "2-4"]),
        ("id,hp\n1,1\n4-6,1\n", ["1", "4", "5", "6"]),
        ("name,start_id,end_id\nroad,1,4\nriver,7,9\n", ["river", "road"]),
        ("id,fromid,toid\n1,,\n,10,900000\n", ["1", "10-900000"]),
    ],
)
def test_only_a_range_is_expanded(table, ids, tmp_path):
    game = made_up(tmp_path, {"zones.csv": table})
    assert (game.ids, game.findings) == ({"zones": ids}, [])
    assert ("A range of ids" in game.output) == ("5" in ids)


def test_a_repeated_id_takes_a_number_that_is_free(tmp_path):
    rows = [{"id": name, "hp": at} for at, name in enumerate(["a", "a", "a~2", "b", "c"])]
    bundle = made_up(tmp_path, {"foes.json": rows}).bundles["foes"]
    assert {key: each["hp"] for key, each in bundle.items()} == {"a": 0, "a~3": 1, "a~2": 2, "b": 3, "c": 4}


@pytest.mark.parametrize("name", ["foes.json", "foes.yml"])
def test_of_a_key_that_is_set_twice_the_last_counts(name, tmp_path):
    game = made_up(tmp_path, {name: '[{"id": "a", "hp": 1, "hp": 2}]'})
    assert game.bundles["foes"]["a"]["hp"] == 2 and game.findings[0][:2] == ("warning", "duplicate-key")


def test_codes_that_look_like_numbers_stay_text(tmp_path):
    row = made_up(tmp_path, {"gear.csv": "id,x,y,z\na,-1234567890123456789,12e3,1.5e-3\n"}).bundles["gear"]["a"]
    assert row == {"id": "a", "x": "-1234567890123456789", "y": "12e3", "z": 0.0015}


def test_a_record_may_have_the_name_of_a_header_or_of_another_tools_file(tmp_path):
    words = {"version": 2, "sword": {"hp": 1}, "meta": {"hp": 2}, "axe": {"hp": 4}, "header": {"by": "us"}}
    game = made_up(tmp_path, {"words.json": words, "shop/package.json": TWO})
    assert game.ids == {"package": ["a", "b"], "words": ["axe", "meta", "sword"]}


def test_an_inherit_mark_leaves_a_json_group_a_group(tmp_path):
    rows = [{"id": "a", "x": {"inherit": False, "value": 3}}, {"id": "b", "extends": "a"}]
    assert made_up(tmp_path, {"gear.json": rows}).bundles["gear"]["a"]["x"] == {"value": 3}


def test_a_list_in_a_comment_does_not_make_lists_append(tmp_path):
    text = '<all><!-- <li> --><unit id="a" hp="1"/><unit id="b" extends="a"/></all>'
    assert "merge" not in made_up(tmp_path, {"all.xml": text}).text


def test_hidden_entries_and_an_unread_project_file_are_told(tmp_path):
    folder = write(tmp_path / "data", {"feats.yml": "- {id: a, hidden: true}\n- {id: b}\n", "lootsmith.toml": ""})
    output = said(adopted(folder, tmp_path / "other.toml"))
    assert "1 entry whose 'hidden' is true" in output and "has a lootsmith.toml already" in output


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such names.")
@pytest.mark.parametrize("name", ["a*", "a?", "{kind}", "e\\f"])
def test_a_files_name_is_no_pattern(name, tmp_path):
    others = {"ab.json": {"rows": [{"id": "q", "z": 1}]}, "cd.json": {"rows": [{"id": "q", "y": 1}]}}
    game = made_up(tmp_path, {f"{name}.json": TWO} | others)
    assert (sorted(game.ids.values()), game.findings) == ([["a", "b"], ["q"], ["q"]], [])


def test_the_kinds_that_give_way_to_ours_stay_the_same():
    """One more would rename a bundle of the games that have a kind of that name."""
    assert {name: own_kind_name(name) for name in builtin_kinds(with_game=True)} == {
        "attributes": "attribute",
        "characters": "character",
        "classPaths": "classPath",
        "effects": "effect",
        "encounters": "encounter",
        "feats": "feat",
        "itemTypes": "itemType",
        "items": "item",
        "monsters": "monster",
        "scenarios": "scenario",
        "shops": "shop",
        "skills": "skill",
        "spells": "spell",
        "treasures": "treasure",
    }
