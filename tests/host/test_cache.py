"""The cache: a build that uses it gives what a build without it gives, and does less work."""

import errno
import os
import pickle
import re
import shutil
import subprocess
import sys
import zipfile
from collections import Counter
from pathlib import Path
from random import Random

import pytest

import lootsmith
from lootsmith.host import build_folder, cache, inputs, program
from lootsmith.read import files as reading
from lootsmith.site import Site
from random_edits import MOD, edit_at_random
from support import copy_sample, files_of, run, write

GAME = {
    "items/ore.yaml": "ore: {name: Ore, cost: 2}\n",
    "items/bar.yaml": "bar: {name: Bar, crafting: {itemsRequired: [{id: ore, usedUp: true}]}}\n",
    "items/cup.yaml": "cup: {name: Cup, cost: 5, cots: 1}\n",
}
PLUGIN = """
import lootsmith, pathlib
@lootsmith.rule("studio/outside")
def outside(entries):
    "It reads a file that is no part of the content."
    yield lootsmith.Problem(entries["items"]["cup"], "cost", pathlib.Path(__file__).with_name("said.txt").read_text())
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("LOOTSMITH_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "cache"


@pytest.fixture
def content(tmp_path):
    return write(tmp_path / "content", GAME)


@pytest.fixture
def work(monkeypatch):
    """The content files that are parsed and the site's files that are made."""
    done, read, make = [], reading._read, Site._make
    monkeypatch.setattr(reading, "_read", lambda file, *rest: done.append(file.name) or read(file, *rest))
    monkeypatch.setattr(Site, "_make", lambda site, path: done.append(path) or make(site, path))
    return done


def built(output, content="content", **options):
    result = lootsmith.build(content, os.path.relpath(output), **options)  # Another spelling is another job.
    findings = [finding.to_json() for finding in result.findings]
    return result.report(), findings, result.ok, result.written and files_of(output)


def assert_as_cold(tmp_path, content="content", **options):
    """Build with the cache, over the last such build, and then without it in an empty folder."""
    shutil.rmtree(tmp_path / "cold", ignore_errors=True)
    warm, cold = built(tmp_path / "warm", content, **options), built(tmp_path / "cold", content, cache=False, **options)
    assert warm[:3] == cold[:3]
    assert {name for name, _ in (warm[3] or {}).items() ^ (cold[3] or {}).items()} == set()


def stamps(output):
    found = {name: (output / name).stat() for name in files_of(output) if name != ".lootsmith-lock"}
    return {name: (about.st_ino, about.st_mtime_ns) for name, about in found.items()}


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


def test_a_new_version_of_a_library_counts(content, tmp_path, work, monkeypatch):
    monkeypatch.syspath_prepend(write(tmp_path / "libraries", {"yaml-1.dist-info/RECORD": ""}))
    lootsmith.check()
    (tmp_path / "libraries/yaml-1.dist-info").rename(tmp_path / "libraries/yaml-2.dist-info")
    lootsmith.check()
    assert work.count("items/ore.yaml") == 2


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


@pytest.mark.parametrize("seed", range(4))
def test_a_damaged_cache_changes_nothing(content, tmp_path, folder, seed):
    rng, first = Random(seed), built(tmp_path / "build")
    for name, data in files_of(folder).items():
        at = rng.randrange(len(data))
        write(folder, {name: [b"", data[:at], data[:at] + b"\xff" * 9 + data[at + 9 :], rng.randbytes(99)][seed]})
    assert built(tmp_path / "build") == first
    write(content, {"items/new.yaml": "new: {name: New}"})
    assert_as_cold(tmp_path)


@pytest.mark.parametrize(
    "call",
    [(os.mkdir, ("ran",)), (inputs.Inputs, (["ran"],)), (Counter, ("Data, but of the wrong type",))],
    ids=["function", "class", "type"],
)
def test_a_file_planted_in_the_cache_cannot_run_code(content, tmp_path, folder, monkeypatch, call):
    class Planted:
        def __reduce__(self):
            return call

    make = inputs.Inputs.__init__
    monkeypatch.setattr(
        inputs.Inputs, "__init__", lambda self, paths: Path("ran").touch() if paths == ["ran"] else make(self, paths)
    )

    first = lootsmith.check().report()
    for path in list(folder.iterdir()):
        with zipfile.ZipFile(path) as old:
            keys = old.namelist()
        with zipfile.ZipFile(path, "w") as new:
            for key in keys:
                new.writestr(key, pickle.dumps(Planted()))
    assert lootsmith.check().report() == first and not (tmp_path / "ran").exists()


