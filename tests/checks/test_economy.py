"""The loop finders agree with slow, obvious searches on small random economies."""

import json
import re
from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from support import compiled

NAMES = "abcd"


def economy(seed):
    rng = Random(seed)
    items = {name: {"name": name, "cost": rng.randint(1, 12)} for name in NAMES}
    for name in rng.sample(NAMES, rng.randint(2, 4)):
        parts = [
            {"id": part, "quantity": rng.randint(1, 3), "usedUp": index == 0 or rng.random() < 0.6}
            for index, part in enumerate(rng.sample(NAMES, rng.choice([1, 1, 2])))
        ]
        items[name]["crafting"] = {"quantityCreated": rng.randint(1, 3), "itemsRequired": parts}
    return items, {"shop": {"stock": rng.sample(NAMES, rng.randint(1, 3)), "buysAt": rng.choice([0.25, 0.5, 1])}}


def found(folder, items, shops, code):
    _, findings = compiled(folder, {"items.json": json.dumps(items), "shops.json": json.dumps(shops)})
    return [finding for finding in findings if finding.code == code]


def used(item):
    """What one of it uses up."""
    recipe = item["crafting"]
    parts = (part for part in recipe["itemsRequired"] if part["usedUp"])
    return {part["id"]: Fraction(part["quantity"], recipe["quantityCreated"]) for part in parts}


def can_profit(items, shop):
    """The cheapest of every way that is up to 120 crafts deep, exactly."""
    costs = {name: Fraction(items[name]["cost"]) for name in shop["stock"]}
    for _ in range(120):
        for name, item in items.items():
            if "crafting" in item and used(item).keys() <= costs.keys():
                cost = sum(costs[part] * number for part, number in used(item).items())
                costs[name] = min(cost, costs.get(name, cost))
    return any(cost < items[name]["cost"] * shop["buysAt"] for name, cost in costs.items())


def can_multiply(items):
    """Try every set of recipes that needs nothing else. It gains if elimination leaves every pivot above 0."""
    crafted = [name for name in items if "crafting" in items[name]]
    for names in (each for size in range(1, 5) for each in combinations(crafted, size)):
        if all(used(items[name]).keys() <= set(names) for name in names):
            rows = [[Fraction(a == b) - used(items[a]).get(b, 0) for b in names] for a in names]
            while rows and rows[0][0] > 0:
                top, *rest = rows
                rows = [[x - row[0] / top[0] * y for x, y in zip(row[1:], top[1:], strict=True)] for row in rest]
            if not rows:
                return True
    return False


def replay(message, items, shop):
    """Follow the printed steps, and give the money and the items that they leave."""
    money, held = 0, Counter()
    for verb, digits, name in re.findall(r"(buy|craft|sell) ([\d,]+) '(\w)'", message.lower()):
        number = int(digits.replace(",", ""))
        held[name] += -number if verb == "sell" else number
        if verb == "craft":
            assert number % items[name]["crafting"]["quantityCreated"] == 0
            held.subtract({part: share * number for part, share in used(items[name]).items()})
        else:
            money += number * items[name]["cost"] * (-1 if verb == "buy" else shop["buysAt"])
    return money, held


def test_the_finders_agree_with_brute_force_and_their_steps_work(tmp_path):
    seen = Counter()
    for seed in range(300):
        items, shops = economy(seed)
        money, material = (found(tmp_path, items, shops, code) for code in ("money-loop", "material-loop"))
        assert (bool(money), bool(material)) == (can_profit(items, shops["shop"]), can_multiply(items)), seed
        seen[bool(money), bool(material)] += 1
        for finding in money:
            if gain := re.search(r"gain of ([\d,.]+) ", finding.message):
                left, held = replay(finding.message, items, shops["shop"])
                assert 0 < left == pytest.approx(float(gain[1].replace(",", ""))) and not any(held.values())
        for finding in material:
            _, held = replay(finding.message, items, shops["shop"])
            gains = re.findall(r"(\d+) '(\w)'", finding.message.partition("plus")[2])
            assert gains and {name: number for name, number in held.items() if number} == {b: int(a) for a, b in gains}
    assert len(seen) == 4 and min(seen.values()) > 10


