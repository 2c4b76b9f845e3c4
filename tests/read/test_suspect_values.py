"""A value that reading or a spreadsheet has altered gets a warning, and an ordinary one does not."""

import pytest

from support import compiled

WRITERS = {
    "items.yaml": "a:\n  name: A\n  {0}: {1}",
    "items.ini": "[a]\nname = A\n{0} = {1}",
    "Items.xml": "<Item id='a'>\n<Name>A</Name>\n<{0}>{1}</{0}></Item>",
}


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize(
    ("field", "written", "words"),
    [
        ("code", "0042", "quotes"),
        ("color", "00e100", "quotes"),
        ("color", "123e45", "quotes"),
        ("damageRange", "8-Mar", "spreadsheet"),
        ("damageRange", "Jan-50", "spreadsheet"),
        ("damageRange", "3/8/2025", "spreadsheet"),
        ("damageRange", "2025-03-08 00:00:00", "spreadsheet"),
        ("cost", "0.30000000000000004", "Write 0.3."),
        ("cost", "434.99999999999994", "Write 435."),
        ("cost", "1234.5670000000002", "Write 1234.567."),
        ("own", "-0.30000001192092896", "Write -0.3."),
    ],
)
def test_an_altered_value_gets_a_warning(tmp_path, name, field, written, words):
    _, (finding,) = compiled(tmp_path, {name: WRITERS[name].format(field, written)})
    assert (finding.severity, finding.line, finding.path) == ("warning", 3, field)
    assert words in finding.message + finding.hint


@pytest.mark.parametrize(
    "field",
    [
        "cost: 010",
        'code: "0042"',
        "description: 0042",
        "own: [0, 0.5, 1e3, 2.5e10, 0x1F, 0.3333333333333333, 3.141592653589793, 0.0000001, 1.00000001]",
        "released: 4/9/2025",
        "eventStart: 8-Mar",
        "damageRange: 3-8",
        "own: {mod: 2}",
    ],
)
def test_an_ordinary_value_gets_none(tmp_path, field):
    assert compiled(tmp_path, {"items.yaml": f"a:\n  name: A\n  {field}"})[1] == []


@pytest.mark.parametrize("written", ["4/9/2025", "2025-04-09", "9-4-2025"])
def test_a_date_that_is_also_a_formula(tmp_path, written):
    _, (finding,) = compiled(tmp_path, {"skills.json": f'{{"a": {{"type": "base", "hitDamage": "{written}"}}}}'})
    assert finding.code == "spreadsheet-value"


@pytest.mark.parametrize("key", ["01", "+1", "001", ""])
def test_an_error_is_at_its_key_however_that_is_spelt(tmp_path, key):
    text = f'a:\n  name: A\n  attributes:\n    "1": 5\n    "{key}": lots'
    bundles, findings = compiled(tmp_path, {"items.yaml": text})
    assert [each.line for each in findings if each.severity == "error"] == [5]
    assert bundles["items"]["a"]["attributes"] == {"1": 5}


@pytest.mark.parametrize("field", ["onAttack: [{id: hit, dice: 8-Mar}]", "cost: 8-Mar"])
def test_a_date_that_is_also_invalid_is_one_finding(tmp_path, field):
    _, findings = compiled(tmp_path, {"items.yaml": f"a:\n  name: A\n  {field}", "effects.yaml": "hit: {name: Hit}"})
    assert [(each.code, "spreadsheet" in each.hint) for each in findings] == [("invalid-value", True)]
