"""Attacks, uses, identifying, crafting, scrolls, treasures and shops."""

from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from lootsmith.runtime import Content, crafting, creatures, effects, inventory, items, shops, spells, treasure


def holding(**item):
    return {"x": 0, "y": 0, "level": 2, "equipped": {}, "inventory": [{"id": "thing", **item}]}


def test_attack_chances_and_amounts():
    weapon = {
        "onAttack": [
            {"id": "cut", "minValue": -1, "maxValue": "-2*LVL", "toHit": {"initiative": 1}, "uses": ["arrow"]},
            {"id": "kill", "percent": 10},
            {"id": "burn", "percent": 30, "dice": "1d1[fire]"},
        ]
    }
    rng = Random(1)
    attacks = [items.attack(weapon, {"level": 2}, rng=rng) for _ in range(2000)]
    kinds = Counter(" ".join(outcome.id for outcome in attack) for attack in attacks)
    assert kinds == pytest.approx({"cut": 1200, "cut kill": 200, "cut burn": 600}, abs=70)
    assert {attack[0].amount for attack in attacks} == {-1, -2, -3, -4}
    assert (attacks[0][0].to_hit, attacks[0][0].ammunition) == ({"initiative": 1}, ["arrow"])


def test_uses_run_out_one_item_at_a_time():
    user = holding(quantity=2, onUse={"uses": 2})
    seen = []
    while user["inventory"]:
        assert items.use(user, 0) == []
        seen.append([(item["quantity"], item.get("usesLeft")) for item in user["inventory"]])
    assert seen == [[(1, 1), (1, None)], [(1, None)], [(1, 1)], []]


def test_daily_uses_renew():
    user = holding(onUse={"usesPerDay": 1})
    for _ in range(2):
        items.use(user, 0)
        with pytest.raises(items.NoUsesLeftError):
            items.use(user, 0)
        items.new_day(user)


@pytest.mark.parametrize(
    ("item", "error"),
    [
        ({}, items.NotUsableError),
        ({"isUsable": False, "onUse": {}}, items.NotUsableError),
        ({"onUse": {"uses": 1, "useWhen": "combat"}}, items.WrongTimeError),
        ({"onUse": {"uses": 1}, "requirements": {"level": 9}}, inventory.RequirementsError),
        ({"onUse": {"uses": 1, "effects": [{"id": "hit", "group": "enemies"}]}}, effects.NoTargetError),
        ({"onUse": {"uses": 1, "effects": [{"id": "oil", "target": "weapon"}]}}, effects.NoTargetError),
    ],
)
def test_a_refused_use_spends_nothing(item, error):
    user = holding(**item)
    with pytest.raises(error):
        items.use(user, 0)
    assert user == holding(**item)


@pytest.mark.parametrize(
    ("effect", "names"),
    [
        ({"group": "enemies", "range": "short"}, ["near"]),
        ({"group": "enemies", "target": "some", "range": "long"}, ["far", "near"]),
        ({"group": "allies"}, ["friend"]),
        ({"group": "allies", "target": "all"}, ["friend", "user"]),
        ({"target": "all", "range": "touch"}, ["friend"]),
        ({"range": "self"}, ["user"]),
    ],
)
def test_targets(effect, names):
    user = {**holding(onUse={"effects": [{"id": "zap", **effect}]}), "name": "user"}
    friend, far, near = ({"name": name, "x": x, "y": 0} for name, x in [("friend", 1), ("far", 20), ("near", 5)])
    assert [one.target["name"] for one in items.use(user, 0, allies=[friend], enemies=[far, near])] == names


@pytest.mark.parametrize(
    ("save_effect", "d20", "landed"), [("negate", 7, [9]), ("negate", 8, []), ("halfdamage", 8, [4])]
)
def test_saving_throws_and_durations(save_effect, d20, landed, scripted, clock, events):
    save = {"attribute": "will", "value": 10, "saveEffect": save_effect}
    user = holding(onUse={"effects": [{"id": "burn", "value": 9, "duration": 5, "savingThrows": save}]})
    rules, started, ended = effects.Rules(clock=clock, events=events), [], []
    rules.register("burn", lambda one: started.append(one.amount), lambda one: ended.append(one.amount))
    items.use(user, 0, enemies=[{"attributes": {"will": 2}}], rules=rules, rng=scripted(d20))
    clock.advance(4.9)
    assert (started, ended) == (landed, [])
    clock.advance(0.1)
    assert ended == landed


