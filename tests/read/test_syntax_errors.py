"""A slip in a file's syntax is reported on its own line with its real cause, or the value is read."""

import re

import pytest

from lootsmith.base.findings import Unreadable
from lootsmith.base.model import Source
from lootsmith.project.settings import Project
from lootsmith.read.formats import ReadContext, format_of
from support import ROOT, clean, compiled

SAMPLE = sorted(path for path in (ROOT / "content").rglob("*.*") if path.suffix in (".yaml", ".json"))


@pytest.mark.parametrize("path", SAMPLE, ids=lambda path: path.name)
def test_each_quote_of_the_sample_left_open_is_named(path):
    text, missed = path.read_text(encoding="utf-8"), []
    for quoted in re.finditer(r'#.*|("(?:[^"\\\n]|\\.)*")', text):
        if not quoted[1] or (path.suffix == ".yaml" and re.search(r"\w,? $", text[: quoted.start()][-3:])):
            continue  # A comment, or a quotation in the middle of a text.
        source = Source("", "", text[: quoted.end() - 1] + text[quoted.end() :])
        try:
            findings = format_of(path).parse(source, ReadContext(Project(()), None, None, frozenset())).findings
        except Unreadable as error:
            findings = [error.finding]
        line = source.position(quoted.start())[0]
        if not (findings and findings[0].line == line and "closed" in findings[0].message):
            missed.append((line, [(each.line, each.message) for each in findings]))
    assert missed == []


@pytest.mark.parametrize(
    ("name", "text", "place", "words"),
    [
        ("a.yaml", 'a:\n  proto: "@x\n  name: A\nb:\n  proto: "@x"', (2, 10), "never closed"),
        ("a.yaml", 'a:\n\tproto: "@x\n\tname: A\nb:\n\tproto: "@x"', (2, 9), "never closed"),
        ("a.yaml", "a:\n  name: 'A\n  description: Bob's axe", (2, 9), "never closed"),
        ("a.yaml", 'a:\n  proto: ["@x, "@y"]', (2, 11), "never closed"),
        ("a.yaml", 'a:\n  name: "A\n  description: 6 foot 2"', (2, 9), "not closed on its line"),
        ("a.yaml", 'a:\n  proto: @x"', (2, 10), 'Write "@x", with'),
        ("a.yaml", "a:\n  name: 'Bob's axe'", (2, 13), "apostrophe"),
        ("a.yaml", 'a:\n  name: "A\n    Note: b"\n  cost: [1', (4, 9), "[ is not closed"),
        ("a.yaml", "a:\n  cost:60\n\n  name: A", (2, 3), "cost: 60"),
        ("a.yaml", "a:\n  name: A\n  cost:60", (3, 3), "cost: 60"),
        ("a.yaml", "a:\n  cost:60", (2, 3), "cost: 60"),
        ("a.yaml", "a:\n  name: A\n    cost:60", (3, 5), "cost: 60"),
        ("a.yaml", "a:\n  name: A\n  own:\n    cost:60", (4, 5), "cost: 60"),
        ("a.yaml", "a:\n  name: A\n  attributes:\n    weight:6", (4, 5), "weight: 6"),
        ("a.yaml", "a:\n  name: A\n  color: #ff0000", (3, 10), "comment"),
        ("a.yaml", "a:\n  name: Potion #9", (2, 16), "comment"),
        ("a.yaml", "a: {name: ?}", (1, 11), "starts with ?"),
        ("a.yaml", "a: {name: A}\n\ufeffb: {name: B}", (2, 1), "invisible"),
        ("a.yaml", "a:\n\tname: A\n\tonUse:\n\t\tuses: x", (4, 9), "must be"),
        ("a.yaml", "a:\n  name: A\n  dagger: {name: Dagger, cost: 4}", (3, 3), "another item"),
        ("a.yaml", 'a:\n  name: A\n  "@blade": {cost: 4}', (3, 3), "another item"),
        ("a.json", '{"a": {"name": "A",\n"b": {"name": "Dirk", "cost": 4}}}', (2, 1), "another item"),
        ("a.json", '{"a": {"name": "A, "cost": 3}}', (1, 16), "never closed"),
        ("a.json", '{"a": {"name": "The "Big" One"}}', (1, 21), "ends the text early"),
        ("a.json", '{"a": {"name": "A"} /* x', (1, 21), "comment is never closed"),
        ("a.json", '{"a": {"name": "A",,}}', (1, 20), "A name in double quotes"),
        ("a.ini", '[a]\nname = "A', (2, 8), "never closed"),
        ("a.xml", '<Item id="a name="A"/>', (1, 10), "never closed"),
        ("a.xml", '<Item id="a" name="A>\n<Cost>1</Cost></Item>', (1, 19), "never closed"),
        ("a.xml", '<!DOCTYPE Item SYSTEM "a.dtd">\n<Item id="a" name="Caf&eacute;"/>', (2, 23), "&#233;"),
        ("a.xml", '<Item id="a" name="&amp;&eacute;"/>', (1, 25), "&#233;"),
        ("a.xml", '<g:Item id="a">', (1, 1), "</g:Item>"),
        ("a.yaml", "a:\n  name: A\n=======\n  cost: 1", (3, 1), "merge conflict"),
        ("a.json", '{"a": {"name": "A"}\n>>>>>>> theirs\n}', (2, 1), "merge conflict"),
    ],
)
def test_one_finding_names_the_cause(tmp_path, name, text, place, words):
    _, (finding,) = compiled(tmp_path, {name: text})
    assert (finding.line, finding.column) == place
    assert words in f"{finding.message} {finding.hint}"


