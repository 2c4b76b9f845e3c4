"""A build that uses the cache gives what a build without it gives, and does less work."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import lootsmith
from cached_builds import GAME, assert_as_cold, built, stamps
from lootsmith.host import build_folder, inputs
from lootsmith.read import files as reading
from random_edits import MOD, edit_at_random
from support import copy_sample, files_of, run, write

PLUGIN = """
import lootsmith, pathlib
@lootsmith.rule("studio/outside")
def outside(entries):
    "It reads a file that is no part of the content."
    yield lootsmith.Problem(entries["items"]["cup"], "cost", pathlib.Path(__file__).with_name("said.txt").read_text())
"""


@pytest.mark.parametrize("seed", range(int(os.environ.get("CACHE_SEEDS", 2))))
def test_after_random_edits_a_warm_build_is_a_cold_one(tmp_path, seed):
    rng, content = Random(seed), copy_sample(tmp_path / "content")
    if seed % 2:
        settings = (content / "lootsmith.toml").read_text(encoding="utf-8")
        write(content, {"lootsmith.toml": re.sub(r"(?m)^\[site\]$", "[site]\npublic = true", settings)})
    layers = [content, write(tmp_path / "mod", {"items.yaml": MOD})]
    lootsmith.build(layers, "warm", keep_going=True)
    for _ in range(4):
        pages = sorted((tmp_path / "warm/docs/items").glob("*.html"))
        edit_at_random(rng, *layers, [page.stem for page in pages])
        rng.choice([Path.touch, Path.unlink, lambda page: page.write_bytes(b"Edited")])(rng.choice(pages))
        assert_as_cold(tmp_path, layers, keep_going=True)


def test_with_nothing_changed_the_compiler_is_not_even_imported(content, tmp_path):
    first, checked, before = run("build"), run("check"), stamps(tmp_path / "build")
    script = """
import sys
from lootsmith.cli import main
for command in "build", "check":
    try:
        main([command])
    except SystemExit as stop:
        assert stop.code == 0 and "lootsmith.pipeline" not in sys.modules
