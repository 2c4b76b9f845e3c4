"""The generated XSDs say what the JSON Schemas say, and decide structure in `check`."""

import json
import subprocess

import pytest
import xmlschema
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from lootsmith.read.formats.xml import structure
from lootsmith.read.project_file import read_settings
from lootsmith.schema.kinds import Kind, builtin_kinds
from lootsmith.schema.xml_layout import children
from lootsmith.schema.xsd import generate_xsd
from support import ROOT, compiled, program, write

PARENT = """<Item id="@base"><Name>A</Name><Cost>9</Cost><Tag>a</Tag><StandardQuantity>9</StandardQuantity></Item>"""


def items(fields):
    return f"<Items>{PARENT}<Item><Id>a</Id><Proto>@base</Proto>{fields}</Item></Items>"


def effect(fields):
    return f"<OnAttack><Effect><Id>hit</Id>{fields}</Effect></OnAttack>"


def xmllint(path):
    command = [program("xmllint"), "--noout", "--nonet", "--schema", ROOT / "schemas" / "items.xsd", path]
    return subprocess.run(command, capture_output=True, text=True)


def errors(tmp_path, files):
    return [each for each in compiled(tmp_path, files)[1] if each.severity == "error"]


def test_xmllint_passes_the_sample():
    assert xmllint(ROOT / "content" / "Items.xml").returncode == 0


@pytest.mark.parametrize(
    "fields",
    [
        "<Cost> 1.5 </Cost><Hidden>YES</Hidden><AssayingValue/>",
        '<Cost op="mod">-2.5</Cost><StandardQuantity op="mod">20%</StandardQuantity>',
        '<Cost op="delete"/><Tags op="add">b, c</Tags><Tags op="remove"><Tag>a</Tag></Tags>',
        "<Tag>b</Tag><Tag>c</Tag>",
        "<OnUse><UseWhen>Non Combat</UseWhen></OnUse>",
        '<Attributes><Attribute id="weight">1</Attribute></Attributes>',
        effect("<Duration>Permanent</Duration><Dice>2d6</Dice><Uses><Id>a</Id></Uses>"),
        effect("<Duration>500ms</Duration>"),
        effect("<SavingThrows><SaveEffect>1/2 Damage</SaveEffect></SavingThrows>"),
    ],
)
def test_xmllint_and_check_pass(tmp_path, fields):
    assert errors(tmp_path, {"Items.xml": items(fields)}) == []
    assert xmllint(tmp_path / "Items.xml").returncode == 0


@pytest.mark.parametrize(
    "fields",
    [
        "<Cost>cheap</Cost>",
        "<Cost>NaN</Cost>",
        "<StandardQuantity>1.5</StandardQuantity>",
        "<StandardQuantity>0</StandardQuantity>",
        "<Hidden>maybe</Hidden>",
        "<Cost>1</Cost><Cost>2</Cost>",
        "<Tags>b</Tags><Tags>c</Tags>",
        '<Tags op="add">b</Tags><Tags op="add">c</Tags>',
        "<OnUse><Uses>1</Uses></OnUse><OnUse><Uses>2</Uses></OnUse>",
        "<ItemType><Handedness>both</Handedness></ItemType>",
        "<Attributes><Attribute><Id>weight</Id><Value>heavy</Value></Attribute></Attributes>",
        "<Attributes><Stat><Id>weight</Id><Value>1</Value></Stat></Attributes>",
        '<Cost op="double">1</Cost>',
        "<Tags><Label>a</Label></Tags>",
        '<Tags colour="red"><Tag>a</Tag></Tags>',
        "<Name><B>a</B></Name>",
        "<Cost><Gold>1</Gold></Cost>",
        '<OnAttack><Effect id="hit" range="far"/></OnAttack>',
        effect("<Range>far</Range>"),
        effect("<Percent>101</Percent>"),
        effect("<Duration>forever</Duration>"),
    ],
)
def test_xmllint_rejects_and_check_gives_one_finding(tmp_path, fields):
    assert len(errors(tmp_path, {"Items.xml": items(fields)})) == 1
    assert "fails to validate" in xmllint(tmp_path / "Items.xml").stderr


def test_a_family_passes(tmp_path):
    family = "<Id>{m}-axe</Id><Variants><Variant><Id>m</Id><Proto>@base</Proto></Variant></Variants>"
    assert errors(tmp_path, {"Items.xml": f"<Items>{PARENT}<Item>{family}<Cost>{{m.cost}}</Cost></Item></Items>"}) == []
    assert xmllint(tmp_path / "Items.xml").returncode == 0


@pytest.mark.parametrize("kind", builtin_kinds().values(), ids=lambda kind: kind.name)
def test_each_is_strictly_xsd_1_0_and_checked_in(kind):
    assert xmlschema.XMLSchema10(generate_xsd(kind), allow="none").all_errors == []
    assert (ROOT / "schemas" / f"{kind.name}.xsd").is_file()


@pytest.mark.parametrize("kind", builtin_kinds(with_game=True).values(), ids=lambda kind: kind.name)
def test_each_with_the_fields_of_a_game_is_an_xsd(kind):
    xsd = etree.XMLSchema(etree.fromstring(generate_xsd(kind).encode()))
    assert xsd.validate(etree.Element(kind.name[0].upper() + kind.name[1:]))