@pytest.mark.parametrize(("extra", "loops"), [(1, 0), (2, 1)])
def test_a_circle_of_two_thousand_recipes(tmp_path, extra, loops):
    ids = [f"i{number}" for number in range(2000)]
    Random(1).shuffle(ids)
    items = {
        name: {"name": name, "cost": 2, "crafting": {"itemsRequired": [{"id": ids[index - 1], "usedUp": True}]}}
        for index, name in enumerate(ids)
    }
    items[ids[5]]["crafting"]["quantityCreated"] = extra
    assert len(found(tmp_path, items, {"shop": {"stock": [ids[0]]}}, "material-loop")) == loops


def test_minting_the_currency_needs_no_shop(tmp_path):
    files = {
        "lootsmith.toml": 'currency = "coin"',
        "items.yaml": """
coin: {name: Coin, crafting: {quantityCreated: 11, itemsRequired: [{id: bar, usedUp: true}]}}
bar: {name: Bar, crafting: {itemsRequired: [{id: coin, quantity: 10, usedUp: true}]}}
""",
    }
    (finding,) = (each for each in compiled(tmp_path, files)[1] if each.code == "money-loop")
    assert "Take 10 'coin', then craft 1 'bar', then craft 11 'coin': a gain of 1 each time." in finding.message


@pytest.mark.parametrize(
    ("items", "stock", "code"),
    [
        ("quarterstaff: {name: Q, cost: 1}", "quaterstaff", "unknown-reference"),
        ("a: {name: A, cost: 1}\nb: {name: B, crafting: {itemsRequired: [{id: typo}]}}", "a", "unknown-reference"),
        (
            "a: {name: A, cost: 4}\nb: {name: B, cost: 9, crafting: {itemsRequired: [{id: a, usedUp: yse}]}}",
            "a",
            "invalid-value",
        ),
    ],
)
def test_a_typo_is_not_reported_again_as_a_fault_in_the_economy(tmp_path, items, stock, code):
    _, findings = compiled(tmp_path, {"items.yaml": items, "shops.yaml": f"shop: {{stock: [{stock}]}}"})
    assert [finding.code for finding in findings] == [code]


@pytest.mark.parametrize(
    ("water", "makes", "stock", "gain"),
    [
        (1, 2, ["seed"], "49"),
        (30, 3, ["seed"], "35"),
        (50, 2, ["seed"], None),
        (1, 1, ["seed"], None),
        (1, 2, [], None),
    ],
)
def test_one_seed_is_enough_for_a_money_loop_if_it_multiplies_cheaply(tmp_path, water, makes, stock, gain):
    parts = [{"id": "seed", "usedUp": True}, {"id": "water", "usedUp": True}]
    items = {
        "water": {"name": "Water", "cost": water},
        "seed": {"name": "Seed", "cost": 100, "crafting": {"quantityCreated": makes, "itemsRequired": parts}},
    }
    shops = {"shop": {"stock": ["water", *({"id": each, "quantity": 1} for each in stock)]}}
    gains = [re.search(r"gain of (\S+)", each.message)[1] for each in found(tmp_path, items, shops, "money-loop")]
    assert gains == ([gain] if gain else [])


def test_a_treasure_that_is_never_rolled_gives_nothing(tmp_path):
    files = {"items.yaml": "a: {name: A}\nb: {name: B}", "treasures.yaml": "t: {rolls: 0, entries: [a], always: [b]}"}
    assert [(each.code, each.id) for each in compiled(tmp_path, files)[1]] == [("unobtainable", "a")]


@pytest.mark.parametrize(
    ("stock", "loot", "is_obtainable"),
    [
        (["gem"], [], True),  # Its missing price has a finding of its own.
        ([{"id": "gem", "quantity": 0}], [], False),
        ([], [{"id": "gem", "minQuantity": 0, "maxQuantity": 1}], True),
        ([], [{"id": "gem", "minQuantity": 0, "maxQuantity": 0}], False),
        ([], [{"id": "gem", "minQuantity": 0}], False),
    ],
)
def test_a_row_that_gives_none_is_no_source(tmp_path, stock, loot, is_obtainable):
    kinds = {
        "items": {"gem": {"name": "Gem"}},
        "shops": {"inn": {"stock": stock}},
        "encounters": {"den": {"loot": loot}},
    }
    _, findings = compiled(tmp_path, {f"{kind}.json": json.dumps(entries) for kind, entries in kinds.items()})
    assert all(finding.code != "unobtainable" for finding in findings) == is_obtainable
