"""`export`: its tables build to the same bundles, and `--move` changes none."""

import csv
import json
import shutil
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lootsmith.emit.bundles import data_files
from lootsmith.pipeline import compile_content
from lootsmith.tools.export import export_entries
from sheets import saved_by_libreoffice, workbook
from support import ROOT, files_of, run, shared, write

SAMPLE = ROOT / "content"
AWKWARD = [
    *["=1+1", "+5", "-x", "@sword", "#1", "#REF!", "'=a", "'", '"a"', "007", "1.10", "3-8", "1/2", "1e5", "35%"],
    *["null", "", " a ", "a\nb", "a\r\nb", "a\tb", "_x000A_", "a, b", "[a]", "1,5", "é中😀", "id", "$5", "TRUE"],
    *[
        "Mar 8",
        "1:30 PM",
        "+5%",
        "-1.5",
        "8-Mar",
        "1:30",
        "1.23457E+17",
        [],
        {},
        [1, "1"],
        ["a, b"],
        [[1], []],
        True,
        None,
    ],
    *[0, -1, 2.0, 0.1 + 0.2, 1e-7, 1e21, 1.23457e17, 2**53, 1234567890123456],
    *[{"a.b": 1, "0": 2, "#c": 3}, [{"a": 1}, {}], [{"a": 1}, "b", None]],
]


def bundles(*folders):
    game = compile_content(list(folders))
    assert game.was_read and any(game.entries.values())
    assert [each.message for each in game.findings if each.code == "invalid-cell"] == []
    files = dict(data_files(game, 0))
    return {name: data for name, data in files.items() if "manifest" not in name and not name.startswith("locales/")}


def export_all(content, folder, suffix):
    game = compile_content([content])
    tables = {kind + suffix: export_entries(game, kind, Path(kind + suffix)).data for kind in game.entries}
    return write(folder, tables)


def with_settings_of(content, tables):
    """Make a folder of tables a whole game, by adding all but the entries of another."""
    shutil.copytree(content, tables, dirs_exist_ok=True, ignore=lambda _, names: [*filter(has_entries, names)])
    kinds = {path.stem for path in tables.iterdir() if path.suffix in (".csv", ".tsv", ".xlsx")}
    settings = (tables / "lootsmith.toml").read_text(encoding="utf-8") if (tables / "lootsmith.toml").exists() else ""
    declared = "".join(f"\n[kinds.{kind}]" for kind in kinds if f"[kinds.{kind}]" not in settings)
    return write(tables, {"lootsmith.toml": settings + declared})


def has_entries(name):
    return name.endswith((".xml", ".yaml", ".json", ".ini", ".csv")) and not name.endswith(".schema.json")


@pytest.fixture
def awkward(tmp_path):
    things = {f"t{at}": {"value": value, "inner": {"list": [value, value]}} for at, value in enumerate(AWKWARD)}
    texts = [each for each in AWKWARD if isinstance(each, str) and each.strip()]
    items = {f"i{at}": {"name": text, "tags": [text]} for at, text in enumerate(texts)}
    files = {"things.json": json.dumps(things), "items.json": json.dumps(items), "lootsmith.toml": "[kinds.things]"}
    return write(tmp_path / "awkward", files)


@pytest.fixture
def content(request):
    if request.param == "brokenstaff":
        return shared("data/brokenstaff")
    return SAMPLE if request.param == "sample" else request.getfixturevalue("awkward")


SMALL = [(name, suffix) for name in ("sample", "awkward") for suffix in (".csv", ".xlsx")]


@pytest.mark.parametrize(("content", "suffix"), [*SMALL, ("brokenstaff", ".csv")], indirect=["content"])
def test_every_kind_builds_back_to_the_same_bundle(content, suffix, tmp_path):
    tables = with_settings_of(content, export_all(content, tmp_path / "tables", suffix))
    assert bundles(tables) == bundles(content)


