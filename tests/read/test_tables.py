"""What the rows, columns and cells of a table mean, in a CSV file and in a workbook alike."""

import csv
import io
import json
from pathlib import Path

import pytest

from sheets import workbook
from support import clean, compiled, run, write

ON = {"lootsmith.toml": "tables = true\n[kinds.things]"}
PARENTS = {
    "items/swords.yaml": """
"@sword": {cost: 100, tags: [blade], onAttack: [{id: cut, dice: 1d6}, {id: burn, value: 1}]}
zweihander: {proto: "@sword", name: Zweihander}
""",
    "effects.yaml": "cut: {name: Cut}\nburn: {name: Burn}",
}


@pytest.fixture(params=["csv", "xlsx"])
def table(request):
    """Makes the files of a game with one table, whose cells are written with | between them."""

    def files(*lines, name="items"):
        rows = [line.split("|") for line in lines]
        if request.param == "xlsx":
            typed = [[int(cell) if cell.isdecimal() and cell[0] != "0" else cell for cell in row] for row in rows]
            return ON | {f"{name}.xlsx": workbook({"Sheet1": typed})}
        text = io.StringIO()
        csv.writer(text).writerows(rows)
        return ON | {f"{name}.csv": text.getvalue()}

    return files


def test_the_header_is_the_first_row_with_an_id_in_any_case(table, tmp_path):
    lines = ["Our swords", "", "|ID| NAME ||Standard Quantity|# why", "", "|a| A ||2|cheap", "|# b|B", "# c|c|C"]
    bundles, findings = compiled(tmp_path, table(*lines, lines[2], "|d|D"))
    assert bundles["items"] == {"a": {"id": "a", "name": "A", "standardQuantity": 2}, "d": {"id": "d", "name": "D"}}
    assert findings == []


def test_cells_to_the_left_of_the_id_belong_to_their_own_row(table, tmp_path):
    files = table("name|cost|proto|id", "|1||@base", "A|2|@base|a", "B|x|@base|b")
    (finding,) = compiled(tmp_path, files)[1]
    assert (finding.code, finding.id, finding.to_json()["cell"]) == ("invalid-value", "b", "B4")


def test_an_empty_cell_keeps_the_parents_value_in_lists_too(table, tmp_path):
    files = table(
        "id|proto|name|cost|cost.$mod|onAttack.0.dice|onAttack.2.id|tags|tags.$add",
        "a|@sword|A||+20%|1d8||light, fine|",
        "b|@sword|B|5|||cut||old",
    )
    a, b, _ = clean(tmp_path, PARENTS | files)["items"].values()
    assert (a["cost"], a["tags"], b["cost"], b["tags"]) == (120, ["light", "fine"], 5, ["blade", "old"])
    assert a["onAttack"] == [{"id": "cut", "dice": "1d8"}, {"id": "burn", "value": 1}]
    assert b["onAttack"] == [{"id": "cut", "dice": "1d6"}, {"id": "burn", "value": 1}, {"id": "cut"}]


def test_parents_mixins_and_families_can_be_rows(table, tmp_path):
    files = table(
        "id|proto|abstract|name|cost|cost.$mod|variants.metal",
        "@iron|||Iron|10||",
        "@fine|||||5|",
        "base||true|Base|1||",
        "a|@fine, base|||||",
        "{metal}-bar|||{metal.name} Bar|||@iron",
    )
    items = clean(tmp_path, files)["items"]
    assert {key: (item["name"], item["cost"]) for key, item in items.items()} == {
        "a": ("Base", 6),
        "iron-bar": ("Iron Bar", 10),
    }


def test_each_row_adds_a_member_under_brackets(table, tmp_path):
    lines = ["id|name|drops[].item|drops[].weight", "a|A|x|1", "a||y|", "||z|3", "b|B|x|", "a|A|w|"]
    things = clean(tmp_path, table(*lines, name="things"))["things"]
    assert things["a"]["drops"] == [
        {"item": "x", "weight": 1},
        {"item": "y"},
        {"item": "z", "weight": 3},
        {"item": "w"},
    ]
    assert things["b"]["drops"] == [{"item": "x"}]


def test_json_columns(table, tmp_path):
    files = table("id|v:json|w.x : JSON|:json", 'a|[1, "1", null]|""|{"a.b": {}}', name="things")
    assert clean(tmp_path, files)["things"]["a"] == {"id": "a", "v": [1, "1", None], "w": {"x": ""}, "a.b": {}}


def test_leading_zeros_stay_unless_the_field_is_a_number(table, tmp_path):
    items = clean(tmp_path, table("id|name|cost|code", "007|0042|010|0099"))["items"]
    assert items == {"007": {"id": "007", "name": "0042", "cost": 10, "code": "0099"}}