def test_identify():
    user = holding(name="Wand", description="Zaps.", unidentifiedName="Stick", assayingValue=8)
    user["skills"] = {"assaying": 7}
    assert not items.identify(user, 0)
    assert (items.name(user["inventory"][0]), items.description(user["inventory"][0])) == ("Stick", "")
    assert items.identify(user, 0, 8)
    assert (items.name(user["inventory"][0]), items.description(user["inventory"][0])) == ("Wand", "Zaps.")


RECIPE = {
    "skills": {"scribing": 5},
    "spellsRequired": ["zap"],
    "quantityCreated": 2,
    "itemsRequired": [{"id": "ink", "usedUp": True}, {"id": "ink", "quantity": 2, "usedUp": True}, {"id": "quill"}],
}
KINDS = {
    "items": {
        "ink": {"name": "Ink", "cost": 0.1},
        "quill": {"name": "Quill", "cost": 5},
        "coin": {"name": "Coin", "cost": 1},
        "page": {"name": "Page", "type": "scroll", "crafting": RECIPE},
    },
    "spells": {"zap": {"effects": [{"id": "shock", "dice": "2*LVL"}]}},
    "treasures": {
        "again": {"entries": [{"item": "ink", "quantity": "1d1+1", "weight": 3}, {"treasure": "again"}]},
        "endless": {"always": [{"treasure": "endless"}]},
    },
}


def test_craft_is_all_or_nothing():
    crafter = creatures.create({"inventory": [{"id": "ink", "quantity": 2}, "quill"]}, KINDS)
    before = deepcopy(crafter)
    with pytest.raises(inventory.RequirementsError) as caught:
        crafting.craft(crafter, KINDS, "page")
    assert caught.value.reasons == ["no spells, needs zap", "no scribing, needs at least 5", "Ink 2, needs 3"]
    assert crafter == before
    crafter.update(spells=["zap"], skills={"scribing": 5})
    inventory.add(crafter, items.create(KINDS, "ink"))
    crafting.craft(crafter, KINDS, "page")
    assert [(item["id"], item["quantity"]) for item in crafter["inventory"]] == [("quill", 1), ("page", 2)]
    with pytest.raises(crafting.NotCraftableError):
        crafting.craft(crafter, KINDS, "ink")


def test_learn_and_cast():
    mage = creatures.create({"level": 3, "inventory": [{"id": "page", "quantity": 2}]}, KINDS)
    with pytest.raises(inventory.RequirementsError):
        spells.cast(mage, KINDS, "zap")
    assert spells.learn(mage, KINDS, 0) == mage["spells"] == ["zap"]
    with pytest.raises(spells.NothingToLearnError):
        spells.learn(mage, KINDS, 0)
    assert inventory.count(mage, "page") == 1
    assert [outcome.amount for outcome in spells.cast(mage, KINDS, "zap", enemies=[{}])] == [6]


def test_treasures_nest_but_end():
    for seed in range(20):
        found = treasure.roll({"rolls": 3, "entries": [{"treasure": "again"}]}, KINDS, rng=Random(seed))
        assert [(item["id"], item["quantity"]) for item in found] == [("ink", 6)]
    with pytest.raises(treasure.TreasureError):
        treasure.roll(KINDS["treasures"]["endless"], KINDS)


@pytest.mark.parametrize(("currency", "left"), [(None, (3.5, 0)), ("coin", (0, 3))])
def test_trade(currency, left):
    content = Content(KINDS, {"currency": currency})
    buyer = creatures.create({"money": 10}, content)
    shop = shops.create({"stock": ["ink", {"id": "quill", "price": 6, "quantity": 1}]}, content)
    assert (shop.buy(buyer, "ink", 30), shop.buy(buyer, "quill")) == (3, 6)
    before = deepcopy(buyer)
    for order, error in [(("ink", 11), shops.CannotAffordError), (("quill",), shops.NotForSaleError)]:
        with pytest.raises(error):
            shop.buy(buyer, *order)
    assert buyer == before
    shop.sell(buyer, len(buyer["inventory"]) - 1)
    assert (buyer["money"], inventory.count(buyer, "coin")) == left
