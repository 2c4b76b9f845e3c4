"""A project's own schemas type values and mark references, and a broken one is a finding."""

import json

import pytest

from lootsmith.base.names import fold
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


TEXT, WHOLE = {"type": "string"}, {"type": "integer"}
CLOSED = {"properties": {"n": WHOLE}, "additionalProperties": False}


def quest(tmp_path, schema, fields):
    """The bundled fields of one quest, less its id."""
    entry = dict(clean(tmp_path, project(schema) | {"quests.yaml": f"a: {fields}"})["quests"]["a"])
    assert entry.pop("id") == "a"
    return entry


@pytest.mark.parametrize(
    "schema",
    [
        {"$ref": "#/definitions/Q", "definitions": {"Q": CLOSED}},
        {"allOf": [{"$ref": "#/$defs/P"}], "$defs": {"P": {"$ref": "#/$defs/Q"}, "Q": CLOSED}},
        {"oneOf": [CLOSED, CLOSED | {"required": ["m"]}]},
        {"if": {"required": ["n"]}, "then": CLOSED},
        {"dependentSchemas": {"n": CLOSED}},
        {"anyOf": [{"properties": {"n": WHOLE}, "unevaluatedProperties": False}]},
        {"propertyNames": {"enum": ["n"]}},
        {"patternProperties": {"^[a-z]+$": WHOLE}},
        {"allOf": [{"additionalProperties": WHOLE}]},
    ],
)
def test_a_limit_on_fields_spares_those_of_every_entry(tmp_path, schema):
    assert quest(tmp_path, schema, "{n: 1, hidden: true}") == {"n": 1, "hidden": True}
    _, findings = compiled(tmp_path, project(schema) | {"quests.yaml": "a: {n: 1, other: x}"})
    assert [each.path for each in findings] == ["other"]


def test_a_definition_stays_closed_to_an_id_inside_the_entry(tmp_path):
    tree = {"properties": {"next": {"$ref": "#/$defs/Q"}}, "additionalProperties": False}
    files = project({"$ref": "#/$defs/Q", "$defs": {"Q": tree}}) | {"quests.yaml": "a: {next: {id: b}}"}
    assert [each.path for each in compiled(tmp_path, files)[1]] == ["next.id"]


def sort(name, value):
    return {"properties": {"kind": {"const": name}, "value": value}, "required": ["kind"]}


SAY = {"if": {"properties": {"kind": {"const": "say"}}}, "then": {"properties": {"value": TEXT}}}
EITHER = {"oneOf": [sort("say", TEXT), sort("give", WHOLE), sort("flag", {"type": "boolean"})]}


@pytest.mark.parametrize(
    ("schema", "written", "expected"),
    [
        (SAY, "{kind: give, value: 5}", {"kind": "give", "value": 5}),
        (SAY, "{kind: say, value: 1.10}", {"kind": "say", "value": "1.10"}),
        (SAY, "{kind: say, value: &a True}", {"kind": "say", "value": "True"}),
        (EITHER, "{kind: say, value: 010}", {"kind": "say", "value": "010"}),
        (EITHER, "{kind: Give, value: '5'}", {"kind": "give", "value": 5}),
        (EITHER, "{kind: flag, value: no}", {"kind": "flag", "value": False}),
        (EITHER, "{kind: say, value: no}", {"kind": "say", "value": "no"}),
        ({"dependentSchemas": {"say": {"properties": {"v": TEXT}}}}, "{v: 5}", {"v": 5}),
        ({"unevaluatedProperties": TEXT}, "{v: 5}", {"v": "5"}),
    ],
)
def test_a_value_is_typed_by_the_branch_that_it_is_in(tmp_path, schema, written, expected):
    assert json.dumps(quest(tmp_path, schema, written)) == json.dumps(expected)


def test_the_branch_may_depend_on_an_inherited_field(tmp_path):
    files = {
        "quests.yaml": "'@v': {value: 5}\nsay: {proto: '@v', kind: say}\ngive: {proto: say, kind: give}",
        "x.xml": "<Quest><Id>x</Id><Proto>say</Proto><Value>1.50</Value></Quest>",
        "quests.ini": "[i]\nproto = say\nvalue = 1.50",
    }
    quests = clean(tmp_path, project(EITHER) | files)["quests"]
    assert {key: each["value"] for key, each in quests.items()} == {"say": "5", "give": 5, "x": "1.50", "i": "1.50"}


@pytest.mark.parametrize(
    ("field", "written", "expected"),
    [
        ({"prefixItems": [TEXT, WHOLE]}, "[101, 2]", ["101", 2]),
        ({"prefixItems": [WHOLE], "items": TEXT}, "['1', 2, 3]", [1, "2", "3"]),
        ({"prefixItems": [TEXT]}, "[1, 2]", ["1", 2]),
        ({"anyOf": [{"const": "auto"}, TEXT]}, "Auto", "Auto"),
        ({"anyOf": [{"const": "auto"}, WHOLE]}, "Auto", "auto"),
        ({"anyOf": [{"type": "boolean"}, {}]}, "no", "no"),
        ({"anyOf": [{"const": "x"}, TEXT, WHOLE]}, "'5'", "5"),
        ({"enum": [1, "1"]}, "'1'", "1"),
        ({"enum": [1, "1"]}, "1", 1),
        ({"enum": ["01", 2]}, "01", "01"),
        ({"enum": ["a", "A"]}, "a", "a"),
        ({"enum": ["A+", "A-"]}, "a-", "A-"),
        ({"enum": ["tier-1", None]}, "Tier 1", "tier-1"),
        ({"allOf": [{"type": ["string", "integer"]}, TEXT]}, "5", "5"),
        ({"properties": {"a": TEXT}}, "5", 5),
        ({"then": TEXT}, "5", 5),
    ],
)
def test_a_valid_value_is_never_rewritten_and_another_is_typed_to_fit(tmp_path, field, written, expected):
    assert json.dumps(quest(tmp_path, {"properties": {"v": field}}, f"{{v: {written}}}")["v"]) == json.dumps(expected)