@pytest.mark.parametrize(
    ("lines", "code", "cell", "words"),
    [
        (["T", "id|name|cost", "a|A|lots"], "invalid-value", "C3", "lots"),
        (["id|name|cots", "a|A|1", "b|B|2"], "unknown-field", "C1", "cost"),
        (["id|name|cost|Cost", "a|A|1|2"], "duplicate-key", "D1", "Two columns"),
        (["id|name", "a|A", "a|B"], "duplicate-id", "A3", "already"),
        (["id|name", "|A"], "missing-field", "A2", "id"),
        (["id|name|proto", "a|A|@swrod"], "unknown-proto", "C2", "@sword"),
        (["id|name|onAttack.0.id", "a|A|cutt"], "unknown-reference", "C2", "'cut'"),
        (["id|name|onAttack.0.id|onAttack.0.dice", "a|A|cut|1d6+"], "invalid-value", "D2", "dice roll"),
        (["id|name|onAttack[0].id", "a|A|cut"], "invalid-cell", "C1", "onAttack.0.id"),
        (["id|name|tags:json", "a|A|[a]"], "invalid-cell", "C2", "not valid JSON"),
        (["id|name|cost", "a|A|#REF!"], "invalid-cell", "C2", "#REF!"),
        (["id|name|cost", "a|A|=B9*12"], "invalid-cell", "C2", "formula"),
        (["id||name", "a|x|A"], "stray-text", "B2", "no heading"),
        (["key|name", "a|A"], "syntax", "A1", "id_key"),
    ],
)
def test_a_mistake_is_one_finding_at_its_cell(table, lines, code, cell, words, tmp_path):
    (finding,) = compiled(tmp_path, PARENTS | table(*lines))[1]
    fields = finding.to_json()
    assert (finding.code, fields["cell"]) == (code, cell) and words in f"{finding.message} {finding.hint}"
    assert (finding.line, finding.column) == (int(cell[1:]), "ABCD".index(cell[0]) + 1) and fields["sheet"]


def test_a_row_completes_an_entry_of_a_text_file(table, tmp_path):
    text = {"items/a.yaml": "a: {name: A, cost: 1, attributes: {x: 1}}\nb:\n  name: B\n  cost: 2"}
    bundles, findings = compiled(tmp_path, text | table("id|cost|attributes.y", "a|1|2", "b|3|"))
    assert bundles["items"]["a"] == {"id": "a", "name": "A", "cost": 1, "attributes": {"x": 1, "y": 2}}
    (error,) = (each for each in findings if each.severity == "error")
    assert (error.code, error.line, error.column) == ("duplicate-key", 3, 2)
    assert [(Path(note.place.file).name, note.place.line) for note in error.notes] == [("a.yaml", 4)]


def test_a_mods_table_patches_and_show_names_its_cell(table, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(Path("base"), PARENTS | {"items/a.yaml": 'a: {proto: "@sword", name: A}'})
    write(Path("mod"), table("id|cost.$mod|onAttack.1.value", "@sword|-10%|4"))
    assert run("build", "base", "mod", "--no-docs").exit_code == 0
    item = json.loads(Path("build/data/items.json").read_bytes())["a"]
    assert (item["cost"], item["onAttack"][1]) == (90, {"id": "burn", "value": 4})
    (line,) = (each for each in run("show", "items/a", "base", "mod").stdout.splitlines() if "cost: 90" in each)
    assert "mod/items." in line and "B2" in line


def test_checks_of_the_whole_game_see_a_table(table, tmp_path):
    files = table("id|name|cost|crafting.itemsRequired.0.id", "ore|Ore|1|", "bar|Bar|100|ore")
    findings = compiled(tmp_path, files | {"shops.yaml": "s: {name: S, stock: [ore], buysAt: 0.5}"})[1]
    assert [(each.code, each.line) for each in findings] == [("money-loop", 3)]


def test_the_report_shows_the_row_under_its_headings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(Path("content"), {"a.xlsx": workbook({"Items": [["Swords"], ["id", "Name", "Cost"], ["dirk", "Dirk", "x"]]})})
    lines = run("check").stdout.splitlines()
    assert lines[1] == " --> content/a.xlsx:3:3 (Items!C3) in items/dirk"
    headings, row, marks = (next(line for line in lines[2:] if word in line) for word in ("Cost", "Dirk", "^"))
    assert headings.index("Cost") == row.index("x") == marks.index("^")


@pytest.mark.parametrize(
    ("more", "is_read"),
    [
        ({}, True),
        ({"effects.yaml": "a: {name: A}"}, False),
        ({"effects.yaml": "a: {name: A}", "lootsmith.toml": "tables = true"}, True),
        ({"effects.yaml": "a: {name: A}", "lootsmith.toml": '[[sources]]\nfiles = "*.csv"\nkind = "items"'}, True),
    ],
)
def test_tables_are_content_only_where_they_are_meant_to_be(more, is_read, tmp_path):
    bundles, findings = compiled(tmp_path, {"items.csv": "id,name\na,A"} | more)
    assert ("items" in bundles) == is_read
    assert [(each.code, "tables = true" in each.hint) for each in findings] == [("unread-file", True)] * (not is_read)


def test_init_turns_tables_on(tmp_path):
    run("init", tmp_path)
    assert "pin" in clean(tmp_path / "content", {"items/more.csv": "id,name\npin,Pin"})["items"]


@pytest.mark.parametrize("name", ["items.xls", "items.ods"])
@pytest.mark.parametrize("more", [{}, {"effects.yaml": "a: {name: A}"}])
def test_other_workbooks_get_advice_on_saving_them(name, more, tmp_path):
    assert any("Save As" in each.hint for each in compiled(tmp_path, {name: b"\0"} | more)[1])
