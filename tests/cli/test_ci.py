"""What a CI job uses: the formats for programs, and baselines."""

import dataclasses
import json
import subprocess
import sys

import jsonschema
import pytest

import lootsmith
from lootsmith.report.machines import render_sarif, sarif_limit_note
from lootsmith.runtime import load
from support import ROOT, outside_file, run, shared, write


@pytest.fixture(autouse=True)
def in_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_sarif_is_valid(monkeypatch):
    schema = json.loads(outside_file("SARIF_SCHEMA", "the SARIF 2.1.0 schema").read_bytes())
    for folder in ("content", "tests/cases/duplicates/content", "tests/cases/economy/content"):
        jsonschema.validate(json.loads(run("check", ROOT / folder, "--format", "sarif").stdout), schema)


def test_sarif_has_each_findings_rule_and_location(tmp_path, monkeypatch):
    write(tmp_path, {"my game/items.yaml": "a: {name: A}\na: {name: B, cost: '[{0}](x)'}", "work/.keep": ""})
    monkeypatch.chdir("work")
    result = run("check", tmp_path / "my game", "--format", "sarif")
    (log,) = json.loads(result.stdout)["runs"]
    duplicate, value = log["results"]
    assert result.exit_code == 1
    assert log["tool"]["driver"]["rules"][duplicate["ruleIndex"]]["id"] == duplicate["ruleId"] == "duplicate-id"
    assert duplicate["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "../my%20game/items.yaml"},
        "region": {"startLine": 2, "startColumn": 1, "endLine": 2, "endColumn": 2},
    }
    assert duplicate["relatedLocations"][0]["physicalLocation"]["region"]["startLine"] == 1
    assert "[{{0}}] (x)" in value["message"]["text"]