@pytest.mark.parametrize(("content", "suffix"), [*SMALL, ("brokenstaff", ".xlsx")], indirect=["content"])
def test_and_after_libreoffice_has_saved_it(content, suffix, tmp_path):
    files = list(export_all(content, tmp_path / "tables", suffix).iterdir())
    how = ["csv:Text - txt - csv (StarCalc):44,34,76", "--infilter=CSV:44,34,76"] if suffix == ".csv" else []
    saved = saved_by_libreoffice(files, tmp_path / "saved", *how)
    before, after = bundles(content), bundles(with_settings_of(content, saved))
    if suffix == ".csv":  # Where 2.0 is saved as 2.
        before, after = ({name: json.loads(data) for name, data in each.items()} for each in (before, after))
    assert [name for name in before | after if before.get(name) != after.get(name)] == []


names = st.sampled_from(["a", "b", "A", "0", "1", "a.b", "a b", "#", "id", "[]", ":json"])
values = st.recursive(
    st.sampled_from(AWKWARD) | st.text(" ,;\"'=#[]01.a\n", max_size=4),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(names, inner, max_size=3),
    max_leaves=8,
)


@settings(max_examples=30)
@given(st.lists(st.dictionaries(names.filter(lambda name: name != "id"), values, max_size=3), min_size=1, max_size=3))
def test_any_data_builds_back(tmp_path_factory, records):
    things = json.dumps({f"t{at}": record for at, record in enumerate(records)})
    content = write(tmp_path_factory.mktemp("any"), {"things.json": things, "lootsmith.toml": "[kinds.things]"})
    for suffix in (".tsv", ".xlsx"):
        tables = with_settings_of(content, export_all(content, tmp_path_factory.mktemp("tables"), suffix))
        assert bundles(tables) == bundles(content)


def test_a_workbook_has_a_frozen_header_widths_and_drop_down_lists(tmp_path):
    assert run("export", "item", SAMPLE, "-o", tmp_path / "a.xlsx").stdout.startswith("Wrote 104 entries")
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    sheet = book["items"]
    letters = {cell.value: cell.column_letter for cell in sheet[1]}

    def choices(heading):
        (found,) = (each for each in sheet.data_validations.dataValidation if f"{letters[heading]}200" in each)
        return [cell.value for (cell,) in book["# lists"][found.formula1.partition("!")[2]]]

    assert sheet.freeze_panes == "B2"
    assert sheet.column_dimensions[letters["cost"]].width < sheet.column_dimensions[letters["name"]].width <= 50
    assert "twohanded" in choices("handedness") and "weapon" in choices("type")
    assert "ironore" in choices("crafting.itemsRequired.0.id")


@pytest.mark.parametrize("text", ["=1+1", "+5 Sword", "-ish", "@home"])
def test_text_that_looks_like_a_formula_stays_text(text, tmp_path):
    content = write(tmp_path / "content", {"items.json": json.dumps({"a": {"name": text}})})
    run("export", "items", content, "-o", tmp_path / "a.xlsx")
    run("export", "items", content, "-o", tmp_path / "a.csv")
    cell = openpyxl.load_workbook(tmp_path / "a.xlsx").active["B2"]
    assert (cell.value, cell.data_type, cell.quotePrefix) == (text, "s", True)
    assert (tmp_path / "a.csv").read_text(encoding="utf-8") == f"id,name\na,'{text}\n"


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "items/a.yaml": '"@sword":\n  cost: 100\n  tags: [x]\ndirk: {proto: "@sword", name: Dirk}\n'
        'fine:\n  proto: "@sword"\n  name: Fine  # Stays.\n  cost: {$mod: "+50%"}\n',
        "items/b.json": '{"gem": {"cost": 7, "name": "Gem"}}',
        "items/c.ini": "[ore]\r\nname = Ore\r\ncost = 2.5\r\n",
        "Items.xml": "<Items>\n  <Item id='log'>\n    <Name>Log</Name>\n    <Cost>1</Cost>\n  </Item>\n</Items>\n",
    }
    return write(Path("content"), files)


