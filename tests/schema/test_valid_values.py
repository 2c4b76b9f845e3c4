"""Whatever the schema, a valid value reaches the bundle as it is, and any other is made valid or reported."""

import json

import jsonschema
from hypothesis import given, settings
from hypothesis import strategies as st

from support import compiled

SCALARS = st.sampled_from([0, 1, 5, 1.5, True, False, None, "", "1", "05", "a", "A", "A-", "no", "true", "null"])
KEYS = st.sampled_from(["a", "b", "1"])
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3), max_leaves=4
)
TYPES = st.sampled_from(["string", "integer", "number", "boolean", "null", "array", "object"])
LEAVES = st.booleans() | st.one_of(
    st.fixed_dictionaries({word: value})
    for word, value in {
        "type": TYPES | st.lists(TYPES, min_size=1, max_size=3, unique=True),
        "enum": st.lists(VALUES, min_size=1, max_size=3),
        "const": SCALARS,
        "required": st.lists(KEYS, unique=True),
        "minimum": st.just(2),
        "pattern": st.just("^a"),
    }.items()
)


def around(inner):
    single = ("not", "if", "then", "else", "items", "contains", "additionalProperties", "propertyNames")
    keywords = {
        **dict.fromkeys((*single, "unevaluatedProperties", "unevaluatedItems"), inner),
        **dict.fromkeys(("properties", "patternProperties", "dependentSchemas"), st.dictionaries(KEYS, inner)),
        **dict.fromkeys(("allOf", "anyOf", "oneOf", "prefixItems"), st.lists(inner, min_size=1, max_size=3)),
    }
    chosen = st.lists(st.sampled_from(sorted(keywords)), min_size=1, max_size=3)
    made = chosen.flatmap(lambda words: st.fixed_dictionaries({word: keywords[word] for word in words}))
    return st.tuples(made, LEAVES).map(lambda pair: pair[0] | (pair[1] if isinstance(pair[1], dict) else {}))


@settings(max_examples=100)
@given(st.recursive(LEAVES, around, max_leaves=6), st.lists(VALUES, min_size=12, max_size=12))
def test_values_under_any_schema(tmp_path_factory, schema, values):
    files = {
        "lootsmith.toml": '[kinds.quests]\nschema = "own.json"',
        "own.json": json.dumps({"properties": {"v": schema}}),
        "quests.json": json.dumps({f"q{index}": {"v": value} for index, value in enumerate(values)}),
    }
    bundles, findings = compiled(tmp_path_factory.mktemp("game"), files)
    judge, faulty = jsonschema.Draft202012Validator(schema), {each.id for each in findings if each.severity == "error"}
    for index, value in enumerate(values):
        entry = bundles["quests"][f"q{index}"]
        if judge.is_valid(value):
            assert f"q{index}" not in faulty and json.dumps(entry["v"]) == json.dumps(value)
        else:
            assert f"q{index}" in faulty or judge.is_valid(entry["v"])
