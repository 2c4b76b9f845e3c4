"""Each slip that would lose a row or change a value gets a finding, and harmless look-alikes get none."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lootsmith.base import limits
from lootsmith.base.model import Source, make_spot
from lootsmith.read.formats._tables.cells import CellReader, is_own_value
from lootsmith.read.formats._tables.header import HeadingReader
from lootsmith.read.formats.csv import read_grid
from lootsmith.schema.shape import ANY, BOOLEAN, TEXT, Shape
from sheets import workbook
from support import compiled

ON = {"lootsmith.toml": "tables = true\n[kinds.things]"}


def read(folder, text, name="things.csv", **more):
    """The entries of the table's kind, and the code and cell of each finding."""
    bundles, findings = compiled(folder, ON | {name: text} | {f"{kind}.yaml": each for kind, each in more.items()})
    return bundles.get(name.partition(".")[0], {}), [(each.code, each.to_json().get("cell")) for each in findings]


@pytest.mark.parametrize(
    ("text", "ids", "found"),
    [
        ("id,x,y\na,1,2\n\nid,y,x\nb,3,4", "", [("syntax", "B4")]),
        ("id,x,y\na,1,2\ny,x,id\n1,2,b", "", [("syntax", "A3")]),
        ("id,x,y\na,1,2\n\nid,hp,mp\nb,3,4", "", [("syntax", "B4")]),
        ("id,x,y\na,1,2\nID,X\nb,3,4", "ab", []),
        ("id,x,y\na,1,2\nx,y,2", "ax", []),
        ("a,A,1\nb,B,2\nid,name,x\nm,M,3", "m", [("stray-text", "A1")]),
        ("Version,3\nstring,string,int\n# a,A,1\nid,name,x\nm,M,3", "m", []),
        ("color,id\n#ff0000,a\n# old,b\n#,c\n##type,int\nred,d", "d", [("stray-text", "A2")]),
        ("id,x\n#a,1\nb,2", "b", []),
        ("id,l[].x\na,1\nb,2\na,1", "ab", [("ambiguous-text", "A4")]),
        ("id,l[].x\na,1\na,1\nb,2\na,3", "ab", []),
        ("id,x,,markup,1.5\na,1,,,2", "a", [("invalid-cell", "E1")]),
    ],
)
def test_no_row_is_lost_or_misread_unseen(text, ids, found, tmp_path):
    entries, findings = read(tmp_path, text)
    assert findings == found
    assert not ids or "".join(entries) == ids


@pytest.mark.parametrize("error", ["#¡REF!", "#RIF!", "#¿NOMBRE?", "#N/D", "#ЗНАЧ!", "#ДЕЛ/0!", "#####"])
def test_an_error_in_any_language_is_a_finding(error, tmp_path):
    _, findings = read(tmp_path, f"id,x\na,{error}\nb,#FF0000\nc,#Win!\n{error},1")
    assert findings == [("invalid-cell", "B2"), ("invalid-cell", "A5")]


def test_the_rows_after_a_faulty_id_do_not_join_the_entry_above(tmp_path):
    assert read(tmp_path, "id,l[].x\na,1\n#REF!,2\n,3")[0]["a"]["l"] == [{"x": 1}]


@pytest.mark.parametrize(("merge", "found"), [("A3:B3", [("stray-text", "A3")]), ("A3:D3", [])])
def test_a_narrow_caption_may_be_an_entry(merge, found, tmp_path):
    data = workbook({"things": [["id", "name", "x", "y"], ["a", "A"], ["b"]]}, merges=[merge])
    assert read(tmp_path, data, "things.xlsx")[1] == found


