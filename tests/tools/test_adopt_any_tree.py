"""Whatever shape the files have, what `adopt` writes builds, and every value is kept unless it says otherwise."""

import itertools
import json
import re
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st

from lootsmith.base.errors import UsageError
from lootsmith.pipeline import compile_content
from lootsmith.site import Site
from lootsmith.tools.adopt import adopt
from support import write

KEYS = st.sampled_from("id name type items item item_id data parent abstract li key value url hp group".split())  # noqa: SIM905
ODD_KEYS = st.sampled_from(["", "*", "$key", "a.b", "a+b", "0", "**", "hidden", "description", "Header"])
SCALARS = st.just("leaf") | st.sampled_from(
    ["word_a", "word_b", "word_c", "Word d", "", "1-3", 1, 2, 501, 0.5, True, None]
)
TREES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS | KEYS | ODD_KEYS, inner, max_size=4),
    max_leaves=14,
)
RECORDS = st.lists(st.dictionaries(KEYS, SCALARS | TREES, max_size=5), min_size=1, max_size=4)
NAMES = st.sampled_from(["items", "data", "foes/a", "foes/b", "foes/x/a", "a_db", "1", "_"])
GAMES = st.dictionaries(NAMES, st.tuples(TREES | RECORDS | st.dictionaries(KEYS, RECORDS), st.booleans()), max_size=3)


def as_element(tag, value):
    element = ElementTree.Element(tag if tag.isidentifier() else "odd")
    if isinstance(value, dict):
        for key, inner in value.items():
            element.extend(as_element(key, each) for each in (inner if isinstance(inner, list) else [inner]))
    elif isinstance(value, list):
        element.extend(as_element("row", each) for each in value)
    else:
        element.text = str(value)
    return element


def with_tokens(value, numbers):
    """Each "leaf" becomes a word that is nowhere else, so that its loss shows."""
    if isinstance(value, dict):
        return {key: with_tokens(inner, numbers) for key, inner in value.items()}
    if isinstance(value, list):
        return [with_tokens(inner, numbers) for inner in value]
    return f"leaf{next(numbers)}x" if value == "leaf" else value


@settings(max_examples=40)
@given(GAMES)
def test_any_trees(game):
    numbers = itertools.count()
    game = {name: (with_tokens(tree, numbers), is_xml) for name, (tree, is_xml) in game.items()}
    files = {
        f"{name}.{'xml' if is_xml else 'json'}": (
            ElementTree.tostring(as_element("root", tree), "unicode") if is_xml else json.dumps(tree)
        )
        for name, (tree, is_xml) in game.items()
    }
    with tempfile.TemporaryDirectory() as temporary:
        folder = write(Path(temporary), files)
        try:
            draft = adopt(folder).draft
        except UsageError:
            return
        built = compile_content([folder])
        assert [each.message for each in built.findings if each.severity == "error"] == []
        assert all(Site(built).files())
        kept = json.dumps([[each.kind, each.value] for each in built.written]) + str(built.findings)
        left_out = {each.place.source.name for each in built.findings if each.code == "stray-text"}
        for source in draft.sources:
            for name in {file.name for file in source.data if not source.skip} - left_out:
                assert [token for token in re.findall("leaf[0-9]+x", files[name]) if token not in kept] == []
        read = {file.name for source in draft.sources for file in source.data}
        assert [name for name in files.keys() - read if "leaf" in files[name] and not draft.ignore] == []
