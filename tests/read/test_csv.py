"""CSV and TSV files, as people and spreadsheet programs save them."""

import pytest

from support import compiled, run, write

ITEMS = {"a": {"id": "a", "name": "Épée; long, thin", "cost": 1234.5}, "b": {"id": "b", "name": "B"}}
PLAIN = 'id,name,cost\na,"Épée; long, thin",1234.5\nb,B,\n'
SEMICOLONS = 'id;name;cost\na;"Épée; long, thin";1234,5\nb;B;\n'
TABS = "id\tname\tcost\na\tÉpée; long, thin\t1234.5\nb\tB\n"


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("items.csv", PLAIN),
        ("Items.CSV", PLAIN.replace("\n", "\r\n").encode("utf-8-sig")),
        ("items.csv", PLAIN.replace("\n", "\r")),
        ("items.csv", "Prices; by Ann; v2; final\n,,\n" + PLAIN.replace("\n", ",,\n,,,,\n")),
        ("items.csv", 'id , name , cost\n a , "Épée; long, thin" , 1234.5\nb,B'),
        ("items.csv", SEMICOLONS),
        ("items.csv", "sep=;\n" + SEMICOLONS.replace("1234,5", "1.234,50")),
        ("items.tsv", TABS),
        ("items.tsv", TABS.replace(".5", ",5")),
        ("items.csv", TABS.encode("utf-16")),
    ],
)
def test_ways_of_saving_give_the_same_entries(name, data, tmp_path):
    assert compiled(tmp_path, {name: data}) == ({"items": ITEMS}, [])


@pytest.mark.parametrize(
    ("heading", "cell", "value"),
    [
        ("x", "'=A1", "=A1"),
        ("x", "'-5", "-5"),
        ("x", "''+a", "'+a"),
        ("x", "'tis", "'tis"),
        ("x", "'#REF!", "#REF!"),
        ("x", '"=""007"""', "007"),
        ("x", "35%", 0.35),
        ("percent", "35%", 35),
        ("x", "TRUE", True),
        ("x", '"two\r\nlines"', "two\nlines"),
    ],
)
def test_cells(heading, cell, value, tmp_path):
    bundles, findings = compiled(tmp_path, {"items.csv": f"id,name,{heading}\na,A,{cell}"})
    assert (bundles["items"]["a"][heading], findings) == (value, [])


@pytest.mark.parametrize(
    ("data", "cell", "words"),
    [
        ("id;name;cost\na;A;1.500", "C2", "could be 1500 or 1.500"),
        ("id;name;cost\na;A;1,500\nb;B;2.5", "C2", "could be 1500 or 1.500"),
        ('id,name,cost\na,A,"1,500"', "C2", "1,500"),
        ("id,name,cost\na,Long, thin,5", "D2", "more cells than the header"),
        ('id,name\na,"A\nb,B', "B2", "starts with a quote"),
        ("id,name,cost\na,A,Err:502", "C2", "Err:502"),
        ("id,name,cost\na,A,+10%", "C2", "$mod"),
        ("id,name,onAttack.0.id,onAttack.0.dice\na,A,x,8-Mar", "D2", "date"),
        ("id,name,onAttack.0.id,onAttack.0.dice\na,A,x,03/08/26", "D2", "date"),
        ("id,name,onAttack.0.id,onAttack.0.dice\na,A,x,2026-03-08", "D2", "date"),
        ("id;name;onAttack.0.id;onAttack.0.dice\na;A;x;08. Mrz", "D2", "date"),
        ("id,name,cost\na,A,2-Jan", "C2", "date"),
        ("id,name,damage\na,A,8-Mar", "C2", "date"),
        ("id,name\n2-Sep,A", "A2", "date"),
        ("id,name,serial\na,A,1.23457E+17", "C2", "digits"),
    ],
)
def test_what_is_ambiguous_or_damaged_names_its_cause(data, cell, words, tmp_path):
    findings = compiled(tmp_path, {"items.csv": data})[1]
    assert words in " ".join(f"{each.message} {each.hint}" for each in findings if each.to_json()["cell"] == cell)


def test_another_encoding_gets_advice_on_saving(tmp_path):
    (finding,) = compiled(tmp_path, {"items.csv": PLAIN.encode("cp1252")})[1]
    assert finding.line == 2 and "CSV UTF-8" in finding.hint


def test_an_annotation_has_the_files_own_line(tmp_path):
    write(tmp_path, {"items.csv": 'id,name,cost\na,"two\nlines",1\nb,B,x'})
    assert ",line=4," in run("check", tmp_path, "--format", "github").stdout