def test_fields_are_as_written_with_inherited_values_in_a_note(game):
    before = files_of(game)
    assert run("export", "items", "--fields", "Cost", "-o", "costs.csv").exit_code == 0
    assert list(csv.reader(Path("costs.csv").read_text(encoding="utf-8").splitlines())) == [
        ["id", "cost", "# cost as exported", "cost.$mod"],
        ["'@sword", "100", "", ""],
        ["dirk", "", "100", ""],
        ["fine", "", "150", "'+50%"],
        ["gem", "7", "", ""],
        ["log", "1", "", ""],
        ["ore", "2.5", "", ""],
    ]
    assert files_of(game) == before


@pytest.mark.parametrize("table", ["items/prices.csv", "prices.xlsx", "balance/items.tsv"])
def test_move_takes_the_values_out_of_every_format(game, table):
    before = bundles(game)
    result = run("export", "items", "--fields", "cost", "--move", "-o", game / table)
    assert "Moved 5 values from 4 files" in result.stdout and "Added tables = true" in result.stdout
    assert bundles(game) == before and run("check", "--strict").exit_code == 0
    files = files_of(game)
    assert files["items/b.json"] == b'{"gem": {"name": "Gem"}}' and files["items/c.ini"] == b"[ore]\r\nname = Ore\r\n"
    assert b"cost" not in (files["items/a.yaml"] + files["Items.xml"]).lower() and b"# Stays." in files["items/a.yaml"]


@pytest.mark.parametrize("table", ["prices.csv", "prices.xlsx"])
def test_a_formula_moves_as_a_formula(table, tmp_path):
    items = """
"@gear": {cost: {$calc: "max(2, tier * 10)"}, onAttack: [{id: cut, value: {$calc: -tier + 9}}]}
axe: {proto: "@gear", name: Axe, tier: 3}
pin: {name: Pin, cost: {$calc: 1/2}}
"""
    content = write(tmp_path, {"items/a.yaml": items, "effects.yaml": "cut: {name: Cut}"})
    before = bundles(content)
    result = run("export", "items", content, "--fields", "cost,onAttack", "--move", "-o", content / "items" / table)
    assert result.exit_code == 0, result.output
    assert bundles(content) == before and b"$calc" not in files_of(content)["items/a.yaml"]
    assert "max(2, 3 * 10) = 30" in run("show", "items/axe", content).stdout


def test_a_move_leaves_the_entries_of_another_table_alone(game):
    other = {"lootsmith.toml": "tables = true", "items/d.csv": "id,name,cost\npin,Pin,1\nrag,Rag,\ngem,Gem,\n"}
    before = bundles(write(game, other))
    result = run("export", "items", "--fields", "cost", "--move", "-o", game / "items/prices.csv")
    assert "stay there: content/items/d.csv" in result.stdout and bundles(game) == before
    ids = [row[0] for row in csv.reader(files_of(game)["items/prices.csv"].decode().splitlines())]
    assert ids == ["id", "'@sword", "dirk", "fine", "gem", "log", "ore"]


def test_after_a_move_a_parents_cell_still_reaches_its_children(game):
    run("export", "items", "--fields", "cost", "--move", "-o", game / "prices.xlsx")
    book = openpyxl.load_workbook(game / "prices.xlsx")
    book.active["B2"] = 10
    book.save(game / "prices.xlsx")
    items = compile_content([game]).entries["items"]
    assert (items["dirk"].value["cost"], items["fine"].value["cost"]) == (10, 15)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("items", "cost,attributes.weight"),
        ("items", "name,onAttack,crafting,tags,requirements"),
        ("shops", "stock,buysAt"),
        ("treasures", "entries,rolls"),
        ("monsters", "attributes"),
    ],
)
def test_moving_fields_of_the_sample_changes_no_bundle(kind, fields, tmp_path):
    content = shutil.copytree(SAMPLE, tmp_path / "content")
    result = run("export", kind, content, "--fields", fields, "--move", "-o", content / "moved.xlsx")
    assert result.exit_code == 0, result.output
    assert bundles(content) == bundles(SAMPLE) and run("check", "--strict", content).exit_code == 0


