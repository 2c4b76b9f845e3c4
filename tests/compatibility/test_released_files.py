"""The content, build, save and baseline in tests/released keep opening, with nothing lost."""

import compileall
import hashlib
import json
import shutil
from importlib.util import cache_from_source
from pathlib import Path

import pytest

import lootsmith
from lootsmith.runtime import clocks, effects, events, load, saves
from support import ROOT, files_of, run, write

RELEASED = ROOT / "tests" / "released"
CHECKSUM = "9d879e3582dd1ab1c43120ac19c83620c030236ba0fbe4f8e4acd9f2b5474d31"


def read_json(path):
    return json.loads(path.read_bytes())


def released_bundles():
    kinds = read_json(RELEASED / "build/data/manifest.json")["kinds"]
    return {kind: read_json(RELEASED / "build/data" / about["file"]) for kind, about in kinds.items()}


def assert_has_released_data(build):
    content = load(build)
    assert {kind: dict(content[kind]) for kind in content} == released_bundles()
    assert content.currency == "coin"
    assert content.variables == {"LVL": "level", "STR": "attributes/strength"}
    assert content.former_ids == {"items": {"foil": "rapier"}}


def test_the_files_are_unchanged():
    files = files_of(RELEASED)
    del files["README.md"]
    assert hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest() == CHECKSUM


def test_the_build_loads():
    assert_has_released_data(RELEASED / "build")


def test_the_build_loads_after_git_gives_it_windows_line_ends(tmp_path):
    files = {name: data.replace(b"\n", b"\r\n") for name, data in files_of(RELEASED / "build").items()}
    assert_has_released_data(write(tmp_path, files))
    assert lootsmith.build(RELEASED / "content", tmp_path, baseline=RELEASED / "baseline.json", docs=False).written


def test_the_content_builds_to_the_same_entries(tmp_path):
    result = lootsmith.build(RELEASED / "content", tmp_path, baseline=RELEASED / "baseline.json", strict=True)
    assert result.written, result.report()
    assert_has_released_data(tmp_path)
    assert run("diff", RELEASED / "build", tmp_path).stdout == "No changes.\n"


def test_the_baseline_hides_its_finding():
    (finding,) = lootsmith.check(RELEASED / "content").findings
    assert (finding.code, finding.id) == ("invalid-value", "pebble")
    report = lootsmith.check(RELEASED / "content", baseline=RELEASED / "baseline.json").report()
    assert report == "The baseline hides 1 known finding.\nChecked 11 entries: no errors, no warnings.\n"


@pytest.mark.parametrize("times_saved_again", [0, 1])
def test_the_save_loads_and_plays_on(times_saved_again):
    content, text = load(RELEASED / "build"), (RELEASED / "save.json").read_text(encoding="utf-8")
    for _ in range(1 + times_saved_again):
        clock, ended = clocks.ManualClock(), []
        rules = effects.Rules(clock=clock, events=events.Events())
        rules.register("glow", pytest.fail, ended.append)
        loaded = saves.load(text, content, clock=clock, events=rules.events, rules=rules)
        text = saves.dump(loaded.character, content, path=loaded.path, skills=loaded.skills)

    ann, rage = loaded.character, loaded.skills["rage"]
    assert (ann["name"], ann["attributes"], loaded.missing) == ("Ann", {"hp": 12, "strength": 12}, [])
    assert ann["equipped"]["rightHand"]["description"] == "Curved, from Besançon."
    carried = [(item["id"], item["quantity"], item.get("usesLeft")) for item in ann["inventory"]]
    assert carried == [("wand", 1, 2), ("rapier", 1, None), ("coin", 12, None)]
    assert (loaded.path.level, loaded.path.experience, rage.uses, rage.cooldown) == (2, 10, 1, 4)

    clock.advance(3)
    assert (ann["attributes"]["strength"], rage.cooldown, ended) == (8, 1, [])
    clock.advance(3)
    assert [outcome.id for outcome in ended] == ["glow"]
    assert loaded.path.level_down() and ann["attributes"]["hp"] == 10


def test_building_over_the_build_leaves_what_a_new_build_has(tmp_path):
    old = shutil.copytree(RELEASED / "build", tmp_path / "old")
    for name in read_json(old / ".lootsmith-build.json")["files"]:
        if not (path := old / name).exists():  # Left out of the repository for its size. Only its name matters here.
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("RELEASED = True")
    assert compileall.compile_dir(old / "lootsmith_runtime", quiet=1)  # As when a game has imported it.
    for output in (old, tmp_path / "new"):
        assert lootsmith.build(RELEASED / "content", output, baseline=RELEASED / "baseline.json", docs=False).written
    for source in (old / "lootsmith_runtime").rglob("*.py"):
        Path(cache_from_source(source)).unlink(missing_ok=True)
    assert files_of(old) == files_of(tmp_path / "new")