def test_sarif_keeps_to_githubs_limit_with_errors_first(tmp_path):
    (error,) = lootsmith.check(write(tmp_path, {"items.yaml": "a: {name: A, cost: x}"})).findings
    warnings = [dataclasses.replace(error, severity="warning")] * 25_000
    (log,) = json.loads(render_sarif([*warnings, error]))["runs"]
    assert [result["level"] for result in log["results"]] == ["error", *["warning"] * 24_999]
    assert "25,000 of 25,001" in log["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]
    assert sarif_limit_note(warnings) == ""


def test_github_annotations_escape_content(tmp_path):
    write(tmp_path, {"content/items/a,%.yaml": '"x:y": {name: X, cost: "5%0A\\n::stop-commands::z\\r"}'})
    annotation, summary = run("check", tmp_path / "content", "--format", "github").stdout.splitlines()
    head, _, message = annotation[2:].partition("::")
    region = "line=1,col=24,endLine=1,endColumn=52"
    assert head == f"error file=content/items/a%2C%25.yaml,{region},title=invalid-value in items/x%3Ay"
    assert "'5%250A\\n::stop-commands::z\\r'" in message
    assert summary == "Checked 1 entry: 1 error and 0 warnings."


def test_each_format_says_where_a_value_of_several_lines_ends(tmp_path):
    write(
        tmp_path, {"content/items.yaml": "é: {name: A}\r\né:\r\n  name: B\r\n  cost: |\r\n    very\r\n    dear\r\n\r\n"}
    )
    duplicate, value = json.loads(run("check", "--format", "json").stdout)
    assert [value[name] for name in ("line", "column", "endLine", "endColumn")] == [4, 9, 6, 9]
    assert [(each["endLine"], each["endColumn"]) for each in duplicate["related"]] == [(1, 2)]
    result = json.loads(run("check", "--format", "sarif").stdout)["runs"][0]["results"][1]
    region = result["locations"][0]["physicalLocation"]["region"]
    assert region == {"startLine": 4, "startColumn": 9, "endLine": 6, "endColumn": 9}
    assert "file=content/items.yaml,line=4,endLine=6,title=" in run("check", "--format", "github").stdout
    underlined = "4 |   cost: |\n  |         ^\n5 |     very\n  |     ^^^^\n6 |     dear\n  |     ^^^^\n"
    assert underlined in run("check").stdout


OLD = "a: {name: A, cost: x, skillsUsed: [swords, nope]}\n"


@pytest.fixture
def check_with_baseline(tmp_path):
    """A game with two old faults, and its baseline among the content."""
    write(tmp_path, {"content/items.yaml": OLD, "content/skills.yaml": "swords: {}\nbows: {}"})
    assert run("check", "--write-baseline", "content/known.json").exit_code == 0
    return lambda files: lootsmith.check(write(tmp_path / "content", files), baseline="content/known.json", strict=True)


def test_a_baseline_ignores_files_lines_and_list_positions(check_with_baseline):
    result = check_with_baseline({"items.yaml": "", "items/moved.yaml": "\n\n" + OLD.replace("[", "[bows, ")})
    assert (
        result.ok
        and result.report() == "The baseline hides 2 known findings.\nChecked 3 entries: no errors, no warnings.\n"
    )


@pytest.mark.parametrize(
    ("items", "new"),
    [
        (OLD + "b: {name: B, cost: x}", [("b", "cost")]),
        (OLD.replace("nope", "nope, nor"), [("a", "skillsUsed.1"), ("a", "skillsUsed.2")]),
        (OLD.replace("A,", "A, assayingValue: x,"), [("a", "assayingValue")]),
        ("a: [", [(None, "")]),
    ],
)
def test_new_findings_fail(check_with_baseline, items, new):
    result = check_with_baseline({"items.yaml": items})
    assert not result.ok and [(finding.id, finding.path) for finding in result.findings] == new


def test_a_fixed_finding_is_mentioned(check_with_baseline):
    assert "lists 1 fixed finding" in check_with_baseline({"items.yaml": OLD.replace("x", "1")}).report()


def test_a_build_with_a_baseline_loads_and_has_no_invalid_value(check_with_baseline):
    assert run("build", "--baseline", "content/known.json", "--no-docs").exit_code == 0
    assert "cost" not in load("build")["items"]["a"]


def test_a_baseline_is_written_as_version_1(check_with_baseline, tmp_path):
    assert json.loads((tmp_path / "content" / "known.json").read_bytes()) == {
        "baselineVersion": 1,
        "findings": [
            {"kind": "items", "id": "a", "code": "invalid-value", "field": "cost", "count": 1},
            {"kind": "items", "id": "a", "code": "unknown-reference", "field": "skillsUsed", "count": 1},
        ],
    }


def test_an_unread_file_cannot_be_recorded_and_no_other_file_is_replaced(check_with_baseline, tmp_path):
    before = (tmp_path / "content" / "known.json").read_bytes()
    assert run("check", "--write-baseline", "content/items.yaml").exit_code == 2
    assert (tmp_path / "content" / "items.yaml").read_text() == OLD
    check_with_baseline({"items.yaml": "a: ["})
    assert run("check", "--write-baseline", "content/known.json").exit_code == 1
    assert (tmp_path / "content" / "known.json").read_bytes() == before


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (None, "Cannot read"),
        ("{\n<<<<<<<", "see line 2"),
        ("[]", "not a baseline"),
        ('{"baselineVersion": 2}', "newer"),
    ],
)
def test_a_bad_baseline_is_wrong_usage(tmp_path, text, words):
    write(tmp_path, {"content/items.yaml": OLD} | ({"b.json": text} if text else {}))
    result = run("check", "--baseline", "b.json")
    assert result.exit_code == 2 and words in result.stderr


def test_broken_staff_builds_with_a_baseline():
    content = shared("data/brokenstaff")
    assert run("check", content, "--write-baseline", "known.json").exit_code == 0
    assert run("build", content, "--baseline", "known.json", "--strict", "--no-docs").exit_code == 0
    assert len(load("build")["items"]) == 1264


@pytest.mark.parametrize("arguments", [["--help"], ["roll", "3d6"]])
def test_help_and_roll_import_nothing_heavy(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "lootsmith", *arguments]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in log.splitlines()}
    heavy = {"lxml", "xmlschema", "jsonschema_rs", "yaml", "networkx", "jinja2", "rich", "icepool", "watchfiles"}
    assert "click" in imported and not heavy & imported