def test_narrow_merges_far_to_the_right_count_only_their_own_cells(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_CELLS", 1_500)
    rows = [["id", *(f"x{at}" for at in range(25))], *([f"t{at}", *[None] * 24, 1] for at in range(40))]
    data = workbook({"things": rows}, merges=[f"Z{at}:Z{at + 1}" for at in range(2, 42, 2)])
    entries, findings = read(tmp_path, data, "things.xlsx")
    assert (len(entries), findings) == (40, [])


@pytest.mark.parametrize("text", ["\n" * 101, "id" + "," * 101])
def test_a_csv_file_has_the_limit_on_cells(text, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_CELLS", 100)
    assert read(tmp_path, text)[1] == [("limit", None)]


@pytest.mark.parametrize(("heading", "meant"), [("Cost (gold)", "cost"), ("cost*", "cost"), ("cost$mod", "cost.$mod")])
def test_a_known_field_with_a_unit_or_a_mark_is_pointed_out(heading, meant, tmp_path):
    _, findings = compiled(tmp_path, ON | {"items.csv": f"id,name,{heading},Mass (kg)\na,A,1,2"})
    assert [each.code for each in findings if f"Head it '{meant}'" in each.hint] == ["unknown-field"]


def test_booleans_in_the_spreadsheets_language_and_lists_with_semicolons(tmp_path):
    entries, findings = read(tmp_path, "id,name,hidden,tags\na,WAHR,WAHR,x; y\nb,B,FAUX,this; or that", "items.csv")
    assert (entries["a"]["name"], entries["a"]["hidden"], entries["b"]["hidden"]) == ("WAHR", True, False)
    assert findings == [("ambiguous-text", "D2")]


@pytest.mark.parametrize(("parent", "found"), [(",2", [("ambiguous-text", "C3")]), ("1,2", [])])
def test_an_edit_to_a_member_that_has_moved_up_is_pointed_out(parent, found, tmp_path):
    assert read(tmp_path, f"id,proto,l.0.x,l.1.x\n@p,,{parent}\na,@p,3,")[1] == found


@pytest.mark.parametrize(
    ("own", "text", "found"),
    [
        ("{proto: p, x: {$mod: 5}}", "id,x.$mod\na,5.0", []),
        ("{proto: p, x: {$mod: +12.50%}}", "id,x.$mod\na,12.5%", []),
        ("{proto: p, x: {$mod: 5}}", "id,x.$mod\na,5%", [("duplicate-key", "B2")]),
        ("{proto: []}", "id,proto\na,p", [("duplicate-key", "B2")]),
        ("{l: [x, y]}", "id,l.2\na,z", []),
        ("{}", "id,x\na,1\nlongswrod,2", [("similar-id", "A3")]),
        ("{}", "id,x\na,1\nlongsword,1\nlongswords,2", []),
    ],
)
def test_a_row_that_completes_an_entry(own, text, found, tmp_path):
    assert read(tmp_path, text, things=f"a: {own}\np: {{x: 8}}\nlongsword: {{}}")[1] == found


@pytest.mark.parametrize(
    ("formula", "advice"),
    [("=2*3", "has no = before it"), ("2*20%", "as 0.2"), ("max(1;2)", "Commas"), ("C9*2", "cannot name a cell")],
)
def test_a_spreadsheets_habits_in_a_calc(formula, advice, tmp_path):
    (finding,) = compiled(tmp_path, ON | {"things.csv": f"id,x.$calc\na,{formula}"})[1]
    assert advice in finding.hint


@given(st.lists(st.lists(st.text('a ,"\n', max_size=6), min_size=1, max_size=3), max_size=3))
def test_quoted_cells_stay_whole_beside_inch_marks_and_stray_spaces(rows):
    def saved(cell):
        text = io.StringIO()
        csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator="  ").writerow([cell])
        return text.getvalue()

    text = "id,x\n" + "".join(",".join(['12" blade', *map(saved, row)]) + "\n" for row in rows)
    assert read_grid(Source("", "a.csv", text), "id").rows[1:] == [['12" blade', *map(str.strip, row)] for row in rows]


@given(st.text("0159+-.,%Ea ", min_size=1, max_size=5).map(str.strip).filter(bool) | st.just("WAHR"))
def test_the_short_cut_for_a_cell_agrees_with_reading_it(cell):
    source, findings = Source("", "", cell), []
    for shape in (ANY, BOOLEAN, TEXT, Shape(types=frozenset({"number"}))) if is_own_value(cell) else ():
        column = HeadingReader([], Shape(fields={"x": shape})).column("x")
        value = CellReader(source, ";", findings).value(cell, column, make_spot(source, (0, len(cell))))
        assert (value, type(value), findings) == (cell, str, [])
