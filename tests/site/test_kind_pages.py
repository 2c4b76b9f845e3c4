"""A kind's pages are added with one module in site/pages/kinds."""

import json
import sys

import pytest
from lxml import html

from lootsmith.host.packages import modules
from lootsmith.schema.kinds import builtin_kinds
from lootsmith.site.pages import kinds
from pages import broken_links, section, text_of
from support import write

MOUNTS_MODULE = """
from ...index.catalog import CategoryField
from ..columns import fixed_columns
from ..kind_page import KindPage
from ..relations import Heading, Relation


def fill_card(card):
    card.stats.append(("Top speed", f"{card.take('speed')} mph"))


PAGE = KindPage(
    "mounts",
    menu_position=5,
    category=CategoryField("breed", "breeds"),
    fill_card=fill_card,
    columns=fixed_columns({"speed": "Speed (mph)"}),
    relations=(Relation(Heading(5, "Eaten by"), ("food",)),),
    home_sections={"Stables": lambda context: [("All mounts", context.catalog.list_path("mounts"), "", "")]},
    files={"assets/mounts.txt": lambda context: " ".join(context.catalog.entries["mounts"])},
)
"""
GAME = {
    "lootsmith.toml": '[kinds.breeds]\n[kinds.mounts]\nschema = "mounts.schema.json"',
    "mounts.schema.json": json.dumps({"properties": {"food": {"type": "string", "x-ref": "items"}}}),
    "mounts.yaml": "pony: {name: Pony, speed: 12, food: oats, breed: fell}",
    "breeds.yaml": "fell: {name: Fell Pony}",
    "items.yaml": "oats: {name: Oats, cost: 1}",
    "shops.yaml": "stall: {stock: [oats]}",
}


@pytest.fixture
def add_mounts_module(tmp_path, monkeypatch):
    folder = write(tmp_path / "kinds", {"mounts.py": MOUNTS_MODULE})
    yield lambda: monkeypatch.setattr(kinds, "__path__", [*kinds.__path__, str(folder)])
    sys.modules.pop(f"{kinds.__name__}.mounts", None)
    vars(kinds).pop("mounts", None)


def texts(page, xpath):
    return [element.text_content() for element in html.fromstring(page.decode()).xpath(xpath)]


def test_one_new_module_gives_a_kind_its_own_pages(site_of, add_mounts_module):
    before = dict(site_of(GAME).files())
    assert texts(before["index.html"], "//nav/a") == ["Items", "Shops", "Breeds", "Mounts"]
    assert texts(before["items/oats.html"], "//aside//h2") == ["Sold at", "Mounts: food"]

    add_mounts_module()
    site = dict(site_of(GAME).files())
    assert texts(site["index.html"], "//nav/a") == ["Mounts", "Items", "Shops", "Breeds"]
    assert texts(site["items/oats.html"], "//aside//h2") == ["Eaten by", "Sold at"]
    assert text_of(site["mounts/pony.html"], "dl[@class='stats']") == "Top speed 12 mph"
    assert texts(site["mounts/index.html"], "//thead//th") == ["Name", "Speed (mph)"]
    assert "All mounts" in section(site["index.html"], "Stables")
    assert b'"labels":["Fell Pony",' in site["assets/search-index.js"]
    assert site["assets/mounts.txt"] == b"pony"
    assert list(broken_links(site)) == []


def test_each_module_is_for_a_different_built_in_kind():
    declared = [module.PAGE.kind for module in modules(kinds.__name__)]
    assert sorted(declared) == sorted(builtin_kinds().keys() & declared)
