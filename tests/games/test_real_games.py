"""Two real games' data, unchanged, against slow and obvious readings of it."""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

import lootsmith
from lootsmith.pipeline import compile_content
from lootsmith.runtime import load
from support import ROOT, shared


@pytest.fixture(scope="module")
def findings():
    return lootsmith.check(shared("data/brokenstaff")).findings


@cache
def lines_of(file):
    return Path(file).read_text(encoding="utf-8").split("\n")


def test_broken_staffs_known_faults(findings):
    in_items = [each for each in findings if each.file.endswith("/Items.xml")]
    messages = Counter(each.message for each in in_items)
    assert len({each.id for each in in_items if each.code == "duplicate-id"}) == 9
    assert messages["No item type has the id 'feet'."] == 23
    assert messages["No attribute has the id 'weight'."] == 1113
    assert messages["'percent' is set twice here."] == 10
    assert [each.line for each in in_items if "3,75" in each.message] == [20461]
    assert {"Did you mean 'foot'?", "Did you mean 'quarterstaff'?", "Did you mean 'bows'?"} <= {
        e.hint for e in in_items
    }


def test_broken_staffs_unusual_values_are_accepted(findings):
    rejected = {
        re.findall("'(.*?)'", each.message + "'STR'")[-2:][0] for each in findings if each.code == "invalid-value"
    }
    assert rejected == {"3,75", "lead", "gold", "large", "fortitude", "alliest", "STR"}


def test_every_dangling_id_is_at_its_reported_place(findings):
    dangling = [each for each in findings if each.code == "unknown-reference"]
    assert len(dangling) > 1000
    for each in dangling:
        assert lines_of(each.file)[each.line - 1][each.column - 1 :].startswith(each.message.split("'")[1])


def leaves(value):
    if isinstance(value, dict):
        return [leaf for key, inner in value.items() for leaf in (key, *leaves(inner))]
    return [leaf for inner in value for leaf in leaves(inner)] if isinstance(value, list) else [value]


def comparable(value):
    text = {"true": "yes", "false": "no"}.get(str(value).lower(), str(value).lower())
    return float(text) if re.fullmatch(r"-?[0-9]*\.?[0-9]+", text) else "".join(text.split())


def test_broken_staff_loses_nothing_that_a_finding_does_not_name(findings, brokenstaff_build):
    content = load(brokenstaff_build, allow_errors=True)
    assert (len(content), len(content["items"])) == (26, 1264)
    losing = ("invalid-value", "duplicate-key", "xml-structure", "ambiguous-text")
    named = {(each.kind, each.id) for each in findings if each.code in losing}
    compared = 0
    for path in shared("data/brokenstaff").glob("*.xml"):
        root, seen = ElementTree.parse(path).getroot(), set()
        kind = root.tag[0].lower() + root.tag[1:]
        for element in root:
            entry_id = element.findtext("Id").strip()
            if entry_id and entry_id not in seen and (kind, entry_id) not in named:
                texts = [leaf.text for leaf in element.iter() if not len(leaf) and leaf.tag != "OneOf" and leaf.text]
                kept = set(map(comparable, leaves(content[kind][entry_id]))) | {""}
                lost = [text for text in texts if not ({comparable(text)} <= kept or set(text.split(", ")) <= kept)]
                assert lost == [], (kind, entry_id)
                compared += 1
            seen.add(entry_id)
    assert compared > 3000


def plain(node, key=None):
    """A composed YAML node as data, by the core types of YAML 1.2."""
    tag = {"_tag": node.tag} if node.tag.startswith("!") else {}
    if isinstance(node, yaml.MappingNode):
        return {name.value: plain(value, name.value) for name, value in node.value} | tag
    if isinstance(node, yaml.SequenceNode):
        value = [plain(member) for member in node.value]
    elif node.style or (key == "id" and node.value not in ("", "null")):
        value = node.value
    elif re.fullmatch(r"[-+]?\d+|0x[\dA-Fa-f]+", node.value):
        value = int(node.value, 16 if "x" in node.value else 10)
    elif re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", node.value):
        value = float(node.value)
    else:
        value = {"": None, "~": None, "null": None, "true": True, "false": False}.get(node.value.lower(), node.value)
    return tag | {"value": value} if tag else value


def test_space_station_14_equals_an_obvious_resolver():
    folder = shared("data/ss14/Prototypes")
    written = {}
    for path in folder.rglob("*.yml"):
        for document in yaml.compose_all(path.read_bytes(), yaml.CSafeLoader):
            written |= {(record["type"], record["id"]): record for record in plain(document)}

    def under(over, base):
        both = isinstance(over, dict) and isinstance(base, dict)
        return base | {key: under(value, base.get(key)) for key, value in over.items()} if both else over

    @cache
    def resolve(kind, entry_id):
        record = written[kind, entry_id]
        result = {key: value for key, value in record.items() if key not in ("type", "parent", "abstract")}
        if kind == "entity" and "components" in result:
            result["components"] = {part["type"]: part for part in result["components"]}
        parents = record.get("parent") or []
        for parent in (resolve(kind, str(name)) for name in (parents if isinstance(parents, list) else [parents])):
            if kind != "entity":
                result = under(result, parent)
                continue
            own, inherited = result.get("components", {}), parent.get("components", {})
            parts = {name: inherited.get(name, {}) | own.get(name, {}) for name in own | inherited}
            result = parent | result | ({"components": parts} if parts else {})
        return result

    game = compile_content([folder], ROOT / "examples" / "ss14.toml")
    assert [each.message for each in game.findings if each.severity == "error"] == []
    assert (len(written), len(game.entries), len(game.entries["entity"])) == (16_775, 162, 7925)
    assert sum(len(entity.value.get("components", ())) for entity in game.entries["entity"].values()) == 175_490
    assert {(each.kind, each.id) for each in game.finished()} == {
        k for k, v in written.items() if not v.get("abstract")
    }
    for entry in game.finished():
        value = dict(entry.value)
        if entry.kind == "entity" and "components" in value:
            value["components"] = {part["type"]: part for part in value["components"]}
        assert value == resolve(entry.kind, entry.id), (entry.kind, entry.id)
