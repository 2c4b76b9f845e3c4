"""The figures on the pages agree with the runtime, and stay bounded on cyclic, deep or very large content."""

import json
import random
from collections import Counter

import pytest

from lootsmith.pipeline import compile_content
from lootsmith.runtime import items, treasure
from lootsmith.site import Site
from lootsmith.site.index.graph import components
from lootsmith.site.pages.context import PageContext
from lootsmith.site.render.text import drop_chance
from support import ROOT, write

ROLLS = 4000
TOLERANCE = 0.035  # Over four standard deviations of a share of that many rolls.


@pytest.fixture
def context_of(tmp_path):
    def make(**kinds):
        files = {f"{kind}.json": json.dumps(entries) for kind, entries in kinds.items()}
        return PageContext(compile_content([write(tmp_path, files)]))

    return make


def recipe(*ids, quantity=1):
    return {"itemsRequired": [{"id": each, "quantity": quantity, "usedUp": True} for each in ids]}


@pytest.mark.parametrize(
    "attack",
    [
        [{"percent": 55, "minValue": 1, "maxValue": 8}, {"percent": 45, "minValue": 1, "maxValue": 7}],
        [{"dice": "2d4"}, {"percent": 10, "value": 20}],
        [{"percent": 90, "value": 1}, {"percent": 60, "value": 2}],
        [{"minValue": -1, "maxValue": -4}, {"percent": 30}, {"percent": 0, "value": 9}],
        [{"minValue": "1d4", "maxValue": "1d6"}, {"maxValue": 3}],
    ],
)
def test_the_damage_chart_agrees_with_the_runtime(context_of, attack):
    context = context_of(items={"axe": {"name": "Axe", "onAttack": [{"id": "cut", **effect} for effect in attack]}})
    axe, rng = context.catalog.get("items", "axe"), random.Random(1)
    seen = Counter(sum(each.amount or 0 for each in items.attack(axe.value, rng=rng)) for _ in range(ROLLS))
    damage = context.damage(axe)
    chances = damage.chances()
    assert {total: count / ROLLS for total, count in seen.items()} == pytest.approx(chances, abs=TOLERANCE)
    assert (damage.low, damage.high) == (min(chances), max(chances))
    assert damage.mean == pytest.approx(sum(total * chance for total, chance in chances.items()))


def check_drop_chances(context, table_id):
    game = context.catalog.compilation
    content = {kind: {key: entry.value for key, entry in entries.items()} for kind, entries in game.entries.items()}
    table, rng = game.entries["treasures"][table_id], random.Random(1)
    seen = Counter(item["id"] for _ in range(ROLLS) for item in treasure.roll(table.value, content, rng=rng))
    found, is_all = context.loot.drops(table)
    assert is_all and all(chance.is_exact for _, chance in found)
    shown = {item.id: chance.value for item, chance in found}
    assert {key: count / ROLLS for key, count in seen.items()} == pytest.approx(shown, abs=TOLERANCE)


@pytest.mark.parametrize("table", ["strongbox", "hoard"])
def test_drop_chances_agree_with_the_runtime(table):
    check_drop_chances(PageContext(compile_content([ROOT / "content"])), table)


def test_drop_chances_agree_with_the_runtime_when_tables_roll_each_other(context_of):
    tables = {
        "one": {"entries": [{"item": "gem", "quantity": "1d2-1"}, {"treasure": "two"}, {"treasure": "one"}, {}]},
        "two": {
            "always": [{"item": "ore", "percent": 30}],
            "entries": [{"treasure": "one", "quantity": 2}, {"weight": 3}],
        },
    }
    check_drop_chances(context_of(items={"gem": {"name": "Gem"}, "ore": {"name": "Ore"}}, treasures=tables), "one")


def test_a_chance_cut_short_by_deep_nesting_says_so(context_of):
    tables = {f"t{n}": {"entries": ["gem", {"treasure": f"t{n + 1}"}]} for n in range(200)} | {"t200": {}}
    context = context_of(items={"gem": {"name": "Gem"}}, treasures=tables)
    assert {
        drop_chance(chance).split()[0] for chance in context.loot.sources(context.catalog.get("items", "gem")).values()
    } == {"at"}


def test_raw_materials_count_batches_and_leave_out_tools(context_of):
    entries = {
        "log": {"cost": 8},
        "saw": {"cost": 100},
        "plank": {"cost": 50, "crafting": recipe("log") | {"quantityCreated": 4}},
        "door": {"crafting": {"itemsRequired": [{"id": "plank", "quantity": 6, "usedUp": True}, {"id": "saw"}]}},
    }
    context = context_of(items=entries)
    bill = context.recipes.bill(context.catalog.get("items", "door"))
    assert (bill.cost, bill.is_priced, bill.materials) == (12, True, {"log": 1.5})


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
    tables = {f"t{n}": {"entries": [f"i{n}", {"treasure": f"t{max(n - 1, 0)}"}]} for n in range(length)}
    site = Site(context_of(items=entries, treasures=tables).catalog.compilation)
    for path in (f"items/i{length - 1}.html", "items/i1.html", f"treasures/t{length - 1}.html"):
        assert len(site.file(path)) < 30_000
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


def test_components_agree_with_networkx():
    import networkx

    for seed in range(50):
        graph, done = networkx.gnp_random_graph(12, 0.15, seed, directed=True), {}
        for start in graph:
            for group in components(start, graph.successors, done):
                done |= dict.fromkeys(group, frozenset(group))
                assert all(other in done for node in group for other in graph.successors(node))
        assert set(done.values()) == set(map(frozenset, networkx.strongly_connected_components(graph)))
