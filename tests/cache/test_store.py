"""The cache's folder: where it is, how large it grows, and that nothing wrong with it changes a result."""

import errno
import os
import pickle
import subprocess
import sys
import zipfile
from collections import Counter
from pathlib import Path
from random import Random

import pytest

import lootsmith
from cached_builds import GAME, assert_as_cold, built
from lootsmith.host import cache, inputs, program
from support import copy_sample, files_of, run, write


def test_a_new_version_of_a_library_counts(content, tmp_path, work, monkeypatch):
    monkeypatch.syspath_prepend(write(tmp_path / "libraries", {"yaml-1.dist-info/RECORD": ""}))
    lootsmith.check()
    (tmp_path / "libraries/yaml-1.dist-info").rename(tmp_path / "libraries/yaml-2.dist-info")
    lootsmith.check()
    assert work.count("items/ore.yaml") == 2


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


def test_a_folder_in_place_of_true_or_false_is_refused(tmp_path):
    with pytest.raises(lootsmith.UsageError, match="LOOTSMITH_CACHE"):
        lootsmith.check(write(tmp_path, {"items.yaml": "cup: {}"}), cache="elsewhere")
