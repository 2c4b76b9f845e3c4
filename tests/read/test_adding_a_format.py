"""A file format is one file in read/formats/."""

import pytest

from lootsmith.read import formats
from support import compiled, write

PAIRS = """
import re

from lootsmith.base.model import make_spot, new_map
from lootsmith.read.formats import Format
from lootsmith.read.raw import ParsedFile, Record


def parse(source, context):
    parsed = ParsedFile()
    for line in re.finditer(r"(\\S+) (.*)", source.text):
        fields = new_map()
        for pair in re.compile(r"(\\w+)=(\\S+)").finditer(source.text, *line.span(2)):
            fields.put(pair[1], pair[2], make_spot(source, pair.span(1), pair.span(2)))
        parsed.records.append(Record(line[1], fields, make_spot(source, line.span(1), line.span(2))))
    return parsed


FORMAT = Format("Pairs", (".pairs",), parse, ignored_names=("draft*",))
"""


@pytest.fixture(autouse=True)
def pairs_format(tmp_path, monkeypatch):
    folder = write(tmp_path / "formats", {"pairs.py": PAIRS})
    monkeypatch.setattr(formats, "__path__", [*formats.__path__, str(folder)])
    formats.all_formats.cache_clear()
    yield
    formats.all_formats.cache_clear()


def test_its_files_are_found_typed_linked_and_checked(tmp_path):
    files = {
        "items/a.PAIRS": "axe proto=@tool name=Axe cost=5\nsaw name=Saw cost=cheap",
        "items/draft.pairs": "axe name=Again",
        "items/b.yaml": "'@tool': {weight: 2}",
    }
    bundles, (finding,) = compiled(tmp_path / "content", files)
    assert bundles["items"]["axe"] == {"id": "axe", "name": "Axe", "cost": 5, "weight": 2}
    assert (finding.code, finding.line, finding.column, finding.end_column) == ("invalid-value", 2, 19, 24)


def test_messages_list_it(tmp_path):
    _, (finding,) = compiled(tmp_path / "content", {"notes.txt": ""})
    assert ".pairs" in finding.hint
