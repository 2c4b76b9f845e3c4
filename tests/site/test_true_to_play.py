"""Reads figures off the pages of generated games, and compares them with seeded play."""

import json
import math
import re
from collections import Counter
from contextlib import suppress
from random import Random
from statistics import fmean, pstdev

import pytest
from lxml import html

from lootsmith.analysis.content import ContentView
from lootsmith.pipeline import compile_content
from lootsmith.runtime import Game, LootsmithError, items, shops, treasure
from lootsmith.site import Site
from random_games import generated_game
from support import write

TRIALS = 600
GOODS = ("gem", "ore", "nail")


class Pages:
    """A compiled game's pages, as a reader sees them after choosing a level."""

    def __init__(self, game, level=1):
        self._site, self._level = Site(game), level

    def open(self, path):
        page = html.fromstring(self._site.file(f"{path}.html").decode())
        for levels in page.xpath("//@data-levels"):
            for figure in page.xpath("//*[@data-by-level]"):
                figure.text = figure.get("data-by-level").split("|")[levels.split().index(str(self._level))]
        return page

    def stats(self, path):
        """The large figures of the card, without their notes."""
        rows = self.open(path).xpath("//dl[@class='stats']/div")
        return {row[0].text_content(): "".join(row[1].xpath("text() | span/text()")).strip() for row in rows}

    def table(self, path, heading):
        """The other cells of each row, by the id that its first links to."""
        rows = self.open(path).xpath(f"//section[h2='{heading}']//tbody/tr")
        return {linked(row): [cell.text_content().strip() for cell in row[1:]] for row in rows}

    def notes(self, path, heading):
        rows = self.open(path).xpath(f"//section[h2='{heading}']//li")
        return {linked(row): "".join(row.xpath("small//text()")) for row in rows}


def linked(row):
    return re.search(r"([^/]+)\.html", row.xpath(".//@href")[0])[1]


def numbers(text):
    return [float(each) for each in re.findall(r"-?\d+(?:\.\d+)?", text.replace(",", ""))]


def assert_mean(samples, stated, rounding=0.006):
    allowed = 5 * pstdev(samples) / math.sqrt(len(samples)) + 3 / len(samples) + rounding
    assert fmean(samples) == pytest.approx(stated, abs=allowed)


def compiled(folder, **kinds):
    game = compile_content([write(folder, {f"{kind}.json": json.dumps(each) for kind, each in kinds.items()})])
    assert not any(entry.rejected for entry in game.finished())
    return game, game.cached(ContentView)


@pytest.mark.parametrize("seed", range(12))
def test_drops_at_both_ends_of_a_link(seed, tmp_path):
    rng = Random(seed)

    def row(*tables):
        what = rng.choice([*({"item": each} for each in GOODS), *({"treasure": each} for each in tables)])
        return what | {"quantity": rng.choice([1, 1, 2, "1d3-1", "LVL/2"])}

    def table(*tables):
        return {
            "rolls": rng.choice([1, "1d2", "LVL", "LVL/2"]),
            "entries": [{"weight": 6}, *(row(*tables) | {"weight": rng.randint(1, 4)} for _ in range(3))],
            "always": [row(*tables) | {"percent": rng.choice([25, 100])}],
        }

    tables, level = {"purse": table(), "hoard": table("purse")}, rng.choice([1, 2, 3])
    goods = {key: {"name": key} for key in GOODS}
    game, content = compiled(tmp_path, items=goods, treasures=tables, monsters={"rat": {"treasure": "hoard"}})
    rolls = [treasure.roll(content["treasures"]["hoard"], content, {"level": level}, rng=rng) for _ in range(TRIALS)]
    found = [Counter({item["id"]: item["quantity"] for item in roll}) for roll in rolls]
    pages = Pages(game, level)
    stated = pages.table("monsters/rat", "Drops")
    assert stated == pages.table("treasures/hoard", "All told") and set().union(*found) <= set(stated)
    for item, (chance, quantity, mean) in stated.items():
        counts = [each[item] for each in found]
        assert pages.notes(f"items/{item}", "Dropped by")["rat"].rpartition(" · ")[2].startswith(chance)
        assert_mean([count > 0 for count in counts], numbers(chance)[0] / 100)
        assert_mean(counts, numbers(mean)[0])
        assert all(numbers(quantity)[0] <= count <= numbers(quantity)[-1] for count in counts if count)


@pytest.mark.parametrize("seed", range(12))
def test_a_weapons_damage_at_the_chosen_level(seed, tmp_path):
    rng = Random(seed)
    dice, level = ["1d6", "2d4+1", "2*LVL", "1d4*LVL", "LVL/2+1d3"], rng.choice([1, 4, 9])
    rows = [{"id": "cut", "dice": rng.choice(dice), "percent": each} for each in (100, 30, rng.choice([45, 70]))]
    game, content = compiled(tmp_path, items={"axe": {"onAttack": rows}})
    hits = (items.attack(content["items"]["axe"], {"level": level}, rng=rng) for _ in range(TRIALS))
    totals = [sum(outcome.amount for outcome in hit) for hit in hits]
    (name, ends), (_, mean) = Pages(game, level).stats("items/axe").items()
    assert ("at level" in name) == ("LVL" in json.dumps(rows))
    assert numbers(ends)[0] <= min(totals) and max(totals) <= numbers(ends)[-1]
    assert_mean(totals, numbers(mean)[0])


@pytest.mark.parametrize("seed", range(12))
def test_prices_at_both_ends_of_a_link(seed, tmp_path):
    rng = Random(seed)
    prices = [0.25, 1, 7.5, 40]
    goods = {key: {"name": key, "cost": rng.choice(prices)} for key in GOODS}
    extras = [{}, {"price": rng.choice(prices)}, {"quantity": 0}, {"quantity": 2}]
    stock = [{"id": rng.choice(GOODS)} | rng.choice(extras) for _ in range(5)]
    game, content = compiled(tmp_path, items=goods, shops={"stall": {"stock": stock}})
    pages, paid = Pages(game), {}
    for item in GOODS:
        with suppress(LootsmithError):
            buyer = {"inventory": [], "money": 100}
            paid[item] = shops.create(content["shops"]["stall"], content).buy(buyer, item, 1)
    assert {item: numbers(row[0])[0] for item, row in pages.table("shops/stall", "For sale").items()} == paid
    sold_at = {item: pages.notes(f"items/{item}", "Sold at") for item in GOODS}
    assert {item: numbers(notes["stall"])[0] for item, notes in sold_at.items() if notes} == paid


def test_a_creatures_stats_at_both_ends_of_a_link(tmp_path):
    compared = 0
    for seed in range(12):
        game = compile_content([generated_game(Random(seed), tmp_path / str(seed))])
        if any(finding.severity == "error" for finding in game.findings):
            continue
        pages, play = Pages(game), Game(game.cached(ContentView), seed=seed)
        for path in ("characters/hero", "monsters/ghoul"):
            creature, stated = play.spawn(path), pages.stats(path)
            for key in ("hp", "maxhp", "mana", "maxmana", "str", "agi", "ward"):
                assert numbers(stated.get(key.title(), "0")) == [pytest.approx(creature.stat(key), abs=0.006)]
                assert pages.notes(f"attributes/{key}", "Who has it").get(creature.entry_id) == stated.get(key.title())
            compared += 1
    assert compared >= 10
