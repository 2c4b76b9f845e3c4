"""Over generated weapons, treasures, shops and recipes, what `analysis` says is what the runtime plays."""

import json
import math
from collections import Counter
from random import Random
from statistics import fmean, pstdev

import pytest

from lootsmith.analysis.attacks import Weapons
from lootsmith.analysis.bills import Bills
from lootsmith.analysis.draws import mean_draws
from lootsmith.analysis.drops import Drops
from lootsmith.analysis.loops.money import money_loops
from lootsmith.analysis.reach import reach
from lootsmith.analysis.shops import listings
from lootsmith.pipeline import compile_content
from lootsmith.runtime import Content, LootsmithError, crafting, inventory, items, shops, treasure
from support import write

TRIALS = 2_000
SIGMAS = 5
GOODS = ["gem", "ore", "nail", "rope"]


def game_of(folder, currency=None, **kinds):
    """The compiled game, and the same content as the runtime loads it."""
    files = {f"{kind}.json": json.dumps(entries) for kind, entries in kinds.items()}
    game = compile_content([write(folder, files | {"lootsmith.toml": f'currency = "{currency}"' if currency else ""})])
    assert not any(entry.rejected for entry in game.finished())
    values = {kind: {key: entry.value for key, entry in row.items()} for kind, row in game.entries.items()}
    return game, Content(values, {"currency": currency})


def assert_shares(seen, chances):
    """What has no chance is never seen, and the rest is seen about as often as it should be."""
    for key in {*seen, *chances}:
        chance = min(chances.get(key, 0), 1)
        allowed = SIGMAS * math.sqrt(chance * (1 - chance) / TRIALS) + (3 / TRIALS if 0 < chance < 1 else 1e-9)
        assert seen[key] / TRIALS == pytest.approx(chance, abs=allowed), key


def assert_mean(samples, mean):
    assert fmean(samples) == pytest.approx(mean, abs=SIGMAS * pstdev(samples) / math.sqrt(len(samples)) + 1e-5)


def weapon(rng):
    ends = [-2, 0, 1, 3, 6, "1d4", "2*LVL"]
    amounts = [
        lambda: {"dice": rng.choice(["1d6", "2d4-3", "3d4k2", "1d4*LVL"])},
        lambda: {"minValue": rng.choice(ends), "maxValue": rng.choice(ends)},
        lambda: {rng.choice(["minValue", "maxValue"]): rng.choice(ends)},
        lambda: {"value": rng.choice([2, 2.5, "blue"])},
        dict,
    ]
    percents = [{}, {"percent": 100}, *({"percent": each} for each in (0, 10, 35, 60, 90))]
    return [{"id": f"e{n}", **rng.choice(percents), **rng.choice(amounts)()} for n in range(rng.randint(1, 4))]


@pytest.mark.parametrize("seed", range(30))
def test_weapons(seed, tmp_path):
    rng = Random(seed)
    effects = [*weapon(rng), {"id": "cut", "value": 1}, {"id": "mend", "dice": "1d8", "percent": rng.choice([20, 100])}]
    game, content = game_of(tmp_path, items={"axe": {"onAttack": effects}}, effects={"mend": {"type": "healing"}})
    attacks = [items.attack(content["items"]["axe"], {"level": 1}, rng=rng) for _ in range(TRIALS)]
    attack = Weapons(game).attack(game.entries["items"]["axe"])
    chances = {effect["id"]: chance for effect, _, chance in attack.effects}
    assert_shares(Counter(outcome.id for attack in attacks for outcome in attack), chances)

    totals = [sum(outcome.amount or 0 for outcome in attack if outcome.id != "mend") for attack in attacks]
    damage = attack.damage
    assert_shares(Counter(totals), damage.chances())
    assert_mean(totals, damage.mean)
    assert (damage.low, damage.high) == (min(damage.chances()), max(damage.chances()))


def treasures(rng):
    """Three tables that may roll each other, seldom enough to end."""

    def row(odds, choices):
        if rng.random() < 0.25:
            return {"treasure": f"t{rng.randrange(3)}", "quantity": rng.choice([1, "1d3-2"]), odds: choices[0]}
        what = rng.choice([{}, *({"item": each} for each in GOODS)])
        return what | {"quantity": rng.choice([0, 1, 2, "1d3-1", "1d2-2"]), odds: rng.choice(choices)}

    def table():
        entries = [{"weight": 8}, *(row("weight", [1, 2.5, 5]) for _ in range(3))] if rng.random() < 0.8 else []
        always = [row("percent", [10, 0, 50, 100]) for _ in range(rng.randint(0, 2))]
        return {"rolls": rng.choice([0, 1, 2, "1d2", "1d4-2"]), "entries": entries, "always": always}

    return {f"t{n}": table() for n in range(3)}


class CountingDraws(Random):
    draws = 0

    def choices(self, *arguments, k):
        self.draws += k
        return super().choices(*arguments, k=k)


