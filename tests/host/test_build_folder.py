"""The build folder: what it holds, what it never touches, and that it survives a build that does not finish."""

import compileall
import errno
import hashlib
import json
import os
import subprocess
import sys

import pytest

import lootsmith
from lootsmith.host.build_folder import write_build
from lootsmith.host.build_record import DATA, RUNTIME
from lootsmith.runtime import BundleError, load
from support import ROOT, files_of, write


def game(folder, cost):
    return write(
        folder / f"content-{cost}", {"items.yaml": f"a: {{name: A, cost: {cost}}}", "feats.yaml": f"f{cost}: {{}}"}
    )


def loaded_cost(build):
    content = load(build)
    cost = content["items"]["a"]["cost"]
    assert list(content["feats"]) == [f"f{cost}"]
    return cost


@pytest.fixture
def build(tmp_path):
    assert lootsmith.build(game(tmp_path, 1), tmp_path / "build", docs=False).written
    return tmp_path / "build"


def test_manifest(build):
    manifest = json.loads((build / "data" / "manifest.json").read_bytes())
    digest = hashlib.sha256((build / "data" / "items.json").read_bytes()).hexdigest()
    assert (manifest["formatVersion"], manifest["errors"]) == (1, 0)
    assert manifest["kinds"]["items"] == {"file": "items.json", "count": 1, "sha256": digest}


def test_the_same_bytes_from_any_folder_and_hash_seed(tmp_path, sample_build):
    moved = write(tmp_path / "elsewhere", files_of(ROOT / "content"))
    command = [sys.executable, "-m", "lootsmith", "build", moved.name]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONHASHSEED": "7"}, check=True)
    expected = {name: data for name, data in files_of(sample_build).items() if "__pycache__" not in name}
    assert files_of(tmp_path / "build") == expected


def test_content_is_read_only(build):
    with pytest.raises(TypeError, match="read-only"):
        load(build)["items"]["a"]["cost"] = 0


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("items.json", b'"cost":1', b'"cost":2', "damaged or was edited"),
        ("manifest.json", b'"formatVersion": 1', b'"formatVersion": 2', "newer"),
        ("manifest.json", b'"kinds"', b"", "damaged"),
        ("manifest.json", b"feats.json", b"gone.json", "Cannot read"),
    ],
)
def test_load_rejects_a_damaged_or_newer_build(build, name, old, new, words):
    path = build / "data" / name
    path.write_bytes(path.read_bytes().replace(old, new))
    with pytest.raises(BundleError, match=words):
        load(build)


def test_errors_keep_the_last_build_unless_asked(tmp_path, build):
    before, faulty = files_of(build), game(tmp_path, "x")
    assert not lootsmith.build(faulty, build).written
    assert files_of(build) == before
    result = lootsmith.build(faulty, build, keep_going=True)
    assert (result.ok, result.written) == (False, True)
    with pytest.raises(BundleError, match="with errors"):
        load(build)
    assert load(build, allow_errors=True)["items"] == {"a": {"id": "a", "name": "A"}}


@pytest.mark.parametrize("name", ["data/mine.json", "docs/CNAME", "lootsmith_runtime/mine.py", "schemas"])
def test_a_build_refuses_to_replace_what_it_did_not_write(tmp_path, name):
    output = write(tmp_path / "build", {name: "mine"})
    with pytest.raises(lootsmith.UsageError, match="not written by Lootsmith"):
        lootsmith.build(game(tmp_path, 1), output)
    assert (output / name).read_text() == "mine"


def test_a_rebuild_drops_only_its_own_stale_files(tmp_path):
    content = write(game(tmp_path, 1), {"shops.yaml": "s: {}"})
    lootsmith.build(content, content / "build")
    write(content / "build", {"notes.txt": "mine", "lootsmith_runtime/__pycache__/x.pyc": ""})
    (content / "shops.yaml").unlink()
    assert lootsmith.build(content, content / "build", docs=False).findings == []
    names = files_of(content / "build")
    assert "notes.txt" in names
    assert not [name for name in names if name.startswith(("data/shops", "schemas/shops", "docs/"))]


def test_a_runtime_folder_that_is_no_longer_written_is_removed(tmp_path):
    write_build(tmp_path, {DATA: [("a", b"")], RUNTIME: [("old/inner/a.py", b""), ("kept.py", b"")]})
    assert compileall.compile_dir(tmp_path / RUNTIME / "old", quiet=1)
    write_build(tmp_path, {DATA: [("a", b"")], RUNTIME: [("kept.py", b"")]})
    assert [path.name for path in (tmp_path / RUNTIME).iterdir()] == ["kept.py"]


def test_an_unchanged_runtime_is_left_in_place(tmp_path, build):
    bytecode = write(build, {f"{RUNTIME}/__pycache__/dice.cpython-311.pyc": ""}) / RUNTIME / "__pycache__"
    assert lootsmith.build(game(tmp_path, 2), build, docs=False).written
    assert bytecode.is_dir() and loaded_cost(build) == 2