WORDS = st.text(max_size=4) | st.sampled_from(["a b", "op", "id", "µs", "ÿ", "a:b", "xmlns", "s", "items", "Text"])
NUMBERS = st.integers() | st.floats(allow_nan=False, allow_infinity=False)
FIELDS = st.recursive(
    st.fixed_dictionaries(
        {},
        optional={
            "type": st.sampled_from(["string", "integer", "number", "boolean", ["integer", "null"]]),
            "enum": st.lists(WORDS | NUMBERS, min_size=1, max_size=3),
            **{"minimum": NUMBERS, "maximum": NUMBERS, "description": WORDS},
        },
    ),
    lambda inner: (
        st.dictionaries(st.sampled_from(["items", "additionalProperties"]), inner, max_size=1)
        | st.fixed_dictionaries({"properties": st.dictionaries(WORDS, inner, max_size=3)})
    ),
    max_leaves=5,
)


@settings(max_examples=150)
@given(st.dictionaries(WORDS, FIELDS, max_size=3))
def test_any_schema_gives_an_xsd(fields):
    xsd = generate_xsd(Kind("quests", {"type": "object", "properties": fields, "$defs": {}}))
    assert etree.XMLSchema(etree.fromstring(xsd.encode())).validate(etree.fromstring("<Quests><Quest/></Quests>"))


def test_the_xml_spelling_of_a_field_has_its_choices():
    shape = builtin_kinds()["items"].xml_shape
    assert shape.child("itemType").child("handedness").options == shape.child("handedness").options


def test_the_xsd_and_check_agree_on_which_values_may_repeat(tmp_path):
    kind = builtin_kinds()["items"]
    xsd = etree.XMLSchema(etree.fromstring(generate_xsd(kind).encode()))
    tags = [child.tag for child in children(kind.xml_shape, "Item").values() if child.shape.types == {"string"}]
    entries = {tag: f"<Item><Id>{tag}</Id>{f'<{tag}>bastard</{tag}>' * 2}</Item>" for tag in tags}
    _, findings = compiled(tmp_path, {"Items.xml": f"<Items>{''.join(entries.values())}</Items>"})
    refused = {tag for tag, entry in entries.items() if not xsd.validate(etree.fromstring(entry))}
    assert refused == {each.id for each in findings if each.code == "duplicate-key"}
    assert {"Name", "Slot"} < refused < set(tags)


def test_check_takes_its_decision_from_the_xsd(tmp_path, monkeypatch):
    """With an XSD that has no <Cost> but lets a list hold anything, the findings turn round."""

    def altered(kind):
        anything = '<xs:any namespace="##other" processContents="skip" />'
        text = generate_xsd(kind).replace('name="Cost"', 'name="Price"').replace('xpath="Cost"', 'xpath="Price"')
        return text.replace(anything, "").replace("</xs:choice>", f"{anything}</xs:choice>")

    content = "<Items><Item><Id>a</Id><Name>A</Name><Cost>1</Cost><Tags><Label>b</Label></Tags></Item></Items>"
    files = {"lootsmith.toml": "[kinds.items]", "Items.xml": content}
    assert [each.column for each in errors(tmp_path, files)] == [content.index("<Label>") + 1]
    monkeypatch.setattr(structure, "generate_xsd", altered)
    assert [each.column for each in errors(tmp_path, files)] == [content.index("<Cost>") + 1]


OWN_FIELDS = {
    "ar": {"type": "integer", "minimum": 0.5, "maximum": 9},
    "tier": {"enum": [1, 2]},
    "grade": {"enum": ["A+", "a (b)", "ß$"]},
    "note": {"type": ["boolean", "null"]},
    "runes": {"type": "array", "items": {"enum": ["fire", "ice"]}},
    "parts": {"type": "object", "additionalProperties": {"type": "integer"}},
    "long name": {"type": "integer"},
    "2 hands": {"type": "boolean"},
    "tree": {"properties": {"branch": {"$ref": "#/properties/tree"}}},
}
EXTENDED = {"lootsmith.toml": '[kinds.items]\nschema = "own.json"', "own.json": json.dumps({"properties": OWN_FIELDS})}


def test_check_uses_the_schema_that_a_project_has_added_to(tmp_path):
    free = "<LongName>1</LongName><Runes><Stone>fire</Stone></Runes>"
    free += "<Parts><Bit><Id>a</Id><Value>1</Value></Bit></Parts><Own><X>1</X></Own>"
    assert errors(tmp_path, EXTENDED | {"Items.xml": items(free)}) == []
    (finding,) = errors(tmp_path, EXTENDED | {"Items.xml": items("<Ar><B>1</B></Ar>")})
    assert finding.message == "<Ar> holds one value, so <B> cannot be inside it."


@pytest.mark.parametrize(
    ("fields", "is_valid"),
    [
        ("<Ar>9</Ar><Tier>2</Tier><Grade>a+</Grade><Note>null</Note><Runes><Rune>Ice</Rune></Runes>", True),
        ("<Tree><Branch><Branch/></Branch></Tree>", True),
        ("<Ar>10</Ar>", False),
        ("<Tier>3</Tier>", False),
        ("<Grade>AA</Grade>", False),
        ("<Runes><Rune>mud</Rune></Runes>", False),
    ],
)
def test_the_xsd_of_a_projects_own_fields(tmp_path, fields, is_valid):
    kind = read_settings((write(tmp_path, EXTENDED),), None, {}).project.kinds["items"]
    xsd = etree.XMLSchema(etree.fromstring(generate_xsd(kind).encode()))
    assert xsd.validate(etree.fromstring(items(fields))) == is_valid
