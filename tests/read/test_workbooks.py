"""What only a workbook has: sheets, number formats, formulas, merged cells, and a packed form that can be damaged."""

import datetime
import io
import zipfile

import openpyxl
import pytest

from lootsmith.base import limits
from lootsmith.base.model import Source
from lootsmith.pipeline import compile_content
from lootsmith.read.formats._tables.workbook import read_grids
from sheets import saved_by_libreoffice, workbook
from support import clean, compiled, shared, write

SHEET = "xl/worksheets/sheet1.xml"
GOOD = workbook({"items": [["id", "name", "cost"], ["a", "A", 5]]})


def edited(data, old, new, name=SHEET):
    """A workbook with some text of one of its parts replaced."""
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as target:
        assert old in source.read(name)
        for part in source.namelist():
            target.writestr(part, source.read(part).replace(old, new) if part == name else source.read(part))
    return result.getvalue()


def test_a_sheets_name_gives_its_kind_or_else_the_files_does(tmp_path):
    def rows(entry_id):
        return [["id", "name"], [entry_id, "X"]]

    data = workbook({"Item Types": rows("t"), "Fire": rows("s"), "# old": rows("o"), "Empty": []})
    bundles, findings = compiled(tmp_path, {"spells.xlsx": data, "~$spells.xlsx": b"Ann", ".~lock.spells.xlsx#": b""})
    assert ({kind: list(row) for kind, row in bundles.items()}, findings) == ({"itemTypes": ["t"], "spells": ["s"]}, [])


@pytest.mark.parametrize(
    ("heading", "stored", "number_format", "value"),
    [
        ("cost", 0.1 + 0.2, "General", 0.3),
        ("cost", 1234.5678, "#,##0.0 [$€-407]", 1234.5678),
        ("cost", 12.0, "0.00", 12),
        ("cost", 0.35, "0%", 0.35),
        ("cost", 35, '0"%"', 35),
        ("percent", 0.07, "0%", 7),
        ("cost.$mod", 0.35, "0%", 270),
        ("cost", 42, "0000", 42),
        ("code", 42, "0000", "0042"),
        ("code", "42", "@", "42"),
        ("cost", "42", "@", 42),
        ("name", 1.5, "General", "1.5"),
        ("isEquipable", True, "General", True),
    ],
)
def test_a_number_is_its_stored_value(heading, stored, number_format, value, tmp_path):
    data = workbook({"items": [["id", "proto", heading], ["a", "@p", stored]]}, {"C2": number_format})
    files = {"a.xlsx": data, "items.csv": "id,name,cost\n@p,P,200"}
    assert repr(clean(tmp_path, files)["items"]["a"][heading.partition(".")[0]]) == repr(value)


def test_a_percent_cell_follows_its_fields_unit(tmp_path):
    sheets = {"treasures": [["id", "always[].item", "always[].percent"], ["t", "a", 0.35]]}
    files = {"a.xlsx": workbook(sheets, {"C2": "0%"}), "b.xlsx": GOOD}
    files["c.xlsx"] = workbook({"shops": [["id", "name", "buysAt"], ["s", "S", 0.35]]}, {"C2": "0%"})
    bundles = clean(tmp_path, files)
    assert (bundles["treasures"]["t"]["always"][0]["percent"], bundles["shops"]["s"]["buysAt"]) == (35, 0.35)


def test_merged_cells_give_each_of_their_rows_the_value(tmp_path):
    rows = [["Title"], ["id", "name", "cost", "x[]"], ["Swords"], ["a", "A", 5, 1], [None, None, None, 2], ["b", "B"]]
    data = workbook({"items": rows}, merges=["A1:D1", "A3:D3", "A4:A5", "B4:B5", "C4:C6"])
    assert clean(tmp_path, {"a.xlsx": data})["items"] == {
        "a": {"id": "a", "name": "A", "cost": 5, "x": [1, 2]},
        "b": {"id": "b", "name": "B", "cost": 5},
    }


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("#DIV/0!", "#DIV/0!"),
        ("=1+1", "no saved value"),
        (datetime.date(2026, 3, 8), "date"),
        (datetime.time(1, 30), "time"),
    ],
)
@pytest.mark.parametrize("heading", ["id", "name", "cost", "own"])
def test_a_cell_with_no_value_is_one_error(heading, cell, words, tmp_path):
    row = {"id": "a", "name": "A", heading: cell, "# note": cell}
    bundles, (finding,) = compiled(tmp_path, {"a.xlsx": workbook({"items": [list(row), list(row.values())]})})
    assert (finding.code, finding.severity, finding.line) == ("invalid-cell", "error", 2) and words in finding.message
    assert heading not in bundles["items"].get("a", {})


