"""A project's schema means what its draft says, or is refused by name."""

import json

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lootsmith.read.schema_files import SchemaFiles
from lootsmith.schema.drafts import DRAFTS
from lootsmith.schema.kinds import Kind, extended_schema
from lootsmith.schema.own.files import check_schema_file
from support import clean, compiled

ADDRESS = {draft.name: draft.address for draft in DRAFTS}
TEXT, WHOLE = {"type": "string"}, {"type": "integer"}


def project(schema, draft=None, **others):
    named = {"$schema": ADDRESS[draft]} if draft else {}
    files = {name.replace("_", "."): json.dumps(each) for name, each in others.items()}
    return {"lootsmith.toml": '[kinds.quests]\nschema = "own.json"', "own.json": json.dumps(named | schema), **files}


def refused(tmp_path, files, values):
    """Which of the values of a field called `v` get an error."""
    quests = json.dumps({f"q{index}": {"v": value} for index, value in enumerate(values)})
    _, findings = compiled(tmp_path, files | {"quests.json": quests})
    assert [each.message for each in findings if not each.id] == []
    return [value for index, value in enumerate(values) if any(each.id == f"q{index}" for each in findings)]


@pytest.mark.parametrize(
    ("draft", "field", "good", "bad"),
    [
        ("4", {"minimum": 0, "exclusiveMinimum": True, "maximum": 5, "exclusiveMaximum": False}, [1, 5], [0, 6]),
        (None, {"minimum": 0, "exclusiveMinimum": True}, [1], [0]),
        ("7", {"items": [TEXT, WHOLE], "additionalItems": False}, [["a", 1]], [["a", "b"], ["a", 1, 2]]),
        (None, {"items": [TEXT, WHOLE]}, [["a", 1, None]], [["a", "b"]]),
        ("2019-09", {"items": [TEXT], "additionalItems": WHOLE}, [["a", 1]], [["a", "b"]]),
        ("7", {"items": WHOLE, "additionalItems": False}, [[1, 2]], [["a"]]),
        ("7", {"dependencies": {"b": {"required": ["c"]}, "a": ["b"]}}, [{"c": 1}], [{"a": 1}, {"b": 1}]),
        ("6", {"const": 3}, [3], [4]),
        ("2020-12", {"pattern": r"^\p{Lu}"}, ["Élan"], ["élan"]),
        ("7", {"format": "email"}, ["not one"], []),
    ],
)
def test_each_drafts_keywords(tmp_path, draft, field, good, bad):
    assert refused(tmp_path, project({"properties": {"v": field}}, draft), good + bad) == bad


def refers(address, **beside):
    return {"properties": {"v": {"$ref": address}}, **beside}


WEB = "https://game.invalid/schemas/"
REFERENCES = {
    "anchor": project(refers("#n") | {"$defs": {"a": WHOLE | {"$anchor": "n"}}}),
    "anchor in draft 7": project(refers("#n", definitions={"a": WHOLE | {"$id": "#n"}}), "7"),
    "anchor in draft 4": project(refers("#n", definitions={"a": WHOLE | {"id": "#n"}}), "4"),
    "inner $id": project(refers("n.json") | {"$id": WEB + "q", "$defs": {"a": WHOLE | {"$id": "n.json"}}}),
    "own $id": project(refers(WEB + "q#/definitions/n", definitions={"n": WHOLE}) | {"$id": WEB + "q"}),
    "urn": project(refers("#/definitions/n", definitions={"n": WHOLE}) | {"$id": "urn:game:quest"}),
    "pointer under an inner $id": project(
        refers("#/$defs/a") | {"$defs": {"n": TEXT, "a": {"$id": "a.json", "$ref": "#/$defs/n", "$defs": {"n": WHOLE}}}}
    ),
    "file beside one with an $id": project(refers("n.json") | {"$id": WEB + "q.json"}, n_json=WHOLE),
    "file by its $id": project(refers(WEB + "n"), other_schema_json=WHOLE | {"$id": WEB + "n"}),
    "anchor in a file": project(refers("n.json#n"), n_json={"$defs": {"a": WHOLE | {"$anchor": "n"}}}),
    "file of another draft": project(
        refers("n.json"), n_json=WHOLE | {"$schema": ADDRESS["4"], "minimum": 0, "exclusiveMinimum": True}
    ),
    "file with a space": project(refers("a%20b.json"), **{"a b_json": WHOLE}),
    "tuple member": project(refers("#/definitions/t/items/1", definitions={"t": {"items": [TEXT, WHOLE]}}), "7"),
    "field called id": project(
        refers("#/definitions/t/items/properties/id", definitions={"t": {"items": {"properties": {"id": WHOLE}}}}), "4"
    ),
    "unknown keyword": project(refers("#/components/schemas/N", components={"schemas": {"N": WHOLE}})),
    "escapes": project(refers("#/definitions/a~1b%25", definitions={"a/b%": WHOLE})),
}


@pytest.mark.parametrize("name", REFERENCES)
def test_references_are_resolved(tmp_path, name):
    assert refused(tmp_path, REFERENCES[name], [1, "x"]) == ["x"]


