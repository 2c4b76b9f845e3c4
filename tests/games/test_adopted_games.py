"""Six real games, adopted with no edit, against plain readings of their files."""

import csv
import json
import re
from collections import Counter
from xml.etree import ElementTree

import pytest
import yaml

from lootsmith.pipeline import compile_content
from lootsmith.site import Site
from lootsmith.tools.adopt import adopt
from support import ROOT, shared


@pytest.fixture
def adopted(tmp_path):
    """Gives a game's folder, and the game that the written project file makes of it."""

    def compiled(name):
        folder, config = shared(f"data/{name}"), tmp_path / "lootsmith.toml"
        reported = faults(adopt(folder, config).game)
        game = compile_content([folder], config)
        assert faults(game) == reported and all(severity != "error" for severity, _ in reported)
        return folder, game

    return compiled


def sizes(game):
    return {kind: len(row) for kind, row in game.entries.items()}


def faults(game):
    return Counter((each.severity, each.code) for each in game.findings)


def links(game):
    return [(entry, each, game.target(each)) for entry in game.finished() for each in entry.references]


def comparable(value):
    """Whatever its type, a value must say the same. Only white space at its ends may go."""
    if isinstance(value, dict):
        return {key: comparable(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(comparable, value))
    text = "" if value is None else str(value).strip()
    if re.fullmatch(r"[-+]?(0|[1-9]\d*)?(\.\d+|\.|(?<=\d))([eE][-+]?\d+)?", text) and text.strip("+-."):
        return float(text)
    return text.lower() if text.lower() in ("true", "false") else text


def leaves(value, path=()):
    """Each scalar that is not empty, with the names that lead to it. `li` and `value` are no names."""
    if isinstance(value, dict):
        return [each for key, inner in value.items() for each in leaves(inner, (*path, key))]
    if isinstance(value, list):
        return [each for inner in value for each in leaves(inner, path)]
    named = tuple(step for step in path if step not in ("li", "value"))
    return [(named, comparable(value))] if comparable(value) != "" else []


def element_leaves(element, path=()):
    own = leaves(element.attrib, path) + leaves(element.text, path)
    return own + [each for child in element for each in element_leaves(child, (*path, child.tag))]


def differences(found, expected):
    return Counter(found) - Counter(expected), Counter(expected) - Counter(found)


def page(game, path):
    return Site(game).file(path).decode()


def test_srd5e(adopted):
    folder, game = adopted("srd5e/data")
    records = [each for path in folder.glob("*.json") for each in json.loads(path.read_bytes())]
    assert (len(sizes(game)), sum(sizes(game).values()), game.findings) == (25, 2317, [])
    assert {each.value["url"]: each.value for each in game.finished()} == {
        each["url"]: each | {"id": each["index"]} for each in records
    }

    def holder(entry, path):
        return holder(entry[path[0]], path[1:]) if len(path) > 1 else entry

    stubs = [(holder(entry.value, each.path), target) for entry, each, target in links(game) if each.path[-1] == "url"]
    assert all(stub["url"] == target.value["url"] for stub, target in stubs)
    assert sum("index" in stub for stub, _ in stubs) == 8222
    assert re.search(r'href="../Classes/wizard.html"[^>]*>Wizard<', page(game, "Spell/fireball.html"))


def test_manaworld(adopted):
    folder, game = adopted("manaworld/data")
    assert sizes(game) == {"item": 1159, "monster": 233}
    assert {(each.code, each.place.source.name) for each in game.findings} == {
        ("stray-text", "items/misc/item1701_toxicdart.xml")
    }
    elements = [each for path in folder.rglob("*.xml") for each in ElementTree.parse(path).getroot() if each.get("id")]
    assert len(elements) == 1392
    for each in elements:
        assert differences(leaves(game.entries[each.tag][each.get("id")].value), element_leaves(each)) == ({}, {})


def test_rathena(adopted):
    folder, game = adopted("rathena/data")
    assert (sizes(game), game.findings) == ({"item": 6169, "mob": 1004}, [])
    for path in folder.glob("*.yml"):
        for record in yaml.load(path.read_bytes(), yaml.CBaseLoader).get("Body", ()):
            entry = game.entries[path.name.partition("_")[0]][record["Id"]]
            assert comparable(entry.value) == comparable(record | {"id": record["Id"]})
    drops = [(entry.value[each.path[0]][each.path[1]]["Item"], target) for entry, each, target in links(game)]
    assert len(drops) == 5019 and all(name == target.value["AegisName"] for name, target in drops)
    assert ">Jellopy</a>" in page(game, "mob/1002.html")


def test_rimfactory(adopted):
    folder, game = adopted("rimfactory/data")
    assert (len(sizes(game)), sum(sizes(game).values()), sum(map(len, game.prototypes.values()))) == (17, 241, 43)
    assert faults(game) == {("warning", "unknown-proto"): 13}
    elements = [each for path in folder.rglob("*.xml") for each in ElementTree.parse(path).getroot()]
    named = {each.get("Name"): each for each in elements if each.get("Name")}

    def merged(child, parent):
        if parent is None or child.get("Inherit", "").lower() == "false" or (child.text or "").strip():
            return child
        made = ElementTree.Element(child.tag, child.attrib)
        own = {each.tag for each in child} - {"li"}
        made.extend(each for each in parent if each.tag not in own)
        made.extend(each if each.tag == "li" else merged(each, parent.find(each.tag)) for each in child)
        return made

    def resolved(element):
        parent = named.get(element.get("ParentName"))
        return merged(element, None if parent is None else resolved(parent))

    for element in (each for each in elements if each.get("Abstract", "").lower() != "true"):
        written = element_leaves(resolved(element))
        expected = [each for each in written if each[0][-1] not in ("ParentName", "Abstract", "Inherit")]
        value = dict(game.entries[element.tag][element.findtext("defName")].value)
        del value["id"]
        assert differences(leaves(value), expected) == ({}, {}), value["defName"]
    pairs = {(entry.id, target.id) for entry, _, target in links(game)}
    assert {("MakeDataDisk", "PRF_MagneticTape"), ("MakeDataDisk", "PRF_DataDisk")} <= pairs


@pytest.mark.slow
def test_pokeapi(adopted):
    folder, game = adopted("pokeapi/data")
    assert (len(sizes(game)), sum(sizes(game).values()), game.findings) == (26, 48_188, [])
    for path in folder.glob("*.csv"):
        rows = list(csv.DictReader(path.read_text(encoding="utf-8").splitlines(keepends=True)))
        entries = game.entries[{"items": "item"}.get(path.stem, path.stem)].values()
        found = sorted([str(each.value.get(key, "")) for key in rows[0]] for each in entries)
        assert "id" not in rows[0] or {each.id for each in entries} == {row["id"] for row in rows}
        assert found == sorted([cell.strip() for cell in row.values()] for row in rows), path.name
    fields = {(entry.kind, each.path[0]): target.kind for entry, each, target in links(game)}
    assert len(fields) == 35
    assert {field: kind for (holder, field), kind in fields.items() if holder == "moves"} == {
        "generation_id": "generations",
        "type_id": "types",
        "target_id": "move_targets",
        "damage_class_id": "move_damage_classes",
    }


@pytest.mark.slow
def test_space_station_14(adopted):
    """The game that the example's project file gives is compared with a plain reading in test_real_games.py."""
    folder, game = adopted("ss14/Prototypes")
    example = compile_content([folder], ROOT / "examples" / "ss14.toml")
    assert sizes(game) == sizes(example) and sum(sizes(game).values()) == 16_158
    assert faults(game) <= faults(example)
    pairs = ((game.entries[each.kind][each.id].value, each.value) for each in example.finished())
    assert [ours["id"] for ours, theirs in pairs if ours != theirs and comparable(ours) != comparable(theirs)][:5] == []
    fields = {(entry.kind, each.path[0], target.kind) for entry, each, target in links(game)}
    assert {("latheRecipe", "result", "entity"), ("reaction", "products", "reagent")} <= fields