@pytest.mark.parametrize(
    ("field", "written"),
    [
        ({"enum": ["A+", "A-", "B"]}, "A"),
        ({"enum": ["A+", "A-", "B"]}, "B-"),
        ({"enum": ["1", "2"]}, "-1"),
        ({"enum": ["1-2"]}, "12"),
        ({"enum": ["_a"]}, "a"),
        ({"enum": ["mW", "MW"]}, "mw"),
        ({"anyOf": [WHOLE | {"minimum": 10}, TEXT]}, "5"),
    ],
)
def test_a_near_miss_is_a_finding_and_not_another_value(tmp_path, field, written):
    files = project({"properties": {"v": field}}) | {"quests.yaml": f"a: {{v: {written}}}"}
    assert [each.code for each in compiled(tmp_path, files)[1]] == ["invalid-value"]


def test_a_member_is_found_by_an_id_that_a_branch_describes(tmp_path):
    schema = {"properties": {"steps": {"items": {"anyOf": [{"properties": {"id": TEXT, "n": WHOLE}}]}}}}
    quests = "a: {steps: [{id: 1, n: 1}]}\nb: {proto: a, steps: {$edit: {1: {n: 2}}}}"
    assert clean(tmp_path, project(schema) | {"quests.yaml": quests})["quests"]["b"]["steps"] == [{"id": "1", "n": 2}]


def test_a_reference_counts_only_in_its_own_branch_or_position(tmp_path):
    item = TEXT | {"x-ref": "items"}
    schema = {"oneOf": [sort("say", TEXT), sort("give", item)], "properties": {"pair": {"prefixItems": [item, TEXT]}}}
    quests = "a: {kind: say, value: hello, pair: [lost, words]}\nb: {kind: give, value: gone}"
    _, findings = compiled(tmp_path, project(schema) | {"quests.yaml": quests, "items.yaml": "axe: {name: Axe}"})
    assert [(each.id, each.path) for each in findings] == [("a", "pair.0"), ("b", "value")]


def test_the_work_for_each_kind_does_not_grow_with_the_number_of_kinds(tmp_path):
    def calls(count):
        formats = [("yaml", "a: {}"), ("xml", "<Kind{0}x><Entry><Id>a</Id></Entry></Kind{0}x>")]
        files = {f"kind{n}x.{formats[n % 2][0]}": formats[n % 2][1].replace("{0}", str(n)) for n in range(count)}
        files["lootsmith.toml"] = "".join(f"[kinds.kind{n}x]\n" for n in range(count))
        before = fold.cache_info()
        assert len(clean(tmp_path / str(count), files)) == count
        return sum(fold.cache_info()[:2]) - sum(before[:2])

    calls(2)  # The built-in schemas are read once.
    assert calls(400) < 5 * calls(100)


def optional(schema):
    return {"anyOf": [schema, {"type": "null"}]}


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("q.xml", "<Quest id='a'><Steps><Step>x</Step></Steps></Quest>", {"steps": ["x"]}),
        ("q.xml", "<Quest id='a'><Step>x</Step><Step>7</Step></Quest>", {"steps": ["x", "7"]}),
        ("q.xml", "<Quest id='a'><Steps>x, y</Steps></Quest>", {"steps": ["x", "y"]}),
        ("q.xml", "<Quest id='a'><Steps>null</Steps></Quest>", {"steps": None}),
        ("q.xml", "<Quest id='a'><Steps xsi:nil='true'/></Quest>", {"steps": None}),
        ("quests.ini", "[a]\nsteps = x", {"steps": ["x"]}),
        ("quests.ini", "[a]\nsteps = null\ncode =", {"steps": None, "code": None}),
        ("quests.ini", "[a]\ncode = Sharp; heavy", {"code": "Sharp; heavy"}),
        ("quests.yaml", "a: {code: 007}", {"code": "007"}),
    ],
)
def test_an_optional_field_is_read_like_a_required_one(tmp_path, name, text, value):
    fields = {"steps": optional({"type": "array", "items": {"type": "string"}}), "code": optional({"type": "string"})}
    bundles, findings = compiled(tmp_path, project({"properties": fields}) | {name: text})
    assert (bundles["quests"]["a"], findings) == ({"id": "a", **value}, [])


@pytest.mark.parametrize(
    ("schema", "words"),
    [
        ({"properties": {"id": {"type": "integer"}}}, "always text"),
        ({"$ref": "#/$defs/q", "$defs": {"q": {"properties": {"id": {"type": "number"}}}}}, "always text"),
        ({"type": "array", "items": {"type": "object"}}, "describes one entry"),
    ],
)
def test_a_type_that_no_entry_can_have_is_the_schemas_fault(tmp_path, schema, words):
    _, (finding,) = compiled(tmp_path, project(schema) | {"quests.yaml": "[{id: 1}, {id: 2}]"})
    assert finding.code == "invalid-schema" and finding.file.endswith("own.json") and words in finding.message