def test_beside_an_old_drafts_ref_only_annotations_count(tmp_path):
    field = {"$ref": "#/definitions/n", "maxLength": 1, "x-ref": "items"}
    files = project({"properties": {"v": field}, "definitions": {"n": TEXT}}, "7")
    _, findings = compiled(tmp_path, files | {"quests.yaml": "a: {v: long}"})
    assert [each.code for each in findings] == ["ignored-keyword", "unknown-reference"]


def test_a_schema_that_is_valid_only_as_2020_still_works(tmp_path):
    files = project({"properties": {"v": {"exclusiveMinimum": 0}}}, "4") | {"quests.yaml": "a: {v: 0}"}
    _, findings = compiled(tmp_path, files)
    assert [each.code for each in findings] == ["ignored-keyword", "invalid-value"]


@pytest.mark.parametrize(
    ("schema", "name"),
    [
        ({"$schema": "http://json-schema.org/draft-03/schema#"}, "draft 3"),
        ({"items": {"$dynamicRef": "#a"}}, "$dynamicRef"),
        ({"$schema": ADDRESS["2019-09"], "items": {"$recursiveRef": "#"}}, "$recursiveRef"),
        ({"$schema": ADDRESS["2019-09"], "contains": TEXT, "unevaluatedItems": False}, "unevaluatedItems"),
        ({"$schema": ADDRESS["2020-12"], "items": [TEXT]}, "how draft 2019-09 writes 'items'"),
    ],
)
def test_what_cannot_be_used_is_refused_by_name(tmp_path, schema, name):
    _, (finding,) = compiled(tmp_path, project(schema) | {"quests.yaml": "a: {}"})
    assert finding.code == "invalid-schema" and name in finding.message


def test_other_tools_keywords_pass_without_a_word(tmp_path):
    extras = {"markdownDescription": "", "example": {"type": "string"}, "x-enum": [], "note": "", "nullable": True}
    files = project({"$schema": "http://json-schema.org/schema#", "id": "quest", "$comment": "", **extras})
    assert compiled(tmp_path, files | {"quests.yaml": "a: {}"})[1] == []


@pytest.mark.parametrize("draft", DRAFTS, ids=lambda draft: draft.name)
def test_the_keywords_are_those_that_the_jsonschema_library_judges_by(draft):
    theirs = set(jsonschema.validators.validator_for({"$schema": draft.address}).VALIDATORS) - {"format"}
    helpers = {"then", "else", "minContains", "maxContains", "exclusiveMinimum", "exclusiveMaximum"}
    assert draft.keywords - helpers == theirs - helpers


NUMBERS = st.integers(0, 2)
VALUES = st.recursive(
    NUMBERS | st.sampled_from(["a", "b", None]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("ab"), inner),
    max_leaves=4,
)


def schemas(draft):
    def around(inner):
        by_name, some = st.dictionaries(st.sampled_from("ab"), inner), st.lists(inner, min_size=1, max_size=2)
        keywords = {
            **dict.fromkeys(("not", "if", "then", "else", "contains", "additionalItems"), inner),
            **dict.fromkeys(("properties", "dependentSchemas"), by_name),
            **dict.fromkeys(("anyOf", "oneOf", "prefixItems"), some),
            "items": inner if draft.name == "2020-12" else inner | some,
            "dependencies": st.dictionaries(st.sampled_from("ab"), inner | st.just(["b"])),
            "$ref": st.just("#/definitions/whole"),
        }
        chosen = st.lists(st.sampled_from(sorted(keywords)), min_size=1, max_size=3)
        return chosen.flatmap(lambda words: st.fixed_dictionaries({word: keywords[word] for word in words}))

    bound = {"minimum": 1, "exclusiveMinimum": True} if draft.name == "4" else {"exclusiveMinimum": 1}
    return st.recursive(st.sampled_from([TEXT, WHOLE, bound, {"const": 1}, {"required": ["a"]}]), around, max_leaves=5)


@pytest.mark.parametrize("draft", DRAFTS, ids=lambda draft: draft.name)
@settings(max_examples=60)
@given(data=st.data())
def test_a_rewritten_schema_judges_as_the_jsonschema_library_does(draft, data):
    own = {"$schema": draft.address, "properties": {"v": data.draw(schemas(draft))}, "definitions": {"whole": WHOLE}}
    file = check_schema_file("own.json", json.loads(json.dumps(own)))
    ours = Kind("quests", extended_schema("quests", file, SchemaFiles((), None, None))).validator
    theirs = jsonschema.validators.validator_for(own)(own)
    for value in data.draw(st.lists(VALUES, min_size=5, max_size=5)):
        assert ours.is_valid({"v": value}) == theirs.is_valid({"v": value})


def test_a_pattern_cannot_make_reading_hang(tmp_path):
    files = project({"patternProperties": {"^([a-z]+_?)+$": TEXT}}) | {"quests.yaml": f"a: {{{'a' * 80}1: 1, b: 1}}"}
    assert clean(tmp_path, files)["quests"]["a"] == {"id": "a", "a" * 80 + "1": 1, "b": "1"}
