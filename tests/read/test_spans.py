"""A value's place is its span in the saved file: replacing that text changes the value, and nothing else."""

import json
import random
import re

import pytest

from lootsmith.base.findings import at_key, at_value
from lootsmith.base.model import Map, Seq, Source, members
from lootsmith.pipeline import compile_content
from lootsmith.read.text import decode
from lootsmith.read.toml import parse_toml

SEEDS = range(12)
TEXTS = ["plain", "Épée 🗡 剣", "a\tb", "12", "-0.5", "true"]
# Ways to write a scalar. A line break is followed by the indentation of the value's further lines.
SPELLINGS = {
    "yaml": [*TEXTS, '"q \\" # é"', "'it''s'", "two\nlines é", "|\nblock é\n\nmore", ">-\nfolded", '"a\nb"', "!!str 5"],
    "json": ["12", "-0.5e3", "true", "null", '""', '"Épée 🗡"', '"a \\" \\u00e9 \\n ]}"'],
    "ini": [*TEXTS, '"a ; é"', "'b'", "two\nlines é", "one\n; A comment\ntwo"],
    "xml": [*TEXTS, "a &amp;", "&#233;&lt;x", "two\nlines é", "a<!-- é -->b", "<![CDATA[ <é>& ]]>", "a <![CDATA[b]]>"],
    "toml": ["12", "true", '"é \\" #"', "'C:\\'", '"""\né "" ]\n""""', "'''a\nb'''", "1979-05-27 07:32:00"],
}
LIST_MEMBERS = ["blade", "légère 🗡", '"a, b"']


class Writer:
    """Writes a random file, and keeps the text of each scalar in it."""

    def __init__(self, suffix, seed):
        self.rng = random.Random(seed)
        self.pick = self.rng.choice
        self.tab = self.pick(["  ", "\t"])
        self.spellings = SPELLINGS[suffix]
        self.scalars = []
        self.text = getattr(self, suffix)()

    def scalar(self, depth=0, among=None):
        self.scalars.append(self.pick(among or self.spellings).replace("\n", "\n" + self.tab * depth))
        return self.scalars[-1]

    def keys(self):
        return [f"{self.pick(['own', 'clé'])}{number}" for number in range(self.rng.randint(2, 4))]

    def comma_list(self, separators):
        return self.scalar(among=LIST_MEMBERS) + self.pick(separators) + self.scalar(among=LIST_MEMBERS)

    def yaml(self):
        def flow(depth):
            one_line = [each for each in self.spellings if "\n" not in each]
            inner = [flow(depth + 1) if depth < 2 else self.scalar(among=one_line) for _ in range(2)]
            return self.pick(["[{}, {} ]", "{{a: {}, é: {}}}", "[a: {}, {}]"]).format(*inner)

        def value(depth):
            form = self.pick(["scalar", "scalar", "flow", "mapping", "list"]) if depth < 4 else "scalar"
            if form in ("scalar", "flow"):
                text = self.scalar(depth) if form == "scalar" else flow(1)
                anchor = self.pick(["", "&name "]) if "!" not in text else ""
                return f" {anchor}{text}" + self.pick(["", "  # é"] if "\n" not in text else ["", "\n"])
            heads = [f"{key}:" if form == "mapping" else "-" for key in self.keys()]
            return "".join(f"\n{self.tab * depth}{head}{value(depth + 1)}" for head in heads) + "\n# é"

        return "a:" + "".join(f"\n{self.tab}{key}:{value(2)}" for key in self.keys()) + self.pick(["", "\n"])

    def json(self):
        def value(depth, form=None):
            form = form or (self.pick(["scalar", "{}", "[]"]) if depth < 4 else "scalar")
            if form == "scalar":
                return self.scalar()
            gap = self.pick(["", " /* é */ ", f" // é\n{self.tab * depth}"])
            rows = [f'"{key}" :' * (form == "{}") + gap + value(depth + 1) + gap for key in self.keys()]
            return form[0] + ",".join(rows) + form[1]

        return f'{{"a": {value(1, "{}")}}}'

    def ini(self):
        def field(key):
            text = self.scalar(1)
            return key + self.pick(["=", " = ", ":\t", f" =\n{self.tab}"]) + text + self.pick(["", "  ", " ; é"])

        fields = [field(key + self.pick(["", ".inner", ".0"])) for key in self.keys()]
        tags = self.pick(["{}", "[ {} ]"]).format(self.comma_list([",", f",\n; blade\n{self.tab}"]))
        return "\n".join(["; é", "[ a ]", *fields, f"tags = {tags} ; é"])

    def xml(self):
        def element(key, depth):
            gap = self.pick(["", " ", f"\n{self.tab * depth}<!-- é -->"])
            if depth > 2 or self.rng.random() < 0.6:
                return f"<{key}>{gap}{self.scalar(depth)}{gap}</{key} >"
            attribute = self.pick(['"{}"', "' {} '"]).format(self.scalar(among=[*TEXTS, "a > &amp;"]))
            inside = "".join(gap + element(each, depth + 1) for each in self.keys())
            return f"<{key} é = {attribute}>{inside}<empty/></{key}>"

        fields = [element(key, 1) for key in self.keys()]
        tags = self.comma_list([",", ", <!-- blade, -->", f",\n{self.tab}"])
        wrapped = f"<Type>\n<Id>{self.scalar(among=['bolt'])}</Id></Type>"
        return "\n".join(["\n<?xml version='1.0'?>", "<Item id='a'>", *fields, f"<Tags>{tags}</Tags>{wrapped}</Item>"])

    def toml(self):
        def value(depth):
            form = self.pick(["scalar", "scalar", "array", "table"]) if depth < 2 else "scalar"
            if form == "array":
                return f"[ # é]\n{self.tab}{value(depth + 1)} ,{value(depth + 1)}{self.pick([',', ''])}\n]"
            return self.scalar() if form == "scalar" else f"{{a = {value(depth + 1)}, 'é' = {value(depth + 1)}}}"

        def pairs():
            return "".join(f'{self.tab}"{key}"{self.pick(["", " . x"])} = {value(0)} # é\n' for key in self.keys())

        return "".join(heading + pairs() for heading in ("", "[[s]]\n", "[ t.'u' ]\n", "[[s]]\n", "[s.inner]\n"))


