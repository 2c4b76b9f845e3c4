"""The `adopt` command, its suggestion by `check`, and the encyclopedia of what it adopts."""

import json
import re

import pytest

from adopting import made_up
from lootsmith.site import Site
from support import ROOT, files_of, run, write

GAME = {
    "items.csv": "id,identifier,cost\n7,iron-sword,5\n8,oak-bow,6\n9,moon-key,7\n",
    "mobs.yaml": "Body:\n- {Id: 1, Name: Rat, Drops: [{item_id: 7, rate: 35}, {item_id: 9, rate: 1}]}\n",
}


def test_only_the_project_file_is_written_and_then_the_build_succeeds(tmp_path):
    data = write(tmp_path / "data", GAME)
    before = files_of(data)
    assert "Found 4 entries of 2 kinds in 2 files" in run("adopt", data).stdout
    after = files_of(data)
    assert after.pop("lootsmith.toml") and after == before
    assert run("build", data, "-o", tmp_path / "build", "--strict").exit_code == 0


@pytest.mark.parametrize("name", ["lootsmith.toml", "Lootsmith.TOML"])
def test_a_project_file_is_never_overwritten(name, tmp_path):
    data = write(tmp_path / "data", GAME | {name: "mine"})
    for options in ([], ["-o", data / name]):
        result = run("adopt", data, *options)
        assert result.exit_code == 2 and "never overwritten" in result.stderr
    assert (data / name).read_text(encoding="utf-8") == "mine"
    assert "--config" in run("adopt", data, "-o", tmp_path / "other.toml").stdout


@pytest.mark.parametrize("files", [{"notes.md": "Hello"}, {"a.json": "{"}, {"a.json": "[]", "b.yaml": ""}])
def test_with_no_records_nothing_is_written(files, tmp_path):
    result = run("adopt", write(tmp_path, files))
    assert result.exit_code == 2 and "No records were found" in result.stderr
    assert set(files_of(tmp_path)) == set(files)


def test_a_file_that_cannot_be_written_is_wrong_usage(tmp_path):
    result = run("adopt", write(tmp_path, GAME), "-o", tmp_path / "absent" / "a.toml")
    assert result.exit_code == 2 and "Cannot write" in result.stderr


def test_it_says_what_it_could_not_read(tmp_path):
    game = made_up(tmp_path, GAME | {"bad.json": '[\n{"id": }]', "more.toml": "a = 1"})
    assert re.search(r"Could not read:\s+bad.json:2: .*\s+more.toml: ", game.output)
    assert ("error", "syntax") in [each[:2] for each in game.findings]


def test_odd_names_stay_text_in_the_project_file(tmp_path):
    record = {"id": "a_1", 'x"\n[checks]\x7f.y': ["a_1", "b_2", "c_3", "d_4", "no\nsuch"]}
    game = made_up(tmp_path, {"it's é.json": [record, {"id": "b_2"}, {"id": "c_3"}, {"id": "d_4"}]})
    assert len(game.links) == 4 and [each[1] for each in game.findings] == ["unknown-reference"]


def test_check_suggests_it_only_where_it_is_plainly_needed(tmp_path):
    def suggests(folder):
        return "lootsmith adopt" in run("check", folder).stdout

    foreign = write(tmp_path / "a", {"arms.json": '[{"index": "a"}, {"index": "b"}, {"index": "c"}]'})
    assert suggests(foreign)
    assert not suggests(write(foreign, {"lootsmith.toml": ""}))
    assert not suggests(write(tmp_path / "b", {"items.yaml": "- {id: a, name: A}\n- {name: B}\n"}))
    assert not suggests(ROOT / "content")


def test_pages_have_names_and_links_and_the_values_as_built(tmp_path):
    site = Site(made_up(tmp_path, GAME).game)
    rat, sword = site.file("mobs/1.html").decode(), site.file("item/7.html").decode()
    assert re.search(r'href="../item/7.html"[^>]*>Iron Sword<', rat) and '"item_id":7' in rat
    assert re.search(r">Rat</a> <small>Rate: 35", sword)


def test_a_public_site_does_not_name_a_hidden_entry_by_any_field(tmp_path):
    files = {
        "items.json": [{"id": 1, "code": "Moon_Key", "hidden": True}, {"id": 2, "code": "Oak_Bow", "name": "Bow"}],
        "mobs.json": [{"id": 5, "name": "Rat", "drops": {"Moon_Key": 1, "Oak_Bow": 2}, "holds": "Moon_Key"}],
    }
    settings = '[site]\npublic = true\n[[sources]]\nfiles = "{kind}.json"\nrecords = "*"\n[kinds.mobs]\n'
    settings += 'refs = {"drops.$key" = "item.code", holds = "item.code"}\n'
    write(tmp_path / "data", {name: json.dumps(body) for name, body in files.items()} | {"lootsmith.toml": settings})
    assert run("build", tmp_path / "data", "-o", tmp_path / "build").exit_code == 0
    pages = files_of(tmp_path / "build" / "docs")
    assert not [name for name, body in pages.items() if b"Moon" in body]
    assert b">Bow</a>" in pages["mobs/5.html"] and b">Rat</a>" in pages["item/2.html"]