@pytest.mark.parametrize(("step", "number"), [("writestr", errno.ENOSPC), ("close", errno.ENOSPC), ("", errno.EROFS)])
def test_a_full_or_read_only_cache_changes_nothing(content, tmp_path, folder, monkeypatch, step, number):
    class Failing(zipfile.ZipFile):
        def __init__(self, path, mode):
            self.fail(mode == "x" and not step)
            super().__init__(path, mode)

        def writestr(self, *given):
            self.fail(step == "writestr")
            super().writestr(*given)

        def close(self):
            was_writing = self.fp and self.mode == "x"
            super().close()
            self.fail(was_writing and step == "close")

        def fail(self, is_now):
            if is_now:
                raise OSError(number, os.strerror(number))

    lootsmith.build(output="warm")
    before = files_of(folder)
    monkeypatch.setattr(cache, "ZipFile", Failing)
    write(content, {"items/ore.yaml": "ore: {name: Gold}"})
    assert_as_cold(tmp_path)
    assert files_of(folder) == before


def test_builds_can_share_a_cache(content, tmp_path):
    script = "import sys, lootsmith\nfor n in range(6): assert lootsmith.build('content', sys.argv[1], docs=n % 2).ok"
    builders = [subprocess.Popen([sys.executable, "-c", script, output]) for output in ("warm", "warm", "other")]
    assert [builder.wait() for builder in builders] == [0, 0, 0]
    assert_as_cold(tmp_path)


def test_the_cache_stays_within_its_size_and_deletes_only_its_own_files(tmp_path, folder, monkeypatch):
    write(folder, {"mine.txt": "x" * 50_000})
    monkeypatch.setattr(cache, "_MOST_BYTES", 10_000)
    for number in range(12):
        lootsmith.check(write(tmp_path / str(number), GAME))
    kept = files_of(folder)
    assert kept.pop("mine.txt") and 5_000 < sum(map(len, kept.values())) <= 10_000


@pytest.mark.parametrize("command", ["check", "build"])
def test_no_cache_neither_reads_nor_writes_it(content, folder, work, command):
    assert run(command, "--no-cache").exit_code == 0 and not folder.exists()
    for flags in ([], ["--no-cache"], []):
        run(command, *flags)
    assert work.count("items/ore.yaml") == 3


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a variable move the user's cache folder")
def test_the_cache_is_in_the_users_cache_folder(content, tmp_path, monkeypatch):
    monkeypatch.delenv("LOOTSMITH_CACHE")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home"))
    lootsmith.check()
    assert files_of(tmp_path / "home" / "lootsmith") and files_of(content).keys() == GAME.keys()


def test_the_cache_keeps_a_limited_number_of_files(tmp_path, folder, monkeypatch):
    monkeypatch.setattr(cache, "_MOST_FILES", 3)
    for number in range(3):
        lootsmith.check(write(tmp_path / str(number), GAME))
    assert len(files_of(folder)) == 3


def test_files_past_the_limit_on_bytes_go_by_their_times(content, tmp_path, monkeypatch):
    monkeypatch.setattr(inputs, "_MOST_BYTES", 0)
    lootsmith.build(output="warm")
    write(content, {"items/ore.yaml": GAME["items/ore.yaml"].replace("2", "3")})
    assert_as_cold(tmp_path)


def test_all_that_is_stored_can_be_loaded(tmp_path, folder):
    content = copy_sample(tmp_path / "content")
    assert run("export", "items", "-o", "content/prices.xlsx", "--fields", "cost", "--move").exit_code == 0
    rows = '\n[[sources]]\nfiles = ["rows.xml"]\nkind = "rows"\nrecords = "*"\n'
    write(content, {"lootsmith.toml": (content / "lootsmith.toml").read_text(encoding="utf-8") + rows})
    write(content, {"rows.xml": "<a><b id='c'><d>1</d><d>2</d></b></a>", "items/bad.yaml": "bad: {cots: 1, cost: x}"})
    assert lootsmith.build(keep_going=True).written
    for path in folder.iterdir():
        with zipfile.ZipFile(path) as file:
            assert [key for key in file.namelist() if cache.Store(file).get(key, object) is None] == []


def test_the_same_program_in_another_place_shares_the_cache_and_an_edited_one_does_not(tmp_path, monkeypatch):
    def identity(name, text):
        monkeypatch.setattr(program, "PACKAGE", write(tmp_path / name, {"inner/a.py": text}))
        return program.program_identity()

    assert identity("first", "1") == identity("second", "1") != identity("second", "2")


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
