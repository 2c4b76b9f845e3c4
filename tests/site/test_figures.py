"""Pages show what play gives, and stay bounded on cyclic, deep or very large content."""

import json

import lxml.html
import pytest

from lootsmith.pipeline import compile_content
from lootsmith.site import Site
from lootsmith.site.pages.context import PageContext
from support import write


def text_of(site, path):
    return " ".join(" ".join(lxml.html.fromstring(site.file(path)).itertext()).split())


@pytest.fixture
def context_of(tmp_path):
    def make(**kinds):
        files = {f"{kind}.json": json.dumps(entries) for kind, entries in kinds.items()}
        return PageContext(compile_content([write(tmp_path, files)]))

    return make


def recipe(*ids, quantity=1):
    return {"itemsRequired": [{"id": each, "quantity": quantity, "usedUp": True} for each in ids]}


def test_a_page_gives_the_price_that_is_paid(site_of):
    files = {
        "lootsmith.toml": 'currency = "coin"',
        "items.yaml": "coin: {name: Coin}\nnail: {name: Nail, cost: 9}",
        "shops.yaml": "smith: {stock: [nail, {id: nail, price: 0.25}]}",
    }
    site = site_of(files)
    shop = text_of(site, "shops/smith.html")
    assert "Nail 1 Coin 0.25 each, rounded up Always" in shop and "Wares 1" in shop
    assert "Sold at smith 1 Coin" in text_of(site, "items/nail.html")


@pytest.mark.parametrize(
    ("files", "page", "heading"),
    [
        ({"shops.yaml": "smith: {stock: [{id: nail, quantity: 0}]}"}, "items/nail.html", "Sold at"),
        ({"shops.yaml": "smith: {stock: [junk]}"}, "items/junk.html", "Sold at"),
        (
            {"items/box.yaml": "box: {crafting: {isCraftable: false, itemsRequired: [{id: nail}]}}"},
            "items/nail.html",
            "Used in",
        ),
        ({"items/box.yaml": "box: {crafting: {skills: {smithing: 0}}}"}, "skills/smithing.html", "Needed to craft"),
        (
            {"items/box.yaml": "box: {isUsable: false, onUse: {effects: [{id: heal}]}}"},
            "effects/heal.html",
            "Caused by",
        ),
        (
            {"items/box.yaml": "box: {isUsable: false, onUse: {effects: [{id: heal}]}}"},
            "assets/item-stats.js",
            "When used",
        ),
    ],
)
def test_a_page_does_not_promise_what_play_ignores(site_of, files, page, heading):
    base = {"items.yaml": "nail: {cost: 1}\njunk: {name: Junk}", "skills.yaml": "smithing: {name: Smithing}"}
    base["effects.yaml"] = "heal: {name: Heal}"
    assert heading.encode() not in site_of(base | files).file(page)
    played = {name: text.replace("false", "true").replace(": 0", ": 1") for name, text in files.items()}
    base["items.yaml"] = base["items.yaml"].replace("name: Junk", "cost: 1")
    assert heading.encode() in site_of(base | played).file(page)


@pytest.mark.parametrize(
    ("table", "chance"),
    [
        ("{always: [{item: gem, percent: 50}], entries: [gem, {}]}", "75%"),
        ("{entries: [gem, gem, {weight: 2}]}", "50%"),
        ("{always: [{item: gem, quantity: 1d3-1}]}", "66.7%"),
    ],
)
def test_both_ends_of_a_drop_give_the_same_chance(site_of, table, chance):
    site = site_of({"items.yaml": "gem: {name: Gem}", "treasures.yaml": f"purse: {table}"})
    assert f"Gem {chance}" in text_of(site, "treasures/purse.html").partition("Chance of at least one")[2]
    assert f"Found in purse {chance}" in text_of(site, "items/gem.html")


def test_deep_nesting_loses_nothing(site_of):
    tables = {f"t{n}": {"entries": [{"treasure": f"t{n + 1}"}]} for n in range(200)} | {
        "t200": {"entries": ["gem", {}]}
    }
    site = site_of({"items.yaml": "gem: {name: Gem}", "treasures.json": json.dumps(tables)})
    assert "Chance of at least one Gem 50%" in text_of(site, "treasures/t0.html")
    assert "t0 50%" in text_of(site, "items/gem.html")


