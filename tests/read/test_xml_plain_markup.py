"""The quick way through plain XML gives what expat's own events give."""

from dataclasses import astuple
from random import Random

import pytest

from lootsmith.base.findings import Unreadable
from lootsmith.base.model import Source
from lootsmith.read.formats.xml import tree

TEXTS = ["5", "a b", "é", " x", "x ", "", "\n", "a&amp;b", "a]b", "<![CDATA[q]]>", "\u2003", "x\u2003", "a>b", *"v" * 8]
GAPS = [*["", "\n", " ", "\n\t"] * 6, "<!--c-->", "text", "\u2003"]


def element(rng, depth=0):
    tag = rng.choice(["A", "B", "Id", "x.y", "é", "p:A", "br"])
    start = tag + rng.choice([*[""] * 8, ' op="add"', ' k="v>"', " "])
    if rng.random() < 0.08:
        return f"<{start}/>"
    if depth > 3 or rng.random() < 0.4:
        return f"<{start}>{rng.choice(TEXTS)}</{tag}>"
    inside = "".join(rng.choice(GAPS) + element(rng, depth + 1) for _ in range(rng.randint(0, 4)))
    return f"<{start}>{inside}{rng.choice(GAPS)}</{tag}>"


def document(rng):
    depth = rng.choice([*[0] * 20, 60, 62, 63])
    text = f'<R xmlns:p="u">{"<A>" * depth}{element(rng)}{"</A>" * depth}{element(rng)}</R>'
    at = rng.randrange(len(text))
    damaged = text[:at] + rng.choice(["", "<", ">", "/", "</A>", "<A>"]) + text[at + rng.randint(0, 4) :]
    return rng.choice([text, text, damaged])


def parsed(text, is_existing):
    findings = []
    try:
        root = tree.parse_tree(Source("a.xml", "a.xml", text, is_existing=is_existing), findings)
    except Unreadable as error:
        return error.finding.to_json()
    return root and astuple(root), [finding.to_json() for finding in findings]


@pytest.mark.parametrize("is_existing", [False, True])
def test_random_documents_are_read_alike(monkeypatch, is_existing):
    texts = [document(Random(seed)) for seed in range(400)]
    quick = [parsed(text, is_existing) for text in texts]
    monkeypatch.setattr(tree._Builder, "_plain_elements", lambda _builder, _offset: False)
    assert [text for text, tree in zip(texts, quick, strict=True) if parsed(text, is_existing) != tree] == []