"""
    again = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert again.stdout == first.stdout + checked.stdout and "cots" in checked.stdout
    assert stamps(tmp_path / "build") == before


def test_after_an_edit_only_what_it_touches_is_read_made_and_written(content, tmp_path, work):
    lootsmith.build()
    before, old = stamps(tmp_path / "build"), files_of(tmp_path / "build")
    work.clear()
    write(content, {"items/ore.yaml": "ore: {name: Ore, cost: 3}\n", "items/.ore.yaml.swp": "An editor's."})
    write(content, {"items/ore.yaml~": "A backup.", "README.md": "Notes."})
    lootsmith.build()
    assert {name for name in work if re.fullmatch(r"items/\w{3}\.\w+", name)} == {
        *("items/ore.yaml", "items/ore.html", "items/bar.html")
    }
    differing = {name for name, _ in files_of(tmp_path / "build").items() ^ old.items()}
    assert {name for name, _ in stamps(tmp_path / "build").items() ^ before.items()} == differing
    assert "docs/items/bar.html" in differing


def test_a_build_that_fails_does_not_make_the_next_one_slow(content, work):
    lootsmith.build(content)
    assert not lootsmith.build(write(content, {"items/ore.yaml": "ore: ["})).ok
    work.clear()
    assert lootsmith.build(write(content, GAME)).ok
    assert "items/cup.html" not in work and "items/cup.yaml" not in work


def test_an_edit_that_keeps_a_files_size_and_time_is_seen(content, tmp_path):
    lootsmith.build(output="warm")
    about = (content / "items/ore.yaml").stat()
    write(content, {"items/ore.yaml": GAME["items/ore.yaml"].replace("2", "3")})
    os.utime(content / "items/ore.yaml", ns=(about.st_atime_ns, about.st_mtime_ns))
    assert_as_cold(tmp_path)


@pytest.mark.parametrize(
    "change",
    [
        {"content/lootsmith.toml": '[site]\ntitle = "New"'},
        {"content/item.schema.json": '{"required": ["cost"]}'},
        {"content/look/extra.css": "a {}"},
        {"content/look/kinds/items.html": "{{ entry.id }}"},
        {"content/art/cup.svg": "<svg/>"},
        {"content/art/ore.svg": "<svg/>"},
        {"content/items/notes.ods": ""},
        {"baseline.json": '{"baselineVersion": 1, "findings": []}'},
    ],
    ids=lambda change: next(iter(change)),
)
def test_every_sort_of_input_counts(content, tmp_path, change):
    settings = '[site]\nicons = "art"\ntemplates = "look"\n[kinds.items]\nschema = "item.schema.json"'
    icons = {"items/ore.yaml": "ore: {name: Ore, icon: ore.svg}", "items/mug.yaml": "mug: {name: Mug, icon: cup.svg}"}
    write(content, {"lootsmith.toml": settings, "item.schema.json": "{}", "look/extra.css": "", "art/cup.svg": ""})
    run("check", write(content, icons), "--write-baseline", "baseline.json")
    before = built(tmp_path / "warm", baseline="baseline.json")
    write(tmp_path, change)
    assert_as_cold(tmp_path, baseline="baseline.json")
    assert built(tmp_path / "warm", baseline="baseline.json") != before


def test_translations_count(content, tmp_path):
    run("translate", "de")
    before, file = built(tmp_path / "warm"), content / "locales/de.po"
    file.write_bytes(file.read_bytes().replace(b'"Ore"\nmsgstr ""', b'"Ore"\nmsgstr "Erz"'))
    assert_as_cold(tmp_path)
    assert built(tmp_path / "warm") != before


def test_options_count(content, tmp_path):
    for options in ({}, {"strict": True}, {"strict": True, "keep_going": True}, {"docs": False}, {}):
        assert_as_cold(tmp_path, **options)


def test_plugins_always_run(content, tmp_path):
    for said in ("One.", "Two."):
        write(tmp_path, {"rules.py": PLUGIN, "said.txt": said})
        assert said in lootsmith.check(plugins="rules.py").report()


def test_a_file_that_is_saved_during_a_run_is_not_remembered_as_it_was(content, monkeypatch):
    with monkeypatch.context() as patch:
        read = reading.read_bytes
        patch.setattr(reading, "read_bytes", lambda *given: write(content, {"items/ore.yaml": "["}) and read(*given))
        assert not lootsmith.check().ok
    write(content, GAME)
    assert lootsmith.check().ok


def test_among_very_many_files_a_build_is_still_right(content, tmp_path, monkeypatch):
    monkeypatch.setattr(inputs, "_MOST_FILES", 2)
    for name, text in GAME.items():
        write(content, {name: text.replace("name: ", "name: New ")})
        assert_as_cold(tmp_path)


@pytest.mark.parametrize("name", ["docs/items/cup.html", "data/items.json", "lootsmith_runtime/game.py"])
def test_an_output_that_was_edited_or_deleted_is_put_right(content, tmp_path, name):
    lootsmith.build()
    whole, path = files_of(tmp_path / "build"), tmp_path / "build" / name
    for harm in (lambda: path.write_bytes(whole[name].upper()), path.unlink, lambda: shutil.rmtree(path.parent)):
        harm()
        assert lootsmith.build().written and files_of(tmp_path / "build") == whole


def test_files_past_the_limit_on_bytes_go_by_their_times(content, tmp_path, monkeypatch):
    monkeypatch.setattr(inputs, "_MOST_BYTES", 0)
    lootsmith.build(output="warm")
    write(content, {"items/ore.yaml": GAME["items/ore.yaml"].replace("2", "3")})
    assert_as_cold(tmp_path)


@pytest.mark.parametrize("name", ["cup.html", "ore.html", "style.css"])
@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(b"Edited")], ids=["deleted", "edited"])
@pytest.mark.parametrize("step", ["_link_to_staging", "_finish"])
def test_an_output_that_is_harmed_during_a_build_is_put_right_by_the_next(
    content, tmp_path, monkeypatch, name, harm, step
):
    lootsmith.build(output="warm")
    write(content, {"items/ore.yaml": "ore: {name: Ore, cost: 3}"})
    (path,), go_on = (tmp_path / "warm").rglob(name), getattr(build_folder, step)
    with monkeypatch.context() as patch:
        patch.setattr(build_folder, step, lambda *given: (path.exists() and harm(path), go_on(*given)))
        lootsmith.build(output="warm")
    assert_as_cold(tmp_path)


KILLED = """
import itertools, os, sys, lootsmith
renames = itertools.count()
sys.addaudithook(lambda event, _: event == "os.rename" and next(renames) == int(sys.argv[1]) and os._exit(9))
lootsmith.build(output="warm")
"""


@pytest.mark.parametrize("renames", range(1, 5))
def test_a_build_that_is_killed_while_it_reuses_pages_leaves_whole_folders(content, tmp_path, renames):
    lootsmith.build(output="warm")
    lootsmith.build(write(content, {"items/ore.yaml": "ore: {name: Gold}"}), "new", cache=False)
    whole = {name: [files_of(tmp_path / each / name) for each in ("warm", "new")] for name in ("docs", "data")}
    assert subprocess.run([sys.executable, "-B", "-c", KILLED, str(renames)], check=False).returncode == 9
    for name, either in whole.items():
        assert (files_of(tmp_path / "warm" / name) or files_of(tmp_path / "warm" / f".{name}-previous")) in either
    write(content, GAME)
    assert_as_cold(tmp_path)


def test_content_in_the_caches_folder_counts(content, monkeypatch):
    monkeypatch.setenv("LOOTSMITH_CACHE", str(content / "items"))
    assert lootsmith.check().ok
    write(content, {"items/ore.yaml": "["})
    assert not lootsmith.check().ok


@pytest.mark.parametrize(("icon", "is_found"), [("out/a.svg", True), ("out/docs/a.svg", False), (".git/a.svg", False)])
def test_an_icon_beside_a_build_counts_and_one_inside_it_is_not_read(content, icon, is_found):
    write(content, {"lootsmith.toml": '[site]\nicons = "art"', "art/b.svg": "", "items/a.yaml": f"a: {{icon: {icon}}}"})
    lootsmith.build(output=content / "art/out", keep_going=True, docs=False)
    before = lootsmith.check().report()
    write(content, {f"art/{icon}": "<svg/>"})
    assert lootsmith.check().report() == lootsmith.check(cache=False).report()
    assert (lootsmith.check().report() != before) == is_found


LOOSE = {
    "lootsmith.toml": '[site]\nicons = "art"\n[kinds.items]\nschema = "item.schema.json"',
    "item.schema.json": "{}",
    "art/ore.svg": "",
    "items.yaml": "ore: {name: Ore, icon: ore.svg}",
}
LOOSE_JOBS = [{"content": "home/items.yaml"}, {"content": "content", "config": "home/lootsmith.toml"}]


@pytest.mark.parametrize("job", LOOSE_JOBS, ids=["lone file", "config"])
def test_what_lies_beside_a_lone_file_or_a_config_is_no_input_unless_it_is_named(tmp_path, job, work, monkeypatch):
    monkeypatch.setattr(inputs, "_MOST_FILES", 10)
    home = write(tmp_path / "home", LOOSE | {f"photos/{number}.jpg": "" for number in range(10)})
    write(tmp_path / "content", {"items.yaml": LOOSE["items.yaml"]})
    before = built(tmp_path / "warm", **job, keep_going=True)
    work.clear()
    write(home, {"report.json": "{}"})
    assert built(tmp_path / "warm", **job, keep_going=True) == before and work == []
    for change in (
        {"art/ore.svg": "<svg/>"},
        {
            "item.schema.json": '{"$ref": "https://example.com/base"}',
            "a.schema.json": '{"$id": "https://example.com/base"}',
        },
        {"a.schema.json": '{"$id": "https://example.com/base", "required": ["cost"]}'},
        {"lootsmith.toml": '[site]\ntitle = "New"'},
    ):
        write(home, change)
        assert_as_cold(tmp_path, **job, keep_going=True)


def test_a_large_file_is_stored_once_a_second_run_finds_it_unchanged(content, tmp_path, work, monkeypatch):
    monkeypatch.setattr(reading, "_LARGE_FILE_BYTES", 1_000)
    write(content, {"items/large.yaml": "".join(f"i{number}: {{name: I}}\n" for number in range(100))})
    for edit in range(4):
        assert lootsmith.build(write(content, {"items/ore.yaml": f"ore: {{name: O{edit}}}"}), "warm").ok
    assert (work.count("items/large.yaml"), work.count("items/cup.yaml")) == (2, 1)
    assert_as_cold(tmp_path)