def read(path):
    if path.suffix == ".toml":
        source = Source(path.name, path.name)
        decode(path.read_bytes(), source)
        return parse_toml(source)
    game = compile_content([path])
    assert game.was_read
    return game.entries["items"]["a"].value


def values(container, path=()):
    """The path, value and spot of everything in a container, at any depth."""
    for key, value, spot in members(container):
        if (*path, key) != ("id",):
            yield (*path, key), value, spot
        if isinstance(value, Map | Seq):
            yield from values(value, (*path, key))


def span(text, place):
    """Where a place is in a file's text, worked out from its lines and columns alone."""
    starts = [0, *(found.end() for found in re.finditer(r"\r\n|\r|\n", text))]
    return starts[place.line - 1] + place.column - 1, starts[place.end_line - 1] + place.end_column - 1


def with_value(data, path, value):
    changed = inner = json.loads(json.dumps(data))
    for step in path[:-1]:
        inner = inner[step]
    inner[path[-1]] = value
    return changed


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("suffix", SPELLINGS)
def test_replacing_a_span_changes_that_value_alone(tmp_path, suffix, seed):
    writer, path = Writer(suffix, seed), tmp_path / f"items.{suffix}"
    line_end, encoding = ["\n", "\r\n", "\r"][seed % 3], ["utf-8", "utf-8-sig", "utf-8-sig", "utf-16"][seed % 4]
    text = writer.text.replace("\n", line_end)
    path.write_bytes(text.encode(encoding))
    before, scalars = read(path), []
    for steps, value, spot in values(before):
        start, end = span(text, at_value(spot))
        if not isinstance(value, Map | Seq):
            scalars.append(text[start:end].replace(line_end, "\n"))
        elif suffix in ("ini", "xml") or (suffix == "toml" and text[start] not in "[{"):
            continue  # The text of these includes their name, or is in several places.
        new = '"new"' if suffix in ("json", "toml") else "new"
        path.write_bytes((text[:start] + new + text[end:]).encode(encoding))
        assert read(path) == with_value(before, steps, "new"), steps
    assert sorted(scalars) == sorted(writer.scalars)


@pytest.mark.parametrize(
    ("name", "text", "keys"),
    [
        ("items.yaml", "a:\n\t'é': {b: 1}", ["'é'", "b"]),
        ("items.json", '{"a": {"\\u00e9" : {"b": 1}}}', ['"\\u00e9"', '"b"']),
        ("items.ini", "[a]\né.b  = 1", ["é.b", "é.b"]),
        ("items.xml", "<Item id='a'><é b = '>'/></Item>", ["<é b = '>'/>", "b"]),
        ("items.toml", '[ "é" ]\nb = 1', ['"é"', "b"]),
    ],
)
def test_the_span_of_a_key(tmp_path, name, text, keys):
    (tmp_path / name).write_bytes(text.encode())
    assert [text[slice(*span(text, at_key(spot)))] for _, _, spot in values(read(tmp_path / name))] == keys


def test_a_syntax_error_in_yaml_with_tabs_has_the_saved_column(tmp_path):
    (tmp_path / "items.yaml").write_bytes(b"a:\n\tonUse:\n\t\tproto: @b")
    (finding,) = compile_content([tmp_path]).findings
    assert (finding.line, finding.column, finding.end_line, finding.end_column) == (3, 10, 3, 12)
