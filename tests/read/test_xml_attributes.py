"""What XML itself defines, and what other programs write in it, is kept or reported, and never dropped unseen."""

import json

import pytest

from support import compiled

XSI = "http://www.w3.org/2001/XMLSchema-instance"


def item(tmp_path, inner):
    root = f'<Items xmlns:xsi="{XSI}" xmlns:i="{XSI}" xsi:noNamespaceSchemaLocation="items.xsd" xml:lang="en">'
    bundles, findings = compiled(tmp_path, {"Items.xml": f'{root}<Item id="a" name="A">{inner}</Item></Items>'})
    return {key: value for key, value in bundles["items"]["a"].items() if key not in ("id", "name")}, findings


@pytest.mark.parametrize(
    ("inner", "fields"),
    [
        ('<Own xsi:type="Burn"><Turns>2</Turns></Own>', {"own": {"_tag": "Burn", "turns": 2}}),
        ('<Own i:type="Stun"/>', {"own": {"_tag": "Stun"}}),
        ('<Own xsi:type="Heal">5</Own>', {"own": {"_tag": "Heal", "value": 5}}),
        ('<Owns><Own xsi:type="A"/><Own xsi:nil="1"/></Owns>', {"owns": [{"_tag": "A"}, None]}),
        ('<OnUse xsi:type="Drink"><Uses>1</Uses></OnUse>', {"onUse": {"_tag": "Drink", "uses": 1}}),
        ('<Cost xsi:type="xsd:int">5</Cost><Own xsi:type="xs:string">007</Own>', {"cost": 5, "own": "007"}),
        ('<Own xsi:nil="true"/><Cost xsi:nil="false">1</Cost>', {"own": None, "cost": 1}),
        ('<Own xml:lang="de" xml:space="preserve">Axt</Own>', {"own": {"xml:lang": "de", "value": "Axt"}}),
        ('<Rules match="all"><Rule>x</Rule></Rules>', {"rules": {"match": "all", "rule": ["x"]}}),
        ('<Own op="GT">5</Own>', {"own": {"op": "GT", "value": 5}}),
        ('<Own op="add" stat="hp" by="3"/>', {"own": {"op": "add", "stat": "hp", "by": 3}}),
        ('<Own op="and"/><Own op="or"/>', {"own": [{"op": "and"}, {"op": "or"}]}),
        ('<Owns><Own op="mul" by="2"/></Owns>', {"owns": [{"op": "mul", "by": 2}]}),
        ('<Own op="ADD"><Word>x</Word></Own>', {"own": ["x"]}),
        ('<Own ed:note="x" note="y"/>', {"own": {"ed:note": "x", "note": "y"}}),
        ("<Description><![CDATA[5<br/>10]]></Description><Own/>", {"description": "5<br/>10"}),
    ],
)
def test_kept(tmp_path, inner, fields):
    assert item(tmp_path, inner) == (fields, [])


@pytest.mark.parametrize(
    ("inner", "fields", "words"),
    [
        ('<Cost xsi:nil="true"/>', {}, "cannot be null"),
        ('<Proto xsi:nil="true"/>', {}, "cannot be null"),
        ('<Own xsi:nil="true">1</Own>', {"own": 1}, "cannot be null"),
        ('<Description xml:lang="de">Axt</Description>', {"description": "Axt"}, "xml:lang"),
        ('<Tags match="all"><Tag>x</Tag></Tags>', {"tags": ["x"]}, "match"),
        ('<Requirements match="all"><Level>2</Level></Requirements>', {"requirements": {"level": {"min": 2}}}, "match"),
        ("<Description>Deals 5<br/>10</Description>", {"description": "Deals 5\n10"}, "line break"),
        ("<Own><Key/>to jump</Own>", {"own": "to jump"}, "CDATA"),
    ],
)
def test_reported(tmp_path, inner, fields, words):
    value, (finding,) = item(tmp_path, inner)
    assert (value, finding.code) == (fields, "stray-text")
    assert words in finding.message + finding.hint


def test_the_prefix_of_the_root_is_dropped(tmp_path):
    text = '<g:Items xmlns:g="u" xmlns:h="u"><g:Item g:id="a"><h:Name>A</h:Name><Cost>1</Cost></g:Item></g:Items>'
    assert compiled(tmp_path, {"a.xml": text}) == ({"items": {"a": {"id": "a", "name": "A", "cost": 1}}}, [])


@pytest.mark.parametrize(("once", "twice", "reported"), [(312, 1, 1), (312, 2, 2), (5, 1, 1), (4, 1, 0), (40, 5, 0)])
def test_the_odd_entry_that_repeats_an_element(tmp_path, once, twice, reported):
    def quests(prefix, number, inner):
        return "<Quests>" + "".join(f'<Quest id="{prefix}{n}">{inner}</Quest>' for n in range(number)) + "</Quests>"

    files = {"a.xml": quests("a", once, "<By>x</By>"), "b.xml": quests("b", twice, "<By>x</By><By>y</By>")}
    _, findings = compiled(tmp_path, files)
    assert [(each.id, each.path) for each in findings] == [(f"b{n}", "by") for n in range(reported)]


@pytest.mark.parametrize(("values", "needed"), [("1 2", 2), ("x x", 2), ("x y z", 20), ("<Hp>1</Hp> <Hp>2</Hp>", 20)])
def test_a_likelier_slip_is_reported_among_fewer_entries(tmp_path, values, needed):
    elements = [f"<Own>{value}</Own>" for value in values.split()]
    for once, reported in ((needed - 1, []), (needed, ["odd"])):
        others = "".join(f'<Mob id="m{n}">{elements[0]}</Mob>' for n in range(once))
        _, findings = compiled(tmp_path, {"a.xml": f'<Mobs>{others}<Mob id="odd">{"".join(elements)}</Mob></Mobs>'})
        assert [each.id for each in findings] == reported


@pytest.mark.parametrize(
    "inner", ['<Own op="repalce">1</Own>', '<Own op="mdo">1</Own>', '<Own op="set">1</Own>', '<Cost op="gt">1</Cost>']
)
def test_a_misspelt_operator_is_no_field(tmp_path, inner):
    fields, findings = item(tmp_path, inner)
    assert (fields, [each.code for each in findings]) == ({}, ["invalid-operator"])


def test_an_op_that_a_schema_names_is_a_field(tmp_path):
    step = {"properties": {"op": {"enum": ["add", "mod"]}, "by": {"type": "integer"}}}
    first = '<Rule id="a" op="or"><Steps><Step op="add" by="1"/></Steps></Rule>'
    second = '<Rule id="b" proto="a"><Steps op="add"><Step op="mod" by="2"/></Steps></Rule>'
    files = {
        "lootsmith.toml": '[kinds.rules]\nschema = "rule.schema.json"',
        "rule.schema.json": json.dumps({"properties": {"steps": {"type": "array", "items": step}}}),
        "a.xml": f"<Rules>{first}{second}</Rules>",
    }
    steps = [{"op": "add", "by": 1}, {"op": "mod", "by": 2}]
    bundles, findings = compiled(tmp_path, files)
    assert (bundles["rules"]["b"], findings) == ({"id": "b", "op": "or", "steps": steps}, [])


def test_elements_with_ids_are_an_ordinary_list(tmp_path):
    others = "".join(f'<Mob id="m{n}"><Drop id="x"/></Mob>' for n in range(50))
    odd = '<Mob id="odd"><Drop id="x"/><Drop id="y"/></Mob>'
    assert compiled(tmp_path, {"a.xml": f"<Mobs>{others}{odd}</Mobs>"})[1] == []