@pytest.mark.parametrize("name", ["items.yaml", "items.json", "items.ini", "Items.xml", "lootsmith.toml"])
def test_a_merge_conflict_in_any_format(tmp_path, name):
    _, (finding,) = compiled(tmp_path, {name: '"\r\n<<<<<<< HEAD\r\na\r\n=======\r\nb\r\n>>>>>>> theirs\r\n"'})
    assert (finding.line, "merge conflict" in finding.message) == (2, True)


@pytest.mark.parametrize("name", ["items.yaml", "items.json", "items.ini", "Items.xml"])
def test_a_markdown_fence_in_any_format(tmp_path, name):
    _, (finding,) = compiled(tmp_path, {name: "```text\n{}\n```"})
    assert (finding.line, "Markdown" in finding.message) == (1, True)


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("x\n\t\n  \t \n\t# A comment", "x"),
        ("|\n    x\n\t\n    \ty", "x\n\n\ty\n"),
        ("|\n    x\n    \t\n    y", "x\n\t\ny\n"),
        ("x\u2028y\u2029 z", "x\u2028y\u2029 z"),
        ('"x\x85y" # A comment\u2028ar: 3', "x\x85y"),
        ("x\u2028", "x"),
        ("x\u2028  ar: 3", "x"),
        ("{name: ??? x, face: :), url: http://a}", {"name": "??? x", "face": ":)", "url": "http://a"}),
        ("[\U0010fffd, ??? x]", ["\U0010fffd", "??? x"]),
        ('\n    "x\n    Note: y"', "x Note: y"),
        ("minecraft:stone # 2", "minecraft:stone"),
        ("{name: Bob, description: A smith}", {"name": "Bob", "description": "A smith"}),
    ],
)
def test_yaml_that_is_read_as_written(tmp_path, written, value):
    bundles, findings = compiled(tmp_path, {"items.yaml": f"a:\n  own: {written}\n  name: A"})
    assert (bundles["items"]["a"]["own"], findings) == (value, [])


@pytest.mark.parametrize("name", ["items.json", "items.JSONC"])
def test_json_with_trailing_commas_and_empty_places(tmp_path, name):
    text = '[null, {"id": "a", "name": "A", "tags": ["x", /* y */ ],}, null,]'
    assert clean(tmp_path, {name: text})["items"] == {"a": {"id": "a", "name": "A", "tags": ["x"]}}


@pytest.mark.parametrize(
    ("name", "text", "underlined", "words"),
    [
        ("items.json", '{"a": {"tags": ["x"\n}}', "[", "missing ]"),
        ("items.json", '{"a": {"tags": ["x",\n}}', "[", "missing ]"),
        ("items.json", '{"a": {"tags": ["x",\n"cost": 5}}', "[", "missing ]"),
        ("items.json", '{"items": [{"id": "a"}]}', '"items"', "make it the whole file"),
        ("items.json", '{"_comment": "hi"}', '"_comment"', "starts with //"),
        ("items.yaml", "a:\n  tags:\n    - x\n    -y\n", "-y", "space after this dash"),
        ("items.yaml", "a:\n  tags:\n  - x\n  -y\n  name: A", "-y", "space after this dash"),
        ("items.yaml", "a:\n  description: & more", "& more", "starts with & must be in quotes"),
        ("items.yaml", "a:\n  description: * more", "* more", "starts with * must be in quotes"),
        ("items.yaml", "a:\n  description: > 5 hits", "> 5 hits", "starts with > must be in quotes"),
        ("items.yaml", "- {name: A}", "{name: A}", "id_key"),
        ("lootsmith.toml", '[checks]\nstudio/x = "off"', "", 'Write "studio/x"'),
        (
            "Items.xml",
            '<Item id="a" name="A"><Attributes><Attribute id="str" value="1" note="x"/></Attributes></Item>',
            "note",
            "'note' is left out",
        ),
    ],
)
def test_the_advice_fits_the_mistake(tmp_path, name, text, underlined, words):
    _, findings = compiled(tmp_path, {"attributes.yaml": "str: {name: S}", name: text})
    (finding,) = findings
    source, offset, length = finding.place
    assert source.text[offset : offset + length] == underlined and words in finding.message + finding.hint
