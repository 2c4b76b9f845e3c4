"""Translates every message into a pseudo-language, and looks on every page for a word that was left."""

import gc
import json
import re
import weakref
from string import ascii_letters

import pytest
from lxml import html

from lootsmith.pipeline import compile_content
from lootsmith.site import Site
from lootsmith.site.render.language import Language, using_language
from lootsmith.site.render.words import word
from pages import broken_links
from support import copy_sample, write
from translating import fill, translate

# Letters that no source text has, so that any ASCII word on a page has escaped.
PSEUDO = str.maketrans(ascii_letters, "".join(chr(ord(letter) + 0xFEE0) for letter in ascii_letters))
ATTRIBUTES = ("title", "alt", "placeholder", "aria-label", "data-by-level", "data-noun")
# Ids, files, the bundle's values, keys of the keyboard, and each language's own name.
KEPT = "//script | //style | //code | //pre | //kbd | //var"
KEPT += " | //table[@class='origins']/tbody | //nav[@class='languages']/a"
DICE = re.compile(r"\d*d\d+\w*(?:\[\w+\])?|\b(?:min|max|floor|ceil|round)\(")
SCHEMA = {
    "description": "Things that sail.",
    "properties": {
        "hull": {"enum": ["oak", "ironClad"]},
        "rigs": {"type": "array", "items": {"enum": ["lateen", "square"]}},
        "motto": {"type": "string", "x-text": True},
        "escort": {"x-ref": "ships"},
        "crew": {"type": "array", "items": {"properties": {"post": {"type": "string", "x-text": True}}}},
    },
}
OWN_GAME = {
    "lootsmith.toml": """
site = {title = "Tides", public = true, templates = "look"}
kinds.ships.schema = "ships.schema.json"
""",
    "ships.schema.json": json.dumps(SCHEMA),
    "ships.yaml": """
gull: {name: Gull, hull: oak, rigs: [lateen, square], motto: Ever on, tags: [swift], isArmed: true, escort: ghost}
tern: {name: Tern, hull: ironClad, escort: gull, tags: [slow], hold: {dryGoods: 1.5}, crew: [{post: Cook, pay: 2}]}
twin: {name: Tern, hull: oak, isArmed: false, description: Chased by the Grey Ghost.}
ghost: {name: Grey Ghost, hidden: true}
""",
    "items.yaml": """
oar: {name: Oar, subtype: paddle, slot: back, isEquipable: true, cost: 5,
  requirements: {level: {min: 2, max: 4}, race: [elf, orc]}}
""",
    "look/kinds/ships.html": """{% extends "lootsmith/entry.html" %}
{% block card %}{{ super() }}{{ say("Aboard {ship}", ship=title) }}
{{ say_count("{count} mast", "{count} masts", 3) }}{% endblock %}""",
}


def pseudo(source):
    return "".join(part if part[:1] == "{" else part.translate(PSEUDO) for part in re.split(r"(\{\w+\})", source))


def texts_in(data):
    if isinstance(data, dict | list):
        return [text for each in (data.values() if isinstance(data, dict) else data) for text in texts_in(each)]
    return [data] if isinstance(data, str) else []


def script_data(body):
    found = re.findall(r"lootsmith\.(\w+) = JSON\.parse\('(.*)'\);", body.decode())
    return {name: json.loads(re.sub(r"\\(.)", r"\1", text)) for name, text in found}


def shown_texts(path, body):
    if path.endswith(".js"):
        data = script_data(body)
        index = data.get("index", {"labels": [], "kinds": [], "rows": []})
        searched = [index["labels"], [name for _, name in index["kinds"]], [[row[0], row[5:]] for row in index["rows"]]]
        phrases = [re.sub(r"\{\w+\}", "", each) for each in data.get("words", {}).get("phrases", {}).values()]
        return texts_in([searched, phrases, data.get("stats"), data.get("statLabels")])
    page = html.fromstring(body.decode())
    for element in page.xpath(KEPT):
        element.drop_tree()
    values = page.xpath(" | ".join(["//meta[@name='description']/@content", *(f"//@{name}" for name in ATTRIBUTES)]))
    return [*page.itertext(), *values]


def escaped_words(files, game):
    """Ids are left as they are, on the designers' pages and in the footnotes, and so are formulas."""
    entries = [*game.written]
    kept = {each for entry in entries for each in (entry.id, *entry.value.get("formerIds", ()))}
    keys = {key for entry in entries for key in re.findall(r'"key": "(\w+)"', json.dumps(entry.value))}
    variables = {*game.project.names, "AMOUNT", "LVL"}
    for path, body in files.items():
        if path.endswith((".html", ".js")):
            for text in shown_texts(path, body):
                words = re.findall(r"[A-Za-z@][\w@-]*", DICE.sub("", text), re.ASCII)
                yield from ((path, each) for each in words if each not in kept | keys | variables)


def pseudo_site(content):
    fill(translate("qps", content), pseudo)
    game = compile_content([content])
    assert [each.message for each in game.findings if "translation" in each.code or each.severity == "error"] == []
    files = dict(Site(game).files())
    assert list(broken_links(files)) == []
    return game, files


@pytest.mark.parametrize("is_sample", [True, False])
def test_no_word_of_any_page_escapes_translation(tmp_path, is_sample):
    content = tmp_path / "content"
    if is_sample:
        copy_sample(content)
    else:
        write(content, OWN_GAME)
    game, files = pseudo_site(content)
    translated = {path: body for path, body in files.items() if path.startswith("qps/")}
    assert {path.removeprefix("qps/") for path in translated} == files.keys() - translated.keys()
    assert sorted({each: path for path, each in escaped_words(translated, game)}.items()) == []

    # The search finds English where it is, and no cache has carried the pseudo-language over to it.
    assert ("index.html", "Browse") in escaped_words({"index.html": files["index.html"]}, game)
    assert [
        path for path in files.keys() - translated.keys() if re.search(r"[\uff41-\uff5a]", files[path].decode())
    ] == []


def test_no_cache_keeps_a_language_once_its_site_is_gone():
    with using_language(language := Language("de")):
        assert word("Items") == "Items"
    kept = weakref.ref(language)
    del language
    gc.collect()
    assert kept() is None