def test_every_monster_keeps_the_drops_of_a_shared_table(site_of):
    items = {f"i{n}": {"name": f"Thing{n}"} for n in range(300)}
    shared = {"entries": [{"item": key, "weight": 701 if key == "i299" else 1} for key in items]}
    tables = {f"t{n}": {"always": [{"treasure": "shared"}]} for n in range(80)} | {"shared": shared}
    monsters = {f"m{n}": {"treasure": f"t{n}"} for n in range(80)}
    kinds = {"items": items, "treasures": tables, "monsters": monsters}
    site = site_of({f"{kind}.json": json.dumps(entries) for kind, entries in kinds.items()})
    for item, chance in (("i299", "70.1%"), ("i7", "0.1%")):
        page = text_of(site, f"items/{item}.html")
        assert all(f" {key} {chance}" in page for key in monsters)
    assert "Chance of at least one Thing299 70.1%" in text_of(site, "monsters/m79.html")


def test_a_recipe_loop_is_cut_at_the_same_place_whichever_page_comes_first(site_of):
    entries = {
        "ice": {"cost": 2, "crafting": recipe("water")},
        "water": {"cost": 1, "crafting": recipe("ice")},
        "tea": {"crafting": recipe("water", "water")},
    }
    files = {"items.json": json.dumps(entries)}
    whole = dict(site_of(files).files())
    assert b"its recipe leads back here" in whole["items/ice.html"]
    for key in entries:
        assert site_of(files).file(f"items/{key}.html") == whole[f"items/{key}.html"]


def test_pages_stay_small_on_long_chains_of_recipes_prototypes_and_treasures(context_of):
    """Each item needs the one before twice, so the whole tree would have 2**1200 branches."""
    length = 1200
    entries = {"i0": {"name": "I", "cost": 1}}
    entries |= {f"i{n}": {"proto": f"i{n - 1}", "crafting": recipe(f"i{n - 1}", f"i{n - 1}")} for n in range(1, length)}
    tables = {f"t{n}": {"always": [f"i{n}", {"treasure": f"t{n - 1}"}]} for n in range(1, length)}
    tables["t0"] = {"always": ["i0"]}
    site = Site(context_of(items=entries, treasures=tables).catalog.compilation)
    assert len(site.file(f"items/i{length - 1}.html")) < 30_000
    for path in ("items/i1.html", f"treasures/t{length - 1}.html"):
        assert len(site.file(path)) < 100_000
    assert b"The tables that it rolls may drop more" in site.file(f"treasures/t{length - 1}.html")
    assert b"1,048,576" in site.file("items/i20.html")
    assert site.file("designers/prototypes-items.html").count(b"<li>") == length


@pytest.mark.parametrize(
    "amount",
    [
        {"minValue": 1, "maxValue": 10**9},
        {"dice": "5000d1000"},
        {"dice": "1d6*1000"},
        {"minValue": 0.5, "maxValue": 2},
        {"dice": "1d6e"},
        {"value": 1e300},
    ],
)
def test_an_amount_of_any_size_gives_a_small_page(site_of, amount):
    site = site_of(
        {"items.json": json.dumps({"axe": {"name": "Axe", "cost": 1e-300, "onAttack": [{"id": "cut", **amount}]}})}
    )
    assert len(site.file("items/axe.html")) < 12_000
    assert b"Axe" in site.file("designers/balance.html")


def test_a_projects_own_reference_in_a_row_is_not_the_rows_item(site_of):
    rows = {"items": {"properties": {"swap": {"type": "string", "x-ref": "items"}}}}
    files = {
        "lootsmith.toml": '[kinds.shops]\nschema = "shops.schema.json"\n[kinds.items]\nschema = "items.schema.json"',
        "shops.schema.json": json.dumps({"properties": {"stock": rows}}),
        "items.schema.json": json.dumps({"properties": {"crafting": {"properties": {"itemsRequired": rows}}}}),
        "items.yaml": "pelt: {name: Pelt}\nlog: {name: Log}\n"
        "axe: {name: Axe, cost: 5, crafting: {itemsRequired: [{id: log, swap: pelt}]}}",
        "shops.yaml": "stall: {name: Stall, stock: [{id: axe, swap: pelt}]}",
    }
    site = site_of(files)
    pelt = text_of(site, "items/pelt.html")
    assert "Items: crafting Axe" in pelt and "Shops: stock Stall" in pelt
    assert "Sold at" not in pelt and "Used in" not in pelt
    assert "Sold at Stall 5" in text_of(site, "items/axe.html")
    assert "Used in Axe tool" in text_of(site, "items/log.html")