def test_formulas_give_the_values_that_libreoffice_saved(tmp_path):
    rows = [
        ["id", "name", "cost", "description"],
        ["a", '=UPPER(A2)&"!"', "='# curve'!A1*12", '=IF(1>2,"x","")'],
        ["b", "B", "=C2/0"],
    ]
    write(tmp_path, {"a.xlsx": workbook({"items": rows, "# curve": [[1.1]]})})
    bundles, (finding,) = compiled(saved_by_libreoffice([tmp_path / "a.xlsx"], tmp_path / "saved"), {})
    assert bundles["items"]["a"] == {"id": "a", "name": "A!", "cost": 13.2}
    assert finding.to_json()["cell"] == "C3" and "#DIV/0!" in finding.message


def test_the_zero_that_a_library_saves_for_a_formula_is_no_value(tmp_path):
    data = edited(GOOD, b"<v>5</v>", b"<f>2+3</f><v>0</v>")
    assert [each.message for each in compiled(tmp_path, {"a.xlsx": data})[1]] == ["This formula has no saved value."]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "half saved"),
        (GOOD[: len(GOOD) // 2], "half saved"),
        (edited(GOOD, b"</sheetData>", b""), "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), "password"),
        (b"id,name\na,A", "not a workbook"),
        (edited(GOOD, b"<worksheet", b'<!DOCTYPE w [<!ENTITY e "5">]><worksheet'), "entities"),
        (workbook({"Sheet1": []}), "no cells"),
        (workbook({"Sheet1": [["id", "name"]]}), "no rows"),
        (workbook({"# swords": [["id", "name"], ["a", "A"]]}), "starts with #"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_workbook_that_gives_nothing_says_why(data, words, tmp_path):
    (finding,) = compiled(tmp_path, {"a.xlsx": data})[1]
    assert words in finding.message


@pytest.mark.parametrize("data", [GOOD[:500], workbook({"items": [["id"], ["axe"]], "feats": [["key"]]})], ids=range(2))
def test_ids_that_an_unread_workbook_may_have_are_not_called_unknown(data, tmp_path):
    texts = {
        "lootsmith.toml": "tables = true",
        "items.yaml": "b: {proto: axe}",
        "shops.yaml": "s: {name: S, stock: [axe]}",
    }
    assert [finding.code for finding in compiled(tmp_path, {"a.xlsx": data, **texts})[1]] == ["syntax"]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (b"</sheetData>", b" " * 200_000 + b"</sheetData>", "once unpacked"),
        (b"</row></sheetData>", b"<c/>" * 2_000 + b"<", "cells"),  # Refused before the damage at its end is met.
        (b"</sheetData>", b"<x/>" * 9_000 + b"<", "cells"),
        (b'r="C2"', b'r="XFD2"', "cells"),
        (b'r="C2"', b'r="C1000000"', "cells"),
    ],
    ids=["bytes", "empty cells", "other elements", "far column", "far row"],
)
def test_a_workbook_past_a_limit_is_refused(old, new, words, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 100_000)
    monkeypatch.setattr(limits, "TABLE_CELLS", 1_000)
    (finding,) = compiled(tmp_path, {"a.xlsx": edited(GOOD, old, new)})[1]
    assert finding.code == "limit" and words in finding.message


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_real_workbooks_have_the_cells_that_openpyxl_reads():
    def plain(value):
        if isinstance(value, bool):
            return str(value).lower()
        if isinstance(value, datetime.date | datetime.time):
            return str(value).removesuffix(" 00:00:00")
        return f"{value:.15g}" if isinstance(value, float) else str(value).strip()

    for path in shared("data/workbooks").rglob("*.xlsx"):
        book = openpyxl.load_workbook(path, data_only=True)
        for grid in read_grids(path.read_bytes(), Source("", "")):
            ours = {(y, x): cell for y, row in enumerate(grid.rows, 1) for x, cell in enumerate(row, 1) if cell}
            filled = [cell for row in book[grid.name].iter_rows() for cell in row if cell.value is not None]
            theirs = {(c.row, c.column): plain(c.value) for c in filled}
            assert ours == {at: cell for at, cell in theirs.items() if cell}, path.name
        game = compile_content([path])
        assert any(game.entries.values()) or game.findings, path.name