def test_a_move_in_a_mod_leaves_the_base_alone(game):
    mod = write(Path("mod"), {"items.yaml": "gem: {cost: {$mod: 3}, tags: [x]}\nnew: {name: New, cost: 4}\n"})
    before, base = bundles(game, mod), files_of(game)
    assert run("export", "items", game, mod, "--fields", "cost", "--move", "-o", "mod/prices.xlsx").exit_code == 0
    assert (bundles(game, mod), files_of(game)) == (before, base) and b"cost" not in files_of(mod)["items.yaml"]


@pytest.mark.parametrize(
    ("more", "arguments", "words"),
    [
        ({}, "items --move -o content/a.csv", "--move needs --fields"),
        ({}, "items -o a.ods", "does not end in .xlsx"),
        ({}, "itmes -o a.csv", "Did you mean 'items'?"),
        ({}, "items --fields cots -o a.csv", "Did you mean 'cost'?"),
        ({}, "items --fields cost --move -o a.csv", "it goes in a content folder"),
        ({}, "items --fields cost --move -o content/.old/a.xlsx", "would not be read"),
        ({}, "items --fields cost --move -o content/spells.csv", "would be read as spells"),
        ({"a.csv": "id\n"}, "items --fields cost --move -o content/a.csv", "among the files that this command reads"),
        ({"lootsmith.toml": "tables = false"}, "items --fields cost --move -o content/a.xlsx", "tables = false"),
        ({"items/d.yaml": "bad: {cost: x}"}, "items --fields cost --move -o content/a.xlsx", "error[invalid-value]"),
        (
            {"items/d.yaml": "p: {name: P, cost: &c 3}\nq: {name: Q, assayingValue: *c}"},
            "items --fields cost --move -o content/new/a.xlsx",
            "othing was changed",
        ),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(game, more, arguments, words):
    write(game, more)
    before = files_of(Path()), sorted(Path().rglob("*"))
    result = run("export", *arguments.split())
    assert result.exit_code != 0 and words in result.stderr
    assert (files_of(Path()), sorted(Path().rglob("*"))) == before


def test_keep_going_exports_content_that_has_errors(game):
    write(game, {"items/d.yaml": "bad: {name: Bad, cost: x}"})
    result = run("export", "items", "--keep-going", "-o", "a.csv")
    assert "invalid values are left out" in result.stderr and "\nbad,Bad,,\n" in Path("a.csv").read_text("utf-8")


def test_a_copy_inside_the_content_comes_with_a_note(game):
    assert "now has two homes" in run("export", "items", "-o", game / "items/all.csv").stderr
    assert run("export", "items", "-o", "all.csv").stderr == ""


@pytest.mark.parametrize(
    ("sheets", "cause"),
    [({"Plans": [["a"]]}, "the sheet 'Plans'"), ({"items": [["id", "=1+1"]]}, "formulas"), ({"items": [["id"]]}, "")],
)
def test_a_workbook_with_somebodys_work_is_not_replaced(sheets, cause, tmp_path):
    saved = files_of(write(tmp_path, {"content/items.yaml": "a: {name: A}", "mine.xlsx": workbook(sheets)}))
    result = run("export", "items", tmp_path / "content", "-o", tmp_path / "mine.xlsx")
    assert (result.exit_code, files_of(tmp_path) == saved) == ((2, True) if cause else (0, False))
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("settings", "field", "cause"),
    [("", "cost", "nothing to move"), ("", "proto", "how an entry is made"), ('"tables" = false', "name", "= false")],
)
def test_a_move_that_can_do_nothing_says_why(settings, field, cause, tmp_path):
    saved = files_of(write(tmp_path, {"items.yaml": "a: {name: A}", "lootsmith.toml": settings}))
    result = run("export", "items", tmp_path, "--fields", field, "--move", "-o", tmp_path / "items.csv")
    assert (result.exit_code, files_of(tmp_path)) == (2, saved)
    assert cause in result.stderr