@pytest.mark.parametrize("seed", range(30))
def test_treasures(seed, tmp_path):
    rng = CountingDraws(seed)
    tables = {key: {**table, "always": [*table["always"], "token"]} for key, table in treasures(rng).items()}
    game, content = game_of(tmp_path, items={key: {"name": key} for key in [*GOODS, "token"]}, treasures=tables)
    seen, work, counts = Counter(), [], []
    for _ in range(TRIALS):
        rng.draws = 0
        found = {item["id"]: item["quantity"] for item in treasure.roll(content["treasures"]["t0"], content, rng=rng)}
        seen.update(found.keys())
        counts.append(found)
        work.append(rng.draws + found["token"])  # Each table that is rolled drops one token.
    drops = Drops(game)
    expected, is_complete = drops.of("t0")
    assert is_complete and all(drop.is_exact for drop in expected.values())
    assert_shares(seen, {item: drop.chance for item, drop in expected.items()})
    for item, drop in expected.items():
        assert all(drop.fewest <= found[item] <= drop.most for found in counts if item in found)
        if seen[item] > 50:
            assert_mean([found.get(item, 0) for found in counts], drop.mean)
    assert_mean(work, mean_draws(game, 10_000)["t0"])
    assert reach(game).left_over == {item for item in game.entries["items"].values() if not drops.sources(item.id)}


def market(rng):
    prices = [0, 0.1, 0.25, 1, 3, 7.5]
    goods = {key: {"name": key} | rng.choice([{}, *({"cost": each} for each in prices)]) for key in [*GOODS, "coin"]}
    for key in rng.sample(GOODS, 2):
        parts = [{"id": part, "quantity": rng.randint(1, 2), "usedUp": True} for part in rng.choices(GOODS[:2], k=2)]
        if key not in GOODS[:2]:
            goods[key]["crafting"] = {"itemsRequired": parts, "quantityCreated": rng.randint(1, 3)}
            goods[key]["crafting"]["isCraftable"] = rng.random() < 0.8

    def row():
        terms = rng.choice([{}, {"price": rng.choice(prices)}]) | rng.choice([{}, {}, {"quantity": rng.choice([0, 9])}])
        return {"id": rng.choice(list(goods)), **terms} if terms else rng.choice(list(goods))

    stores = {key: {"stock": [row() for _ in range(5)], "buysAt": rng.choice([0.3, 0.5, 1])} for key in ("inn", "mill")}
    return {"currency": rng.choice([None, "coin"]), "items": goods, "shops": stores}


def rich(content):
    coins = [items.create(content, "coin", 10**6)] if content.currency else []
    return {"money": 10**6, "inventory": coins, "spells": []}


@pytest.mark.parametrize("seed", range(40))
def test_shops(seed, tmp_path):
    game, content = game_of(tmp_path, **market(Random(seed)))
    for shop, stock in listings(game).items():
        assert {key: each.row.quantity for key, each in stock.items()} == shops.create(shop.value, content).stock
        for key, quantity in ((key, quantity) for key in content["items"] for quantity in (1, 7)):
            try:
                paid = shops.create(shop.value, content).buy(rich(content), key, quantity)
            except shops.NotForSaleError:
                paid = None
            assert paid == (stock[key].price(quantity) if key in stock and stock[key].can_be_bought else None)


def test_money_loops_play_as_they_are_told(tmp_path):
    played = 0
    for seed in range(60):
        game, content = game_of(tmp_path, **market(Random(seed)))
        for loop in money_loops(game):
            player = rich(content)
            for step in loop.steps:
                if step.action == "buy":
                    shop = shops.create(step.offer.shop.value, content)
                    assert shop.buy(player, step.item, step.quantity) == step.paid
                while inventory.count(player, step.item) < step.quantity:
                    crafting.craft(player, content, step.item)
            index = [item["id"] for item in player["inventory"]].index(loop.item.id)
            income = shops.create(loop.buyer.value, content).sell(player, index, loop.steps[-1].quantity)
            assert income == loop.income > sum(step.paid for step in loop.steps)
            played += 1
    assert played > 30


@pytest.mark.parametrize("seed", range(20))
def test_a_bill_is_what_crafting_uses_up(seed, tmp_path):
    game, content = game_of(tmp_path, **market(Random(seed)))
    bills = Bills(game, game.entries["items"])
    for key in GOODS[2:]:
        player = {"inventory": [items.create(content, raw, 100) for raw in GOODS[:2]], "spells": []}
        try:
            crafting.craft(player, content, key)
        except LootsmithError:
            assert key not in bills.graph.recipes
            continue
        used = {raw: 100 - left for raw in GOODS[:2] if (left := inventory.count(player, raw)) < 100}
        assert bills.of(key).materials == pytest.approx(used)


def test_a_bill_counts_batches_and_leaves_out_tools(tmp_path):
    entries = {
        "log": {"cost": 8},
        "saw": {"cost": 100},
        "plank": {"cost": 50, "crafting": {"itemsRequired": [{"id": "log", "usedUp": True}], "quantityCreated": 4}},
        "door": {"crafting": {"itemsRequired": [{"id": "plank", "quantity": 6, "usedUp": True}, {"id": "saw"}]}},
    }
    game, _ = game_of(tmp_path, items=entries)
    assert Bills(game, game.entries["items"]).of("door")[:3] == (16, True, {"log": 2})
