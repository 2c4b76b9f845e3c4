"""`lootsmith kit` is safe to run again, and replaces only what it wrote."""

import hashlib
import json

import pytest

from kit_programs import for_node, output
from support import ROOT, files_of, run, symlink, write

RECORD = ".lootsmith-kit-typescript"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"content/items.yaml": "sword: {name: Sword}"}))


def kit(language="typescript"):
    return run("kit", language, "-o", "src/kit")


@pytest.mark.parametrize("language", ["typescript", "csharp"])
def test_the_source_is_copied_and_the_ids_follow_the_content(language, tmp_path):
    assert kit(language).exit_code == 0
    folder = write(tmp_path / "src/kit", {"mine.txt": "mine"})
    first = files_of(folder)
    assert files_of(ROOT / "kits" / language).items() < first.items()
    assert kit(language).stdout == "The kit in src/kit is up to date.\n"
    write(tmp_path, {"content/more/items.yaml": "halberd: {name: Halberd}"})
    assert kit(language).stdout == "Wrote 1 file to src/kit.\n"
    [types] = [data for name, data in files_of(folder).items() if data != first[name] and name[0] != "."]
    assert b'"halberd"' in types


@pytest.mark.parametrize("was_written", [False, True])
def test_a_file_of_the_games_is_never_replaced(was_written, tmp_path):
    assert not was_written or kit().exit_code == 0
    before = files_of(write(tmp_path, {"src/kit/index.ts": "mine", "content/items.yaml": "axe: {name: Axe}"}))
    result = kit()
    assert result.exit_code == 2 and "index.ts" in result.stderr
    assert files_of(tmp_path) == before


def test_other_line_ends_a_lost_file_and_a_damaged_record_are_no_edit(tmp_path):
    kit()
    folder = tmp_path / "src/kit"
    write(folder, {name: data.replace(b"\n", b"\r\n") for name, data in files_of(folder).items()} | {RECORD: "<<<<"})
    (folder / "index.ts").unlink()
    assert kit().exit_code == 0 and (folder / "index.ts").exists()


def test_a_file_of_an_older_kit_goes_only_if_it_is_unchanged_and_inside(tmp_path):
    record = dict.fromkeys(["old.ts", "edited.ts", "../outside.ts"], hashlib.sha256(b"old").hexdigest())
    files = {"old.ts": "old", "edited.ts": "new", "../outside.ts": "old", RECORD: json.dumps(record)}
    folder = write(tmp_path / "src/kit", files)
    assert kit().exit_code == 0
    assert [(folder / name).exists() for name in record] == [False, True, True]


def test_a_link_does_not_lead_it_out_of_the_folder(tmp_path):
    write(tmp_path, {"src/kit/mine.txt": "", "elsewhere/mine.txt": ""})
    symlink(tmp_path / "src/kit/dice", tmp_path / "elsewhere")
    assert kit().exit_code == 2 and list(files_of(tmp_path / "elsewhere")) == ["mine.txt"]


def test_a_link_in_place_of_the_record_is_not_written_through(tmp_path):
    write(tmp_path, {"src/kit/mine.txt": "", "notes.txt": "mine"})
    symlink(tmp_path / "src/kit" / RECORD, tmp_path / "notes.txt")
    before, result = files_of(tmp_path), kit()
    assert result.exit_code == 2 and RECORD in result.stderr and files_of(tmp_path) == before


@pytest.mark.parametrize(
    ("language", "mine", "named"),
    [("typescript", "game", "game"), ("csharp", "Internal", "Internal"), ("typescript", f"{RECORD}/notes", RECORD)],
)
def test_nothing_is_written_when_a_file_and_a_folder_need_one_name(language, mine, named, tmp_path):
    before, result = files_of(write(tmp_path, {f"src/kit/{mine}": "mine"})), kit(language)
    assert result.exit_code == 2 and f"replace {named} in" in result.stderr and files_of(tmp_path) == before


def test_a_file_in_place_of_a_folder_is_named(tmp_path):
    write(tmp_path, {"src": "mine"})
    result = kit()
    assert result.exit_code == 2 and "Cannot write" in result.stderr


def test_faulty_content_gets_no_kit(tmp_path):
    write(tmp_path, {"content/items.yaml": "sword: {}"})
    assert kit().exit_code == 1 and not (tmp_path / "src").exists()


def test_the_typescript_kit_compiles_for_a_game_with_only_its_own_kinds(tmp_path):
    kinds = ["creatures", "seeds", "drops", "terms", "methods"]
    files = {f"{kind}.yaml": "newt: {legs: 4}" for kind in kinds}
    content = write(tmp_path / "own", files | {"lootsmith.toml": "".join(f"[kinds.{kind}]\n" for kind in kinds)})
    source = """import { type Bundles, type Drop, loadSync, type Method, type Seed, type Term } from "./kit/index.js";
export const own = (all: Bundles): [Seed, Drop, Term, Method] =>
  [all.seeds.newt, all.drops.newt, all.terms.newt, all.methods.newt];
export const legs = (read: (file: string) => string) => loadSync(read).get("creatures", "newt").legs;"""
    assert (
        output(tmp_path, *for_node(tmp_path / "game", [write(tmp_path, {"own.ts": source}) / "own.ts"], content)) == ""
    )
