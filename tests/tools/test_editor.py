"""The schemas and settings that `init` gives to editors agree with `check`."""

import json
from fnmatch import fnmatchcase

import jsonschema
import pytest

from support import compiled, run, write

SCHEMA = {
    "properties": {
        "level": {"type": "integer"},
        "name": {"type": "string"},
        "at": {"prefixItems": [{"type": "string"}, {"type": "integer"}]},
        "size": {"anyOf": [{"enum": ["small", [1]]}, {"type": "string"}]},
    },
    "if": {"required": ["says"]},
    "then": {"properties": {"value": {"type": "string"}}},
}
PROJECT = {
    "content/lootsmith.toml": '[kinds.quests]\nschema = "quests.schema.json"\n[kinds.doors]\nclosed = true',
    "content/quests.schema.json": json.dumps(SCHEMA),
}


@pytest.mark.parametrize(
    ("kind", "document", "is_valid"),
    [
        ("quests", {"id": "a", "level": 1}, True),
        ("quests", {"id": "a", "level": "high"}, False),
        ("quests", {"$schema": "x.json", "a": {"level": 1}}, True),
        ("quests", {"$schema": "x.json", "a": {"level": "high"}}, False),
        ("quests", {"id": {"level": 1}}, True),
        ("quests", {"a": {"level": {"$calc": "2 ** 3"}}}, True),
        ("quests", {"a": {"level": {"$calc": ["2 ** 3"]}}}, False),
        ("quests", [{"id": "a", "name": True}], True),
        ("quests", {"a": {"at": [101, 2, {}]}}, True),
        ("quests", {"a": {"at": ["x", "y"]}}, False),
        ("quests", {"a": {"size": "vast", "value": [5]}}, True),
        ("doors", {"$schema": "x.json", "id": "a", "hidden": True}, True),
        ("doors", {"a": {"colour": "red"}}, False),
    ],
)
def test_an_editor_and_check_judge_a_file_alike(tmp_path, kind, document, is_valid):
    run("init", write(tmp_path, PROJECT))
    schema = json.loads((tmp_path / ".lootsmith" / f"{kind}.schema.json").read_bytes())
    jsonschema.Draft7Validator.check_schema(schema)
    assert schema["allowComments"] and schema["allowTrailingCommas"]
    assert jsonschema.Draft7Validator(schema).is_valid(document) == is_valid
    assert (compiled(tmp_path / "content", {f"{kind}.json": json.dumps(document)})[1] == []) == is_valid


def test_each_file_gets_the_schema_of_the_kind_that_check_reads_it_as(tmp_path):
    present = {"ITEMS/a.yaml": "items", "act1/shops.json": "shops", "skills/items.yaml": "skills", "feats.YML": "feats"}
    to_come = {"Items/x.yaml": "items", "class_paths.json": "classPaths", "items/old/x.xml": "items"}
    run("init", write(tmp_path, {f"content/{name}": "" for name in present}))
    settings = json.loads((tmp_path / ".vscode" / "settings.json").read_bytes())
    pairs = [(url, glob) for url, globs in settings["yaml.schemas"].items() for glob in globs]
    pairs += [(each["url"], glob) for each in settings["json.schemas"] for glob in each["fileMatch"]]
    pairs += [(each["systemId"], each["pattern"]) for each in settings["xml.fileAssociations"]]
    for name, kind in (present | to_come).items():
        urls = {url for url, glob in pairs if fnmatchcase(f"/content/{name}", glob.replace("/**/", "/"))}
        assert [url.rpartition("/")[2].split(".")[0] for url in urls] == [kind], name
