"""A project's own schemas type values and mark references, and a broken one is a finding."""

import json

import pytest

from support import clean, compiled


def project(schema, kind="quests"):
    text = schema if isinstance(schema, str) else json.dumps(schema)
    return {"lootsmith.toml": f'[kinds.{kind}]\nschema = "own.json"', "own.json": text}


def test_it_types_values_in_every_format(tmp_path):
    fields = {"code": {"type": "string"}, "done": {"type": "boolean"}, "step": {"items": {"$ref": "#/$defs/step"}}}
    step = {"properties": {"goal": {"enum": ["kill-all", "find"]}}, "x-shorthand": 7}
    files = {
        "quests.yaml": "a: {code: 010, done: no, step: [{goal: Kill All}]}",
        "quests.ini": "[b]\nCode = 010\ndone = No\nstep.0.goal = kill_all",
        "c.xml": "<Quest><Id>c</Id><Code>010</Code><Done>NO</Done><Step><Goal>KillAll</Goal></Step></Quest>",
    }
    quests = clean(tmp_path, project({"properties": fields, "$defs": {"step": step}}) | files)["quests"]
    assert quests == {key: {"id": key, "code": "010", "done": False, "step": [{"goal": "kill-all"}]} for key in "abc"}


def test_it_adds_to_a_built_in_kind(tmp_path):
    schema = {"required": ["ar"], "properties": {"ar": {"type": "integer"}}, "additionalProperties": False}
    _, findings = compiled(tmp_path, project(schema, "items") | {"items.yaml": "a: {name: A, cost: x, own: 1}"})
    assert {(each.code, each.path) for each in findings} == {
        ("missing-field", "ar"),
        ("invalid-value", "cost"),
        ("unknown-field", "own"),
    }


@pytest.mark.parametrize(
    "schema",
    [
        "",
        "[]",
        {"type": "objekt"},
        {"pattern": "("},
        {"properties": {"a": {"x-ref": 5}}},
        {"$ref": "#/$defs/absent"},
        {"$ref": "absent.json"},
        {"$ref": "#/examples/0", "examples": [{"properties": 5}]},
    ],
)
def test_a_broken_schema_is_one_finding(tmp_path, schema):
    _, findings = compiled(tmp_path, project(schema) | {"quests.yaml": "a: {}"})
    assert [each.code for each in findings] == ["invalid-schema"]
