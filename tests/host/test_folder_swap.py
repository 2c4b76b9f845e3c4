"""Replacing a build whose every folder differs, with a failure at each rename in turn."""

import errno
import itertools
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from lootsmith import UsageError
from lootsmith.host.build_folder import write_build
from lootsmith.host.build_record import DATA, DOCS, RUNTIME, SCHEMAS
from support import files_of, write

REFUSED = PermissionError(errno.EACCES, "Access is denied")


def version(name):
    """The runtime's modules import each other by names that only this version has."""
    runtime = {"__init__.py": f"from .inner.{name} import VERSION", f"inner/{name}.py": "from ..last import VERSION"}
    runtime |= {"inner/__init__.py": "", "last.py": f"VERSION = {name!r}"}
    folders = {folder: {"same": name, name: ""} for folder in (DATA, DOCS, SCHEMAS)} | {RUNTIME: runtime}
    return {folder: [(path, text.encode()) for path, text in files.items()] for folder, files in folders.items()}


def build_of(name, output):
    write_build(output, version(name))
    return write(output, {"data/same.meta": "guid"})


def shown(output):
    return {name: data for name, data in files_of(output).items() if not name.startswith(".")}


@pytest.fixture
def old(tmp_path):
    return files_of(build_of("old", tmp_path / "old"))


@pytest.fixture
def new(tmp_path):
    return files_of(build_of("new", tmp_path / "new"))


@pytest.fixture
def upgrade(tmp_path, old, monkeypatch):
    """Builds over a copy of the old build, calling `before(number, source)` at each rename. Gives folder and error."""
    monkeypatch.setattr(time, "sleep", lambda _seconds: None)
    replace, copies = Path.replace, itertools.count()

    def attempt(before):
        output, numbers = write(tmp_path / str(next(copies)), old), itertools.count()
        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", lambda path, to: before(next(numbers), path) or replace(path, to))
            try:
                write_build(output, version("new"))
            except (UsageError, KeyboardInterrupt) as error:
                return output, error
        return output, None

    return attempt


@pytest.fixture
def renames(upgrade):
    sources = []
    upgrade(lambda _number, source: sources.append(source))
    assert len(sources) > 10
    return range(len(sources))


def failing(error, numbers):
    def before(number, _source):
        if number in numbers:
            raise error

    return before


def test_a_rename_that_is_refused_for_a_while_is_retried(upgrade, renames, new):
    for start in renames:
        output, error = upgrade(failing(REFUSED, range(start, start + 3)))
        assert error is None and files_of(output) == new


@pytest.mark.parametrize(
    ("error", "times"), [(REFUSED, 10), (OSError(errno.ENOSPC, "Full"), 1), (KeyboardInterrupt(), 1)], ids=repr
)
def test_a_rename_that_fails_leaves_all_of_one_build(upgrade, renames, old, new, error, times, tmp_path):
    outcomes = set()
    for start in renames:
        output, raised = upgrade(failing(error, range(start, start + times)))
        is_new = shown(output) == shown(tmp_path / "new")
        assert is_new or files_of(output) == old
        assert isinstance(raised, KeyboardInterrupt) or (raised is None) == is_new
        outcomes.add(is_new)
        write_build(output, version("new"))
        assert files_of(output) == new
    assert outcomes == {True, False}


def test_a_folder_that_cannot_be_put_back_is_kept_and_named(upgrade, renames, new):
    named = 0
    for start in renames:
        output, error = upgrade(failing(REFUSED, range(start, sys.maxsize)))
        if not (output / DOCS).exists():
            assert ".docs-previous" in str(error) and (output / ".docs-previous" / "same").read_text() == "old"
            named += 1
        write_build(output, version("new"))
        assert files_of(output) == new
    assert named == 1


IMPORT_EACH = """
import sys
for folder in sys.argv[1:]:
    sys.path[0] = folder
    print(__import__("lootsmith_runtime").VERSION)
    for name in [name for name in sys.modules if name.startswith("lootsmith_runtime")]:
        del sys.modules[name]
"""


def test_a_kill_at_any_rename_leaves_a_runtime_of_one_version(upgrade, tmp_path, new):
    """A killed process leaves the disk as it was at that moment, so copies taken then stand for kills."""
    killed = []

    def copy(number, source):
        output = tmp_path / source.relative_to(tmp_path).parts[0]
        skip_lock = shutil.ignore_patterns(".lootsmith-lock")
        killed.append(shutil.copytree(output, tmp_path / f"killed-{number}", ignore=skip_lock))

    upgrade(copy)
    assert not all((output / RUNTIME).exists() for output in killed)
    command = [sys.executable, "-B", "-c", IMPORT_EACH, *map(os.fspath, killed)]
    versions = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert [name for name, _ in itertools.groupby(versions)] == ["old", "new"]
    for output in killed:
        write_build(output, version("new"))
        assert files_of(output) == new


def test_a_repository_in_the_output_survives_a_failure_at_any_rename(upgrade, renames, old, new):
    repository = {"docs/.git/HEAD": b"main"}
    old |= repository
    for start in range(len(renames) + 1):
        output, error = upgrade(failing(REFUSED, range(start, sys.maxsize)))
        assert (output / "docs/.git").exists() or ".docs-previous" in str(error)
        write_build(output, version("new"))
        assert files_of(output) == new | repository
