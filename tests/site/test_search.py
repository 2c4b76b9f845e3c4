"""What search finds and in which order, and the page of all results, in real Chromium."""

import json

import pytest
from playwright.sync_api import expect

from lootsmith.pipeline import compile_content
from lootsmith.site import Site
from support import write

NAMES = [
    *("Steel Sword", "Steel Sword of Dawn", "Sword -1", "Sword +1", "Sword +10", "Sword", "Swords", "Greatsword"),
    *("Warhammer", "War Axe", "Bronze Dirk", "Magic Wand", "Mace", "Ring", "King", "Bow", "Potion 12", "Potion 13"),
    *("Épée de Noël", "Großschwert", "Ærlig Skjøld", "Стальной меч", "鋼鉄の長剣", "ファイアボール", "ดาบเหล็กกล้า"),
    *("강철검", "سَيْف حديدي", "???", "Elf", "Deflect"),
]
ITEMS = {f"i{number}": {"name": name} for number, name in enumerate(NAMES)}
ITEMS |= {f"scroll{number}": {"name": "Scroll", "cost": number // 2} for number in range(120)}


@pytest.fixture(scope="module")
def docs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("search")
    files = {"items.json": json.dumps(ITEMS), "skills.yaml": "lore: {name: Scroll Lore}"}
    return write(folder / "docs", dict(Site(compile_content([write(folder / "content", files)])).files())).as_uri()


def best(page, queries):
    """The first result of each."""
    each = """async (queries) => {
        await lootsmith.load("assets/search-results.js");
        const find = await lootsmith.results.finder();
        return Object.fromEntries(queries.map((query) => [query, find(query).results[0]?.name ?? null]));
    }"""
    return page.evaluate(each, list(queries))


def test_the_best_match_comes_first(page, docs):
    wanted = {name: name for name in NAMES} | {
        "steel sowrd": "Steel Sword",
        "setel sword": "Steel Sword",
        "sw steel": "Steel Sword",
        "warhmamre": "Warhammer",
        "sword steel": "Steel Sword",
        "war hamer": "Warhammer",
        "bronzedirk": "Bronze Dirk",
        "bronzdirk": "Bronze Dirk",
        "magci": "Magic Wand",
        "bwo": "Bow",
        "efl": "Elf",
        "sword +1": "Sword +1",
        "sword+1": "Sword +1",
        "sowrd +1": "Sword +1",
        "sword \N{MINUS SIGN}1": "Sword -1",
        "potoin 13": "Potion 13",
        "great sword": "Greatsword",
        "epee de noel": "Épée de Noël",
        "E\N{COMBINING ACUTE ACCENT}PÉE": "Épée de Noël",
        "grossschwert": "Großschwert",
        "aerlig skjold": "Ærlig Skjøld",
        "СТАЛЬНОЙ": "Стальной меч",
        "剣": "鋼鉄の長剣",
        "長剣 鋼鉄": "鋼鉄の長剣",
        "ぼーる": "ファイアボール",
        "เหล็ก": "ดาบเหล็กกล้า",
        "철검": "강철검",
        "سيف": "سَيْف حديدي",
        "nothing like it": None,
    }
    page.goto(f"{docs}/index.html")
    assert best(page, wanted) == wanted


def test_any_one_swapped_or_missing_letter_is_forgiven(page, docs):
    wanted = {}
    for name in ("Steel Sword", "Bronze Dirk", "Magic Wand", "Warhammer", "War Axe", "Стальной меч", "鋼鉄の長剣"):
        for at in range(len(name) - 1):
            wanted[name[:at] + name[at + 1 :]] = wanted[name[:at] + name[at + 1] + name[at] + name[at + 2 :]] = name
    page.goto(f"{docs}/index.html")
    assert best(page, wanted) == wanted


def test_every_namesake_can_be_seen_and_told_apart(page, docs):
    page.goto(f"{docs}/items/i0.html")
    page.fill("#search", "scroll")
    page.get_by_role("option", name="See all results").click()
    expect(page.get_by_role("status")).to_have_text("121 found")
    page.get_by_role("button", name="Items (120)").click()
    for _ in range(2):
        page.get_by_role("button", name="Show more").click()
    results = page.locator(".results li a")
    assert len(set(results.all_inner_texts())) == 120
    results.nth(110).click()
    expect(page.locator("h1")).to_have_text("Scroll")
    page.go_back()
    expect(results).to_have_count(120)
    expect(results.nth(110)).to_be_in_viewport()
    expect(results.nth(110)).to_be_focused()