def test_files_of_engines_and_file_managers_are_kept(tmp_path):
    output = tmp_path / "build"
    lootsmith.build(write(game(tmp_path, 1), {"shops.yaml": "s: {}"}), output)
    names = [
        *("docs/.DS_Store", "docs/items/Thumbs.db", "docs/Desktop.ini", "docs/.nojekyll", "data/._items.json"),
        *("data/items.json.meta", "data/shops.json.meta", "docs/items.meta", f"{RUNTIME}/__init__.py.meta"),
        *("docs/assets/icon.svg.import", "schemas/items.schema.json.uid"),
        *("docs/.git/HEAD", "docs/.git/objects/ab/cd", "data/.godot/cache", "docs/ehthumbs.db"),
        *(["docs/Icon\r"] if os.name == "posix" else []),
    ]
    theirs = {name: name.encode() for name in names}
    write(output, theirs | {f"{RUNTIME}/__init__.py": "An older version."})
    (output / "docs/.git/refs/heads").mkdir(parents=True)
    repository = (output / "docs/.git").stat().st_ino
    for cost, docs in [(2, True), (3, False), (4, True)]:
        assert lootsmith.build(game(tmp_path, cost), output, docs=docs).written
        assert loaded_cost(output) == cost and theirs.items() <= files_of(output).items()
        assert (output / "docs/.git/refs/heads").is_dir() and (output / "docs/.git").stat().st_ino == repository


def test_on_a_disk_without_hard_links_unchanged_files_are_copied(tmp_path, build, monkeypatch):
    def refuse(*_paths):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    content = write(game(tmp_path, 1), {"shops.yaml": "s: {}"})
    for output in (build, tmp_path / "new"):
        assert lootsmith.build(content, output, docs=False).written
    assert files_of(build) == files_of(tmp_path / "new")


@pytest.mark.parametrize(
    "name", ["docs/__pycache__/mine.txt", "docs/__pycache__/a.pyc", f"{RUNTIME}/__pycache__/mine.py", f"{RUNTIME}.py"]
)
def test_a_users_file_is_not_taken_for_a_working_file(tmp_path, build, name):
    before = files_of(write(build, {name: "mine"}))
    with pytest.raises(lootsmith.UsageError, match="not written by Lootsmith"):
        lootsmith.build(game(tmp_path, 2), build)
    assert files_of(build) == before


@pytest.mark.parametrize(
    "output", ["content", "content/items", "content/items/rare", "content/Shops", "content/items/..", "mod", "mod/more"]
)
def test_a_build_cannot_go_where_content_is_read_from(tmp_path, output):
    files = {"content/items/rare/a.yaml": "a: {name: A}", "mod/more/b.xml": '<Items><Item id="b" name="B"/></Items>'}
    before = files_of(write(tmp_path, files))
    with pytest.raises(lootsmith.UsageError, match="Content is read from"):
        lootsmith.build([tmp_path / "content", tmp_path / "mod"], tmp_path / output, docs=False)
    assert files_of(tmp_path) == before


@pytest.mark.parametrize(("content", "output"), [("content", "."), ("content/items.yaml", "content")])
def test_a_build_can_go_around_the_content_or_beside_a_lone_file(tmp_path, content, output):
    write(tmp_path, {"content/items.yaml": "a: {name: A}"})
    for _ in range(2):
        assert lootsmith.build(tmp_path / content, tmp_path / output, docs=False).written


# Builds once for each change that a build makes to the disk, in a child that fails or is killed at that change.
INTERRUPTED = """
import errno, itertools, os, signal, sys
import lootsmith
from lootsmith.runtime import load
old, new, output, how = sys.argv[1:]
for stop in itertools.count():
    lootsmith.build(old, output, docs=False)
    if not os.fork():
        changes = itertools.count()
        def watch(event, args):
            is_write = event == "open" and "w" in str(args[1]) and not str(args[0]).endswith(".py")
            is_move = event == "os.rename" and not str(args[0]).endswith(".py")
            if (is_write or is_move or event == "shutil.rmtree") and next(changes) == stop:
                if how == "kill":
                    os.kill(os.getpid(), signal.SIGKILL)
                raise OSError(errno.ENOSPC, "No space left on device")
        sys.addaudithook(watch)
        try:
            lootsmith.build(new, output, docs=False)
        except lootsmith.UsageError:
            os._exit(1)
        os._exit(0)
    status = os.wait()[1]
    content = load(output)
    has_runtime = os.path.exists(f"{output}/lootsmith_runtime/__init__.py")
    print(content["items"]["a"]["cost"], *content["feats"], has_runtime, flush=True)
    if status == 0:
        break
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize("how", ["kill", "full-disk"])
def test_a_build_stopped_at_any_point_leaves_a_whole_one(tmp_path, how):
    command = [sys.executable, "-c", INTERRUPTED, game(tmp_path, 1), game(tmp_path, 2), tmp_path / "build", how]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    seen = run.stdout.splitlines()
    assert run.stderr == ""
    assert len(seen) > 5
    assert set(seen) == {"1 f1 True", "2 f2 True"}


def test_concurrent_builds_leave_a_loadable_build(tmp_path, build):
    script = "import sys, lootsmith\nfor _ in range(10): lootsmith.build(*sys.argv[1:], docs=False)"
    builders = [subprocess.Popen([sys.executable, "-c", script, game(tmp_path, cost), build]) for cost in (2, 3)]
    while any(builder.poll() is None for builder in builders):
        assert loaded_cost(build) in (1, 2, 3)
    assert [builder.returncode for builder in builders] == [0, 0]
    assert loaded_cost(build) in (2, 3)


def test_pages_are_made_when_an_invalid_value_stood_beside_a_reference(tmp_path):
    files = {
        "attributes.yaml": "weight: {name: Weight}",
        "feats.yaml": "tough: {name: Tough}",
        "items.yaml": 'a: {name: A, attributes: {weight: "3,75"}, requirements: {attributes: {weight: "10+"}}}',
        "characters.yaml": "c: {name: C, feats: [{}, tough]}",
    }
    result = lootsmith.build(write(tmp_path / "game", files), tmp_path / "build", keep_going=True)
    assert result.written and [finding.code for finding in result.findings] == ["invalid-value"] * 3
    assert b"characters/c.html" in (tmp_path / "build/docs/feats/tough.html").read_bytes()
