"""Helpers that tests import."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from click.testing import CliRunner

from lootsmith.cli import main

ROOT = Path(__file__).parent.parent


def shared(name):
    """A path in the outside data kept beside the repository. Skips the test where that is absent."""
    path = ROOT.parent / "shared" / name
    if not path.exists():
        pytest.skip(f"needs outside data: ../shared/{name}")
    return path


def program(*names):
    """The first of these programs on PATH. Without one the test skips, except in CI."""
    found = next(filter(None, map(shutil.which, names)), None)
    return found or _lacking(f"needs {names[0]} on PATH")


def outside_file(variable, what):
    """The file that an environment variable names. Without one the test skips, except in CI."""
    path = Path(os.environ.get(variable, ""))
    return path if path.is_file() else _lacking(f"needs {what}, with its path in {variable}")


def _lacking(reason):
    (pytest.fail if os.environ.get("LOOTSMITH_REQUIRE_TOOLS") else pytest.skip)(reason)


def run(*arguments):
    """Run a command in this process. The result has exit_code, stdout and stderr."""
    return CliRunner().invoke(main, list(map(str, arguments)), prog_name="lootsmith", catch_exceptions=False)


def write(folder, files):
    """Write {relative name: text or bytes} under the folder, and return the folder."""
    for name, body in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(body if isinstance(body, bytes) else body.encode())
    return folder


def symlink(path, target):
    """Make a symbolic link. Skips the test where that cannot be done."""
    with suppress(OSError):
        path.symlink_to(target, target_is_directory=target.is_dir())
    if not path.is_symlink():
        _lacking("needs symbolic links, which Wine does not make, and Windows only in developer mode")


def importing_from(folder):
    """An environment in which Python looks in this folder first, and still finds the installed libraries."""
    return os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))}


def files_of(folder):
    """{relative name: bytes} for every file under the folder."""
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def assert_golden(actual, path):
    """Compare text with a checked-in file. UPDATE_GOLDEN=1 rewrites the file instead."""
    if os.environ.get("UPDATE_GOLDEN"):
        path.write_text(actual, encoding="utf-8", newline="\n")
    assert actual == path.read_text(encoding="utf-8")


def layers():
    """In a folder of tests/cases: the content, and then any mods."""
    return ["content", *sorted(Path().glob("mod*"))]


def compiled(folder, files):
    """Write the files and compile them. Gives ({kind: {id: value}}, findings)."""
    from lootsmith.pipeline import compile_content

    game = compile_content([write(folder, files)])
    return {kind: {key: entry.value for key, entry in row.items()} for kind, row in game.entries.items()}, game.findings


def clean(folder, files):
    """The bundles of content that must have no errors."""
    bundles, findings = compiled(folder, files)
    assert [f"{each.line}: {each.message}" for each in findings if each.severity == "error"] == []
    return bundles


def copy_sample(folder):
    """Copy the sample game without its translations, which an edit would outdate and which double its pages."""
    return Path(shutil.copytree(ROOT / "content", folder, ignore=shutil.ignore_patterns("locales")))
