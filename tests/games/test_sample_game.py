"""The sample game checks clean, and its XML is valid by the checked-in XSDs as it stands."""

import pytest
from lxml import etree

import lootsmith
from lootsmith.runtime import load
from support import ROOT


def test_it_is_clean_under_strict():
    assert lootsmith.check(ROOT / "content", strict=True).findings == []


def test_the_weapon_tree_and_the_blade_family(sample_build):
    content = load(sample_build)
    items = content["items"]
    assert len(content["itemTypes"]) == 14
    assert items["rapier"]["requirements"]["class"] == "scout"
    assert items["flamberg"]["isTwoHanded"] is True
    attacks = [(each["percent"], each["minValue"], each["maxValue"]) for each in items["armingsword"]["onAttack"]]
    assert attacks == [(55, 1, 8), (45, 1, 7)]
    metals = {key.split("-")[0] for key in items if key.endswith("-sabre")}
    blades = [item for key, item in items.items() if key.split("-")[0] in metals and item["type"] == "weapon"]
    assert (len(metals), len(blades)) == (5, 40)


@pytest.mark.parametrize("path", sorted((ROOT / "content").rglob("*.xml")), ids=lambda path: path.name)
def test_xml_is_valid_by_the_xsd(path):
    document = etree.parse(path)
    tag = document.getroot().tag
    etree.XMLSchema(file=ROOT / "schemas" / f"{tag[0].lower()}{tag[1:]}.xsd").assertValid(document)
