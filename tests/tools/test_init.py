"""`init`, and the schemas that it gives to editors."""

import errno
import itertools
import json
from pathlib import Path
from unittest import mock

import jsonschema
import pytest
import yaml
from lxml import etree

from lootsmith.pipeline import compile_content
from lootsmith.schema.kinds import builtin_kinds
from lootsmith.tools.init.editor import tree_schema
from support import ROOT, files_of, run, write


def test_a_new_project_checks_clean_and_its_files_name_schemas_that_accept_them(tmp_path):
    assert run("init", tmp_path / "game").exit_code == 0
    assert run("check", tmp_path / "game", "--strict").exit_code == 0
    content = tmp_path / "game" / "content"
    for path in content.rglob("*.yaml"):
        text = path.read_text()
        schema = path.parent / text.splitlines()[0].partition("$schema=")[2]
        jsonschema.validate(yaml.safe_load(text), json.loads(schema.read_bytes()))
    for path in content.glob("*.xml"):
        tree = etree.parse(path)
        etree.XMLSchema(file=path.parent / tree.getroot().getprevious().get("href")).assertValid(tree)
    settings = json.loads((content.parent / ".vscode" / "settings.json").read_bytes())
    named = [*settings["yaml.schemas"], *(each["systemId"] for each in settings["xml.fileAssociations"])]
    assert len(set(named)) == 2 * len(builtin_kinds(with_game=True))
    assert all((content.parent / name).is_file() for name in named)


def test_nothing_is_overwritten_and_an_existing_game_gets_only_the_editors_files(tmp_path):
    mine = {
        "content/lootsmith.toml": "[kinds.quests]",
        ".vscode/settings.json": "// mine\n{}",
        ".lootsmith/items.xsd": "mine",
    }
    result = run("init", write(tmp_path, mine))
    assert {name: (tmp_path / name).read_text() for name in mine} == mine
    assert [path.name for path in (tmp_path / "content").iterdir()] == ["lootsmith.toml"]
    assert (tmp_path / ".lootsmith" / "quests.schema.json").is_file() and '"yaml.schemas"' in result.stdout


@pytest.fixture(scope="module")
def sample():
    return compile_content([ROOT / "content"])


def test_an_editor_accepts_all_of_the_sample_games_yaml(sample):
    kinds = {entry.spot[0].name: entry.kind for entry in sample.finished() if entry.spot[0].name.endswith(".yaml")}
    assert len(kinds) > 10
    for name, kind in kinds.items():
        tree = json.loads(json.dumps(yaml.safe_load((ROOT / "content" / name).read_bytes())))
        jsonschema.validate(tree, tree_schema(sample.project.kind(kind)))


@pytest.mark.parametrize("fields", ["cost: lots", "cost: {$mdo: 1}", "onUse: {useWhen: never}", "tags: {$mod: 1}"])
def test_an_editor_marks_a_wrong_value(sample, fields):
    validator = jsonschema.Draft7Validator(tree_schema(sample.project.kind("items")))
    assert not validator.is_valid({"a": yaml.safe_load(fields)})


@pytest.mark.parametrize("name", [".gitkeep", "items/.gitkeep", "Thumbs.db", "README.md", ".git/HEAD"])
def test_placeholders_in_the_content_folder_are_not_a_game(tmp_path, name):
    run("init", tmp_path / "fresh")
    assert run("init", write(tmp_path / "game", {f"content/{name}": ""})).exit_code == 0
    assert files_of(tmp_path / "game") == files_of(tmp_path / "fresh") | {f"content/{name}": b""}


def test_init_can_be_run_again_after_it_fails(tmp_path):
    run("init", tmp_path / "fresh")
    game = write(tmp_path / "game", {"content/.gitkeep": ""})
    opened, path_open = itertools.count(), Path.open

    def fail_at_the_second_file(path, mode="r", *args, **options):
        if mode == "xb" and next(opened) == 1:
            raise OSError(errno.ENOSPC, "No space left on device")
        return path_open(path, mode, *args, **options)

    with mock.patch.object(Path, "open", fail_at_the_second_file):
        assert "No space left" in run("init", game).stderr
    assert run("init", game).exit_code == 0
    assert files_of(game) == files_of(tmp_path / "fresh") | {"content/.gitkeep": b""}
