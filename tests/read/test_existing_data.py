"""The project file's keys for existing data, written by hand."""

import pytest

from lootsmith.base.field_paths import PathFinder
from lootsmith.pipeline import compile_content
from support import clean, compiled, write


def settings(*lines):
    return {"lootsmith.toml": "\n".join(["[[sources]]", 'files = "*.*"', *lines])}


@pytest.mark.parametrize(
    ("id_key", "ids"),
    [
        ('"a+b"', ["1-3", "5-5"]),
        ('"a..b"', ["1", "2", "3", "5"]),
        ('"span.."', ["7", "8", "9"]),
        ('["code", "$file+$number"]', ["rows-2", "x"]),
    ],
)
def test_ids(id_key, ids, tmp_path):
    files = {"rows.yaml": "- {a: 1, b: 3, span: 7-8, code: x}\n- {a: 5, b: 5, span: 9}\n"}
    assert list(clean(tmp_path, files | settings('records = "*"', f"id_key = {id_key}"))["rows"]) == ids


def test_a_huge_range_is_refused(tmp_path):
    files = {"rows.yaml": "- {a: 1, b: 99999999999}"} | settings('records = "*"', 'id_key = "a..b"')
    assert [each.code for each in compiled(tmp_path, files)[1]] == ["limit"]


def test_values_say_what_was_written(tmp_path):
    table = "id,a,b,c,d,e,f\nx,007,null,1234567890123456789,1.50,True,2887E8\n"
    entry = clean(tmp_path, {"rows.csv": table} | settings('records = "*"'))["rows"]["x"]
    assert list(entry.values()) == ["007", "null", "1234567890123456789", 1.5, True, "2887E8", "x"]


def test_what_is_neither_a_record_nor_skipped_is_reported(tmp_path):
    files = {"rows.yaml": "Head: 1\nBody: [{id: a}]\nTail: 2\n"} | settings('records = "Body.*"', 'skip = "Head"')
    assert [(each.code, each.line) for each in compiled(tmp_path, files)[1]] == [("stray-text", 3)]


def test_a_key_for_existing_data_needs_records(tmp_path):
    (finding,) = compiled(tmp_path, {"a.yaml": ""} | settings('skip = "Head"'))[1]
    assert finding.message == "'skip' works only beside 'records'."


def test_a_duplicate_in_our_own_content_stays_an_error(tmp_path):
    project = '[[sources]]\nfiles = "old.yaml"\nrecords = "*"\n[checks]\nduplicate-id = "warning"\n'
    twice = "- {id: a, name: A}\n- {id: a, name: B}\n"
    findings = compiled(tmp_path, {"lootsmith.toml": project, "old.yaml": twice, "items.yaml": twice})[1]
    assert [(each.place.source.name, each.severity) for each in findings] == [
        ("items.yaml", "error"),
        ("old.yaml", "warning"),
    ]


def test_refs_in_our_own_content_and_a_misspelt_kind(tmp_path):
    project = '[kinds.quests]\nrefs = {gives = "items", at = "itmes", by = "items.nmae"}\n'
    files = {"lootsmith.toml": project, "items.yaml": "key: {name: Key}", "quests.yaml": "q: {gives: [key, kye, none]}"}
    assert {(each.severity, each.hint) for each in compiled(tmp_path, files)[1]} == {
        ("error", "Did you mean 'key'?"),
        ("warning", "Did you mean 'items'?"),
        ("warning", "Did you mean 'name'?"),
    }


@pytest.mark.parametrize(
    ("path", "values"),
    [
        ("a", ["x", "y"]),
        ("a.1", ["y"]),
        ("b.$key", ["a", "c.d"]),
        ("b.*.a", ["deep"]),
        ("**.a", ["x", "y", "z", "deep"]),
        (r"b.c\.d.a", ["deep"]),
        ("b", []),
    ],
)
def test_paths(path, values, tmp_path):
    files = {"rows.yaml": "- {id: e, a: [x, y], b: {a: z, c.d: {a: deep}}}"} | settings('records = "*"')
    assert [each.value for each in PathFinder([path]).find(clean(tmp_path, files)["rows"]["e"])] == values


@pytest.mark.parametrize("line", ['id_key = "code"', 'aliases = ["a", "b"]'])
def test_a_kinds_keys_for_existing_data_need_some(line, tmp_path):
    (finding,) = compile_content([write(tmp_path, {"lootsmith.toml": f"[kinds.gear]\n{line}\n"})]).findings
    assert (finding.severity, finding.line) == ("error", 2) and "'records'" in finding.message
